"""The registered rankers, and the factories that are presets of the one pipe around them.

Every `Language()` imports this module, so it must not import anything slow.
"""

from typing import Any

from spacy.language import Language

from ..errors import WSDError
from ..features.extractor import GROUPS, NO_ASSET
from ..features.settings import read_settings
from ..features.spaces import CONTEXT
from ..features.svd import DEFAULT_SMA
from ..inventory import load_wordnet
from ..rankers.base import Ranker
from ..rankers.baselines import FirstSense, RelativeCount
from ..rankers.knn import KNN
from ..rankers.relatives import RelativesInContext
from ..rankers.signatures import TopicSignature
from ..rankers.voting import Vote
from ..registry import wsd_rankers
from ..resources.domains import DEFAULT_FOLDER
from ..resources.phrases import MAX_WORDS
from ..resources.relations import DEFAULT_MCR
from ..resources.relatives import KINDS
from . import attributes
from .features_pipe import FeaturesPipe
from .pipe import WSD, require_english
from .scoring import PREFIX

attributes.register()

for _name, _ranker in {
    "knn": KNN,
    "first_sense": FirstSense,
    "relative_count": RelativeCount,
    "topic_signature": TopicSignature,
    "relatives": RelativesInContext,
    "vote": Vote,
}.items():
    wsd_rankers.register(f"spacy_wsd.{_name}.v1", func=_ranker)

_SHARED = {"inventory": None, "extend": False, "modern": True, "closed": False, "threshold": 0.0}
_FEATURES: dict[str, Any] = {"features": list(GROUPS), "sentences": 1, "domains": DEFAULT_FOLDER}
_FEATURES |= {"feature_settings": None}


def _factory(name: str, **defaults: Any) -> Any:
    return Language.factory(
        name,
        default_config=_SHARED | defaults,
        assigns=[f"token._.{name}" for name in ("sense", "sense_id", "synset_id", "senses")],
        default_score_weights={f"{PREFIX}_f": 1.0, f"{PREFIX}_p": 0.0, f"{PREFIX}_r": 0.0},
    )


@_factory("wsd")
def make_wsd(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    ranker: Ranker,
) -> WSD:
    return WSD(
        nlp,
        name,
        ranker,
        inventory=inventory,
        extend=extend,
        modern=modern,
        closed=closed,
        threshold=threshold,
    )


@_factory(
    "wsd_knn",
    spaces=[CONTEXT],
    k=5,
    context_weight=20.0,
    backoff=None,
    model=None,
    threads=None,
    sma=DEFAULT_SMA,
    **_FEATURES,
)
def make_knn(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    spaces: list[str],
    k: int,
    context_weight: float,
    backoff: Ranker | None,
    model: str | None,
    threads: int | None,
    sma: str,
    features: list[str],
    sentences: int,
    domains: str,
    feature_settings: dict[str, Any] | None,
) -> WSD:
    ranker = KNN(
        spaces=spaces,
        k=k,
        features=features,
        sentences=sentences,
        context_weight=context_weight,
        backoff=backoff,
        model=model,
        threads=threads,
        domains=domains,
        feature_settings=feature_settings,
        sma=sma,
    )
    return make_wsd(nlp, name, inventory, extend, modern, closed, threshold, ranker)


@_factory("wsd_first_sense")
def make_first_sense(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
) -> WSD:
    return make_wsd(nlp, name, inventory, extend, modern, closed, threshold, FirstSense())


@_factory("wsd_relative_count", sense_order=False)
def make_relative_count(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    sense_order: bool,
) -> WSD:
    _require_wordnet(name, inventory, extend)
    return make_wsd(
        nlp,
        name,
        inventory,
        extend,
        modern,
        closed,
        threshold,
        RelativeCount(sense_order=sense_order),
    )


@_factory(
    "wsd_topic_signature",
    relations="xwn",
    weighted=True,
    sense_order=False,
    gloss_relations=None,
    mcr=DEFAULT_MCR,
    both_ways=True,
)
def make_topic_signature(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    relations: str,
    weighted: bool,
    sense_order: bool,
    gloss_relations: str | None,
    mcr: str,
    both_ways: bool,
) -> WSD:
    _require_wordnet(name, inventory, extend)
    ranker = TopicSignature(
        relations=relations,
        weighted=weighted,
        sense_order=sense_order,
        gloss_relations=gloss_relations,
        mcr=mcr,
        both_ways=both_ways,
    )
    return make_wsd(nlp, name, inventory, extend, modern, closed, threshold, ranker)


@_factory(
    "wsd_relatives",
    index=None,
    counter=None,
    weighted=True,
    sense_order=False,
    relatives=list(KINDS),
    max_words=MAX_WORDS,
    inflect=True,
)
def make_relatives(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    index: str | None,
    counter: Any,
    weighted: bool,
    sense_order: bool,
    relatives: list[str],
    max_words: int,
    inflect: bool,
) -> WSD:
    _require_wordnet(name, inventory, extend)
    ranker = RelativesInContext(
        index=index,
        counter=counter,
        weighted=weighted,
        sense_order=sense_order,
        relatives=relatives,
        max_words=max_words,
        inflect=inflect,
    )
    return make_wsd(nlp, name, inventory, extend, modern, closed, threshold, ranker)


@_factory("wsd_vote", components=[], weights=None)
def make_vote(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    components: list[str],
    weights: list[float] | None,
) -> WSD:
    ranker = Vote(components=components, weights=weights)
    return make_wsd(nlp, name, inventory, extend, modern, closed, threshold, ranker)


@_factory("wsd_stack", components=[], k=5, weight=2.0, **_FEATURES | {"features": [*NO_ASSET]})
def make_stack(
    nlp: Language,
    name: str,
    inventory: str | None,
    extend: bool,
    modern: bool,
    closed: bool,
    threshold: float,
    components: list[str],
    k: int,
    weight: float,
    features: list[str],
    sentences: int,
    domains: str,
    feature_settings: dict[str, Any] | None,
) -> WSD:
    ranker = KNN(
        spaces=["all_feats"],
        k=k,
        features=[*features, "earlier"],
        scales={"earlier": weight},
        sentences=sentences,
        backoff=Vote(components=components),
        domains=domains,
        feature_settings=feature_settings,
    )
    return make_wsd(nlp, name, inventory, extend, modern, closed, threshold, ranker)


@Language.factory(
    "wsd_features", default_config=_FEATURES | {"features": None}, assigns=["token._.wsd_features"]
)
def make_features(
    nlp: Language,
    name: str,
    features: list[str] | None,
    sentences: int,
    domains: str,
    feature_settings: dict[str, Any] | None,
) -> FeaturesPipe:
    require_english(nlp, name)
    return FeaturesPipe(
        name, load_wordnet, features, sentences, domains, read_settings(feature_settings)
    )


def _require_wordnet(name: str, inventory: str | None, extend: bool) -> None:
    if inventory and not extend:
        raise WSDError(
            f"{name!r} reads WordNet's relations, which a glossary lacks. Use `wsd_knn`, or set "
            "`extend`."
        )

"""UBC-UMB's comparisons: its systems, its data, and their outcomes."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config

from ..inventory import Inventory
from ..pipeline.scoring import Outcome, outcomes, paired_interval, summarise
from ..spans import GOLD, TARGETS

Table = Mapping[str, str | None]
"""Each system of a comparison, beside the one that it is measured against."""
Outcomes = dict[str, list[Outcome]]

UNSUPERVISED: Table = {
    "ts_mcr": None,
    "ts_xwn": "ts_mcr",
    "ric": "ts_mcr",
    "rnb": "ts_mcr",
    "vote_ts": "ts_mcr",
    "vote_ts_ric": "vote_ts",
    "vote_all": "vote_ts_ric",
}
VOTING: Table = {"knn": None, "knn_vote_ts": "knn", "knn_vote_all": "knn"}
STACKING: Table = {"knn": None, "stack_ts": "knn", "stack_all": "knn"}


def load_systems(config: Path, *, weighted: bool) -> Language:
    """With the paper's plain signatures and top phrase, or with the `weighted` ones."""
    settings = load_config(config, overrides={"vars.weighted": weighted})
    return load_model_from_config(settings, auto_fill=True)


def only_words(docs: Iterable[Doc], inventory: Inventory, words: set[str]) -> list[Doc]:
    """With only the targets of these words that have a gold sense in the inventory."""
    kept = []
    for doc in docs:
        senses = ((span, inventory.get(span.label_)) for span in doc.spans[GOLD])
        if gold := [span for span, sense in senses if sense and sense.word in words]:
            starts = {span.start for span in gold}
            doc.spans[GOLD] = gold
            doc.spans[TARGETS] = [span for span in doc.spans[TARGETS] if span.start in starts]
            kept.append(doc)
    return kept


def run_systems(nlp: Language, docs: Sequence[Doc], names: Iterable[str]) -> Outcomes:
    found: Outcomes = {name: [] for name in names}
    for doc in nlp.pipe(docs, disable=[name for name in nlp.pipe_names if name not in found]):
        for name, own in found.items():
            own += outcomes(doc, doc, name)
    return found


def figures(found: Outcomes, table: Table) -> dict[str, dict[str, Any]]:
    """Each system's scores, and the 95% interval of its gain in F1 over the one it is against."""
    scores: dict[str, dict[str, Any]] = {name: summarise(found[name]) for name in table}
    for name, other in table.items():
        if other:
            scores[name] |= {"against": other, "gain": paired_interval(found[name], found[other])}
    return scores

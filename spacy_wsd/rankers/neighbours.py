"""The kNN of UBC-ALM: a classifier per lemma and part of speech, searched in several spaces."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from ..errors import WSDError
from ..features.analysis import Analysis
from ..features.extractor import Extractor, Vectors
from ..features.settings import FeatureSettings
from ..features.spaces import Space
from ..features.svd import SMA, load_sma
from ..lazy import Lazy, LazyValues
from ..registry import look_up, wsd_spaces
from ..storage import MAPPED, Files, Tables, nest, pack_json, pack_tables, unnest
from ..targets import LabelledTask, Target
from .classifier import Classifier, View, nearest

_MOST_CELLS = 1 << 17
"""Queries times examples compared at once, which bounds the memory for a frequent word."""

Query = tuple[Analysis, Target]


@dataclass
class Plan:
    """What tuning chose. Where it is silent, the component's settings hold."""

    k: dict[str, int] = field(default_factory=dict)
    p: dict[str, int] = field(default_factory=dict)
    combination: list[str] = field(default_factory=list)
    by_word: dict[str, list[str]] = field(default_factory=dict)
    context_weight: float | None = None


class Neighbours:
    def __init__(
        self,
        spaces: Sequence[str],
        *,
        k: int,
        features: Sequence[str],
        scales: dict[str, float],
        sentences: int,
        domains: str,
        sma: str,
        settings: FeatureSettings,
    ) -> None:
        self.k, self.plan = k, Plan()
        self.spaces: dict[str, Space] = {name: look_up(wsd_spaces, name) for name in spaces}
        self._groups = {name: s.groups_among(list(features)) for name, s in self.spaces.items()}
        used = dict.fromkeys(group for groups in self._groups.values() for group in groups)
        self.extractor = Extractor(list(used), sentences, domains, settings, scales)
        uses_sma = any(space.svd == "sma" for space in self.spaces.values())
        self._sma = Lazy(load_sma, Path(sma).absolute()) if uses_sma else None
        self.classifiers: LazyValues[Classifier] = LazyValues()

    def views(self, names: Iterable[str]) -> list[View]:
        return [
            View(
                name,
                [self.extractor.names.index(group) for group in self._groups[name]],
                space.svd,
                self.plan.p.get(name, space.p),
                self.plan.k.get(name, self.k),
            )
            for name in names
            if (space := self.spaces.get(name))
        ]

    def describe(self, queries: Sequence[Query]) -> tuple[Vectors, np.ndarray]:
        """Targets as sparse vectors, and as points of the SMA space."""
        topics = np.zeros((len(queries), 0), np.float16)
        if self._sma:
            sma = self._sma.get()
            topics = np.array([text.shared(_topic, sma, *text.context(t)) for text, t in queries])
        return self.extractor.vectors(queries), topics

    def collect(self, labelled: Iterable[LabelledTask]) -> dict[str, Classifier]:
        """The examples by word, not yet fitted."""
        parts = defaultdict(list)
        for item in labelled:
            text = self.extractor.analyse(item.task)
            for target, senses in zip(item.task.targets, item.gold, strict=True):
                if len(target.candidates) > 1:
                    notes = text.task.key, [sense.id for sense in senses], text.task.snippet(target)
                    parts[senses[0].word].append((*self.describe([(text, target)]), *notes))
        found = {}
        while parts:
            word, examples = parts.popitem()
            vectors, topics, texts, gold, snippets = zip(*examples, strict=True)
            found[word] = Classifier(
                Vectors.join(vectors),
                np.concatenate(topics),
                np.array(texts),
                list(gold),
                list(snippets),
                len(self.extractor.names),
                self.extractor.settings,
            )
        return found

    def add(self, found: dict[str, Classifier]) -> None:
        views = self.views(self.spaces)
        for word, new in found.items():
            old = self.classifiers.get(word)
            self.classifiers[word] = (old + new if old else new).fit(views)

    def search(
        self, classifier: Classifier, queries: Sequence[Query], views: Sequence[View]
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each query, its neighbours and the weights of their votes, by space and rank."""
        step = max(1, _MOST_CELLS // len(classifier))
        limits = np.array([view.k for view in views])[:, None]
        for start in range(0, len(queries), step):
            chunk = queries[start : start + step]
            vectors, topics = self.describe(chunk)
            dots = classifier.dots(vectors)
            similarities = np.stack([classifier.similarities(dots, topics, v) for v in views], 1)
            for row, (text, _) in zip(similarities, chunk, strict=True):
                if text.task.ignore:
                    row[:, np.isin(classifier.texts, list(text.task.ignore))] = 0
            classifier.release()
            order, weights = nearest(similarities, int(limits.max()))
            yield from zip(order, weights * (np.arange(order.shape[-1]) < limits), strict=True)

    def dump(self) -> Files:
        notes = {w: {"gold": c.gold, "snippets": c.snippets} for w, c in self.classifiers.items()}
        state: dict[str, object] = {
            "groups": self.extractor.names,
            "plan": asdict(self.plan),
            "words": notes,
        }
        state |= {"spaces": list(self.spaces), "settings": self.extractor.settings._asdict()}
        tables = pack_tables([classifier.table() for classifier in self.classifiers.values()])
        return {
            "examples.json": pack_json(state),
            **nest("examples", {name + MAPPED: data for name, data in tables.items()}),
            **self.extractor.dump(),
            **nest("sma", self._sma.get().files if self._sma else {}),
        }

    def load(self, files: Files) -> None:
        state = json.loads(files.get("examples.json", b"{}"))
        if state.get("groups") != self.extractor.names or set(self.spaces) - set(state["spaces"]):
            raise WSDError(
                f"The saved examples are for the spaces {state.get('spaces', [])} and the features "
                f"{state.get('groups', [])}. For others, teach a new one `pipe.examples()`."
            )
        if (settings := FeatureSettings(**state.get("settings", {}))) != self.extractor.settings:
            raise WSDError(
                f"The saved examples are for the `feature_settings` {settings._asdict()}. "
                "For others, teach a new one `pipe.examples()`."
            )
        self.plan = Plan(**state["plan"])
        arrays = {n.removesuffix(MAPPED): data for n, data in unnest("examples", files).items()}
        read = partial(Classifier.from_tables, Tables(arrays), len(self.extractor.names), settings)
        self.classifiers = LazyValues()
        for number, (word, notes) in enumerate(state["words"].items()):
            self.classifiers.defer(word, partial(read, number, pack_json(notes)))
        self.extractor.load(files)
        if self._sma:
            self._sma.set(SMA(unnest("sma", files)))


def _topic(text: Analysis, sma: SMA, start: int, end: int) -> np.ndarray:
    return sma(text.task.inventory.wordnet, text.words[start:end])

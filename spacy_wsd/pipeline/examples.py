"""A component's examples as text, in the order given, so that they can be learned anew."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, product
from typing import NamedTuple

from spacy.language import Language
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from ..spans import GOLD, NO_SENSE
from ..storage import pack_json
from ..targets import LabelledTask

Extent = tuple[int, int]
Edge = tuple[int, int, bool]
"""A text, a place among its letters, and whether a use starts there or ends."""


class LabelledText(NamedTuple):
    text: str
    labels: dict[Extent, list[str]]
    """By their first character and the one after their last."""

    @staticmethod
    def of(example: LabelledTask) -> "LabelledText":
        doc = example.task.doc
        names = [[sense.id for sense in senses] for senses in example.gold]
        names += [[NO_SENSE]] * len(example.no_sense)
        targets = [*example.task.targets, *example.no_sense]
        extents = (_extent(doc, target.tokens) for target in targets)
        return LabelledText(doc.text, dict(zip(extents, names, strict=True)))

    @staticmethod
    def of_doc(doc: Doc) -> "LabelledText":
        spans = doc.spans.get(GOLD, ())
        return LabelledText._of_spans(
            doc.text, ((s.start_char, s.end_char, s.label_) for s in spans)
        )

    @staticmethod
    def of_line(line: bytes) -> "LabelledText":
        example = json.loads(line)
        return LabelledText._of_spans(example["text"], example["spans"])

    @staticmethod
    def _of_spans(text: str, spans: Iterable[tuple[int, int, str]]) -> "LabelledText":
        labels: dict[Extent, list[str]] = {}
        for start, end, name in spans:
            labels.setdefault((start, end), []).append(name)
        return LabelledText(text, labels)

    def line(self) -> bytes:
        return pack_json({"text": self.text, "spans": self._spans()})

    def doc(self, nlp: Language) -> Doc:
        doc = nlp.make_doc(self.text)
        spans = (doc.char_span(*span, alignment_mode="expand") for span in self._spans())
        doc.spans[GOLD] = [span for span in spans if span is not None]
        return doc

    def _spans(self) -> list[tuple[int, int, str]]:
        return [(*extent, name) for extent, names in self.labels.items() for name in names]

    def key(self) -> int:
        """The same for a text that differs only in its spaces and punctuation."""
        return hash_string("".join(filter(str.isalnum, self.text)))

    def edges(self) -> dict[Extent, tuple[Edge, Edge]]:
        """Two labels are of the same use if they share an edge, as *dog* and *hot dog* do."""
        key, letters = self.key(), [0, *accumulate(map(str.isalnum, self.text))]
        return {
            (start, end): ((key, letters[start], True), (key, letters[end], False))
            for start, end in self.labels
        }


def _extent(doc: Doc, tokens: Sequence[int]) -> Extent:
    return doc[tokens[0]].idx, doc[tokens[-1]].idx + len(doc[tokens[-1]])


def latest(texts: Sequence[LabelledText]) -> list[LabelledText]:
    """Each text with only the labels that no later text replaces."""
    taken: set[Edge] = set()
    kept = []
    for text in reversed(texts):
        edges = text.edges()
        labels = {e: names for e, names in text.labels.items() if taken.isdisjoint(edges[e])}
        kept.append(LabelledText(text.text, labels))
        taken.update(edge for pair in edges.values() for edge in pair)
    return kept[::-1]


def restricted(example: LabelledTask, text: LabelledText) -> LabelledTask:
    """The example with only the labels that `text` still has."""
    task = example.task
    kept = [i for i, t in enumerate(task.targets) if _extent(task.doc, t.tokens) in text.labels]
    return LabelledTask(
        dataclasses.replace(task, targets=[task.targets[i] for i in kept]),
        [example.gold[i] for i in kept],
        [t for t in example.no_sense if _extent(task.doc, t.tokens) in text.labels],
    )


class ExampleLog:
    """The glossary's example sentences, and then what `add_examples` was given."""

    def __init__(self, glossary: Iterable[bytes] = (), added: Iterable[bytes] = ()) -> None:
        self.glossary, self.added = list(glossary), list(added)

    def current(self) -> list[LabelledText]:
        """The labels that count: for each use, the latest."""
        texts = latest([*map(LabelledText.of_line, self.glossary + self.added)])
        return [text for text in texts if text.labels]

    @cached_property
    def _labels(self) -> dict[Edge, list[str]]:
        return {edge: names for text in self.current() for edge, names in _by_edge(text)}

    def news(self, text: LabelledText) -> LabelledText:
        """The text without the labels that its uses have already."""
        edges = text.edges()
        labels = {
            extent: names
            for extent, names in text.labels.items()
            if any(self._labels.get(edge) != names for edge in edges[extent])
        }
        return LabelledText(text.text, labels)

    def contradicts(self, text: LabelledText) -> bool:
        """Whether any of these `news` is about a use that has a label."""
        return any(edge in self._labels for edge, _ in _by_edge(text))

    def extend(self, texts: Sequence[LabelledText]) -> None:
        """Add texts that contradict nothing."""
        self._labels.update(pair for text in texts for pair in _by_edge(text))
        self.added += [text.line() for text in texts]

    def without(self, texts: Sequence[LabelledText], same: Callable[[str], object]) -> "ExampleLog":
        """Less these labels, compared by `same`. A text with none loses all of its own."""
        whole = {text.key() for text in texts if not text.labels}
        doomed = {(e, same(name)) for t in texts for e, names in _by_edge(t) for name in names}
        kept = []
        for text in map(LabelledText.of_line, self.added):
            labels = {
                extent: text.labels[extent]
                for extent, edges in text.edges().items()
                if doomed.isdisjoint(product(edges, map(same, text.labels[extent])))
            }
            if labels and text.key() not in whole:
                kept.append(LabelledText(text.text, labels).line())
        return ExampleLog(self.glossary, kept)


def _by_edge(text: LabelledText) -> Iterator[tuple[Edge, list[str]]]:
    return ((edge, text.labels[extent]) for extent, pair in text.edges().items() for edge in pair)

"""The labelled uses that a model was given after training."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..inventory import Sense
from ..spans import NO_SENSE
from ..storage import Files, Tables, pack_json, pack_tables
from ..targets import Candidates

SNIPPETS = "snippets.json"


class Example(NamedTuple):
    vector: np.ndarray
    text: int
    """The key of its text."""
    snippet: str


class Examples:
    """Those of one label. They are joined into arrays when first compared, not when added."""

    def __init__(self, items: Iterable[Example]) -> None:
        self.items = list(items)

    @cached_property
    def vectors(self) -> np.ndarray:
        return np.array([item.vector for item in self.items])

    @cached_property
    def texts(self) -> np.ndarray:
        return np.array([item.text for item in self.items])


def no_sense_label(sense: Sense) -> str:
    """Under which the uses of a sense's word that have no sense are kept."""
    return f"{NO_SENSE} {sense.word}"


class ExampleStore:
    """Examples by label: the id of their sense, or a `no_sense_label`."""

    def __init__(self) -> None:
        self.by_label: dict[str, Examples] = {}

    def add(self, label: str, items: Iterable[Example]) -> None:
        old = self.by_label.get(label)
        self.by_label[label] = Examples([*(old.items if old else ()), *items])

    def vectors(self, label: str, ignore: frozenset[int]) -> np.ndarray | None:
        """Of a label's examples, less those from the texts to ignore."""
        if (own := self.by_label.get(label)) is None:
            return None
        vectors = own.vectors[~np.isin(own.texts, list(ignore))] if ignore else own.vectors
        return vectors if len(vectors) else None

    def labels(self, candidates: Candidates) -> list[tuple[int, str]]:
        """Those that bear on some candidates, each after its sense's place; -1 is for none."""
        if not self.by_label:
            return []
        refusals = dict.fromkeys((-1, f"{NO_SENSE} {word}") for word in candidates.words)
        labels = (*enumerate(sense.id for sense in candidates), *refusals)
        return [pair for pair in labels if pair[1] in self.by_label]

    def dump(self) -> Files:
        own = dict(self.by_label)
        tables = [{"vectors": some.vectors, "texts": some.texts} for some in own.values()]
        snippets = {label: [item.snippet for item in some.items] for label, some in own.items()}
        return {SNIPPETS: pack_json(snippets), **pack_tables(tables)}

    @staticmethod
    def load(files: Files) -> "ExampleStore":
        store, tables = ExampleStore(), Tables(files)
        for number, (label, snippets) in enumerate(json.loads(files[SNIPPETS]).items()):
            table = tables[number]
            store.add(label, map(Example, table["vectors"], table["texts"].tolist(), snippets))
        return store

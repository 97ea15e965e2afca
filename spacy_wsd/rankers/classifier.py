"""One word's examples, and the nearest of them to a target in each space."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..features.extractor import Vectors
from ..features.salience import is_kept
from ..features.settings import FeatureSettings
from ..features.svd import decompose, project
from ..ragged import ranges
from ..storage import Tables, release

_MANY = 4096
"""A word with this many examples keeps them unpacked in the SVD spaces between searches."""


class View(NamedTuple):
    """A space as a classifier needs it."""

    name: str
    groups: list[int]
    svd: str | None
    p: int
    k: int


class _Index(NamedTuple):
    """The examples by feature."""

    keys: np.ndarray
    bounds: np.ndarray
    examples: np.ndarray
    values: np.ndarray
    groups: np.ndarray
    squares: np.ndarray
    """Each example's squared length in each group."""


@dataclass
class Classifier:
    vectors: Vectors
    topics: np.ndarray
    """The examples in the SMA space."""
    texts: np.ndarray
    """The key of each example's text."""
    gold: list[list[str]]
    snippets: list[str]
    n_groups: int
    settings: FeatureSettings = FeatureSettings()  # noqa: RUF009
    omt: dict[str, np.ndarray] = field(default_factory=dict)
    """V under each OMT space's name, and Σ under the name with `.sigma`."""
    saved_index: _Index | None = None

    def __len__(self) -> int:
        return len(self.gold)

    def __add__(self, other: "Classifier") -> "Classifier":
        return Classifier(
            Vectors.join([self.vectors, other.vectors]),
            np.concatenate([self.topics, other.topics]),
            np.concatenate([self.texts, other.texts]),
            self.gold + other.gold,
            self.snippets + other.snippets,
            self.n_groups,
            self.settings,
        )

    def select(self, chosen: np.ndarray) -> "Classifier":
        """With only the examples for which a mask is true, and not yet fitted."""
        places = np.flatnonzero(chosen)
        return Classifier(
            self.vectors.select(chosen),
            self.topics[chosen],
            self.texts[chosen],
            [self.gold[i] for i in places],
            [self.snippets[i] for i in places],
            self.n_groups,
            self.settings,
        )

    def table(self) -> dict[str, np.ndarray]:
        index = {f"index.{name}": array for name, array in self._index._asdict().items()}
        examples = {**self.vectors._asdict(), "topics": self.topics, "texts": self.texts}
        return examples | index | self.omt

    @staticmethod
    def from_tables(
        tables: Tables, n_groups: int, settings: FeatureSettings, number: int, packed_notes: bytes
    ) -> "Classifier":
        table, notes = tables[number], json.loads(packed_notes)
        vectors = Vectors(*map(table.pop, Vectors._fields))
        topics, texts = table.pop("topics"), table.pop("texts")
        index = None
        if "index.keys" in table:
            index = _Index(*(table.pop(f"index.{name}") for name in _Index._fields))
        shared: dict[tuple[str, ...], list[str]] = {}
        gold = [shared.setdefault(tuple(keys), keys) for keys in notes["gold"]]
        return Classifier(
            vectors, topics, texts, gold, notes["snippets"], n_groups, settings, table, index
        )

    def release(self) -> None:
        """Let go of all that was read of the mapped files, which every word shares."""
        for array in (*(self.saved_index or ()), *self.omt.values(), self.topics):
            release(array)

    @cached_property
    def senses(self) -> list[str]:
        return sorted({key for keys in self.gold for key in keys})

    @cached_property
    def answers(self) -> np.ndarray:
        """How each example shares its vote among `senses`."""
        answers = np.zeros((len(self), len(self.senses)))
        for row, keys in zip(answers, self.gold, strict=True):
            row[[self.senses.index(key) for key in keys]] = 1 / len(keys)
        return answers

    @cached_property
    def _index(self) -> _Index:
        if self.saved_index:
            return self.saved_index
        vectors = self.vectors
        kept = np.flatnonzero(is_kept(vectors.keys, self.settings))
        kept = kept[vectors.keys[kept].argsort(kind="stable")]
        keys, starts = np.unique(vectors.keys[kept], return_index=True)
        examples, groups = vectors.owners[kept].astype(np.int32), vectors.groups[kept]
        values = vectors.values[kept]
        cells = groups.astype(int) * len(self) + examples
        squares = np.bincount(cells, values.astype(np.float32) ** 2, self.n_groups * len(self))
        bounds = np.append(starts, [len(kept)]).astype(np.int32)
        return _Index(keys, bounds, examples, values, groups, squares.reshape(-1, len(self)))

    def fit(self, views: Sequence[View]) -> "Classifier":
        """Decompose the examples for each OMT space."""
        from scipy.sparse import csc_array

        self._dense.clear()
        for view in (view for view in views if view.svd == "omt"):
            index = self._index
            values = index.values.astype(np.float32) * np.isin(index.groups, view.groups)
            shape = len(self), len(index.keys)
            matrix = csc_array((values, index.examples, index.bounds), shape).tocsr()
            matrix.eliminate_zeros()
            v, sigma = decompose(matrix[:, np.flatnonzero(np.diff(matrix.tocsc().indptr))], view.p)
            self.omt |= {view.name: v.astype(np.float16), f"{view.name}.sigma": sigma}
        return self

    def dots(self, queries: Vectors) -> np.ndarray:
        """By group, query and example. The query's own length changes no neighbour's rank."""
        index, shape = self._index, (self.n_groups, len(queries.sizes), len(self))
        if not len(index.keys):
            return np.zeros(shape)
        columns = index.keys.searchsorted(queries.keys).clip(max=len(index.keys) - 1)
        shared = np.flatnonzero(index.keys[columns] == queries.keys)
        ends = index.bounds[columns[shared] + 1]
        sizes = ends - index.bounds[columns[shared]]
        places = ranges(ends, sizes)
        rows = (queries.groups[shared].astype(int) * shape[1] + queries.owners[shared]) * shape[2]
        products = index.values[places] * queries.values[shared].astype(float).repeat(sizes)
        cells = rows.repeat(sizes) + index.examples[places]
        return np.bincount(cells, products, shape[0] * shape[1] * shape[2]).reshape(shape)

    def similarities(self, dots: np.ndarray, topics: np.ndarray, view: View) -> np.ndarray:
        """By query and example: the cosine, times a factor that depends on the query alone."""
        if not view.svd:
            lengths = np.sqrt(self._index.squares[view.groups].sum(0).clip(min=1e-12))
            return dots[view.groups].sum(0) / lengths
        points, lengths = self._points(view)
        if view.svd == "sma":
            queries = topics[:, : view.p].astype(float)
        else:
            sigma = self.omt[f"{view.name}.sigma"][: view.p]
            queries = project(dots[view.groups].sum(0), points, sigma)
        return queries @ points.T / lengths

    @cached_property
    def _dense(self) -> dict[tuple[str, int], tuple[np.ndarray, np.ndarray]]:
        return {}

    def _points(self, view: View) -> tuple[np.ndarray, np.ndarray]:
        """The examples in an SVD space, and their lengths."""
        if found := self._dense.get((view.name, view.p)):
            return found
        points = self.topics if view.svd == "sma" else self.omt[view.name]
        points = points[:, : view.p].astype(float)
        found = points, np.sqrt(np.einsum("ij,ij->i", points, points)).clip(min=1e-9)
        if len(self) >= _MANY:
            self._dense[view.name, view.p] = found
            self.release()
        return found


def nearest(similarities: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k most similar along the last axis, nearest first, and the weight of each: 1/rank.

    An example that has nothing in common with the query is no neighbour, and weighs nothing.
    """
    # Rounded, so that the last bits of a matrix product cannot reorder equal examples.
    remaining = similarities.astype(np.float32).reshape(-1, similarities.shape[-1])
    rows = np.arange(len(remaining))
    k = min(k, remaining.shape[1])
    order, weights = np.empty((len(rows), k), int), np.empty((len(rows), k))
    for rank in range(k):
        order[:, rank] = best = remaining.argmax(1)
        weights[:, rank] = (remaining[rows, best] > 1e-7) / (rank + 1)
        remaining[rows, best] = -np.inf
    shape = (*similarities.shape[:-1], k)
    return order.reshape(shape), weights.reshape(shape)

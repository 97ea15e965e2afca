"""A use of a word as one unit vector, by which uses are compared with each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..targets.words import is_content
from .artifact import DIMENSIONS, Model
from .encoder import Encoded
from .pieces import Pieces
from .vectors import unit


class Parts(NamedTuple):
    """The three views of a use, or of each of many. Each is a unit vector."""

    hidden: np.ndarray
    bag: np.ndarray
    query: np.ndarray

    @staticmethod
    def of(model: Model, vectors: np.ndarray) -> "Parts":
        width = model.settings.hidden
        return Parts(*map(unit, np.split(vectors, [width, -DIMENSIONS], axis=-1)))


def use_vectors(
    model: Model, encoded: Encoded, words: list[str], groups: Sequence[Sequence[int]]
) -> np.ndarray:
    """For each group of tokens: its `Parts` end to end, each with its share of the length."""
    assert encoded.hidden is not None
    parts = Parts(
        encoded.pool(encoded.hidden, groups) - model.arrays["hidden_mean"],
        np.array([_bag(model, encoded.pieces, words, group) for group in groups]),
        encoded.pool(encoded.heads, groups)[:, :DIMENSIONS],
    )
    shares = zip(parts, model.settings.use_shares, strict=True)
    joined = np.concatenate([unit(part) * share**0.5 for part, share in shares], axis=1)
    return unit(joined).astype(np.float32)


def _bag(model: Model, pieces: Pieces, words: list[str], group: Sequence[int]) -> np.ndarray:
    """The input embeddings of the content words around some tokens, the nearer the more."""
    start, end = pieces.bounds[group[0]], pieces.bounds[group[-1] + 1]
    reach = model.settings.bag_reach
    places = np.r_[max(0, start - reach) : start, end : min(len(pieces.ids), end + reach)]
    tokens = pieces.bounds.searchsorted(places.astype(np.int32), "right") - 1
    places = places[[is_content(words[token]) for token in tokens.tolist()]].astype(int)
    nearness = np.exp(-np.abs(places - (start + end - 1) / 2) / model.settings.bag_decay)
    return np.einsum("p,pd->d", nearness.astype(np.float32), model.bag(pieces.ids[places]))

"""A soft overlap of words, in the encoder's input embeddings, which fine-tuning leaves alone.

A short sentence gives the encoder little to go on, and a sense that no corpus has is often told
by one word near to its gloss: *swallow* and *nest*. The more context there is, the less one such
match means, so its weight falls with the amount of context.
"""

from collections.abc import Sequence

import numpy as np

from ...ragged import ranges
from ...targets.words import is_content
from ..artifact import Model
from ..pieces import Pieces
from ..vectors import unit

SHORT = 64
"""In a text of more pieces than this, the overlap gains nothing for WordNet's senses."""

REACH = 40


def contexts(
    model: Model, pieces: Pieces, words: list[str], groups: Sequence[Sequence[int]]
) -> tuple[np.ndarray, np.ndarray]:
    """For groups of nearby tokens: the unit bag of the content around each, and its weight."""
    decay, weight = model.settings.bag_decay, model.settings.bag_weight
    starts = pieces.bounds[[group[0] for group in groups]][:, None]
    ends = pieces.bounds[[group[-1] + 1 for group in groups]][:, None]
    places = np.arange(max(0, starts.min() - REACH), min(len(pieces.ids), ends.max() + REACH))
    tokens = pieces.bounds.searchsorted(places.astype(np.int32), "right") - 1
    places = places[[is_content(words[token]) for token in tokens.tolist()]]
    outside = (places < starts) | (places >= ends)
    nearness = (
        np.exp(-np.abs(places - (starts + ends - 1) / 2) / decay).astype(np.float32) * outside
    )
    ids = pieces.ids[places]
    amounts = (nearness * model.arrays["rarity"][ids]).sum(1)
    return unit(np.einsum("tp,pd->td", nearness, model.bag(ids))), weight / (amounts + 0.5)


def gloss_cosines(
    model: Model, bags: np.ndarray, owners: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Of each synset's gloss with the bag that `owners` names beside it."""
    bounds = model.arrays["gloss_bounds"]
    ends, sizes = bounds[rows + 1], bounds[rows + 1] - bounds[rows]
    ids = model.arrays["gloss_pieces"][ranges(ends, sizes)]
    products = np.einsum("ij,ij->i", model.bag(ids), bags[owners.repeat(sizes)])
    totals = np.bincount(np.arange(len(rows)).repeat(sizes), products, len(rows))
    return totals / model.arrays["gloss_norms"][rows]

"""Which bigrams are salient among one word's examples."""

import numpy as np

from .extractor import HALF, IS_BIGRAM
from .settings import FeatureSettings


def log_likelihood_ratio(
    both: np.ndarray, first: np.ndarray, second: np.ndarray, n: int
) -> np.ndarray:
    """Dunning's G² of each 2 by 2 table, from its joint count, its two margins and its total."""
    cells = (both, first - both, second - both, n - first - second + both)
    margins = (first, n - first, second, n - second)
    return 2 * (sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(np.array(n)))


def _x_log_x(counts: np.ndarray) -> np.ndarray:
    return counts * np.log(counts.clip(min=1))


def is_kept(keys: np.ndarray, settings: FeatureSettings) -> np.ndarray:
    """A mask of the keys that are either no bigram or a salient one."""
    kept = keys < IS_BIGRAM
    bigrams, places, counts = np.unique(keys[~kept], return_inverse=True, return_counts=True)
    if (frequent := np.flatnonzero(counts >= settings.bigram_count)).size:
        margins = []
        for half in (bigrams >> np.uint64(HALF), bigrams & np.uint64(2**HALF - 1)):
            words = np.unique(half, return_inverse=True)[1]
            margins.append(np.bincount(words, counts)[words[frequent]])
        ratio = log_likelihood_ratio(counts[frequent], margins[0], margins[1], len(places))
        best = np.argsort(-ratio, kind="stable")[: settings.bigrams]
        kept[~kept] = np.isin(places, frequent[best])
    return kept

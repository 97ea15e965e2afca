"""Indexing into arrays that hold many runs of unequal length, end to end."""

import numpy as np


def ranges(ends: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Every index of each range of `size` that stops before `end`, joined in order."""
    return np.repeat(ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())

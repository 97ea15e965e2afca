"""Unit vectors, so that a product is a cosine."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    norms = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return vectors / np.maximum(norms, 1e-9)[..., None]

"""`examples`: a steep kernel over a use's similarity to the examples of an option.

It is near 0 unless they are much alike, and a copy of an example outweighs every other term.
"""

import numpy as np

from ..settings import Settings

_JUST_OVER_1 = 1.005


def kernel(settings: Settings, similarities: np.ndarray) -> np.ndarray:
    distances = _JUST_OVER_1 - similarities.astype(float)
    return ((_JUST_OVER_1 - settings.example_offset) / distances) ** settings.example_steepness


def term(settings: Settings, kernels: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """From the sum of each option's kernels, and its probability without them."""
    lift = settings.example_floor / probabilities.clip(1e-30, settings.example_floor)
    # A sense that the model has ruled out is lifted only by a kernel that is large itself.
    return np.log1p(kernels * lift ** (kernels / (1 + kernels)))

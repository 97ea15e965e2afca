"""`discourse`: the share of a word's other uses in the text that have an option's synset.

It is centred within each part of speech of a target, so that it only chooses among senses.
"""

import numpy as np

from ..options import N_CLASSES, TargetOptions


def evidence(probabilities: np.ndarray, options: TargetOptions) -> np.ndarray:
    is_sense = options.rows >= 0
    own = probabilities * is_sense
    synsets = np.unique(options.rows, return_inverse=True)[1]
    groups = options.owners * N_CLASSES + options.classes
    elsewhere = _totals(synsets, own) - own
    # The 1 keeps a single other use from counting as much as many.
    share = elsewhere / (_totals(groups, elsewhere) + 1)
    return share - _totals(groups, own * share) / (_totals(groups, own) + 1e-30)


def _totals(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each value, the sum of its group."""
    return np.bincount(groups, values)[groups]

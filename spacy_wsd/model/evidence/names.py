"""`names`: 1 for "name" and for senses that are names, where a word may well be a name.

A dictionary's sense on *Apple* or *Slack* misleads more than a missing one does, so "name" need not
be the likeliest option to win. Other words keep their calibrated scores.
"""

from collections.abc import Sequence

import numpy as np

from ...targets import Target
from ..options import NO_SENSE_ROWS, TargetOptions


def evidence(
    probabilities: np.ndarray, threshold: float, targets: Sequence[Target], options: TargetOptions
) -> np.ndarray:
    found = (options.rows == NO_SENSE_ROWS["name"]) & (probabilities > threshold)
    for i in options.owners[found].tolist():
        start, senses = options.starts[i], targets[i].candidates.senses
        found[start : start + len(senses)] = [not sense.lemma.islower() for sense in senses]
    return found

"""`lemma given`: the evidence of `senses` once more, for targets whose lemma the caller gave.

Its weight is negative. Such targets are what people annotate, and people agree with the model less
often than the labels that it learned from do. It flattens the scores, and hardly changes an answer.
"""

from collections.abc import Sequence

import numpy as np

from ...targets import Target
from ..options import TargetOptions


def evidence(cosines: np.ndarray, targets: Sequence[Target], options: TargetOptions) -> np.ndarray:
    return cosines * np.array([target.fixed for target in targets])[options.owners]

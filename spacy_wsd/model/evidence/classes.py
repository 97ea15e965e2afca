"""`classes`: the encoder's logit for an option's part of speech, or its kind of "no sense"."""

import numpy as np

from ..options import TargetOptions


def evidence(class_logits: np.ndarray, options: TargetOptions) -> np.ndarray:
    return class_logits[options.owners, options.classes]

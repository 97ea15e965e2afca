"""`parts`: 1 for "just its parts". Training meets that option more often than real text has it."""

import numpy as np

from ..options import NO_SENSE_ROWS, TargetOptions


def evidence(options: TargetOptions) -> np.ndarray:
    return options.rows == NO_SENSE_ROWS["parts"]

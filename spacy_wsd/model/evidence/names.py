"""`names`: 1 for "name" and for senses that are names, where a word may well be a name.

A dictionary's sense on *Apple* or *Slack* misleads more than a missing one does, so "name" need not
be the likeliest option to win. Other words keep their calibrated scores.
"""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...targets import Target
from ..options import NO_SENSE_ROWS, TargetOptions


def evidence(
    doc: Doc, likely: np.ndarray, targets: Sequence[Target], options: TargetOptions
) -> np.ndarray:
    """`likely` marks the options that have passed the threshold. Only capitalised words count."""
    found = np.zeros(len(options.rows))
    for place in np.flatnonzero(likely & (options.rows == NO_SENSE_ROWS["name"])).tolist():
        owner = options.owners[place]
        (first, *_), candidates, _ = targets[owner]
        if not doc[first].is_lower:
            found[place], start = 1, options.starts[owner]
            found[start : start + len(candidates)] = [not s.lemma.islower() for s in candidates]
    return found

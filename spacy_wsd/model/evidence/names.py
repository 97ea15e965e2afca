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
    chosen = likely & (options.rows == NO_SENSE_ROWS["name"])
    owners = options.owners[chosen].tolist()
    chosen[chosen] = [not doc[targets[owner].tokens[0]].is_lower for owner in owners]
    return name_options(chosen, targets, options)


def name_options(
    chosen: np.ndarray, targets: Sequence[Target], options: TargetOptions
) -> np.ndarray:
    """1 for each "name" among the chosen options, and for its target's senses that are names."""
    found = (chosen & (options.rows == NO_SENSE_ROWS["name"])).astype(float)
    for owner in options.owners[found > 0].tolist():
        start, candidates = options.starts[owner], targets[owner].candidates
        found[start : start + len(candidates)] = [not s.lemma.islower() for s in candidates]
    return found

"""How "no sense" and the part of speech join a target's candidates, in training and in use.

A candidate's logit is `SCALE` times a cosine plus the logit of its class. A word competes with
two further candidates, "function word" and "name", and a multiword entry with one, "just its
parts". Their vectors are the last three rows of the sense table.
"""

import numpy as np

from ..inventory.forms import POS
from ..targets import Target

SCALE = 16.0
WORD_CLASSES = (*POS, "function", "name")
PHRASE_CLASSES = (*POS, "parts")
N_CLASSES = len(WORD_CLASSES) + len(PHRASE_CLASSES)
NO_SENSE_ROWS = {"function": -3, "name": -2, "parts": -1}


def class_index(name: str, *, phrase: bool) -> int:
    return len(WORD_CLASSES) + PHRASE_CLASSES.index(name) if phrase else WORD_CLASSES.index(name)


def _no_sense(*names: str, phrase: bool) -> tuple[np.ndarray, np.ndarray]:
    rows = [NO_SENSE_ROWS[name] for name in names]
    classes = [class_index(name, phrase=phrase) for name in names]
    return np.array(rows, np.int32), np.array(classes, np.int8)


_WORD = _no_sense("function", "name", phrase=False)
_PHRASE = _no_sense("parts", phrase=True)


def options(target: Target) -> tuple[tuple[np.ndarray, ...], tuple[np.ndarray, ...]]:
    """The table rows and the classes of a target's candidates, then of its "no sense" options."""
    rows, classes = target.candidates.rows, target.candidates.pos
    if target.fixed:
        return (rows,), (classes,)
    if len(target.tokens) == 1:
        return (rows, _WORD[0]), (classes, _WORD[1])
    return (rows, _PHRASE[0]), (classes + len(WORD_CLASSES), _PHRASE[1])

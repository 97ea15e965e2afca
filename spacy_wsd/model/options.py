"""How "no sense" and the part of speech join a target's candidates, in training and in use.

A word competes with
two further candidates, "function word" and "name", and a multiword entry with one, "just its
parts". Their vectors are the last three rows of the sense table.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..inventory.forms import POS
from ..targets import Target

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


_FIXED = _no_sense(phrase=False)
_WORD = _no_sense("function", "name", phrase=False)
_PHRASE = _no_sense("parts", phrase=True)


class TargetOptions(NamedTuple):
    """Each target's candidates and then its "no sense" options, end to end."""

    rows: np.ndarray
    classes: np.ndarray
    owners: np.ndarray
    starts: np.ndarray

    @staticmethod
    def of(targets: Sequence[Target]) -> "TargetOptions":
        rows, classes = [], []
        for tokens, candidates, fixed in targets:
            phrase = len(tokens) > 1 and not fixed
            no_sense = _FIXED if fixed else _PHRASE if phrase else _WORD
            rows += [candidates.rows, no_sense[0]]
            classes += [
                candidates.pos + len(WORD_CLASSES) if phrase else candidates.pos,
                no_sense[1],
            ]
        sizes = np.array(list(map(len, rows))).reshape(-1, 2).sum(1)
        owners = np.arange(len(sizes)).repeat(sizes)
        return TargetOptions(
            np.concatenate(rows), np.concatenate(classes), owners, sizes.cumsum() - sizes
        )

    def slices(self) -> list[slice]:
        """Where each target's options are."""
        starts = self.starts.tolist()
        return list(map(slice, starts, [*starts[1:], len(self.rows)]))

    def log_totals(self, logits: np.ndarray) -> np.ndarray:
        """For each option, the logarithm of the sum of its target's odds."""
        tops = np.maximum.reduceat(logits, self.starts)
        totals = np.add.reduceat(np.exp(logits - tops[self.owners]), self.starts)
        return (tops + np.log(totals))[self.owners]

    def softmax(self, logits: np.ndarray) -> np.ndarray:
        return np.exp(logits - self.log_totals(logits))

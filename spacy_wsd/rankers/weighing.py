"""From a method's raw scores to weights: the tagger's evidence, ties and abstention."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..inventory.forms import POS
from ..targets import Candidates, Task, Weights

OTHER_POS = 1e-3
"""What is left of a score when the tagger says another part of speech."""

TIE = 1e-9


@lru_cache(maxsize=1 << 14)
def ranks(candidates: Candidates) -> np.ndarray:
    """Each candidate's place, from 1, among those of its lemma and part of speech."""
    words = candidates.words
    return np.array([words[: i + 1].count(word) for i, word in enumerate(words)])


@lru_cache(maxsize=1 << 14)
def _factors(candidates: Candidates, tagged: str | None, sense_order: bool) -> np.ndarray:
    if sense_order:
        ties = 1 / np.arange(1, len(candidates) + 1)
    else:
        ties = np.array([zlib.crc32(sense.id.encode()) / 2**32 for sense in candidates])
    factors = 1 + TIE * ties
    if tagged:
        known = np.array([sense.pos is not None for sense in candidates])
        factors[known & (candidates.pos != POS.index(tagged))] *= OTHER_POS
    return factors


def weigh(
    task: Task, scores: Sequence[np.ndarray] | np.ndarray, sense_order: bool
) -> list[Weights]:
    """`weigh_all` for one task. `scores` has an array per target, or is those arrays joined."""
    if not task.targets:
        return []
    return weigh_all(
        [task], scores if isinstance(scores, np.ndarray) else np.concatenate(scores), sense_order
    )


def weigh_all(
    tasks: Sequence[Task],
    scores: np.ndarray,
    sense_order: bool,
    strengths: np.ndarray | None = None,
) -> list[Weights]:
    """Normalise each target's scores to sum to its strength, or to 1. All zero is no evidence.

    Ties go to the inventory's order if `sense_order` is set, and otherwise to a hash of the id.
    """
    factors = [
        _factors(target.candidates, task.tagged_pos(target), sense_order)
        for task in tasks
        for target in task.targets
    ]
    sizes = np.array([len(factor) for factor in factors])
    ends = sizes.cumsum()
    flat = np.concatenate(factors) * scores
    totals = np.add.reduceat(flat, ends - sizes)
    # A lone candidate needs no evidence.
    flat[ends[sizes == 1] - 1] = totals[sizes == 1] = 1
    scale = (1 - TIE) / np.maximum(totals, 1e-300)
    flat *= np.repeat(
        scale if strengths is None else np.where(sizes > 1, scale * strengths, 1), sizes
    )
    spans = zip((ends - sizes).tolist(), ends.tolist(), (totals > 0).tolist(), strict=True)
    return [flat[start:end] if answered else None for start, end, answered in spans]

"""From a ranker's weights to answers: which targets stand, and with which sense."""

from collections.abc import Sequence

import numpy as np

from ..errors import WSDError
from ..rankers.base import Policy
from ..targets import Target, Weights
from ..targets.selection import longest_first
from .records import Result

# Just under 1, so that rounding cannot lift a sum of scores above it.
_WHOLE = 1 - 1e-12


def decide(
    targets: Sequence[Target],
    rankings: Sequence[Weights],
    policy: Policy,
    *,
    threshold: float,
    settled: bool,
) -> list[Result]:
    """Targets that are not `settled` still overlap, and only those that the text uses are kept."""
    results: list[Result] = []
    used = []
    for i, (target, weights) in enumerate(zip(targets, rankings, strict=True)):
        tokens, candidates, fixed = target
        if weights is None:
            results.append((target, None, None))
            if fixed:
                used.append(i)
            continue
        scores = weights.tolist()
        if len(scores) != len(candidates.senses) or not min(scores) >= 0:
            raise WSDError("A ranker must give each candidate a weight from 0 up.")
        if (total := sum(scores)) > _WHOLE:
            scores = [score * _WHOLE / total for score in scores] if len(scores) > 1 else [1.0]
        least = policy.phrase if len(tokens) > 1 else policy.word
        best = None
        if fixed or total >= (policy.glossary if candidates.custom else least):
            used.append(i)
            best = (
                best_by_meaning(target, weights)
                if policy.meaning_first
                else scores.index(max(scores))
            )
            best = best if scores[best] >= threshold else None
        results.append((target, tuple(scores), best))
    return results if settled else [results[i] for i in longest_first(targets, used)]


def best_by_meaning(target: Target, weights: np.ndarray) -> int:
    """The best sense of the best meaning."""
    meanings = target.candidates.meanings
    return int((weights * (meanings == np.bincount(meanings, weights).argmax())).argmax())

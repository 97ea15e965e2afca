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
    word, phrase, glossary, meaning_first, _ = policy
    for target, weights in zip(targets, rankings, strict=True):
        tokens, candidates, fixed = target
        scores, best = None, None
        if weights is not None:
            scores = tuple(weights.tolist())
            if len(scores) != len(candidates.senses) or not min(scores) >= 0:
                raise WSDError("A ranker must give each candidate a weight from 0 up.")
            if (total := sum(scores)) > _WHOLE:
                scores = tuple([s * _WHOLE / total for s in scores]) if len(scores) > 1 else (1.0,)
            least = glossary if candidates.custom else phrase if len(tokens) > 1 else word
            if fixed or total >= least:
                best = (
                    best_by_meaning(target, weights) if meaning_first else scores.index(max(scores))
                )
        if fixed or best is not None:
            used.append(len(results))
        if scores and best is not None and scores[best] < threshold:
            best = None
        results.append((target, scores, best))
    return results if settled else [results[i] for i in longest_first(targets, used)]


def best_by_meaning(target: Target, weights: np.ndarray) -> int:
    """The best sense of the best meaning."""
    meanings = target.candidates.meanings
    return int((weights * (meanings == np.bincount(meanings, weights).argmax())).argmax())

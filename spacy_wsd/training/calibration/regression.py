"""The weights under which the right options are likeliest."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ...model.score import Scores


class Choice(NamedTuple):
    """One target's options as a scorer left them, and which of them are right."""

    scores: Scores
    own: slice
    right: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        logits = self.scores.logits[self.own]
        return np.exp(logits - np.logaddexp.reduce(logits))


def fit_weights(
    choices: Sequence[Choice], current: Mapping[str, float], names: Iterable[str], pull: float
) -> dict[str, float]:
    """For the named terms; the others stay. `pull` holds a weight near its current value."""
    names = list(names)
    start = np.array([current.get(name, 0.0) for name in names])
    sizes = [len(choice.right) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    evidence = np.zeros((sum(sizes), len(names)))
    for (scores, own, right), at in zip(choices, starts, strict=True):
        for column, name in enumerate(names):
            if name in scores.evidence:
                evidence[at : at + len(right), column] = scores.evidence[name][own]
    logits = np.concatenate([choice.scores.logits[choice.own] for choice in choices])
    right = np.concatenate([choice.right for choice in choices])

    def loss(step: np.ndarray) -> tuple[float, np.ndarray]:
        moved = logits + evidence @ step
        of_right = np.where(right, moved, -np.inf)
        totals = [np.logaddexp.reduceat(own, starts) for own in (moved, of_right)]
        excess = np.exp(moved - totals[0].repeat(sizes)) - np.exp(
            of_right - totals[1].repeat(sizes)
        )
        value = (totals[0] - totals[1]).mean() + pull * step @ step
        return value, excess @ evidence / len(sizes) + 2 * pull * step

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(value), 3) for name, value in zip(names, start + best, strict=True)}


def fit_curve(probabilities: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """Platt's scaling: a slope and a bias for log odds, drawn a little towards 1 and 0."""
    bounded = probabilities.clip(1e-6, 1 - 1e-6)
    odds = np.log(bounded / (1 - bounded))

    def loss(curve: np.ndarray) -> float:
        moved = curve[0] * odds + curve[1]
        return np.logaddexp(0, np.where(right, -moved, moved)).sum() + ((curve - (1, 0)) ** 2).sum()

    slope, bias = minimize(loss, np.array([1.0, 0.0])).x
    return round(float(slope), 3), round(float(bias), 3)


def fit_threshold(totals: np.ndarray, gains: np.ndarray, current: float) -> float:
    """The least total at which to answer, given what answering gains on each target: 1, 0 or -1.

    It moves from the current one only as far as a gain of 1 in 1,000 for each tenth repays.
    """
    grid = np.arange(0.2, 0.81, 0.05).round(2)
    gained = (totals >= grid[:, None]) @ gains
    cost = np.abs(grid - current) * 10 * max(1, len(gains) / 1000)
    return float(grid[(gained - cost).argmax()]) if (gains < 0).any() else current

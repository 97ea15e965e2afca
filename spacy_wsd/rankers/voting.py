"""Voting: the weighted mean of earlier components' weights."""

from collections.abc import Sequence

import numpy as np

from ..errors import WSDError
from ..targets import Task, Weights
from .base import Ranker


class Vote(Ranker):
    def __init__(
        self, *, components: Sequence[str], weights: Sequence[float] | None = None
    ) -> None:
        self.components = components
        self.weights = [1.0] * len(components) if weights is None else weights
        if not components:
            raise WSDError("`components` must name at least one earlier WSD component.")
        if len(self.weights) != len(components) or min(self.weights) < 0 or not any(self.weights):
            raise WSDError("`weights` needs one number per component: none negative, not all zero.")

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        return [[self._vote(task, i) for i in range(len(task.targets))] for task in tasks]

    def _ballots(self, task: Task, i: int) -> list[tuple[str, float, np.ndarray]]:
        return [
            (name, weight, ballot)
            for name, weight in zip(self.components, self.weights, strict=True)
            if weight and (ballot := task.earlier[name][i]) is not None
        ]

    def _vote(self, task: Task, i: int) -> Weights:
        if not (ballots := self._ballots(task, i)):
            return None
        total = sum(weight for _, weight, _ in ballots)
        return np.sum([ballot * (weight / total) for _, weight, ballot in ballots], 0)

    def explain(self, task: Task) -> list[str]:
        senses, ballots = task.targets[0].candidates.senses, self._ballots(task, 0)
        lines = [
            f"{name} (weight {weight:g}) gives {ballot.max():.2f} to {senses[ballot.argmax()].id}"
            for name, weight, ballot in ballots
        ]
        silent = [name for name in self.components if task.earlier[name][0] is None]
        return lines + [f"{name} abstains" for name in silent]

"""Rankers that do not read the context: the first sense, and the number of relatives (RNB)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..inventory.base import GLOSSARY
from ..targets import Candidates, Task, Weights
from .base import Ranker
from .weighing import ranks, weigh


class FirstSense(Ranker):
    """The inventory's order. Between a form's lemmas, WordNet's counts decide."""

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        return [
            weigh(task, [_by_order(target.candidates) for target in task.targets], sense_order=True)
            for task in tasks
        ]

    def explain(self, task: Task) -> list[str]:
        candidates = task.targets[0].candidates
        return [
            f"{sense.id} is sense {rank} of {sense.lemma!r}; WordNet counted it {sense.count} times"
            for sense, rank in zip(candidates, ranks(candidates), strict=True)
        ]


@lru_cache(maxsize=1 << 14)
def _by_order(candidates: Candidates) -> np.ndarray:
    order = ranks(candidates)
    counts = np.array([sense.count + 1.0 for sense in candidates])
    for i in np.flatnonzero(order > 1):
        counts[i] = min(counts[i], counts[i - 1])
    return counts / np.sqrt(order)


class RelativeCount(Ranker):
    """The more synonyms, direct hypernyms and direct hyponyms a sense has, the more weight."""

    def __init__(self, *, sense_order: bool = False) -> None:
        self.sense_order = sense_order

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        return [
            weigh(task, [_relatives(t.candidates) for t in task.targets], self.sense_order)
            for task in tasks
        ]

    def explain(self, task: Task) -> list[str]:
        candidates = task.targets[0].candidates
        counts = zip(candidates, _relatives(candidates), strict=True)
        return [f"{sense.id} has {count:.0f} relatives" for sense, count in counts]


@lru_cache(maxsize=1 << 14)
def _relatives(candidates: Candidates) -> np.ndarray:
    counts = (
        0 if s.source == GLOSSARY else 1 + len(s.synonyms) + len(s.hypernyms) + len(s.hyponyms)
        for s in candidates
    )
    return np.fromiter(counts, float)

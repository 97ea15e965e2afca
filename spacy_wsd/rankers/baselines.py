"""Rankers that do not read the context: the first sense, and the number of relatives (RNB)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..inventory.base import GLOSSARY
from ..targets import Candidates, Task, Weights
from .base import Ranker
from .weighing import TIE, ranks, weigh

_ALONE = np.array([1 - TIE])


class FirstSense(Ranker):
    """The inventory's order. Between a form's lemmas, WordNet's counts decide."""

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        results: list[list[Weights]] = []
        for task in tasks:
            weights = [_by_order(target.candidates) for target in task.targets]
            tagged = task.doc.has_annotation("POS")
            results.append(weigh(task, weights, sense_order=True) if tagged else [*weights])
        return results

    def explain(self, task: Task) -> list[str]:
        candidates = task.targets[0].candidates
        return [
            f"{sense.id} is sense {rank} of {sense.lemma!r}; WordNet counted it {sense.count} times"
            for sense, rank in zip(candidates, ranks(candidates), strict=True)
        ]


@lru_cache(maxsize=1 << 14)
def _by_order(candidates: Candidates) -> np.ndarray:
    """A count that never rises within a word, over the root of the rank. They sum to nearly 1."""
    if len(candidates.senses) == 1:
        return _ALONE
    weights, least = [], 0
    previous: dict[tuple[str, str | None], int] = {}
    for sense in candidates.senses:
        word, count = (sense.lemma.lower(), sense.pos), sense.count
        rank = previous[word] = previous.get(word, 0) + 1
        if rank == 1 or count < least:
            least = count
        weights.append((least + 1) / rank**0.5)
    scale = (1 - TIE) / sum(weights)
    return np.array([weight * scale for weight in weights])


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

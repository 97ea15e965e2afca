"""Relatives in Context (RIC): which sense's relatives do people use in the target's place?"""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from ..errors import WSDError
from ..inventory import WordNet
from ..lazy import Lazy, LazyMap
from ..resources.phrases import MAX_WORDS, PhraseCounter, PhraseIndex, load_index
from ..resources.relatives import KINDS
from ..storage import Files
from ..targets import Task, Weights
from ..targets.words import CLOSED_CLASS
from .base import Ranker
from .substitution import Hits, Options, Search, Slots
from .weighing import weigh_all

GROWTH = 3.0
STRENGTH = 0.08
"""The total weight when the best phrase adds one function word. Each further word doubles it."""


def phrase_scores(length: np.ndarray, closeness: np.ndarray, hits: np.ndarray) -> np.ndarray:
    """They grow with the length, within that with closeness, and within that with hits."""
    return GROWTH ** (length + (1 - closeness - hits**-0.25) / len(KINDS))


def strength(length: int, phrase: str) -> float:
    """A longer phrase is stronger evidence, and so is one with more than one content word."""
    content = sum([word not in CLOSED_CLASS for word in phrase.split()])
    return min(1, STRENGTH * 2 ** (length - 2 + max(0, content - 1)))


class RelativesInContext(Ranker):
    batch_tokens = 1024

    def __init__(
        self,
        *,
        index: str | None = None,
        counter: PhraseCounter | None = None,
        weighted: bool = True,
        sense_order: bool = False,
        relatives: Sequence[str] = tuple(KINDS),
        max_words: int = MAX_WORDS,
        inflect: bool = True,
    ) -> None:
        if not relatives or len(KINDS.keys() & relatives) != len(relatives):
            raise WSDError(f"`relatives` lists some of {', '.join(KINDS)}, the closest first.")
        if max_words < 2 or (max_words > MAX_WORDS and not counter):
            raise WSDError(f"`max_words` is at least 2, and with an index at most {MAX_WORDS}.")
        self.weighted, self.sense_order = weighted, sense_order
        self._options, self._counter = Options(relatives, max_words, inflect), counter
        self._index = Lazy(load_index, Path(index).absolute()) if index and not counter else None
        self._searches = LazyMap(self._open)

    def _open(self, wordnet: WordNet) -> Search:
        return Search(wordnet, self._index.get() if self._index else self._counter, self._options)

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        if not any(task.targets for task in tasks):
            return [[] for _ in tasks]
        search = self._searches.get(tasks[0].inventory.wordnet)
        scores, strengths = zip(*(self._score(*found) for found in search(tasks)), strict=True)
        totals = np.concatenate(strengths) if self.weighted else None
        weights = iter(weigh_all(tasks, np.concatenate(scores), self.sense_order, totals))
        return [list(islice(weights, len(task.targets))) for task in tasks]

    def _score(self, slots: Slots, hits: Hits) -> tuple[np.ndarray, np.ndarray]:
        """The score of each candidate, and the strength of each target's evidence."""
        scores = phrase_scores(hits.length, slots.closeness[hits.slot], hits.frequency)
        by_candidate = np.zeros(slots.n_candidates.sum())
        (np.add if self.weighted else np.maximum).at(
            by_candidate, slots.candidate[hits.slot], scores
        )
        targets, best = slots.target[hits.slot], np.zeros(len(slots.n_candidates))
        np.maximum.at(best, targets, scores)
        top = np.flatnonzero(scores == best[targets])
        phrases = slots.phrases(hits.slot[top], hits.left[top], hits.right[top])
        strengths = np.zeros(len(best))
        np.maximum.at(
            strengths, targets[top], list(map(strength, hits.length[top].tolist(), phrases))
        )
        return by_candidate, strengths

    def explain(self, task: Task) -> list[str]:
        [(slots, hits)] = self._searches.get(task.inventory.wordnet)([task])
        senses, closeness = task.targets[0].candidates.senses, slots.closeness[hits.slot]
        phrases = slots.phrases(hits.slot, hits.left, hits.right)
        lines: dict[str, str] = {}
        for i in np.argsort(-phrase_scores(hits.length, closeness, hits.frequency), kind="stable"):
            name = senses[slots.candidate[hits.slot[i]]].id
            kind = KINDS[self._options.relatives[closeness[i]]]
            lines.setdefault(
                name, f'"{phrases[i]}" has {hits.frequency[i]} hits, with a {kind} of {name}'
            )
        return list(lines.values()) or ["No relative has a hit in this context."]

    def dump(self) -> Files:
        return self._index.get().files if self._index else {}

    def load(self, files: Files) -> None:
        if files:
            self._index, self._searches = Lazy(PhraseIndex, {}), LazyMap(self._open)
            self._index.set(PhraseIndex(files))

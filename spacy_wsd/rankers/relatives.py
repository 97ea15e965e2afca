"""Relatives in Context (RIC): which sense's relatives do people use in the target's place?"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..inventory import load_wordnet
from ..inventory.forms import fold, form_of
from ..inventory.inflection import ending_of, inflect
from ..inventory.wordnet import HYPERNYMS
from ..lazy import Lazy
from ..resources.phrases import MAX_WORDS, PhraseCounter, PhraseIndex, load_index, phrase_words
from ..storage import Files
from ..targets import Candidates, Target, Task, Weights
from ..targets.words import CLOSED_CLASS
from .base import Ranker
from .weighing import weigh

CLOSENESS = ("synonym", "hypernym or hyponym", "sibling")
MOST_SIBLINGS = 40
"""The children of a synset with more than this many have too little in common to count."""

GROWTH = 3.0
STRENGTH = 0.08
"""The total weight when the best phrase adds one function word. Each further word doubles it."""

_CHUNK = 256


class Hit(NamedTuple):
    """Ordered as the method ranks phrases."""

    length: int
    """The target's place and the words of context."""
    nearness: int
    hits: int
    phrase: str


class _Evidence(NamedTuple):
    """By candidate: its top phrase, if it has one, and the summed scores of all its phrases."""

    best: dict[int, Hit]
    totals: list[float]


class _Relatives(NamedTuple):
    texts: list[str]
    senses: list[list[tuple[int, int]]]
    """For each text, the candidates that it is related to, each with its closeness."""


class _Step(NamedTuple):
    """One stretch of a target's context, filled with each relative that is still in the running."""

    evidence: _Evidence
    left: list[str]
    right: list[str]
    texts: list[str]
    senses: list[list[tuple[int, int]]]

    def grow(self) -> Iterator["_Step"]:
        """Leftward first, and never after going right, reaches each stretch once."""
        evidence, left, right, texts, senses = self
        if left:
            yield _Step(evidence, left[1:], right, [f"{left[0]} {text}" for text in texts], senses)
        if right:
            yield _Step(evidence, [], right[1:], [f"{text} {right[0]}" for text in texts], senses)

    def keep(self, kept: list[int]) -> "_Step":
        return _Step(*self[:3], [self.texts[i] for i in kept], [self.senses[i] for i in kept])

    def note(self, length: int, counts: list[int]) -> None:
        best, totals = self.evidence
        for text, related, hits in zip(self.texts, self.senses, counts, strict=True):
            for i, closeness in related:
                totals[i] += _score(length, -closeness, hits)
                if (length, -closeness, hits) > best.get(i, ())[:3]:
                    best[i] = Hit(length, -closeness, hits, text)


@lru_cache(maxsize=1 << 16)
def _forms(row: int, ending: str) -> tuple[str, ...]:
    """A synset's words, inflected."""
    wordnet = load_wordnet()
    return tuple(
        " ".join(phrase_words(form))
        for sense in wordnet.members(row)
        for form in inflect(wordnet, fold(sense.lemma), sense.pos, ending)
    )


def _related(row: int) -> Iterator[tuple[int, int]]:
    wordnet = load_wordnet()
    yield row, 0
    # Adjectives have no hierarchy: a cluster of similar ones takes its place.
    for other in wordnet.related(row, *HYPERNYMS, "hyponym", "similar"):
        yield other, 1
    for parent in wordnet.related(row, "hypernym"):
        if len(siblings := wordnet.related(parent, "hyponym")) <= MOST_SIBLINGS:
            yield from ((sibling, 2) for sibling in siblings)


class _Search:
    """Grows phrases outward from the target, a word at a time, while they have hits."""

    def __init__(self, counter: PhraseCounter) -> None:
        self.counter = counter
        self._relatives = lru_cache(1 << 13)(self._find_relatives)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Search, (self.counter,)

    def _find_relatives(self, candidates: Candidates, form: str) -> _Relatives:
        found: dict[str, dict[int, int]] = {}
        for i, sense in enumerate(candidates):
            ending = ending_of(form, form_of(sense.lemma), sense.pos or "n")
            for row, closeness in _related(sense.row) if sense.offset else ():
                for text in _forms(row, ending):
                    found.setdefault(text, {}).setdefault(i, closeness)
        found.pop(form, None)
        counts = self.counter.counts(list(found))
        texts = [text for text, count in zip(found, counts, strict=True) if count]
        return _Relatives(texts, [list(found[text].items()) for text in texts])

    def evidence(self, task: Task, targets: Sequence[Target]) -> list[_Evidence]:
        results = [_Evidence({}, [0.0] * len(target.candidates)) for target in targets]
        growing = []
        for target, result in zip(targets, results, strict=True):
            if len(target.candidates) > 1:
                form = form_of(" ".join(task.words[i] for i in target.tokens))
                left, right = _sides(task, target)
                growing.append(
                    _Step(result, left, right, *self._relatives(target.candidates, form))
                )
        for length in range(2, MAX_WORDS + 1):
            longer = [grown for step in growing for grown in step.grow()]
            counts = np.asarray(
                self.counter.counts([text for step in longer for text in step.texts])
            )
            growing, start = [], 0
            for step in longer:
                own = counts[start : start + len(step.texts)]
                start += len(own)
                if kept := own.nonzero()[0].tolist():
                    growing.append(step.keep(kept))
                    growing[-1].note(length, own[kept].tolist())
        return results


def _sides(task: Task, target: Target) -> list[list[str]]:
    """The words on each side of a target, nearest first, up to the first punctuation mark."""
    first, last = target.tokens[0], target.tokens[-1]
    before = task.words[max(0, first - 2 * MAX_WORDS) : first][::-1]
    sides = []
    for side in (before, task.words[last + 1 : last + 2 * MAX_WORDS]):
        words = (" ".join(phrase_words(word)) for word in side if word not in ("", "-"))
        sides.append(list(takewhile(bool, words)))
    return sides


def _open(counter: PhraseCounter | None, index: Path | None) -> _Search:
    return _Search(counter or load_index(index))


class RelativesInContext(Ranker):
    def __init__(
        self,
        *,
        index: str | None = None,
        counter: PhraseCounter | None = None,
        weighted: bool = True,
        sense_order: bool = False,
    ) -> None:
        self.weighted, self.sense_order = weighted, sense_order
        self._own_index = bool(index) and counter is None
        self._search = Lazy(_open, counter, Path(index).absolute() if index else None)

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        return [self._weigh(task) for task in tasks]

    def _weigh(self, task: Task) -> list[Weights]:
        scores, strengths = [], []
        for start in range(0, len(task.targets), _CHUNK):
            targets = task.targets[start : start + _CHUNK]
            for best, totals in self._search.get().evidence(task, targets):
                if not self.weighted:
                    totals = [_score(*best[i][:3]) if i in best else 0 for i in range(len(totals))]
                scores += totals
                strengths.append(_strength(max(best.values())) if best else 0)
        return weigh(task, np.array(scores), self.sense_order, np.array(strengths))

    def explain(self, task: Task) -> list[str]:
        [(found, _)] = self._search.get().evidence(task, task.targets)
        senses = task.targets[0].candidates.senses
        return [
            f'"{hit.phrase}" has {hit.hits} hits, '
            f"with a {CLOSENESS[-hit.nearness]} of {senses[i].id}"
            for i, hit in sorted(found.items(), key=lambda item: item[1], reverse=True)
        ] or ["No relative has a hit in this context."]

    def dump(self) -> Files:
        counter = self._search.get().counter if self._own_index else None
        return counter.files if isinstance(counter, PhraseIndex) else {}

    def load(self, files: Files) -> None:
        if files:
            self._search.set(_Search(PhraseIndex(files)))


@lru_cache(maxsize=1 << 12)
def _score(length: int, nearness: int, hits: int) -> float:
    """Grows with the length, within that with closeness, and within that with hits."""
    return GROWTH ** (length + (nearness + 1 - hits**-0.25) / len(CLOSENESS))


def _strength(hit: Hit) -> float:
    """A longer phrase is stronger evidence, and so is one with more than one content word."""
    content = sum(word not in CLOSED_CLASS for word in hit.phrase.split())
    return min(1, STRENGTH * 2 ** (hit.length - 2 + max(0, content - 1)))

"""Putting relatives in targets' places, and finding the phrases so made that have hits."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress
from typing import NamedTuple

import numpy as np

from ..inventory import WordNet
from ..inventory.forms import form_of
from ..inventory.inflection import ending_of
from ..resources.phrases import (
    PhraseCounter,
    PhraseIndex,
    gloss_index,
    hash_phrases,
    joined,
    phrase_of,
)
from ..resources.relatives import Relatives
from ..targets import Candidates, Task

_CHUNK = 512
"""The targets whose phrases are looked up at once."""
_cached_phrase = lru_cache(1 << 14)(phrase_of)


class Options(NamedTuple):
    relatives: Sequence[str]
    max_words: int
    inflect: bool


class _Substitutes(NamedTuple):
    """The relatives of a target's candidates, end to end."""

    texts: tuple[str, ...]
    hashed: bytes
    sizes: tuple[int, ...]
    """How many there are of each candidate, and within that of each kind."""


class Passage:
    """The words of some tasks in one list, in which `""` is a break, and their targets."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self.words = [""]
        self.targets: list[tuple[Candidates, str]] = []
        extents = []
        for task in tasks:
            is_word = [word not in ("", "-") for word in task.words]
            places = list(accumulate(is_word, initial=len(self.words)))
            self.words += [*map(_cached_phrase, compress(task.words, is_word)), ""]
            for tokens, candidates, _ in task.targets:
                self.targets.append((candidates, " ".join([task.words[i] for i in tokens])))
                extents.append((places[tokens[0]], places[tokens[-1] + 1]))
        self.starts, self.ends = np.array(extents, int).reshape(-1, 2).T
        self.hashed = hash_phrases(self.words)
        self.is_word = np.fromiter(map(bool, self.words), bool)


class Hits(NamedTuple):
    """Phrases that have hits. Each array has an element for each."""

    slot: np.ndarray
    """Its place among the `Slots`."""
    left: np.ndarray
    right: np.ndarray
    """The words of context that it has on either side."""
    frequency: np.ndarray

    @property
    def length(self) -> np.ndarray:
        return self.left + 1 + self.right


class Slots:
    """For some targets of a passage, each relative of each candidate in its target's place."""

    def __init__(self, passage: Passage, first: int, own: Sequence[_Substitutes]) -> None:
        self._passage, self._own = passage, own
        chunk = slice(first, first + len(own))
        sizes = np.array([len(substitutes.texts) for substitutes in own])
        self._firsts = sizes.cumsum() - sizes
        self.n_candidates = np.array([len(found) for found, _ in passage.targets[chunk]])
        self.target = np.repeat(np.arange(len(own)), sizes)
        self.start, self.end = (a[chunk].repeat(sizes) for a in (passage.starts, passage.ends))
        self.hashed = np.frombuffer(b"".join([s.hashed for s in own]), passage.hashed.dtype)
        runs = np.fromiter(chain.from_iterable([s.sizes for s in own]), int)
        # A candidate is numbered among those of all the targets.
        places = np.divmod(np.arange(len(runs)), len(runs) // self.n_candidates.sum())
        self.candidate, self.closeness = (numbers.repeat(runs) for numbers in places)

    def phrases(self, slots: np.ndarray, left: np.ndarray, right: np.ndarray) -> list[str]:
        words, targets = self._passage.words, self.target[slots]
        start, end = self.start[slots], self.end[slots]
        columns = np.stack(
            [targets, slots - self._firsts[targets], start - left, start, end, end + right], 1
        )
        return [
            " ".join([*words[low:start], self._own[target].texts[i], *words[end:high]])
            for target, i, low, start, end, high in columns.tolist()
        ]


class Search:
    """Grows phrases outward from the target, a word at a time, while they have hits."""

    def __init__(self, wordnet: WordNet, counter: PhraseCounter | None, options: Options) -> None:
        self._counter, self._options = counter or gloss_index(wordnet), options
        self._relatives = Relatives(wordnet, options.relatives)
        self._substitutes = lru_cache(1 << 13)(self._find_substitutes)

    def __call__(self, tasks: Sequence[Task]) -> Iterator[tuple[Slots, Hits]]:
        """For a chunk of the tasks' targets at a time, in order."""
        passage = Passage(tasks)
        for first in range(0, len(passage.targets), _CHUNK):
            targets = passage.targets[first : first + _CHUNK]
            slots = Slots(passage, first, [self._substitutes(*target) for target in targets])
            found, left, right, counts = zip(*self._grow(passage, slots), strict=True)
            sizes = list(map(len, found))
            sides = np.repeat(left, sizes), np.repeat(right, sizes)
            yield slots, Hits(np.concatenate(found), *sides, np.concatenate(counts))

    def _find_substitutes(self, candidates: Candidates, text: str) -> _Substitutes:
        form = form_of(text)
        texts: list[str] = []
        hashed: list[bytes] = []
        sizes: list[int] = []
        n_kinds = len(self._options.relatives)
        for sense in candidates:
            if sense.in_glossary or len(candidates) == 1:
                sizes += [0] * n_kinds
                continue
            ending = ending_of(form, form_of(sense.lemma), sense.pos or "n")
            found, own = self._relatives.of(
                sense.row, ending if self._options.inflect else "", form
            )
            texts += found
            hashed += found.values()
            sizes += own
        return _Substitutes(tuple(texts), b"".join(hashed), tuple(sizes))

    def _grow(
        self, passage: Passage, slots: Slots
    ) -> Iterator[tuple[np.ndarray, int, int, np.ndarray]]:
        """Leftward first, and never after going right, reaches each stretch once."""
        growing = [(np.arange(len(slots.hashed)), slots.hashed, 0, 0)]
        while growing:
            kept, hashed, left, right = growing.pop()
            for stretch in [(left, right + 1), *[(left + 1, 0)] * (not right)]:
                rightward = stretch[1] > 0
                places = slots.end[kept] + right if rightward else slots.start[kept] - left - 1
                fits = passage.is_word[places].nonzero()[0]
                pair = hashed.take(fits), passage.hashed.take(places[fits])
                longer, tried = joined(*(pair if rightward else pair[::-1])), kept[fits]
                counts = self._count(slots, tried, longer, *stretch)
                found = counts.nonzero()[0]
                yield tried[found], *stretch, counts[found]
                if len(found) and sum(stretch) + 1 < self._options.max_words:
                    growing.append((tried[found], longer.take(found), *stretch))

    def _count(
        self, slots: Slots, tried: np.ndarray, hashed: np.ndarray, left: int, right: int
    ) -> np.ndarray:
        if isinstance(self._counter, PhraseIndex) and self._counter.takes_hashes:
            return self._counter.look_up(hashed["hash"])
        # Another counter may be slow, so it is asked about each phrase once.
        _, firsts, places = np.unique(hashed["hash"], return_index=True, return_inverse=True)
        phrases = slots.phrases(tried[firsts], np.array(left), np.array(right))
        return np.asarray(self._counter.counts(phrases))[places]

"""The uses of words in a text, with the model's doubt, and which of them are worth a label."""

import heapq
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..corpora.sources import text_id
from ..inventory import Sense
from ..inventory.wordnet import PRINCETON
from ..pipeline.pipe import WSD
from ..targets import Target, Task, Weights, words_of
from ..targets.words import CLOSED_CLASS

SHORTEST_CONTEXT, LONGEST_SIDE = 14, 45
"""In tokens. A shorter sentence is shown with its neighbours."""

SISTER_DOUBT = 0.35
"""What doubt within a meaning is worth, against doubt between meanings."""

FUNCTION_WORD = 0.9
"""From this probability of no sense, a word of a closed class is not content."""

BLIND_SPOT = 0.06
"""A sure model may still be wrong, the more so on a capital or on a word with a newer sense."""


class Use(NamedTuple):
    text: str
    """The `text_id`."""
    start: int
    end: int
    word: str
    """What a sheet groups it under."""
    context: str
    readings: tuple[tuple[Sense, ...], ...]
    """The senses of the word, and of each longer entry that it may be part of."""
    guess: Sense
    doubt: float
    content: bool
    """Whether it is of an open class, or else likely to have a sense here."""


class _Guess(NamedTuple):
    sense: Sense
    share: float
    meaning_share: float
    """Of the entry's likeliest meaning."""


def uses_of(pipe: WSD, doc: Doc) -> Iterator[Use]:
    """Each token that some entry of the inventory may cover."""
    text, words = doc.text, words_of(doc)
    name, starts = text_id(text), [*doc.to_array("IDX").tolist(), len(text)]
    task = Task(doc, words, pipe.finder.propose(doc, words), pipe.inventory)
    covering: dict[int, list[tuple[Target, Weights]]] = defaultdict(list)
    for target, weights in zip(task.targets, pipe.ranker.rank([task])[0], strict=True):
        for i in target.tokens:
            covering[i].append((target, weights))
    for i, found in sorted(covering.items()):
        found.sort(key=lambda pair: -len(pair[0].tokens))
        tokens, senses, _ = found[-1][0]
        # An entry whose words have no senses of their own is asked about at its first word.
        if not any(map(str.isalpha, words[i])) or tokens[0] != i:
            continue
        guesses, no_sense = _guesses(found)
        best, lemma = max(guesses, key=lambda guess: guess.share), guesses[-1].sense.lemma
        meaning = max(no_sense, *(guess.meaning_share for guess in guesses))
        doubt = 1 - meaning + SISTER_DOUBT * (meaning - max(no_sense, best.share))
        start, end, open_class = starts[i], starts[i] + len(doc[i]), words[i] not in CLOSED_CLASS
        if open_class:
            capital = text[start:end].istitle() and lemma.islower()
            newer = any(sense.source != PRINCETON for sense in senses)
            doubt += BLIND_SPOT * ((len(senses) > 1) + 2 * capital + 3 * newer)
        first, last = _context(task.sentences, i)
        context = f"{text[starts[first] : start]}[[{text[start:end]}]]{text[end : starts[last]]}"
        yield Use(
            name,
            start,
            end,
            lemma.lower().replace(" ", "_"),
            " ".join(context.split()),
            tuple(target.candidates.senses for target, _ in reversed(found)),
            best.sense,
            doubt,
            open_class or no_sense < FUNCTION_WORD,
        )


def _guesses(found: list[tuple[Target, Weights]]) -> tuple[list[_Guess], float]:
    """The best of each entry, which gets what the longer ones leave; and what is left then."""
    guesses, left = [], 1.0
    for (_, candidates, _), weights in found:
        shares = np.full(len(candidates), 1 / len(candidates)) if weights is None else weights
        best, meanings = shares.argmax(), np.bincount(candidates.meanings, shares).tolist()
        guesses.append(_Guess(candidates.senses[best], left * shares[best], left * max(meanings)))
        left *= max(0.0, 1 - sum(meanings))
    return guesses, left


def _context(bounds: list[int], i: int) -> tuple[int, int]:
    """The tokens to show around one, from the bounds of the sentences."""
    last = bisect_right(bounds, i)
    first = last - 1
    while bounds[last] - bounds[first] < SHORTEST_CONTEXT and last - first < len(bounds) - 1:
        if first and (i - bounds[first] <= bounds[last] - i or last == len(bounds) - 1):
            first -= 1
        else:
            last += 1
    return max(bounds[first], i - LONGEST_SIDE), min(bounds[last], i + 1 + LONGEST_SIDE)


def choose(uses: Iterable[Use], size: int, labelled: Counter[str], seed: int = 0) -> list[Use]:
    """The most doubtful uses. Each is worth less, the more labels its word has already."""
    rng = random.Random(seed)
    by_word: dict[str, dict[str, tuple[float, Use]]] = defaultdict(dict)
    for use in uses:
        by_word[use.word][use.context] = use.doubt * rng.uniform(0.4, 1), use
    worth = (
        (doubt / (labelled[word] + rank + 5) ** 0.45, use)
        for word, own in by_word.items()
        for rank, (doubt, use) in enumerate(sorted(own.values(), key=lambda pair: -pair[0]))
    )
    return [use for _, use in heapq.nlargest(size, worth, key=lambda pair: pair[0])]

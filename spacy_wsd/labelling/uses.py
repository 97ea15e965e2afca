"""The uses of words in a text, with the model's doubt, and which of them are worth a label."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ..corpora.sources import text_id
from ..inventory import Sense
from ..pipeline.pipe import WSD
from ..targets import Target, Task, Weights, words_of
from ..targets.words import CLOSED_CLASS

SHORTEST_CONTEXT, LONGEST_SIDE = 14, 45
"""In tokens. A shorter sentence is shown with its neighbours."""

SISTER_DOUBT = 0.35
"""What doubt within a meaning is worth, against doubt between meanings."""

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


def uses_of(pipe: WSD, doc: Doc) -> Iterator[Use]:
    """Each token that some entry of the inventory may cover."""
    words, name = words_of(doc), text_id(doc.text)
    task = Task(doc, words, pipe.finder.propose(doc, words), pipe.inventory)
    covering: dict[int, list[tuple[Target, Weights]]] = defaultdict(list)
    for target, weights in zip(task.targets, pipe.ranker.rank([task])[0], strict=True):
        for i in target.tokens:
            covering[i].append((target, weights))
    for i, found in sorted(covering.items()):
        found.sort(key=lambda pair: -len(pair[0].tokens))
        shortest = found[-1][0]
        # An entry whose words have no senses of their own is asked about at its first word.
        if not any(map(str.isalpha, words[i])) or shortest.tokens[0] != i:
            continue
        odds = _odds(found)
        own = max(shortest.candidates, key=lambda sense: odds[sense])
        content = words[i] not in CLOSED_CLASS or odds[None] < 0.9
        token, readings = doc[i], tuple(target.candidates.senses for target, _ in found[::-1])
        surprises = (words[i] not in CLOSED_CLASS) * (
            (len(odds) > 2)
            + 2 * (token.is_title and own.lemma.islower())
            + 3 * any(sense.source != "wordnet-3.0" for sense in shortest.candidates)
        )
        yield Use(
            name,
            token.idx,
            token.idx + len(token),
            own.lemma.lower().replace(" ", "_"),
            _context(task, i),
            readings,
            max(filter(None, odds), key=odds.__getitem__),
            _doubt(odds) + BLIND_SPOT * surprises,
            content,
        )


def _odds(found: list[tuple[Target, Weights]]) -> dict[Sense | None, float]:
    """A token's distribution, in which each entry gets what the longer ones leave."""
    odds: dict[Sense | None, float] = defaultdict(float)
    left = 1.0
    for target, weights in found:
        size = len(target.candidates)
        shares = [1 / size] * size if weights is None else weights.tolist()
        for sense, share in zip(target.candidates, shares, strict=True):
            odds[sense] += left * share
        left *= max(0.0, 1 - sum(shares))
    odds[None] = left
    return odds


def _doubt(odds: dict[Sense | None, float]) -> float:
    meanings: dict[str | None, float] = defaultdict(float)
    for sense, share in odds.items():
        meanings[sense.meaning if sense else None] += share
    best = max(meanings.values())
    return 1 - best + SISTER_DOUBT * (best - max(odds.values()))


def _context(task: Task, i: int) -> str:
    doc, bounds = task.doc, task.sentences
    last = next(n for n, bound in enumerate(bounds) if bound > i)
    first = last - 1
    while bounds[last] - bounds[first] < SHORTEST_CONTEXT and last - first < len(bounds) - 1:
        if first and (i - bounds[first] <= bounds[last] - i or last == len(bounds) - 1):
            first -= 1
        else:
            last += 1
    before = doc[max(bounds[first], i - LONGEST_SIDE) : i].text_with_ws
    after = doc[i + 1 : min(bounds[last], i + 1 + LONGEST_SIDE)].text
    return " ".join(f"{before}[[{doc[i].text}]]{doc[i].whitespace_}{after}".split())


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

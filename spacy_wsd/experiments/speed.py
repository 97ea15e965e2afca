"""The benchmark's texts, and a pipeline's speed and memory on them."""

import random
import re
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline.stored import Stored

Reader = Callable[[Doc], object]
"""What a user would do with a `Doc` to get its senses."""


class Texts(NamedTuple):
    """Each measurement has its own text, so that none finds the caches warmed by its words."""

    queries: list[str]
    pipe: list[str]
    call: list[str]
    alone: list[str]
    book: list[str]

    @staticmethod
    def draw(paragraphs: Iterable[str], words: int) -> "Texts":
        stream, size = _shuffled(paragraphs, words)
        queries, *others = (list(islice(stream, size)) for _ in Texts._fields)
        return Texts([" ".join(text.split()[:10]) for text in queries[:200]], *others)

    def tenth(self) -> "Texts":
        return Texts(*(own[: len(own) // 10 + 1] for own in self))


def draw_words(paragraphs: Iterable[str], words: int) -> Iterator[str]:
    """Paragraphs of about this many words in all. They repeat if there are too few."""
    return islice(*_shuffled(paragraphs, words))


def _shuffled(paragraphs: Iterable[str], words: int) -> tuple[Iterator[str], int]:
    pool = list(paragraphs)
    random.Random(0).shuffle(pool)
    return cycle(pool), max(1, words * len(pool) // sum(text.count(" ") + 1 for text in pool))


def peak_megabytes() -> float:
    """Of this process. `getrusage` would count its parent's memory too."""
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024


def measure(nlp: Language, read: Reader, texts: Texts, *, quick: bool) -> dict[str, float]:
    """Seconds for a query, and tokens a second, by processor time: other jobs count for little."""
    tokenizer = spacy.blank("en").tokenizer

    def seconds(docs: Iterable[Doc]) -> float:
        start = time.process_time()
        for doc in docs:
            read(doc)
        return time.process_time() - start

    def rate(run: Callable[[list[str]], Iterable[Doc]], own: list[str]) -> float:
        return sum(map(len, map(tokenizer, own))) / seconds(run(own))

    found = {"query": statistics.median(seconds(map(nlp, [text])) for text in texts.queries)}
    found |= {"pipe": rate(nlp.pipe, texts.pipe), "memory": peak_megabytes()}
    if quick:
        return found
    found["call"] = rate(lambda own: map(nlp, own), texts.call)
    found["book"] = rate(lambda own: map(nlp, own), ["\n\n".join(texts.book)])
    if ours := [name for name, pipe in nlp.pipeline if isinstance(pipe, Stored)]:
        docs = list(nlp.pipe(texts.alone, disable=ours))
        others = [name for name in nlp.pipe_names if name not in ours]
        found["alone"] = sum(map(len, docs)) / seconds(
            nlp.pipe(docs, disable=others, batch_size=128)
        )
    return found

"""Phrase counts: the local stand-in for a web search engine's hit counts."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..errors import MissingAssetError, WSDError
from ..inventory import load_wordnet
from ..inventory.forms import fold
from ..storage import Files, read_stored

MAX_WORDS = 6
COUNTS = "counts.u64"

_MOST = np.uint64(2**16 - 1)
_BREAK = re.compile(r"[^\w\s'-]|\s-+\s|--")
_WORD = re.compile(r"\w+|'s\b")
_BLOCK = 1 << 22


class PhraseCounter(Protocol):
    def counts(self, phrases: Sequence[str]) -> Sequence[int] | np.ndarray:
        """The hits of each phrase: up to `MAX_WORDS` `phrase_words`, joined by spaces."""


def phrase_words(folded: str) -> list[str]:
    """`an` counts as `a`, since it depends on the very word that is replaced."""
    return ["a" if word == "an" else word for word in _WORD.findall(folded)]


class PhraseIndex:
    """A sorted NumPy array, memory-mapped: 48 bits of a phrase's hash, then 16 of its count."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._entries = np.frombuffer(files[COUNTS], "<u8")

    def __reduce__(self) -> tuple[Any, ...]:
        return PhraseIndex, ({COUNTS: self._entries.tobytes()},)

    def counts(self, phrases: Sequence[str]) -> np.ndarray:
        keys = np.fromiter(map(hash_string, phrases), np.uint64, len(phrases)) & ~_MOST
        # Searching in order keeps the upper levels of the search in the processor's cache.
        order = keys.argsort()
        entries = np.empty_like(keys)
        entries[order] = self._entries.take(self._entries.searchsorted(keys[order]), mode="clip")
        return np.where(entries & ~_MOST == keys, entries & _MOST, 0)


def count_phrases(paragraphs: Iterable[str]) -> Files:
    """The index of every sequence of up to `MAX_WORDS` words that no punctuation breaks."""
    hashes, folded = array("Q"), map(fold, paragraphs)
    while batch := list(islice(folded, 256)):
        clauses = _BREAK.split(";".join(batch))
        for phrases in _phrases([word for own in clauses for word in (*phrase_words(own), "")]):
            hashes.fromlist(list(map(hash_string, phrases)))
    if not hashes:
        raise WSDError("The text has no word to count.")
    keys = np.frombuffer(hashes, np.uint64)
    keys &= ~_MOST
    keys.sort()
    # Equal keys collapse in place, a block at a time, so the index is in memory only once.
    start = size = 0
    while start < len(keys):
        end = start + int(keys[start:].searchsorted(keys[start : start + _BLOCK][-1], "right"))
        firsts = np.append([0], np.flatnonzero(np.diff(keys[start:end])) + 1)
        counts = np.diff(firsts, append=end - start).astype(np.uint64)
        keys[size : size + len(firsts)] = keys[start + firsts] | np.minimum(counts, _MOST)
        start, size = end, size + len(firsts)
    return {COUNTS: keys[:size].astype("<u8", copy=False).data.cast("B")}


def _phrases(words: list[str]) -> Iterator[Iterator[str]]:
    """Those of each length in turn. An empty word is a break."""
    present = whole = np.fromiter(map(bool, words), bool)
    for n in range(1, MAX_WORDS + 1):
        runs = zip(*(words[i:] for i in range(n)), strict=False)
        yield map(" ".join, compress(runs, whole.tolist()))
        whole = whole[:-1] & present[n:]


@cache
def _gloss_index() -> PhraseIndex:
    wordnet = load_wordnet()
    return PhraseIndex(count_phrases(";".join(wordnet.gloss(i)) for i in range(wordnet.n_synsets)))


def load_index(folder: Path | None) -> PhraseIndex:
    """The index in a folder, or that of WordNet's glosses and examples."""
    if folder and not folder.is_dir():
        raise MissingAssetError(
            f"The phrase index {folder} is missing. Build it with "
            f"`python -m spacy_wsd project index-phrases TEXT_FOLDER -o {folder}`."
        )
    return PhraseIndex(read_stored(folder)) if folder else _gloss_index()

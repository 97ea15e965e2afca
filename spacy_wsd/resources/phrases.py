"""Phrase counts: the local stand-in for a web search engine's hit counts.

A phrase's hash is a polynomial in the hashes of its words. So the hash of two joined phrases
follows from theirs, and whole arrays of phrases are counted and looked up with no string made.
"""

import re
import struct
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..errors import MissingAssetError, WSDError
from ..inventory import WordNet
from ..inventory.forms import fold
from ..storage import Files, read_stored

MAX_WORDS = 6
COUNTS = "phrases.u64"
FORMAT_1_COUNTS = "counts.u64"
"""Its hashes are of whole strings, and no other hash can be had from them."""

HASHED = np.dtype([("hash", "<u8"), ("shift", "<u8")])
"""`shift` multiplies the hash of whatever comes before the phrase."""

_BASE, _BITS = 0x9E3779B97F4A7C15, 2**64 - 1
_pack = struct.Struct("<QQ").pack
_MOST = np.uint64(2**16 - 1)
_WORD = re.compile(r"\w+|'s\b")
_WORD_OR_BREAK = re.compile(rf"({_WORD.pattern})|[^\w\s'-]|\s-+\s|--")
_SAME_WORD = {"an": "a"}
"""Which of the two it is depends on the very word that is replaced."""
_PREFIX = np.uint64(64 - 26)
_BLOCK = 1 << 18


class PhraseCounter(Protocol):
    def counts(self, phrases: Sequence[str]) -> Sequence[int] | np.ndarray:
        """The hits of each phrase, as `phrase_of` spells it."""


def phrase_of(folded: str) -> str:
    """The words of a text, joined by spaces."""
    if folded.isalnum():
        return _SAME_WORD.get(folded, folded)
    words = _WORD.findall(folded)
    return " ".join(map(_SAME_WORD.get, words, words))


def hash_phrases(phrases: Iterable[str]) -> np.ndarray:
    return np.frombuffer(b"".join(map(hash_phrase, phrases)), HASHED)


def hash_phrase(phrase: str) -> bytes:
    """The bytes of one `HASHED`."""
    if " " not in phrase:
        return _pack(hash_string(phrase), _BASE)
    value, shift = 0, 1
    for word in phrase.split():
        value, shift = value * _BASE + hash_string(word), shift * _BASE
    return _pack(value & _BITS, shift & _BITS)


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Each hashed phrase of `first`, followed by that of `second`."""
    both = np.empty(len(first), HASHED)
    both["hash"] = first["hash"] * second["shift"] + second["hash"]
    both["shift"] = first["shift"] * second["shift"]
    return both


class PhraseIndex:
    """A sorted NumPy array, memory-mapped: 48 bits of a phrase's hash, then 16 of its count."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._name = COUNTS if COUNTS in files else FORMAT_1_COUNTS
        if self._name not in files:
            raise WSDError("`index` must be a folder that `index-phrases` wrote.")
        self._entries = np.frombuffer(files[self._name], "<u8")
        self.takes_hashes = self._name == COUNTS

    def __reduce__(self) -> tuple[Any, ...]:
        return PhraseIndex, ({self._name: self._entries.tobytes()},)

    def counts(self, phrases: Sequence[str]) -> np.ndarray:
        if self.takes_hashes:
            return self.look_up(hash_phrases(phrases)["hash"])
        return self.look_up(np.fromiter(map(hash_string, phrases), np.uint64, len(phrases)))

    def look_up(self, hashes: np.ndarray) -> np.ndarray:
        prefixes = (hashes >> _PREFIX).astype(np.int32)
        asked = (self._prefixes.take(prefixes >> 3) >> (prefixes & 7) & 1).nonzero()[0]
        # Searching in order keeps the upper levels of the search in the processor's cache.
        asked = asked[hashes[asked].argsort()]
        keys, counts = hashes[asked] & ~_MOST, np.zeros_like(hashes)
        rests = self._entries.take(self._entries.searchsorted(keys), mode="clip") - keys
        counts[asked] = np.where(rests <= _MOST, rests, 0)
        return counts

    @cached_property
    def _prefixes(self) -> np.ndarray:
        """A bit for each start of a hash, which spares most absent phrases the search."""
        bits = np.zeros(1 << 64 - int(_PREFIX) - 3, np.uint8)
        for start in range(0, len(self._entries), _BLOCK):
            prefixes = (self._entries[start : start + _BLOCK] >> _PREFIX).astype(np.int32)
            np.bitwise_or.at(bits, prefixes >> 3, (1 << (prefixes & 7)).astype(np.uint8))
        return bits


def count_phrases(paragraphs: Iterable[str]) -> Files:
    """The index of every sequence of up to `MAX_WORDS` words that no punctuation breaks."""
    hashes, stream = array("Q"), iter(paragraphs)
    while batch := list(islice(stream, 1024)):
        found = _WORD_OR_BREAK.findall(fold(";".join(batch)))
        # A break is the empty string.
        present = whole = np.fromiter(map(bool, found), bool, len(found))
        same = map(_SAME_WORD.get, found, found)
        words = phrases = np.fromiter(map(hash_string, same), np.uint64, len(found))
        for n in range(1, MAX_WORDS + 1):
            hashes.frombytes(phrases[whole].tobytes())
            phrases, whole = phrases[:-1] * np.uint64(_BASE) + words[n:], whole[:-1] & present[n:]
    if not hashes:
        raise WSDError("The text has no word to count.")
    return {COUNTS: _tally(np.frombuffer(hashes, np.uint64)).data.cast("B")}


def _tally(keys: np.ndarray) -> np.ndarray:
    """Equal keys collapse in place, a block at a time, so the index is in memory only once."""
    keys &= ~_MOST
    keys.sort()
    start = size = 0
    while start < len(keys):
        end = start + int(keys[start:].searchsorted(keys[start : start + _BLOCK][-1], "right"))
        firsts = np.append([0], np.flatnonzero(np.diff(keys[start:end])) + 1)
        counts = np.diff(firsts, append=end - start).astype(np.uint64)
        keys[size : size + len(firsts)] = keys[start + firsts] | np.minimum(counts, _MOST)
        start, size = end, size + len(firsts)
    return keys[:size].astype("<u8", copy=False)


@cache
def gloss_index(wordnet: WordNet) -> PhraseIndex:
    """The index of WordNet's definitions and examples."""
    return PhraseIndex(count_phrases(";".join(wordnet.gloss(i)) for i in range(wordnet.n_synsets)))


def load_index(folder: Path) -> PhraseIndex:
    if not folder.is_dir():
        raise MissingAssetError(
            f"The phrase index {folder} is missing. Build it with "
            f"`python -m spacy_wsd project index-phrases TEXT_FOLDER -o {folder}`."
        )
    return PhraseIndex(read_stored(folder))

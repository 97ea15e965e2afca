"""The encoder's input: word pieces with their letter case, cut into windows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from tokenizers import Tokenizer

from ..targets import sentence_ends
from ..targets.marks import bare_texts
from ..targets.words import is_content, plain_words

MAX_WORD_PIECES = 16
LOWER, TITLE, UPPER = range(3)
N_CASES = 3

_UNSPACED = frozenset([*".,;:!?%)]-/", "'s", "'d", "..."])


class Pieces(NamedTuple):
    ids: np.ndarray
    cases: np.ndarray
    bounds: np.ndarray
    """Token `i` has the pieces from `bounds[i]` up to `bounds[i + 1]`."""
    sentences: np.ndarray
    """The pieces at which sentences end."""

    def windows(self, size: int) -> list[tuple[int, int]]:
        """Piece ranges of about equal size that cover the text, in whole sentences if they fit."""
        total, start = len(self.ids), 0
        windows = []
        while total - start > size:
            count = -(-(total - start) // size)
            aim = start + (total - start) // count
            low = bisect_right(self.sentences, start + size // 4)
            high = bisect_left(self.sentences, start + size + 1)
            if ends := self.sentences[low:high].tolist():
                end = min(ends, key=lambda end: abs(end - aim))
            else:
                end = int(self.bounds[np.searchsorted(self.bounds, aim, "right") - 1])
            windows.append((start, end))
            start = end
        return [*windows, (start, total)] if total else []


class PieceSplitter:
    """Splits token by token, so white space and line wrapping cannot change the result.

    BERT's pieces are of the folded word. RoBERTa's spell its case, and the space before it.
    """

    def __init__(self, tokenizer: bytes) -> None:
        self.source = tokenizer
        spec: Any = Tokenizer.from_str(tokenizer.decode())
        # tokenizers 1.0 encodes only once compiled, and transformers still needs 0.x.
        self._tokenizer = spec.compile() if hasattr(spec, "compile") else spec
        self.spells_case = len(self._split("[CLS]")) > 1
        markers = ("<s>", "</s>", "<mask>") if self.spells_case else ("[CLS]", "[SEP]", "[MASK]")
        (self.start,), (self.end,), (self.mask,) = map(self._split, markers)
        self._ids = lru_cache(1 << 14)(self._split)

    def __reduce__(self) -> tuple[Any, ...]:
        return PieceSplitter, (self.source,)

    def __call__(self, doc: Doc, words: list[str]) -> Pieces:
        cases, ends = cases_and_ends(doc, words)
        ids = self.split(words, cases)
        sizes = np.fromiter(map(len, ids), np.int32, len(ids))
        bounds = np.zeros(len(ids) + 1, np.int32)
        np.cumsum(sizes, out=bounds[1:])
        flat = np.fromiter(chain.from_iterable(ids), np.int32, bounds[-1])
        return Pieces(flat, cases.repeat(sizes), bounds, bounds[ends])

    def split(self, words: Iterable[str], cases: Iterable[int]) -> list[tuple[int, ...]]:
        """The pieces of each folded word."""
        return list(map(self._ids, map(_spell, words, cases) if self.spells_case else words))

    def content(self, text: str) -> list[int]:
        """The distinct pieces of a text's content words."""
        words = filter(is_content, plain_words(text))
        return sorted({*chain.from_iterable(self.split(words, repeat(LOWER)))})

    def _split(self, word: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(word, add_special_tokens=False).ids[:MAX_WORD_PIECES])


def _spell(word: str, case: int) -> str:
    space = " " if word and word not in _UNSPACED else ""
    return space + (word, word.capitalize(), word.upper())[case]


def cases_and_ends(doc: Doc, words: list[str]) -> tuple[np.ndarray, list[int]]:
    """Each token's letter case, and the tokens before which sentences end."""
    texts, ends = bare_texts(doc), sentence_ends(doc, words)
    cases = np.array(list(map(_case, texts)), np.int32)
    for start, end in pairwise([0, *ends, len(words)]) if UPPER in cases else ():
        # In a sentence of capitals they mark nothing, so it is read as if it had none.
        if (cases[start:end] == UPPER).sum() > 1 and "".join(texts[start:end]).isupper():
            first = start + cases[start:end].nonzero()[0][0]
            cases[first], cases[first + 1 : end] = TITLE, LOWER
    return cases, ends


def _case(text: str) -> int:
    if not text[:1].isupper():
        return LOWER
    return UPPER if len(text) > 1 and text.isupper() else TITLE

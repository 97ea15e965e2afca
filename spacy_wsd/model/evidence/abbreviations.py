"""`abbreviation`: "rheumatoid arthritis (RA)" settles that term for the rest of the text."""

import re
from collections.abc import Sequence

import numpy as np

from ...inventory import Sense
from ...targets.words import is_content, plain_words

_REACH = 12
"""The most tokens of a long form."""
_STEM = 5


def long_form(words: list[str], i: int, short: str) -> list[str]:
    """The words for which the token `i` is said to stand, on either side of a bracket; or none."""
    before = [word for word in words[max(0, i - _REACH) : i] if word]
    after = [word for word in words[i + 1 : i + _REACH] if word]
    phrases = []
    if before[-1:] == ["("] and after[:1] == [")"]:
        phrases = [before[start:-1] for start in reversed(range(len(before) - 1))]
    elif after[:1] == ["("] and ")" in after:
        phrases = [after[1 : after.index(")")]]
    letters = _letters(short)
    spelled = (p for p in phrases if _has_initials(p, letters))
    loosely = (p for p in phrases if len(p) <= len(letters) + 1 and _has_letters(p, letters))
    return next(spelled, None) or next(loosely, [])


def settle(
    phrase: list[str], senses: Sequence[Sense], logits: np.ndarray, certain: float
) -> np.ndarray:
    """The logits of a term's senses from here on, given those of the use that defines it.

    A sense whose id or definition has the long form is certain, and one that spells the term out
    otherwise is wrong. Failing both, the defining use knows best, as it has the long form near.
    """
    texts = [(_words(sense.id), _words(sense.definition or "")) for sense in senses]
    named = np.array([_stems(phrase) <= _stems(name + text) for name, text in texts])
    if named.any():
        best = np.where(named, logits, -np.inf).max()
        return np.where(named, logits - best + certain, -certain)
    letters = _letters(senses[0].lemma)
    other = [
        any(_has_initials(text[:end], letters) for text in pair for end in range(2, _REACH))
        for pair in texts
    ]
    return np.where(other, -certain, logits)


def _letters(short: str) -> str:
    return "".join(filter(str.isalnum, short.lower()))


def _words(text: str) -> list[str]:
    return plain_words(text.replace("_", " "))


def _stems(words: list[str]) -> set[str]:
    return {word[:_STEM].rstrip("s") for word in words if is_content(word)}


def _has_initials(phrase: list[str], letters: str) -> bool:
    """With its small words, as in POA, or without them, as in FDA."""
    return any(
        "".join(word[0] for word in phrase if counts(word)) == letters
        for counts in (str.isalnum, is_content)
    )


def _has_letters(phrase: list[str], letters: str) -> bool:
    """In order, and the first one first, as *electrocardiogram* has ECG."""
    pattern = ".*".join(map(re.escape, letters))
    return len(letters) > 2 and bool(re.match(pattern, " ".join(phrase)))

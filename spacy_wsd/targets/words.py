"""The tokens of a `Doc` as plain words, the same however they were typed."""

import re
from functools import lru_cache

from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from ..inventory.forms import fold
from .marks import bare_texts

PARTICLES = frozenset(
    "about across along apart around aside away back by down forth forward in off on out over "
    "round through together under up".split()
)
PRONOUNS = frozenset(
    "i me you he him she her it we us they them this that these those myself yourself himself "
    "herself itself ourselves yourselves themselves mine yours hers ours theirs who whom whose "
    "which what whoever whatever whichever one ones others something anything everything nothing "
    "someone anyone everyone somebody anybody everybody nobody none there".split()
)
REFLEXIVES = frozenset(word for word in PRONOUNS if word.endswith(("self", "selves")))
POSSESSIVES = frozenset("my your his her its our their".split())
ARTICLES = POSSESSIVES | {"a", "an", "the"}
DETERMINERS = ARTICLES | frozenset(
    "this that these those some any no each every either neither both all another such".split()
)
PREPOSITIONS = frozenset(
    "about above across after against along amid among around as at before behind below beneath "
    "beside besides between beyond by despite down during except for from in inside into like "
    "near of off on onto out outside over per since than through throughout till to toward "
    "towards under unlike until up upon versus via with within without".split()
)
CONJUNCTIONS = frozenset(
    "and but or nor so yet if unless because although though while whereas whether when where "
    "why how".split()
)
AUXILIARIES = frozenset(
    "am is are was were be been being have has had having do does did 's 'd can could may might "
    "must shall should will would ought".split()
)
CLOSED_CLASS = PRONOUNS | DETERMINERS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES

MAX_LETTERS = 200
"""No word is longer, so the rest of a longer token is not read."""

_CONTRACTIONS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_PLAIN_WORD = re.compile(r"\w+|'s\b|[^\w\s]")
_CURRENCIES = frozenset("$ £ € ¥ ₹ us$ a$ c$ usd eur gbp".split())
_MAGNITUDES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_MAGNITUDES |= {"tn": "trillion"}
_AMOUNT = re.compile(r"\d[\d.,]*([a-z]*)")
# spaCy splits a full stop from a letter, but not from a combining accent.
_STOP_AFTER_ACCENT = re.compile(r"(?<=[\u0300-\u036f])\.$")
_DEPEND_ON_NEIGHBOURS = _CURRENCIES | set(_CONTRACTIONS)


@lru_cache(maxsize=1 << 14)
def _fold(text: str) -> str:
    text = text[:MAX_LETTERS]
    return fold(text if text.isascii() else _STOP_AFTER_ACCENT.sub("", text))


def words_of(doc: Doc, texts: list[str] | None = None) -> list[str]:
    """Each token folded, with contractions spelled out. White space and marks are `""`.

    `texts` are the `bare_texts`, if the caller has them already.
    """
    words = list(map(_fold, texts or bare_texts(doc)))
    if _DEPEND_ON_NEIGHBOURS.isdisjoint(words):
        return words
    for i in [i for i, word in enumerate(words) if word in _DEPEND_ON_NEIGHBOURS]:
        if words[i] in _CURRENCIES:
            _spell_magnitude(words, i + 1)
            continue
        if words[i] == "n't" and i:
            words[i - 1] = _BEFORE_NOT.get(words[i - 1], words[i - 1])
        words[i] = _CONTRACTIONS[words[i]]
    return words


def _spell_magnitude(words: list[str], i: int) -> None:
    """After a currency, `5m` is no length. spaCy makes two tokens of it, and one of `5bn`."""
    if i < len(words) and (amount := _AMOUNT.fullmatch(words[i])):
        if amount[1]:
            words[i] = _MAGNITUDES.get(amount[1], words[i])
        elif i + 1 < len(words):
            words[i + 1] = _MAGNITUDES.get(words[i + 1], words[i + 1])


def text_key(words: list[str]) -> int:
    """The same number for the same text, however it was spaced or tokenized."""
    return hash_string("".join(filter(str.isalnum, words))) >> 1


def plain_words(text: str) -> list[str]:
    """Nearly `words_of`, many times faster than spaCy's tokenizer, for counting in a corpus."""
    return _PLAIN_WORD.findall(fold(text))


def is_content(word: str) -> bool:
    return word.isalnum() and word not in CLOSED_CLASS

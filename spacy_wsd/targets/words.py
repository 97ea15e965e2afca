"""The tokens of a `Doc` as plain words, the same however they were typed."""

import re
from functools import lru_cache
from itertools import chain, pairwise

from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from ..inventory.forms import fold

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
SENTENCE_ENDS = frozenset({".", "!", "?", "...", "?!"})

MAX_SENTENCE = 150
MAX_LETTERS = 200
"""No word is longer, so the rest of a longer token is not read."""

_CONTRACTIONS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_PLAIN_WORD = re.compile(r"\w+|'s\b|[^\w\s]")
_fold = lru_cache(maxsize=1 << 14)(fold)


def words_of(doc: Doc) -> list[str]:
    """Each token folded, with contractions spelled out. White space is the empty string."""
    words = [_fold(token.text[:MAX_LETTERS]) for token in doc]
    for i, word in enumerate(words):
        if word in _CONTRACTIONS:
            words[i] = _CONTRACTIONS[word]
            if word == "n't" and i:
                words[i - 1] = _BEFORE_NOT.get(words[i - 1], words[i - 1])
    return words


def sentence_bounds(doc: Doc, words: list[str]) -> list[int]:
    """Where sentences start, by the `Doc`'s own boundaries or by punctuation; then its length."""
    if len(doc) > 1 and doc[1].is_sent_start is not None:
        starts = (doc.to_array("SENT_START") == 1).nonzero()[0].tolist()
    else:
        starts = [i + 1 for i, word in enumerate(words) if word in SENTENCE_ENDS]
    bounds = sorted({0, *starts, len(doc)})
    # Text with no punctuation must not become one context, whose cost would be quadratic.
    steps = (range(start, end, MAX_SENTENCE) for start, end in pairwise(bounds))
    return [*chain.from_iterable(steps), len(doc)]


def text_key(words: list[str]) -> int:
    """The same number for the same text, however it was spaced or tokenized."""
    return hash_string("".join(filter(str.isalnum, words))) >> 1


def plain_words(text: str) -> list[str]:
    """Nearly `words_of`, many times faster than spaCy's tokenizer, for counting in a corpus."""
    return _PLAIN_WORD.findall(fold(text))


def is_content(word: str) -> bool:
    return word.isalnum() and word not in CLOSED_CLASS

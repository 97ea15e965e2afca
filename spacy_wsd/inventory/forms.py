"""Spelling and inflection: from a word as it was typed to the forms that it is listed under."""

import re
import unicodedata
from collections.abc import Iterator

POS = "nvar"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚ʼ`´′", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑−", "-")
)
_INVISIBLE = {"Mn", "Cf", "Cc"}
_UNUSUAL = re.compile(r"[^ -~]")
_JOINTS = re.compile(r"[\s-]+|(?<=\w)(?='s\b)|(?<=s)(?='(?:\s|$))")
SHORT_SYLLABLE = re.compile(r"(?:qu|[^aeiouy])*[aeiou][^aeiouwxy]")


def fold(text: str) -> str:
    """Lower case, without accents, ligatures, typographic quotes or invisible characters."""
    if text.isascii() and text.isalnum():
        return text.lower()
    text = unicodedata.normalize("NFKD", " ".join(text.split()).translate(_TYPOGRAPHY))
    return _UNUSUAL.sub(_visible, text).replace("''", '"').strip().lower()


def _visible(match: re.Match[str]) -> str:
    return "" if unicodedata.category(match[0]) in _INVISIBLE else match[0]


def form_of(text: str) -> str:
    """The look-up form: folded words with one space between, so `Hot-dog` meets `hot_dog`."""
    folded = fold(text.replace("_", " "))
    return folded if folded.isalnum() else " ".join(filter(None, _JOINTS.split(folded)))


def regular_bases(word: str) -> Iterator[tuple[str, str]]:
    """Each `(base, part of speech)` of which `word` would be a regular inflection."""
    if word.endswith("s") and not word.endswith("ss") and len(word) > 2:
        stems = [word[:-1]]
        if word.endswith("ies"):
            stems.append(word[:-3] + "y")
        elif word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            stems.append(word[:-2])
        yield from ((stem, pos) for pos in "nv" for stem in stems)
    elif word.endswith("men"):
        yield word[:-3] + "man", "n"
    for ending, pos in (("ed", "v"), ("ing", "v"), ("er", "a"), ("est", "a")):
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2:
            continue
        if not (ending == "ing" and stem.endswith("e")):
            yield stem + "e", pos
        # "hoped" is not from "hop", which would double its consonant.
        if not SHORT_SYLLABLE.fullmatch(stem):
            yield stem, pos
        if stem[-1] == stem[-2] and stem[-1] not in "aeiou":
            yield stem[:-1], pos
        if stem[-1] == "i" and ending != "ing":
            yield stem[:-1] + "y", pos

"""English inflection: from a word to the lemmas that it may be a form of."""

import re
from collections.abc import Iterator

from .forms import POS

SHORT_SYLLABLE = re.compile(r"(?:qu|[^aeiouy])*[aeiou][^aeiouwxy]")
_ENDINGS = ("s", "sful", "men", "ed", "ing", "er", "est")
_FLAT_ADVERBS = frozenset(
    "bright cheap clean clear close dear deep early easy fair fast fine firm hard heavy high late "
    "light long loud low near often quick quiet rough sharp short slow soft soon steady straight "
    "strong thick thin tight wide".split()
)
"""The adverbs that are compared with -er and -est."""


def bases_of(form: str, irregular: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """The form, its regular bases and its `irregular` ones, each with its parts of speech."""
    found = {form: POS}
    if not irregular and not form.endswith(_ENDINGS):
        return found
    for base, pos in irregular if " " in form else (*irregular, *regular_bases(form)):
        # An exception from a form to itself says that it only looks inflected: "bed".
        if (form, pos) not in irregular or (base, pos) in irregular:
            also = "r" if pos == "a" and base in _FLAT_ADVERBS else ""
            found[base] = found.get(base, "") + pos + also
    return found


def regular_bases(word: str) -> Iterator[tuple[str, str]]:
    """Each `(base, part of speech)` of which `word` would be a regular inflection."""
    if word.endswith("s") and not word.endswith("ss") and len(word) > 2:
        stems = [word[:-1]]
        if word.endswith("ies"):
            stems.append(word[:-3] + "y")
        elif word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            stems.append(word[:-2])
        yield from ((stem, pos) for pos in "nv" for stem in stems)
    elif word.endswith("sful"):
        yield from ((f"{stem}ful", "n") for stem, pos in regular_bases(word[:-3]) if pos == "n")
    # "mens" and "childrens" are possessives that have lost their apostrophe.
    if (plural := word.removesuffix("s")).endswith("men") and plural != "omen":
        yield plural[:-3] + "man", "n"
    elif word.endswith("childrens"):
        yield word[:-4], "n"
    if not word.endswith(("ed", "ing", "er", "est")):
        return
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

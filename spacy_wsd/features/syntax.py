"""The syntactic features: object, subject, noun modifier, preposition and sibling.

They come from the parse where the `Doc` has one, and otherwise from patterns over tags.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..registry import wsd_features
from ..targets import Target
from .analysis import Analysis

_Relation = tuple[str, int, int]
"""A relation's name, and the positions of its head and of its dependent."""

_DEPENDENCIES = {
    **dict.fromkeys(("dobj", "obj", "nsubjpass", "attr"), "object"),
    **dict.fromkeys(("nsubj", "csubj"), "subject"),
    **dict.fromkeys(("amod", "compound", "nmod"), "modifier"),
    **dict.fromkeys(("prep", "prt", "pobj", "case"), "preposition"),
    "conj": "sibling",
}
_LETTERS = {"NOUN": "N", "PROPN": "N", "PRON": "O", "VERB": "V", "AUX": "X", "ADJ": "A"}
_LETTERS |= {"ADV": "R", "DET": "D", "NUM": "D", "ADP": "P", "CCONJ": "C", "PART": "R"}
_NOUN_PHRASE = "[DO]?[RA]{0,4}N{0,4}(?P<dependent>N|O(?![AN]))"
_PATTERNS = [
    (name, re.compile(f"(?={pattern})"))
    for name, pattern in (
        ("object", f"(?P<head>V)R?{_NOUN_PHRASE}"),
        ("subject", "(?P<dependent>[NO])[XR]{0,4}(?P<head>V|X(?![XR]*V))"),
        ("modifier", "(?P<dependent>[AN])[AN]{0,3}(?P<head>N)(?!N)"),
        ("preposition", "(?P<head>[NVA])(?P<dependent>P)"),
        ("preposition", f"(?P<head>P){_NOUN_PHRASE}"),
        ("sibling", f"(?P<head>N)C{_NOUN_PHRASE}"),
        ("sibling", r"(?P<head>[VAR])C(?P<dependent>(?P=head))"),
    )
]


@wsd_features("syntax")
def syntax(text: Analysis, target: Target) -> list[str]:
    start, end = text.extent(target)
    links = text.shared(_links)
    return [
        f"{name}={text.lemmas[other]}"
        for position in range(start, end)
        for name, other in links.get(position, ())
        if not start <= other < end
    ]


def _links(text: Analysis) -> dict[int, list[tuple[str, int]]]:
    links = defaultdict(list)
    for name, head, dependent in (_parsed if text.doc.has_annotation("DEP") else _matched)(text):
        links[head].append((name, dependent))
        links[dependent].append((name if name == "sibling" else f"{name}_of", head))
    return links


def _parsed(text: Analysis) -> Iterator[_Relation]:
    positions = {token.i: position for position, token in enumerate(text.tokens)}
    for position, token in enumerate(text.tokens):
        if (name := _DEPENDENCIES.get(token.dep_)) and token.head.i in positions:
            yield name, positions[token.head.i], position


def _matched(text: Analysis) -> Iterator[_Relation]:
    letters = "".join(_LETTERS.get(pos, ".") for pos in text.pos)
    for name, pattern in _PATTERNS:
        for match in pattern.finditer(letters):
            yield name, match.start("head"), match.start("dependent")

"""Which of the possible targets a text really uses."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from .target import Target
from .words import CLOSED_CLASS, DETERMINERS, PREPOSITIONS, PRONOUNS, SENTENCE_ENDS

_CONTENT_TAGS = {"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"}
_OPENS_SENTENCE = SENTENCE_ENDS | {'"', ":", "("}
_NOUN_FOLLOWS = (DETERMINERS - PRONOUNS) | {"her"}


def longest_first(targets: Sequence[Target], accepted: Iterable[int]) -> list[int]:
    """Of the accepted targets, those that remain when longer entries take their tokens first."""
    taken: set[int] = set()
    kept = []
    for i in sorted(accepted, key=lambda i: (not targets[i].fixed, -len(targets[i].tokens))):
        if taken.isdisjoint(targets[i].tokens):
            taken.update(targets[i].tokens)
            kept.append(i)
    return sorted(kept)


def select_by_rule(doc: Doc, words: list[str], targets: Sequence[Target]) -> list[Target]:
    """The longest matches, filtered by the `Doc`'s tags or, lacking those, by closed classes."""
    tagged = doc.has_annotation("POS")
    accepted = (
        i
        for i, target in enumerate(targets)
        if target.fixed
        or (_is_word if len(target.tokens) == 1 else _is_phrase)(doc, words, target, tagged)
    )
    return [targets[i] for i in longest_first(targets, accepted)]


def _is_word(doc: Doc, words: list[str], target: Target, tagged: bool) -> bool:
    i = target.tokens[0]
    word, token = words[i], doc[i]
    if target.candidates.custom and (word not in CLOSED_CLASS or token.is_upper):
        return True
    if tagged:
        # The parser tells the copula and main-verb "have" from auxiliaries.
        main_verb = token.pos_ == "AUX" and token.dep_ not in ("", "aux", "auxpass")
        if not (token.pos_ in _CONTENT_TAGS or (main_verb and token.tag_ != "MD")):
            return False
        if token.pos_ != "PROPN":
            return True
    elif word in CLOSED_CLASS:
        after_determiner = i > 0 and words[i - 1] in _NOUN_FOLLOWS
        return after_determiner and word in ("can", "will", "might", "being", "mine")
    elif not token.is_title or _opens_sentence(words, i):
        return True
    # A capitalised word is WordNet's only where it has the name, and not merely a namesake's.
    return any(
        sense.lemma[0].isupper() and not (sense.is_name and sense.supersense == "noun.person")
        for sense in target.candidates
    ) or (tagged and not token.is_title)


def _opens_sentence(words: list[str], i: int) -> bool:
    before = next((word for word in reversed(words[max(0, i - 3) : i]) if word), ".")
    return before in _OPENS_SENTENCE


def _is_phrase(doc: Doc, words: list[str], target: Target, tagged: bool) -> bool:
    first, last = target.tokens[0], target.tokens[-1]
    if target.candidates.custom:
        return True
    if words[first] in CLOSED_CLASS and words[last] in CLOSED_CLASS:
        return False
    if words[first] in DETERMINERS and not doc[last].is_title:
        return False
    between = [words[i] for i in range(first, last) if words[i] and i not in target.tokens]
    if tagged and (between or words[last] in PREPOSITIONS):
        return doc[last].tag_ in ("RP", "RB")
    return not between or (len(between) == 1 and between[0] in PRONOUNS)

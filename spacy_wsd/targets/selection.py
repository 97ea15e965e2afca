"""Which of the possible targets a text really uses."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from spacy.symbols import ADJ, ADV, AUX, NOUN, NUM, PROPN, VERB
from spacy.tokens import Doc

from .sentences import CLOSERS, STOPS, sentence_ends
from .target import Target
from .words import CLOSED_CLASS, DETERMINERS, PREPOSITIONS, PRONOUNS

_CONTENT_TAGS = {NOUN, PROPN, VERB, ADJ, ADV, NUM}
_NAMED = {"PERSON", "ORG", "PRODUCT", "GPE", "LOC", "FAC"}
_BEFORE_CAPITAL = {'"', ":", "("}
_NOUN_FOLLOWS = (DETERMINERS - PRONOUNS) | {"her"}
_ALSO_NOUNS = {"can", "will", "might", "being", "mine"}


def longest_first(targets: Sequence[Target], accepted: Iterable[int]) -> list[int]:
    """Of the accepted targets, those that remain when longer entries take their tokens first."""
    words: list[int] = []
    others: list[int] = []
    for i in accepted:
        target = targets[i]
        (others if target.fixed or len(target.tokens) > 1 else words).append(i)
    if not others:
        return sorted(words)
    taken: set[int] = set()
    kept = []
    for i in sorted(others, key=lambda i: (not targets[i].fixed, -len(targets[i].tokens))):
        if taken.isdisjoint(targets[i].tokens):
            taken.update(targets[i].tokens)
            kept.append(i)
    return sorted(kept + [i for i in words if targets[i].tokens[0] not in taken])


def select_by_rule(
    doc: Doc, texts: list[str], words: list[str], targets: Sequence[Target]
) -> list[Target]:
    """The longest matches, filtered by the `Doc`'s tags or, lacking those, by closed classes."""
    rules = _Rules(doc, texts, words)
    is_word, is_phrase = rules.is_word, rules.is_phrase
    accepted = [
        i
        for i, target in enumerate(targets)
        if target.fixed or (is_word(target) if len(target.tokens) == 1 else is_phrase(target))
    ]
    return [targets[i] for i in longest_first(targets, accepted)]


class _Rules:
    def __init__(self, doc: Doc, texts: list[str], words: list[str]) -> None:
        self.doc, self.texts, self.words = doc, texts, words
        self.tags = doc.to_array("POS").tolist() if doc.has_annotation("POS") else None
        self.names = {i for e in doc.ents if e.label_ in _NAMED for i in range(e.start, e.end)}

    @cached_property
    def _starts(self) -> set[int]:
        return set(sentence_ends(self.doc, self.words))

    def is_word(self, target: Target) -> bool:
        i = target.tokens[0]
        word, text = self.words[i], self.texts[i]
        if target.candidates.custom and (word not in CLOSED_CLASS or text.isupper()):
            return True
        if self.tags:
            if self.tags[i] not in _CONTENT_TAGS:
                return self.tags[i] == AUX and self._is_main_verb(i)
            is_name = self.tags[i] == PROPN or i in self.names
        elif word in CLOSED_CLASS:
            return word in _ALSO_NOUNS and self._before(i) in _NOUN_FOLLOWS
        else:
            is_name = text.istitle() and (i in self.names or not self._opens_sentence(i))
        if not (is_name and text.istitle()):
            return True
        # A capitalised word is WordNet's only where it has the name, and not merely a namesake's.
        return any(
            sense.lemma[0].isupper() and not (sense.is_name and sense.supersense == "noun.person")
            for sense in target.candidates
        )

    def _is_main_verb(self, i: int) -> bool:
        """The parser tells the copula and main-verb "have" from auxiliaries."""
        return self.doc[i].dep_ not in ("", "aux", "auxpass") and self.doc[i].tag_ != "MD"

    def _before(self, i: int) -> str:
        return next(filter(None, reversed(self.words[max(0, i - 12) : i])), "")

    def _opens_sentence(self, i: int) -> bool:
        before = self._before(i)
        if not before or before in _BEFORE_CAPITAL:
            return True
        if self.words[i - 1] and self.words[i - 1] not in CLOSERS:
            return before in STOPS
        return i in self._starts

    def is_phrase(self, target: Target) -> bool:
        words, first, last = self.words, target.tokens[0], target.tokens[-1]
        if target.candidates.custom:
            return True
        if words[first] in CLOSED_CLASS and words[last] in CLOSED_CLASS:
            return False
        if words[first] in DETERMINERS and not self.texts[last].istitle():
            return False
        between = [i for i in range(first, last) if words[i] and i not in target.tokens]
        if between and words[between[-1] + 1] == "'s":
            return True
        if self.tags and (between or words[last] in PREPOSITIONS):
            return self.doc[last].tag_ in ("RP", "RB")
        return not between or (len(between) == 1 and words[between[0]] in PRONOUNS)

"""Every word and multiword entry of an inventory that a text might be using."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc, Span

from ..inventory import Inventory
from ..spans import TARGETS
from .entries import Entries, Entry
from .expressions import find_expressions
from .marks import bare_texts
from .sentences import hard_breaks
from .target import Target
from .words import (
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    POSSESSIVES,
    PREPOSITIONS,
    REFLEXIVES,
)

MAX_OBJECT = 4
"""The most tokens between a verb and its particle."""

_LABEL = re.compile(r"(.+)\.([nvars])")
_OWNERS = frozenset({"one", "someone"})
"""What stands for any possessive in an idiom's entry."""
_OPENS_CLAUSE = CONJUNCTIONS | AUXILIARIES | set("i he she we they who which not".split())
_BEFORE_NOUN = ARTICLES - {"her"}


class Finder:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._entries = Entries(inventory)
        self.lemma = self._entries.lemma

    def __reduce__(self) -> tuple[Any, ...]:
        return Finder.of, (self.inventory,)

    @staticmethod
    @lru_cache(maxsize=4)
    def of(inventory: Inventory) -> "Finder":
        """One for all the components on an inventory, so that each word is looked up once."""
        return Finder(inventory)

    def find(self, doc: Doc, words: list[str]) -> list[Target]:
        """The possible targets of a `Doc`, within the caller's spans if it has any."""
        if TARGETS in doc.spans:
            return self._given(doc, words, doc.spans[TARGETS])
        return self.propose(doc, words)

    def propose(self, doc: Doc, words: list[str], within: range | None = None) -> list[Target]:
        """All possible targets, by first token. Multiword entries overlap their parts."""
        within = range(len(words)) if within is None else within
        return _Search(self._entries, _Text(doc), words, within).targets()

    def _given(self, doc: Doc, words: list[str], spans: Iterable[Span]) -> list[Target]:
        targets: dict[tuple[int, ...], Target] = {}
        text = _Text(doc)
        for span in spans:
            if not (tokens := tuple(i for i in range(span.start, span.end) if words[i])):
                continue
            if label := _LABEL.fullmatch(span.label_):
                if (candidates := self.lemma(*label.groups())) is not None:
                    targets[tokens] = Target(tokens, candidates, fixed=True)
                continue
            inside = _Search(self._entries, text, words, range(span.start, span.end)).targets()
            for target in [t for t in inside if t.tokens == tokens] or inside:
                targets.setdefault(target.tokens, target)
        return sorted(targets.values(), key=lambda target: target.tokens)


class _Text:
    """What few searches need to know of a `Doc`, worked out when one does."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc

    @cached_property
    def breaks(self) -> set[int]:
        return hard_breaks(self.doc)

    @cached_property
    def _bare(self) -> list[str]:
        return bare_texts(self.doc)

    def in_capitals(self, i: int) -> bool:
        text = self.doc[i].text
        return (text if text.isalnum() else self._bare[i])[:2].isupper()


class _Search:
    """One pass over some tokens. A place counts only words, so it skips white space and marks."""

    def __init__(self, entries: Entries, text: _Text, words: list[str], within: range) -> None:
        self.entries, self.text, self.all_words = entries, text, words
        self.tokens = [i for i in within if words[i]]
        self.words = [words[i] for i in self.tokens]

    def targets(self) -> list[Target]:
        words, tokens = self.words, self.tokens
        entries = list(map(self.entries.of, [*words, ""]))
        targets = []
        for place, (entry, after) in enumerate(pairwise(entries)):
            candidates = entry.candidates
            if candidates is not entry.usual and not self._is_signalled(place):
                candidates = entry.usual
            if candidates is not None:
                targets.append(Target((tokens[place],), candidates))
            if (
                not entry.followers.isdisjoint(after.openers)
                or after.is_hyphen
                or (entry.has_slot and self._may_fill_slot(place + 1))
            ):
                targets += self._phrases(place)
            elif entry.starts_compounds and after.ends_compounds:
                closed = self.entries.closed_compound(words[place], words[place + 1], after.openers)
                if closed is not None and self._follows(place + 1):
                    targets.append(Target((tokens[place], tokens[place + 1]), closed))
            if entry.particles:
                targets += self._split_verb(place, entry)
        return self._outside_expressions(targets)

    def _may_fill_slot(self, place: int) -> bool:
        word = self._word(place)
        return word in POSSESSIVES or word in REFLEXIVES or self._word(place + 1) == "'s"

    def _follows(self, place: int) -> bool:
        """Whether no list, paragraph or the like parts a word from the one before it."""
        before, token = self.tokens[place - 1 : place + 1]
        return token == before + 1 or self.text.breaks.isdisjoint(range(before, token))

    def _word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def _before(self, place: int) -> str:
        """The word before, even outside the tokens that are searched."""
        if place:
            return self.words[place - 1]
        token = self.tokens[place]
        return next(filter(None, reversed(self.all_words[max(0, token - 8) : token])), "")

    def _is_signalled(self, place: int) -> bool:
        """Whether capitals or the word before show that a letter or a symbol is meant."""
        word, before, token = self.words[place], self._before(place), self.tokens[place]
        is_unit = word == "in" and not self._word(place + 1).isalnum()
        if before[-1:].isdigit() and (is_unit or (len(word) == 1 and word not in "ai")):
            return True
        if len(word) > 1:
            return self.text.in_capitals(token)
        return before == "letter" or (before in ("a", "an", "in") and self.text.in_capitals(token))

    def _is_hyphen(self, place: int) -> bool:
        """Whether a word is a hyphen that joins two others, and not a dash."""
        if self._word(place) != "-" or self.words[place - 1] == "-":
            return False
        doc, token = self.text.doc, self.tokens[place]
        return not (doc[token - 1].is_space or doc[token - 1].whitespace_ or doc[token].whitespace_)

    def _phrases(self, start: int) -> Iterator[Target]:
        text, tokens = self.words[start], [self.tokens[start]]
        entry, hyphen = self.entries.of(text), False
        for place in range(start + 1, len(self.words)):
            word = self.words[place]
            if not hyphen and not self._follows(place):
                return
            if self._is_hyphen(place):
                hyphen = True
                tokens.append(self.tokens[place])
                continue
            if not entry.followers.isdisjoint(self.entries.of(word).openers):
                text += f" {word}"
            elif hyphen and word.isalpha():
                text += word  # "co-operate" is listed as "cooperate".
            elif word in REFLEXIVES and "oneself" in entry.followers:
                text += " oneself"
            elif word in POSSESSIVES and (owner := self._owner(text, place)):
                text += f" {owner}'s"
            elif "someone" in entry.followers and self._word(place + 1) == "'s":
                # As the object of a split verb does, the owner keeps its own sense.
                text += " someone"
                entry = self.entries.of(text)
                continue
            else:
                return
            tokens.append(self.tokens[place])
            entry, hyphen = self.entries.of(text), False
            if entry.candidates is not None:
                # "New York-based" holds an entry, but "was well-written" does not hold "be well".
                if not (self._is_hyphen(place + 1) and all(s.pos == "v" for s in entry.candidates)):
                    yield Target(tuple(tokens), entry.candidates)
            elif not entry.followers:
                return

    def _owner(self, text: str, place: int) -> str | None:
        """The word that an idiom which goes on as the text does has for the possessive here."""
        openers = self.entries.of(self._word(place + 1)).openers
        for owner in sorted(self.entries.of(text).followers & _OWNERS):
            if not self.entries.of(f"{text} {owner}'s").followers.isdisjoint(openers):
                return owner
        return None

    def _split_verb(self, verb: int, entry: Entry) -> Iterator[Target]:
        words = self.words
        if entry.particles.isdisjoint(words[verb + 2 : verb + MAX_OBJECT + 2]):
            return
        if self._before(verb) in _BEFORE_NOUN:
            return
        for place in range(verb + 1, min(verb + MAX_OBJECT + 2, len(words))):
            word = words[place]
            if not self._follows(place):
                return
            if place > verb + 1 and word in entry.particles:
                candidates = self.entries.verbs(f"{words[verb]} {word}")
                if candidates is not None and self._is_free_particle(place):
                    yield Target((self.tokens[verb], self.tokens[place]), candidates)
                return
            opens_clause = word in _OPENS_CLAUSE and word != "'s"
            if opens_clause and words[place - 1] not in _BEFORE_NOUN:
                return
            if word in PREPOSITIONS or not word[-1].isalnum():
                return

    def _is_free_particle(self, place: int) -> bool:
        """Not so in "put it on the table", nor in "keeps prices going up"."""
        word, before = self.words[place], self.words[place - 1]
        if word in PREPOSITIONS and self._word(place + 1) in ARTICLES:
            return False
        participle = before.endswith(("ing", "ed")) and word in self.entries.of(before).particles
        return not participle or self.words[place - 2] in ARTICLES

    def _outside_expressions(self, targets: list[Target]) -> list[Target]:
        """Less the parts of fixed expressions. A glossary's term is always a target."""
        extents: dict[int, list[int]] = {}
        for places in find_expressions(self.words):
            if all(map(self._follows, places[1:])):
                tokens = self.tokens[places.start : places.stop]
                extents |= {token: tokens for token in tokens if token not in extents}

        def is_part(target: Target) -> bool:
            extent = extents[target.tokens[0]]
            inside = target.tokens[-1] <= extent[-1] and len(target.tokens) < len(extent)
            return inside and not target.candidates.custom

        if not extents:
            return targets
        return [t for t in targets if t.tokens[0] not in extents or not is_part(t)]

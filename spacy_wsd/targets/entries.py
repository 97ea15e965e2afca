"""What an inventory has for a word or for the first words of a phrase, looked up once."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..inventory import Inventory, Sense
from ..inventory.base import NO_WORDS
from ..inventory.forms import form_of
from .target import Candidates
from .words import CLOSED_CLASS, PARTICLES

CACHE = 1 << 14
SHORTEST_PART = 3
"""The fewest letters in a part of a compound that is typed in another way than it is listed."""

_SYMBOLS = frozenset("in at as an or".split())
"""Function words whose nouns are all symbols: of inches, astatine, arsenic and the like."""


class Entry(NamedTuple):
    candidates: Candidates | None
    usual: Candidates | None
    """Without the senses that need a sign: a letter's, a symbol's, or a glossary's `IT`."""
    followers: frozenset[str]
    """The base forms that may come next in a longer entry."""
    openers: tuple[str, ...]
    """The base forms of the first word, to compare with another entry's followers."""
    particles: frozenset[str]
    starts_compounds: bool
    """Whether it may be the first part of a compound that is listed as one word."""
    ends_compounds: bool
    has_slot: bool
    """Whether an idiom goes on from it with "one's", "someone's" or "oneself"."""
    is_hyphen: bool


def _candidates(senses: list[Sense]) -> Candidates | None:
    return Candidates(senses) if senses else None


class Entries:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.of = lru_cache(CACHE)(self._look_up)
        self.lemma = lru_cache(CACHE)(self._look_up_lemma)
        self._compound = lru_cache(CACHE)(self._look_up_compound)
        self.verbs = lru_cache(CACHE)(self._look_up_verbs)

    def closed_compound(self, first: str, second: str, bases: Iterable[str]) -> Candidates | None:
        """The nouns that are listed as one word, for `back yard` or `per cent`."""
        for base in bases:
            if self.inventory.lists(first + base):
                return self._compound(first, second)
        return None

    def _look_up_compound(self, first: str, second: str) -> Candidates | None:
        senses = self.of(first + second).candidates or ()
        nouns = [sense for sense in senses if sense.pos in ("n", None) and not sense.is_name]
        # Two nouns that say it all keep their senses: a "river bank" is just a kind of bank.
        if _usual_pos(self.of(first).candidates or ()) == "n":
            heads = {sense.concept for sense in self.of(second).candidates or ()}
            if any(parent.concept in heads for noun in nouns for parent in noun.hypernyms):
                return None
        return _candidates(nouns)

    def _look_up(self, text: str) -> Entry:
        """The text is folded already."""
        inventory = self.inventory
        form = text if text.replace(" ", "").isalnum() else form_of(text)
        readings = inventory.readings(form)
        senses = inventory.gather(readings) or self._open_compound(form)
        followers = NO_WORDS
        for reading in readings:
            if more := inventory.followers(reading):
                followers = followers | more if followers else more
        kinds = {sense.pos for sense in senses}
        candidates = usual = Candidates(senses) if senses else None
        if candidates is not None and (candidates.custom or len(form) <= 2):
            kept = self._usual(form, senses)
            usual = candidates if len(kept) == len(senses) else _candidates(kept)
        is_part = len(form) >= SHORTEST_PART and form.isalpha() and form not in CLOSED_CLASS
        return Entry(
            candidates,
            usual,
            followers,
            tuple(inventory.bases(form.partition(" ")[0]) if " " in form else readings),
            (followers & PARTICLES or NO_WORDS) if followers and "v" in kinds else NO_WORDS,
            # After an adjective the space matters: a "green house" is no "greenhouse".
            (is_part and ("a" not in kinds or _usual_pos(senses) != "a")) or form == "per",
            is_part and ("n" in kinds or None in kinds),
            not followers.isdisjoint(("one", "someone", "oneself")),
            text == "-",
        )

    def _open_compound(self, form: str) -> list[Sense]:
        """The senses that are listed as two words, for `icecream` or `tshirt`."""
        if not form.isalpha() or form in CLOSED_CLASS:
            return []
        for base, allowed in self.inventory.bases(form).items():
            for cut in range(1, len(base) - SHORTEST_PART + 1):
                if self.inventory.lists(opened := f"{base[:cut]} {base[cut:]}"):
                    return [s for s in self.inventory.gather({opened: allowed}) if not s.is_name]
        return []

    def _usual(self, form: str, senses: list[Sense]) -> list[Sense]:
        if form in _SYMBOLS or (len(form) == 1 and form.isalpha()):
            senses = [s for s in senses if s.in_glossary or (form[1:] and s.pos != "n")]
        acronyms = [s for s in senses if s.lemma.isupper() and s.lemma[1:] and s.in_glossary]
        if acronyms and (form in CLOSED_CLASS or self.inventory.is_common_word(form)):
            return [sense for sense in senses if sense not in acronyms]
        return senses

    def _look_up_lemma(self, lemma: str, pos: str | None) -> Candidates | None:
        return _candidates(self.inventory.senses(lemma, pos))

    def _look_up_verbs(self, text: str) -> Candidates | None:
        return _candidates([s for s in self.of(text).candidates or () if s.pos == "v"])


def _usual_pos(senses: Iterable[Sense]) -> str | None:
    commonest = max(senses, key=attrgetter("count"), default=None)
    return commonest.pos if commonest else None

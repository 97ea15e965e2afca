"""A synset's relatives: the words that could stand in the place of one of its own."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from ..inventory import WordNet
from ..inventory.forms import POS, fold
from ..inventory.inflection import inflect
from ..inventory.wordnet import HYPERNYMS
from .phrases import hash_phrase, phrase_of

KINDS = {"synonyms": "synonym", "hierarchy": "hypernym or hyponym", "siblings": "sibling"}
"""The closest first, each with what one such relative is called."""
MOST_SIBLINGS = 40
"""The children of a synset with more than this many have too little in common to count."""

Words = dict[str, bytes]
"""Phrases, each with its `hash_phrase`."""


class Relatives:
    def __init__(self, wordnet: WordNet, kinds: Sequence[str]) -> None:
        self._wordnet = wordnet
        self._lemmas = lru_cache(1 << 16)(self._fold_lemmas)
        self._words = lru_cache(1 << 17)(self._inflect)
        self._children = lru_cache(1 << 14)(self._list_children)
        self._above = lru_cache(1 << 15)(partial(self._related, ("hypernym",)))
        # Adjectives have no hierarchy: a cluster of similar ones takes its place.
        self._near = lru_cache(1 << 15)(partial(self._related, (*HYPERNYMS, "hyponym", "similar")))
        # Each kind is the words that a function gives for some synsets.
        finders: dict[str, tuple[Callable[[int, str], Words], Callable[[int], Sequence[int]]]] = {
            "synonyms": (self._words, lambda row: (row,)),
            "hierarchy": (self._words, self._near),
            "siblings": (self._children, self._above),
        }
        self._finders = [finders[kind] for kind in kinds]

    def of(self, row: int, ending: str, without: str) -> tuple[Words, list[int]]:
        """A synset's relatives with this ending, the closest first, and how many each kind adds."""
        found, sizes = {without: b""}, []
        for words, synsets in self._finders:
            before = len(found)
            for other in synsets(row):
                found |= words(other, ending)
            sizes.append(len(found) - before)
        del found[without]
        return found, sizes

    def _related(self, kinds: tuple[str, ...], row: int) -> tuple[int, ...]:
        return tuple(self._wordnet.related(row, *kinds))

    def _fold_lemmas(self, row: int) -> tuple[str, ...]:
        lemmas = self._wordnet.lemmas(row)
        return tuple([" ".join(map(fold, x.split("_"))) if "_" in x else fold(x) for x in lemmas])

    def _inflect(self, row: int, ending: str) -> Words:
        forms: Iterable[str] = self._lemmas(row)
        if ending:
            wordnet, pos = self._wordnet, POS[self._wordnet.pos[row]]
            forms = [form for lemma in forms for form in inflect(wordnet, lemma, pos, ending)]
        return {phrase: hash_phrase(phrase) for phrase in map(phrase_of, forms)}

    def _list_children(self, row: int, ending: str) -> Words:
        children = self._wordnet.related(row, "hyponym")
        found: Words = {}
        for child in children if len(children) <= MOST_SIBLINGS else ():
            found |= self._words(child, ending)
        return found

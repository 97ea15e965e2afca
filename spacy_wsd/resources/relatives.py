"""A synset's relatives: the words that could stand in the place of one of its own."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat

from ..inventory import WordNet
from ..inventory.forms import POS, fold
from ..inventory.inflection import inflect
from ..inventory.wordnet import HYPERNYMS
from .phrases import phrase_of

KINDS = {"synonyms": "synonym", "hierarchy": "hypernym or hyponym", "siblings": "sibling"}
"""The closest first, each with what one such relative is called."""
MOST_SIBLINGS = 40
"""The children of a synset with more than this many have too little in common to count."""


class Relatives:
    def __init__(self, wordnet: WordNet, kinds: Sequence[str]) -> None:
        self._wordnet = wordnet
        self._lemmas = lru_cache(1 << 16)(self._fold_lemmas)
        self._synonyms = lru_cache(1 << 17)(self._inflect)
        self._children = lru_cache(1 << 14)(self._list_children)
        finders: dict[str, Callable[[int, str], Iterable[str]]] = {
            "synonyms": self._synonyms,
            "hierarchy": self._hierarchy,
            "siblings": self._siblings,
        }
        self._finders = [(closeness, finders[kind]) for closeness, kind in enumerate(kinds)]

    def of(self, row: int, ending: str) -> dict[str, int]:
        """Each relative with this ending, and the place of its closest kind."""
        found: dict[str, int] = {}
        for closeness, find in reversed(self._finders):
            found.update(zip(find(row, ending), repeat(closeness)))
        return found

    def _fold_lemmas(self, row: int) -> tuple[str, ...]:
        lemmas = self._wordnet.lemmas(row)
        return tuple([" ".join(map(fold, x.split("_"))) if "_" in x else fold(x) for x in lemmas])

    def _inflect(self, row: int, ending: str) -> tuple[str, ...]:
        forms: Iterable[str] = self._lemmas(row)
        if ending:
            wordnet, pos = self._wordnet, POS[self._wordnet.pos[row]]
            forms = [form for lemma in forms for form in inflect(wordnet, lemma, pos, ending)]
        return tuple(map(phrase_of, forms))

    def _words(self, rows: list[int], ending: str) -> Iterable[str]:
        return chain.from_iterable(map(self._synonyms, rows, repeat(ending)))

    def _hierarchy(self, row: int, ending: str) -> Iterable[str]:
        # Adjectives have no hierarchy: a cluster of similar ones takes its place.
        return self._words(self._wordnet.related(row, *HYPERNYMS, "hyponym", "similar"), ending)

    def _siblings(self, row: int, ending: str) -> Iterable[str]:
        parents = self._wordnet.related(row, "hypernym")
        return chain.from_iterable(map(self._children, parents, repeat(ending)))

    def _list_children(self, row: int, ending: str) -> tuple[str, ...]:
        children = self._wordnet.related(row, "hyponym")
        return tuple(self._words(children, ending)) if len(children) <= MOST_SIBLINGS else ()

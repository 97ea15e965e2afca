"""Newer senses, compiled into a layer of arrays that `WordNet` lays over those it has."""

from bisect import bisect_left

import numpy as np

from ..storage import pack_arrays, pack_lines
from .forms import POS, form_of
from .wordnet import WordNet, pack_link

_INVERSE = {"hypernym": "hyponym", "instance_hypernym": "instance_hyponym", "topic": "topic_member"}
_INVERSE |= {f"{part}_meronym": f"{part}_holonym" for part in ("member", "part", "substance")}
_INVERSE |= {inverse: kind for kind, inverse in _INVERSE.items()}
_INVERSE |= {kind: kind for kind in ("similar", "antonym", "derivation")}


class Layer:
    """Collects synsets and senses. Their rows and indices go on from those of `below`."""

    def __init__(self, below: WordNet) -> None:
        self.below = below
        self._synsets: list[tuple[int, int, str]] = []
        self._senses: list[tuple[str, str, int]] = []
        self._words: set[tuple[str, int]] = set()
        # Dictionaries serve as sets that keep their order.
        self._links: dict[tuple[int, int], None] = {}
        self._sense_links: dict[tuple[int, int], None] = {}
        self._exceptions: dict[str, None] = {}

    def add_synset(self, pos: str, supersense: str, gloss: list[str]) -> int:
        text = "\t".join(" ".join(part.split()) for part in gloss)
        self._synsets.append((POS.index(pos), self.below.supersenses.index(supersense), text))
        return self.below.n_synsets + len(self._synsets) - 1

    def has(self, lemma: str, row: int) -> bool:
        """Whether the word is in this synset already, however it is hyphenated."""
        form = form_of(lemma)
        return (form, row) in self._words or any(s.row == row for s in self.below.listed(form))

    def add_sense(self, lemma: str, pos: str, tag: str, row: int) -> int:
        """Its id is `lemma%pos:tag`. WordNet 3.0's have a digit after the `%`."""
        self._senses.append((f"{lemma.replace(' ', '_')}%{pos}:{tag}", form_of(lemma), row))
        self._words.add((form_of(lemma), row))
        return len(self.below) + len(self._senses) - 1

    def add_inflection(self, form: str, lemma: str, pos: str) -> None:
        self._exceptions[f"{form_of(form)}\t{form_of(lemma)}\t{pos}"] = None

    def link(self, source: int, kind: str, target: int, *, senses: bool = False) -> None:
        """Relate two synsets by their rows, or two `senses` by their indices, both ways."""
        links = self._sense_links if senses else self._links
        links[source, pack_link(kind, target)] = None
        if kind in _INVERSE:
            links[target, pack_link(_INVERSE[kind], source)] = None

    def pack(self) -> bytes:
        known = self.below.forms
        forms = sorted({form for _, form, _ in self._senses}.difference(known))
        merged = sorted([*known, *forms])
        arrays = {
            "forms": pack_lines(forms),
            "form_place": np.array([bisect_left(known, form) for form in forms], np.int32),
            "keys": pack_lines(key for key, _, _ in self._senses),
            "sense_form": np.array([bisect_left(merged, s[1]) for s in self._senses], np.int32),
            "sense_row": np.array([row for _, _, row in self._senses], np.int32),
            "pos": np.array([pos for pos, _, _ in self._synsets], np.uint8),
            "lexfile": np.array([lexfile for _, lexfile, _ in self._synsets], np.uint8),
            "glosses": pack_lines(gloss for _, _, gloss in self._synsets),
            "links": np.array(list(self._links), np.int32).reshape(-1, 2),
            "sense_links": np.array(list(self._sense_links), np.int32).reshape(-1, 2),
            "exceptions": pack_lines(self._exceptions),
        }
        return pack_arrays(arrays, compress=True)

"""The other Python libraries that the benchmark measures: NLTK's `lesk`, and pywsd."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

import spacy
from spacy.tokens import Doc

from ..inventory import Inventory
from ..spans import GOLD, TARGETS
from ..targets.words import CLOSED_CLASS

PEERS = ("lesk", "pywsd")


class Peer:
    def __init__(self, name: str) -> None:
        self._lesk = _import(name)
        self.nlp = spacy.blank("en")
        self.nlp.add_pipe("sentencizer")

    def read(self, doc: Doc) -> list[Any]:
        """A synset for each content word."""
        return [
            self._lesk(words, word, None)
            for words in ([token.lower_ for token in sentence] for sentence in doc.sents)
            for word in words
            if word.isalpha() and word not in CLOSED_CLASS
        ]

    def f1(self, docs: Iterable[Doc], wordnet: Inventory) -> float:
        right = []
        for doc in docs:
            for span in doc.spans[TARGETS]:
                lemma, _, pos = span.label_.rpartition(".")
                synset = self._lesk([token.text for token in span.sent], lemma, pos)
                offsets = {wordnet[g.label_].offset for g in doc.spans[GOLD] if g.id_ == span.id_}
                right.append(bool(synset) and f"{synset.offset():08}-{pos}" in offsets)
        return fmean(right)


def _import(name: str) -> Callable[[list[str], str, str | None], Any]:
    if name == "lesk":
        from nltk.wsd import lesk

        return lesk
    from pywsd.lesk import simple_lesk

    return lambda words, word, pos: simple_lesk(" ".join(words), word, pos)

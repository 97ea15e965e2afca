"""A user's own senses, in place of WordNet's or beside them."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from spacy.lang.en import English

from ..storage import Files, nest, pack_json, unnest
from .base import GLOSSARY, NO_WORDS, Inventory, Sense
from .forms import form_of
from .wordnet import WordNet, load_wordnet

ROWS = "glossary.json"


class GlossarySense(Sense):
    __slots__ = ("_definition", "_examples", "concept", "id", "lemma", "pos", "row")

    in_glossary = True

    def __init__(
        self,
        id: str,
        lemma: str,
        pos: str | None = None,
        definition: str | None = None,
        examples: Iterable[str] = (),
    ) -> None:
        self.id, self.lemma, self.pos, self.row = id, lemma, pos, -1
        self.concept = id
        self._definition, self._examples = definition, tuple(examples)

    @property
    def source(self) -> str:
        return GLOSSARY

    @property
    def definition(self) -> str | None:
        return self._definition

    @property
    def examples(self) -> tuple[str, ...]:
        return self._examples

    def to_record(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "lemma": self.lemma,
            "pos": self.pos,
            "definition": self._definition,
            "examples": self._examples,
        }


class Glossary(Inventory):
    """With a `base`, its senses come first, and the base's follow."""

    def __init__(self, senses: Iterable[GlossarySense], base: WordNet | None = None) -> None:
        self.own = {sense.id: sense for sense in senses}
        self.base = base
        self._listed: dict[str, list[Sense]] = {}
        self._followers: dict[str, set[str]] = {}
        for sense in self.own.values():
            for form in _forms(sense.lemma):
                self._listed.setdefault(form, []).append(sense)
                words = form.split()
                for i in range(1, len(words)):
                    self._followers.setdefault(" ".join(words[:i]), set()).add(words[i])

    def get(self, name: str) -> Sense | None:
        return self.own.get(name) or (self.base.get(name) if self.base else None)

    def listed(self, form: str) -> tuple[Sense, ...]:
        return (*self._listed.get(form, ()), *(self.base.listed(form) if self.base else ()))

    def lists(self, form: str) -> bool:
        return form in self._listed or (self.base is not None and self.base.lists(form))

    def followers(self, form: str) -> frozenset[str]:
        known = self.base.followers(form) if self.base else NO_WORDS
        return known.union(self._followers[form]) if form in self._followers else known

    def bases(self, form: str) -> dict[str, str]:
        return self.wordnet.bases(form)

    def is_common_word(self, form: str) -> bool:
        return self.wordnet.is_common_word(form)

    @property
    def wordnet(self) -> WordNet:
        return self.base or load_wordnet()

    def __iter__(self) -> Iterator[Sense]:
        yield from self.own.values()
        yield from self.base or ()

    def __len__(self) -> int:
        return len(self.own) + len(self.base or ())

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(self._rows()).hexdigest()[:12]
        return f"{self.base.fingerprint}+{digest}" if self.base else digest

    def dump(self) -> Files:
        return {ROWS: self._rows(), **nest("base", self.base.dump() if self.base else {})}

    def _rows(self) -> bytes:
        return pack_json([sense.to_record() for sense in self.own.values()])


def load_inventory(files: Files) -> Inventory:
    """The inventory that gave these files from `dump`."""
    if ROWS not in files:
        return WordNet.load(files)
    base = unnest("base", files)
    senses = (GlossarySense(**row) for row in json.loads(files[ROWS]))
    return Glossary(senses, WordNet.load(base) if base else None)


def _forms(lemma: str) -> set[str]:
    """A term's look-up form and, where spaCy splits it as it does `TCP/IP`, that of its tokens."""
    form = form_of(lemma)
    if form.replace(" ", "").isalpha():
        return {form}
    return {form, form_of(" ".join(token.text for token in english().make_doc(lemma)))}


@cache
def english() -> English:
    """A blank pipeline for the package's own texts, apart from the user's vocabulary."""
    return English()

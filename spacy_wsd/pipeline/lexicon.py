"""The senses that a component works with, from its settings or from its saved files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from ..errors import WSDError
from ..inventory import Inventory, load_wordnet
from ..inventory.glossary import Glossary, GlossarySense, load_inventory
from ..inventory.glossary_file import read_counter_examples, read_glossary
from ..storage import Files, nest, pack_json, unnest
from ..targets import Finder
from .examples import LabelledText
from .gold import glossary_examples

SETTINGS, EXAMPLES = "inventory/settings.json", "inventory/sentences.jsonl"

Placed = Sequence[tuple[str, GlossarySense]]


class LexiconSettings(NamedTuple):
    inventory: str | None = None
    extend: bool = False
    modern: bool = True


class Lexicon(NamedTuple):
    settings: LexiconSettings
    finder: Finder
    example_lines: Sequence[bytes] = ()
    """A glossary's example sentences and counter-examples, as `LabelledText`."""

    @staticmethod
    def open(nlp: Language, settings: LexiconSettings, path: Path | None) -> "Lexicon":
        if not path:
            return Lexicon(settings, Finder.of(load_wordnet(modern=settings.modern)))
        placed = read_glossary(path)
        finder = _glossary_finder(placed, settings)
        return Lexicon(
            settings, finder, _lines(nlp, [*placed, *read_counter_examples(path)], finder)
        )

    def on_todays_wordnet(self, settings: LexiconSettings) -> "Lexicon":
        """With the same glossary, if any, but the installed WordNet as `settings` have it."""
        if placed := _own_senses(self.finder.inventory):
            return Lexicon(settings, _glossary_finder(placed, settings), self.example_lines)
        return Lexicon(settings, Finder.of(load_wordnet(modern=settings.modern)))

    @property
    def reference(self) -> Inventory | None:
        """All the bundled senses, if the settings leave some of them out."""
        inventory, extend, modern = self.settings
        return None if modern and (extend or not inventory) else load_wordnet(modern=True)

    def dump(self) -> Files:
        return nest("inventory", self.finder.inventory.dump()) | {
            SETTINGS: pack_json(self.settings._asdict()),
            EXAMPLES: b"\n".join(self.example_lines),
        }

    @staticmethod
    def load(files: Files) -> "Lexicon":
        own = {name: data for name, data in files.items() if name not in (SETTINGS, EXAMPLES)}
        finder = Finder.of(load_inventory(unnest("inventory", own)))
        settings = LexiconSettings(**json.loads(files[SETTINGS]))
        return Lexicon(settings, finder, files[EXAMPLES].splitlines())

    @staticmethod
    def from_format_1(nlp: Language, files: Files, path: str | None) -> "Lexicon":
        """Format 1 kept neither its settings nor the places of its terms in their examples."""
        finder = Finder.of(inventory := load_inventory(unnest("inventory", files)))
        settings = LexiconSettings()
        if isinstance(inventory, Glossary):
            settings = LexiconSettings(path or "glossary", extend=inventory.base is not None)
        return Lexicon(settings, finder, _lines(nlp, _own_senses(inventory), finder))


def _own_senses(inventory: Inventory) -> Placed:
    own = inventory.own.values() if isinstance(inventory, Glossary) else ()
    return [("The saved glossary", sense) for sense in own]


def _glossary_finder(placed: Placed, settings: LexiconSettings) -> Finder:
    base = load_wordnet(modern=settings.modern) if settings.extend else None
    for place, sense in placed:
        if base and sense.id in base:
            raise WSDError(f"{place}: duplicate id {sense.id!r}, which WordNet has too.")
    return Finder.of(Glossary((sense for _, sense in placed), base))


def _lines(nlp: Language, placed: Placed, finder: Finder) -> list[bytes]:
    return [LabelledText.of_doc(doc).line() for doc in glossary_examples(nlp, placed, finder)]

"""All-words corpora in the format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import MissingAssetError, WSDError
from ..inventory import Inventory, load_wordnet
from ..inventory.base import parse_pos
from ..inventory.keys import KeyResolver
from ..textfiles import read_fields
from .documents import Word, build_doc, parse_xml


def read_raganato(nlp: Language, path: Path, inventory: Inventory | None = None) -> Iterator[Doc]:
    """A `Doc` per text, from `NAME.data.xml` or its folder, with `NAME.gold.key.txt` beside it."""
    found = sorted(path.glob("*.data.xml")) if path.is_dir() else [path]
    if len(found) != 1 or not found[0].is_file():
        raise MissingAssetError(f"{path} is not a NAME.data.xml file, or a folder with one.")
    data = found[0]
    answers = data.with_name(data.name.removesuffix(".xml").removesuffix(".data") + ".gold.key.txt")
    if not answers.is_file():
        raise MissingAssetError(f"{answers} is missing: it holds the gold senses of {data.name}.")
    keys = {name: senses for name, *senses in read_fields(answers)}
    resolve = KeyResolver(inventory or load_wordnet(), answers)

    def word(element: Element) -> Word:
        text = (element.text or "").replace("_", " ")
        if element.tag != "instance":
            return Word(text)
        try:
            name, lemma, pos = (element.attrib[field] for field in ("id", "lemma", "pos"))
        except KeyError as field:
            raise WSDError(f"{data}: the instance {text!r} has no {field} attribute.") from None
        return Word(text, resolve(keys.get(name, ())), f"{lemma}.{parse_pos(pos)}", id=name)

    for text in parse_xml(data).iter("text"):
        yield build_doc(nlp, ([word(element) for element in s] for s in text.iter("sentence")))
    resolve.report()

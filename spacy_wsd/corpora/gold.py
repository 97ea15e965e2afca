"""Annotated data in any of the formats that the package reads."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from ..errors import MissingAssetError, WSDError
from ..inventory import Inventory
from ..inventory.forms import form_of
from ..inventory.keys import KeyResolver
from ..spans import GOLD, NO_SENSE
from ..textfiles import read_lines
from .raganato import read_raganato
from .semcor import read_semcor
from .senseval import read_senseval


def read_gold(
    nlp: Language, path: Path, inventory: Inventory, *, key: Path | None = None, part: str = "all"
) -> Iterator[Doc]:
    """`key` is for Senseval's markup, and `part` for SemCor."""
    if not path.exists():
        raise MissingAssetError(f"{path} does not exist.")
    if path.suffix.lower() == ".spacy":
        return DocBin().from_disk(path).get_docs(nlp.vocab)
    if path.suffix.lower() == ".jsonl":
        return read_json_lines(nlp, path, inventory)
    if path.name.endswith(".data.xml") or any(path.glob("*.data.xml")):
        return read_raganato(nlp, path, inventory)
    if any(path.rglob("br-*.xml")):
        return read_semcor(nlp, path, part)
    return read_senseval(nlp, path, inventory, key)


def read_json_lines(nlp: Language, path: Path, inventory: Inventory) -> Iterator[Doc]:
    """Lines as `annotate` writes them, or with a `word`, its `start` and senses to `accept`."""
    resolve = KeyResolver(inventory, path)
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            doc = nlp.make_doc(record["text"])
            doc.spans[GOLD] = [*_gold_spans(doc, record, inventory, resolve)]
        except KeyError as field:
            raise WSDError(f"{path}, line {number}: the field {field} is missing.") from None
        except (ValueError, TypeError) as error:
            raise WSDError(f"{path}, line {number}: {error}") from None
        yield doc
    resolve.report()


def _place(record: dict[str, Any]) -> tuple[int, int]:
    """With no `start`, the first whole word counts, and not the "art" in "party"."""
    text, word = record["text"], str(record["word"]).strip()
    whole = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)
    start = record.get("start", whole.start() if whole else max(0, text.find(word)))
    if not isinstance(start, int) or text[start : start + len(word)].lower() != word.lower():
        raise ValueError(f"the text does not have {word!r} at the character {start!r}.")
    return start, start + len(word)


def _gold_spans(
    doc: Doc, record: dict[str, Any], inventory: Inventory, resolve: KeyResolver
) -> Iterator[Span]:
    if "accept" in record:
        marks = [(*_place(record), record["accept"])]
    else:
        marks = [(mark["start"], mark["end"], [mark["id"]]) for mark in record["senses"]]
    for start, end, names in marks:
        inside = 0 <= start < end <= len(record["text"])
        if not (span := inside and doc.char_span(start, end, alignment_mode="expand")):
            raise ValueError(f"the characters {start} to {end} are no word of the text.")
        labels = [] if names else [NO_SENSE]
        for sense in resolve(names):
            # A synset's name or offset stands for whichever of its words the text uses.
            listed = (
                s
                for word in (sense.lemma, *sense.synonyms)
                for s in inventory.listed(form_of(word))
            )
            labels += dict.fromkeys([sense.id, *(s.id for s in listed if s.synset == sense.synset)])
        yield from (Span(doc, span.start, span.end, label) for label in labels)

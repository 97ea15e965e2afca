"""Annotated data in any of the formats that the package reads."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..errors import MissingAssetError, WSDError
from ..inventory import Inventory
from ..textfiles import read_text
from .gold_records import read_gold_records
from .raganato import read_raganato
from .semcor import read_semcor
from .senseval import read_senseval


def read_gold(
    nlp: Language,
    path: Path,
    inventory: Inventory,
    *,
    key: Path | None = None,
    part: str = "all",
    strict: bool = False,
) -> Iterator[Doc]:
    """`key` is for Senseval's markup, and `part` for SemCor.

    With `strict`, an unknown sense in JSON Lines or CSV is an error, not a warning.
    """
    if not path.exists():
        raise MissingAssetError(f"{path} does not exist.")
    if path.suffix.lower() == ".spacy":
        return _read_docbin(nlp, path)
    if path.name.endswith(".data.xml") or any(path.glob("*.data.xml")):
        return read_raganato(nlp, path, inventory)
    if any(path.rglob("br-*.xml")):
        return read_semcor(nlp, path, part)
    if path.is_dir() or (text := read_text(path)).lstrip().startswith("<"):
        return read_senseval(nlp, path, inventory, key)
    return read_gold_records(nlp, text, path, inventory, strict=strict)


def _read_docbin(nlp: Language, path: Path) -> Iterator[Doc]:
    try:
        yield from DocBin().from_disk(path).get_docs(nlp.vocab)
    except (ValueError, KeyError, TypeError, zlib.error):
        raise WSDError(f"{path} is not a DocBin, or is truncated or corrupt.") from None

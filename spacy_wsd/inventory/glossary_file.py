"""Reading a glossary from JSON Lines, or from CSV as spreadsheets save it."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import WSDError
from ..textfiles import read_lines
from .base import parse_pos
from .forms import form_of
from .glossary import GlossarySense

MAX_TERM_WORDS = 12

_FIELDS = ("id", "lemma", "pos", "definition")
_EXAMPLE_COLUMN = re.compile(r"examples?[ _]?\d*")
_Row = tuple[int, dict[str, Any]]


def read_glossary(path: Path) -> list[tuple[str, GlossarySense]]:
    """Each sense after the place where the file has it, such as `terms.csv, row 3`."""
    lines = list(read_lines(path))
    is_json = next((line for line in lines if line.strip()), "").lstrip().startswith(("{", "["))
    found: dict[str, tuple[str, GlossarySense]] = {}
    for number, row in (_json_rows if is_json else _csv_rows)(path, lines):
        place = f"{path}, row {number}"
        try:
            sense = _sense(row)
        except WSDError as error:
            raise WSDError(f"{place}: {error}") from None
        if sense.id in found:
            raise WSDError(f"{place}: duplicate id {sense.id!r}, first at {found[sense.id][0]}.")
        found[sense.id] = place, sense
    if not found:
        raise WSDError(f"{path} holds no sense.")
    return list(found.values())


def _json_rows(path: Path, lines: list[str]) -> Iterator[_Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise WSDError(f"{path}, row {number}: not one JSON object ({error.msg}).") from None
        if not isinstance(row, dict):
            raise WSDError(f"{path}, row {number}: not a JSON object. Write one sense a line.")
        yield number, {key.strip().lower(): value for key, value in row.items()}


def _csv_rows(path: Path, lines: list[str]) -> Iterator[_Row]:
    """The header is the first row that names both required columns. It shows the separator."""
    for delimiter in ",;\t|":
        rows = enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1)
        try:
            names = ([cell.strip().lower() for cell in cells] for _, cells in rows)
            if header := next((found for found in names if {"id", "lemma"} <= set(found)), None):
                yield from _records(path, header, rows)
                return
        except csv.Error as error:
            raise WSDError(f"{path} is not readable as CSV: {error}.") from None
    raise WSDError(f"{path}, row 1: no header row names the columns `id` and `lemma`.")


def _records(
    path: Path, header: list[str], rows: Iterator[tuple[int, list[str]]]
) -> Iterator[_Row]:
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise WSDError(f"{path}, row {number}: more cells than the header has columns.")
        if "".join(cells).strip() and [cell.strip().lower() for cell in cells] != header:
            pairs = list(zip(header, cells, strict=False))
            examples = [
                example
                for name, cell in pairs
                if _EXAMPLE_COLUMN.fullmatch(name)
                for example in re.split(r"[\n|]", cell)
            ]
            yield number, {**dict(pairs), "examples": examples}


def _sense(row: dict[str, Any]) -> GlossarySense:
    name, lemma, pos, definition = (_text(row.get(key), key) for key in _FIELDS)
    for key, value in (("id", name), ("lemma", form_of(lemma))):
        if not value:
            raise WSDError(f"`{key}` is missing.")
    if len(lemma.split()) > MAX_TERM_WORDS:
        raise WSDError(f"`lemma` has more than {MAX_TERM_WORDS} words.")
    examples = row.get("examples") or row.get("example") or []
    texts = (
        _text(text, "examples") for text in (examples if type(examples) is list else [examples])
    )
    return GlossarySense(
        name, lemma, parse_pos(pos) if pos else None, definition or None, filter(None, texts)
    )


def _text(value: object, key: str) -> str:
    if not isinstance(value, str | int | float | None):
        raise WSDError(f"`{key}` must be text, not {value!r}.")
    return "" if value is None else " ".join(str(value).split())

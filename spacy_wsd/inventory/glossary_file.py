"""Reading a glossary from JSON Lines, or from CSV as spreadsheets save it."""

import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import WSDError
from ..spans import NO_SENSE
from ..tables import column_key, read_table
from ..textfiles import read_text
from .base import parse_pos
from .forms import form_of
from .glossary import GlossarySense

MAX_TERM_WORDS = 12

_COLUMNS = {
    "id": re.compile(r"id"),
    "lemma": re.compile(r"lemma"),
    "pos": re.compile(r"pos|partofspeech"),
    "definition": re.compile(r"(definition|description|gloss|meaning)s?"),
    "examples": re.compile(r"(examples?|(example|sample)?sentences?)\d*"),
}
"""Each field, with the column keys that stand for it."""

_Row = tuple[int, list[tuple[str, Any]]]
"""A line number, and each column's name with its value."""
Placed = tuple[str, GlossarySense]


def read_glossary(path: Path) -> list[Placed]:
    """Each sense after the place where the file has it, such as `terms.csv, row 3`."""
    found: dict[str, Placed] = {}
    for place, sense in _entries(path):
        if sense.id in found:
            raise WSDError(f"{place}: duplicate id {sense.id!r}, first at {found[sense.id][0]}.")
        if sense.id != NO_SENSE:
            found[sense.id] = place, sense
    if not found:
        raise WSDError(f"{path} holds no sense.")
    return list(found.values())


def read_counter_examples(path: Path) -> list[Placed]:
    """The rows whose id is `NO_SENSE`: their examples use the term in none of its senses."""
    return [(place, sense) for place, sense in _entries(path) if sense.id == NO_SENSE]


def _entries(path: Path) -> Iterator[Placed]:
    text = read_text(path)
    unread: dict[str, None] = {}
    is_json = text.lstrip().startswith(("{", "["))
    for number, cells in (_json_rows if is_json else _csv_rows)(path, io.StringIO(text)):
        place = f"{path}, row {number}"
        fields: dict[str, list[Any]] = {field: [] for field in _COLUMNS}
        for name, value in (cell for cell in cells if cell[1] not in (None, "", [])):
            if field := _field(name):
                fields[field] += value if field == "examples" and type(value) is list else [value]
            else:
                unread[name] = None
        try:
            yield place, _sense(fields)
        except WSDError as error:
            raise WSDError(f"{place}: {error}") from None
    if unread:
        warnings.warn(
            f"{path}: not read: {', '.join(map(repr, unread))}. "
            f"A glossary's columns are {', '.join(_COLUMNS)}.",
            stacklevel=1,
        )


def _field(column: str) -> str | None:
    return next(
        (name for name, keys in _COLUMNS.items() if keys.fullmatch(column_key(column))), None
    )


def _json_rows(path: Path, lines: Iterable[str]) -> Iterator[_Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise WSDError(f"{path}, row {number}: not one JSON object ({error.msg}).") from None
        if not isinstance(row, dict):
            raise WSDError(f"{path}, row {number}: not a JSON object. Write one sense a line.")
        yield number, list(row.items())


def _csv_rows(path: Path, lines: Iterable[str]) -> Iterator[_Row]:
    if not (table := read_table(lines, {"id", "lemma"}.issubset)):
        raise WSDError(f"{path}, row 1: no header row names the columns `id` and `lemma`.")
    holds_examples = [_field(name) == "examples" for name in table.header]
    for number, cells, problem in table.rows:
        # A stray quote further down can close an open one, and leave whole rows in a cell.
        inner = (line for cell in cells for line in cell.split("\n")[1:])
        if any(_is_row(line, table.delimiter, len(cells)) for line in inner):
            problem = "a quote is not closed, so the next rows are in one cell"
        if problem:
            raise WSDError(f"{path}, row {number}: {problem}.")
        values = (
            re.split(r"[\n|]", cell) if split and cell else cell.strip()
            for cell, split in zip(cells, holds_examples, strict=True)
        )
        yield number, list(zip(table.header, values, strict=True))


def _is_row(line: str, delimiter: str, columns: int) -> bool:
    """Prose has a space after its commas, and a row has none."""
    return len(re.findall(rf"{re.escape(delimiter)}(?! |\d\d\d\b)", line)) >= max(2, columns - 1)


def _sense(fields: dict[str, list[Any]]) -> GlossarySense:
    texts = {key: [*filter(None, (_text(v, key) for v in own))] for key, own in fields.items()}
    name, lemma, pos = (next(iter(texts[key]), "") for key in ("id", "lemma", "pos"))
    for key, value in (("id", name), ("lemma", form_of(lemma))):
        if not value:
            raise WSDError(f"`{key}` is missing.")
    if len(lemma.split()) > MAX_TERM_WORDS:
        raise WSDError(f"`lemma` has more than {MAX_TERM_WORDS} words.")
    if name.lower() == NO_SENSE:
        if not texts["examples"]:
            raise WSDError(f"the id `{NO_SENSE}` marks counter-examples, and the row has none.")
        name = NO_SENSE
    definition = "; ".join(texts["definition"]) or None
    return GlossarySense(
        name, lemma, parse_pos(pos) if pos else None, definition, texts["examples"]
    )


def _text(value: object, key: str) -> str:
    if not isinstance(value, str | int | float | None):
        raise WSDError(f"`{key}` must be text, not {value!r}.")
    return "" if value is None else " ".join(str(value).split())

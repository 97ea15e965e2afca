"""Gold data that people write or correct: JSON Lines and CSV."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import WSDError
from ..inventory import Inventory, Sense
from ..inventory.forms import form_of
from ..inventory.keys import KeyResolver
from ..spans import GOLD, NO_SENSE
from ..tables import column_key, from_text, read_table

CUE = "wsd_cue"
"""In `user_data`: a newer sense whose definition matches this pattern is right too."""

_Record = dict[str, Any]
_WORD_COLUMNS = {"text", "word", "accept"}
_OUTPUT_COLUMNS = {"sentence", "sentencestart", "start", "text", "id"}


def read_gold_records(
    nlp: Language, text: str, path: Path, inventory: Inventory, *, strict: bool = False
) -> Iterator[Doc]:
    """Records as `annotate` writes them, or with a `word`, its `start` and senses to `accept`."""
    resolve = KeyResolver(inventory, path)
    is_json = text.lstrip().startswith(("{", "[")) or path.suffix.lower() in (".jsonl", ".ndjson")
    refusals = 0
    for number, raw in _json_lines(text) if is_json else _csv_rows(text, path):
        try:
            record = _json_record(raw) if is_json else _csv_record(raw)
            doc = nlp.make_doc(record["text"])
            spans = []
            for start, end, names in _marks(record):
                inside = type(start) is type(end) is int and 0 <= start < end <= len(record["text"])
                if not (span := inside and doc.char_span(start, end, alignment_mode="expand")):
                    raise ValueError(f"the characters {start} to {end} are no word of the text.")
                keys = [name for name in names if name.lower() != NO_SENSE]
                if strict and (unknown := [name for name in keys if name not in inventory]):
                    raise ValueError(f"the inventory has no sense {unknown[0]!r}.")
                labels = [name for s in resolve(keys) for name in _ids(s, span.text, inventory)]
                if not keys or keys != names:
                    labels.append(NO_SENSE)
                    refusals += 1
                spans += [Span(doc, span.start, span.end, label) for label in labels]
            doc.spans[GOLD] = spans
            if record.get("cue"):
                doc.user_data[CUE] = re.compile(record["cue"]).pattern
        except KeyError as field:
            raise WSDError(f"{path}, line {number}: the field {field} is missing.") from None
        except re.error as error:
            raise WSDError(f"{path}, line {number}: `cue` is not a pattern: {error}.") from None
        except (ValueError, TypeError) as error:
            raise WSDError(f"{path}, line {number}: {error}") from None
        yield doc
    if resolve.unknown or not refusals:
        resolve.report()


def _json_lines(text: str) -> Iterator[tuple[int, Any]]:
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _json_record(line: str) -> _Record:
    try:
        record = json.loads(line, parse_float=_whole)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON ({error.msg}). Write one object a line.") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError('not a JSON object with a string under "text". Write one object a line.')
    return record


def _whole(number: str) -> int | float:
    """pandas writes 2 as 2.0 in a column that has a gap."""
    return int(value) if (value := float(number)).is_integer() else value


def _csv_rows(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    table = read_table(
        io.StringIO(text), lambda keys: keys >= _WORD_COLUMNS or keys >= _OUTPUT_COLUMNS
    )
    if not table:
        raise WSDError(
            f"{path} is not gold data: not JSON Lines, Senseval's markup, `annotate`'s CSV, "
            "or CSV with the columns `text`, `word` and `accept`."
        )
    for number, cells, problem in table.rows:
        if problem:
            raise WSDError(f"{path}, line {number}: {problem}.")
        yield number, dict(zip(map(column_key, table.header), map(from_text, cells), strict=True))


def _csv_record(row: dict[str, str]) -> _Record:
    if "accept" in row:
        start = _number(row, "start") if row.get("start", "").strip() else None
        return {**row, "start": start, "accept": row["accept"].split("|")}
    start = _number(row, "start") - _number(row, "sentencestart")
    return {"text": row["sentence"], "word": row["text"], "start": start, "accept": row["id"]}


def _number(row: dict[str, str], column: str) -> int:
    if not (whole := re.fullmatch(r"(\d+)(?:\.0)?", row[column].strip())):
        raise ValueError(f"`{column}` must be a whole number, not {row[column]!r}.")
    return int(whole[1])


def _marks(record: _Record) -> list[tuple[int, int, list[str]]]:
    if "accept" in record or "word" in record:
        return [(*_place(record), _names(record["accept"], "accept"))]
    if not isinstance(marks := record["senses"], list) or {*map(type, marks)} - {dict}:
        raise ValueError("`senses` must be a list of objects with `start`, `end` and `id`.")
    for mark in marks:
        if "text" in mark and record["text"][mark["start"] : mark["end"]] != mark["text"]:
            raise ValueError(f"the text does not have {mark['text']!r} at {mark['start']}.")
    return [(mark["start"], mark["end"], _names(mark["id"], "id")) for mark in marks]


def _names(value: Any, field: str) -> list[str]:
    names = value if isinstance(value, list) else [] if value is None else [value]
    if not all(isinstance(name, str) for name in names):
        raise ValueError(f"`{field}` must hold sense ids in quotes, not {json.dumps(value)}.")
    return [name.strip() for name in names if name.strip()]


def _place(record: _Record) -> tuple[int, int]:
    """With no `start`, the first whole word counts, and not the "art" in "party"."""
    text, word = record["text"], str(record["word"]).strip()
    whole = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)
    if (start := record.get("start")) is None:
        start = whole.start() if whole else max(0, text.find(word))
    if not isinstance(start, int) or text[start : start + len(word)].lower() != word.lower():
        raise ValueError(f"the text does not have {word!r} at the character {start!r}.")
    return start, start + len(word)


def _ids(sense: Sense, text: str, inventory: Inventory) -> list[str]:
    """A synset stands for whichever of its words the text uses, and those come first."""
    words = (sense.lemma, *sense.synonyms)
    members = (member for word in words for member in inventory.listed(form_of(word)))
    found = (*inventory.inflected(text), sense, *members)
    return list(dict.fromkeys(own.id for own in found if own.synset == sense.synset))

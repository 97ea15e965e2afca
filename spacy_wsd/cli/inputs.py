"""Records of text from files, folders and standard input, streamed."""

import codecs
import csv
import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora.markup import Origin, read_html, read_markdown, read_subtitles
from ..corpora.text import visible_files
from ..errors import WSDError
from ..tables import column_key, read_table
from ..textfiles import decode
from ..wrapping import passages
from .guard import STDIN, is_stream

MAX_CHARACTERS = 1_000_000


class InputFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"
    csv = "csv"
    markdown = "markdown"
    html = "html"
    subtitles = "subtitles"


_ENDINGS = {
    ending: kind
    for kind, endings in {
        InputFormat.text: ".txt",
        InputFormat.jsonl: ".jsonl .ndjson",
        InputFormat.csv: ".csv .tsv",
        InputFormat.markdown: ".md .markdown",
        InputFormat.html: ".html .htm .xhtml",
        InputFormat.subtitles: ".srt .vtt",
    }.items()
    for ending in endings.split()
}
OTHER_FORMATS = frozenset(
    ".ass .bz2 .conllu .doc .docx .epub .ipynb .json .ods .odt .parquet .pdf .pptx .rtf .spacy "
    ".ssa .tar .tgz .xls .xlsx .xml .xz .yaml .yml .zip .zst".split()
)
"""Endings that promise something other than lines of text."""

_DOCUMENTS = {
    InputFormat.markdown: read_markdown,
    InputFormat.html: read_html,
    InputFormat.subtitles: read_subtitles,
}
_UNDECODED = re.compile("[\0\ud800-\udfff]")

_Reject = Callable[[int, str], None]


class Reading(NamedTuple):
    """What a command's options say about its inputs."""

    kind: InputFormat | None = None
    lines: bool = False
    column: str | None = None
    encoding: str | None = None


class Record(NamedTuple):
    source: str
    line: int
    text: str
    fields: dict[str, Any]
    """Whatever else the input gave."""
    origin: Origin | None = None

    def head(self, taken: Collection[str] = ()) -> dict[str, Any]:
        """Its place and its own fields. One that has a name of the output's gets a prefix."""
        head = {"source": self.source, "line": self.line}
        for name, value in self.fields.items():
            new = name
            while new in head or new in taken or new == "text" or name != new in self.fields:
                new = f"input_{new}"
            head[new] = value
        return head


def _ending(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def list_files(
    paths: Sequence[Path], reading: Reading | None = None, shards: Path | None = None
) -> list[Path]:
    """A folder stands for its text files, less the output that this command is about to write."""
    kind, _, column, _ = reading or Reading()
    endings = [e for e, own in _ENDINGS.items() if own != InputFormat.csv or column or own == kind]
    files = []
    for path in paths or [STDIN]:
        if path.is_dir():
            found = [
                file
                for file in visible_files(path)
                if _ending(file) in endings
                if not (shards and shards.resolve() in file.resolve().parents)
                if file.stat().st_size or not is_stream(file, sys.stdout)
            ]
            if not found:
                raise WSDError(
                    f"{path} holds no file that ends in {', '.join(endings)}."
                    + " To read its CSV or TSV files, give --column." * (not column)
                )
            files += found
        elif path != STDIN and not path.exists():
            raise WSDError(f"There is no file {str(path)!r}. To pass a sentence, use --text.")
        elif _ending(path) in OTHER_FORMATS and not kind:
            raise WSDError(
                f"{path}: a {_ending(path)} file cannot be read. Convert it to one of "
                f"{', '.join(InputFormat)}; or, if it is one of those, give --input-format."
            )
        else:
            files.append(path)
    return files


def read_records(
    files: Iterable[Path], report: Callable[[str], None], reading: Reading | None = None
) -> Iterator[Record]:
    """Good records. Each bad one is reported with its file and line."""
    reading = reading or Reading()
    try:
        codecs.lookup(reading.encoding or "utf-8")
    except LookupError:
        raise WSDError(f"{reading.encoding!r} is not an encoding. Try cp1252 or utf-16.") from None
    for path in files:
        source = "<stdin>" if path == STDIN else str(path)

        def reject(number: int, problem: str, source: str = source) -> None:
            report(f"{source}:{number}: {problem}")

        try:
            for record in _read(path, source, reading, reject):
                if len(record.text) > MAX_CHARACTERS:
                    reject(record.line, f"longer than {MAX_CHARACTERS:,} characters")
                else:
                    yield record
        except (WSDError, UnicodeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
            report(f"{source}: not read to its end: {error}")


def _read(path: Path, source: str, reading: Reading, reject: _Reject) -> Iterator[Record]:
    usual = InputFormat.csv if reading.column and path == STDIN else InputFormat.text
    kind = reading.kind or _ENDINGS.get(_ending(path), usual)
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    binary: Any
    with sys.stdin.buffer if path == STDIN else opener(path, "rb") as binary:
        if kind in _DOCUMENTS:
            data = binary.read()
            text = data.decode(reading.encoding) if reading.encoding else decode(data, source)
            for line, prose, origin, fields in _DOCUMENTS[kind](text.removeprefix("\ufeff")):
                yield Record(source, line, prose, fields, origin)
            return
        encoding = reading.encoding or json.detect_encoding(binary.peek(4)[:4])
        # A byte that cannot be decoded becomes a lone surrogate, and spoils only its own record.
        file = io.TextIOWrapper(binary, encoding, "surrogateescape")
        lines = (line.removeprefix("\ufeff") for line in file)
        if kind is InputFormat.csv:
            found = _table_rows(lines, reading.column or "text", reject)
        elif kind is InputFormat.jsonl:
            found = _json_rows(_decoded(lines, reject), reading.column or "text", reject)
        else:
            numbered = _decoded(lines, reject)
            found = (
                (n, text, {}) for n, text in (numbered if reading.lines else passages(numbered))
            )
        yield from (Record(source, *row) for row in found)


_Rows = Iterator[tuple[int, str, dict[str, Any]]]


def _is_text(number: int, text: str, reject: _Reject) -> bool:
    if undecoded := _UNDECODED.search(text):
        reject(number, "not UTF-8 text. Give its --encoding, such as cp1252.")
    return not undecoded


def _decoded(lines: Iterable[str], reject: _Reject) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if line.strip() and _is_text(number, line, reject):
            yield number, line.removesuffix("\n")


def _json_rows(lines: Iterable[tuple[int, str]], field: str, reject: _Reject) -> _Rows:
    for number, line in lines:
        try:
            fields = json.loads(line)
            json.dumps(fields, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            reject(number, "it holds a lone surrogate")
        except (ValueError, RecursionError) as error:
            reject(number, f"not valid JSON ({error})")
        else:
            if isinstance(fields, dict) and isinstance(fields.get(field), str):
                yield number, fields.pop(field), fields
            else:
                reject(number, f'not a JSON object with a string under "{field}"')


def _table_rows(lines: Iterable[str], column: str, reject: _Reject) -> _Rows:
    csv.field_size_limit(2 * MAX_CHARACTERS)
    if not (table := read_table(lines, lambda keys: column_key(column) in keys)):
        raise WSDError(f"no header names a column {column!r}. Name the text's with --column.")
    at = [column_key(name) for name in table.header].index(column_key(column))
    names = [
        name if name and name not in table.header[:i] else f"{name or 'column'}_{i + 1}"
        for i, name in enumerate(table.header)
    ]
    for number, cells, problem in table.rows:
        if problem:
            reject(number, problem)
        elif _is_text(number, "".join([*names, *cells]), reject):
            fields = dict(zip(names, cells, strict=True))
            yield number, fields.pop(names[at]), fields


def chunks(records: Iterable[Record], characters: int) -> Iterator[list[Record]]:
    chunk: list[Record] = []
    size = 0
    for record in records:
        chunk.append(record)
        size += len(record.text) + 1
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk

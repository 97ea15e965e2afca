"""Annotated records as bytes, in each output format."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any
from urllib.parse import quote

from spacy.tokens import Doc, DocBin

from ..display import html
from ..pipeline import attributes
from ..tables import as_text
from .decisions import by_sentence, marks, sentences
from .inputs import Record

MARK_COLUMNS = (
    *("text", "id", "definition", "score", "lemma", "pos", "synset", "meaning", "meaning_score"),
    *("supersense", "offset", "ili", "start", "end", "file_start", "file_end"),
)
_COLUMNS = (*MARK_COLUMNS, "sentence_start", "sentence")
_CONLLU_SYNTAX = re.compile(r"[\s|=]")


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    tsv = "tsv"
    conllu = "conllu"
    docbin = "docbin"
    html = "html"

    @property
    def suffix(self) -> str:
        return {"table": ".txt", "docbin": ".spacy"}.get(self, f".{self}")


_DELIMITERS = {Format.csv: ",", Format.tsv: "\t"}


def encode(kind: Format, items: Iterable[tuple[Doc, Record]], *, ids: bool = False) -> bytes:
    """One part of an output. `assemble` makes a whole file of parts."""
    if kind is Format.docbin:
        docs = DocBin(store_user_data=True)
        for doc, record in items:
            doc.user_data.update(record.head())
            docs.add(doc)
        return docs.to_bytes()
    if kind in _DELIMITERS:
        pairs = list(items)
        heads = [_sheet_head(record) for _, record in pairs]
        rows = [[_row(_DELIMITERS[kind], row) for row in _sheet_rows(*pair)] for pair in pairs]
        return f"{json.dumps(heads)}\n{json.dumps(rows)}\n".encode()
    if kind is Format.html:
        return "".join(html.paragraph(doc, ids=ids) for doc, _ in items).encode()
    write = {"table": _table, "jsonl": _json_line, "conllu": _conllu}[kind]
    return "".join(write(doc, record) for doc, record in items).encode()


def assemble(kind: Format, parts: Iterable[bytes], *, to_file: bool = True) -> Iterator[bytes]:
    if kind is Format.docbin:
        docs = DocBin(store_user_data=True)
        for part in parts:
            docs.merge(DocBin(store_user_data=True).from_bytes(part))
        parts = [docs.to_bytes()]
    elif kind is Format.html:
        yield html.page_start().encode()
    elif kind in _DELIMITERS:
        # Excel needs the byte-order mark to read UTF-8.
        yield "\ufeff".encode() * to_file
        parts = _sheet(parts, _DELIMITERS[kind])
    yield from parts


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in line)


def columns(rows: Sequence[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells)


def json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    # Some readers take these three for the end of a line.
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"


def _json_line(doc: Doc, record: Record) -> str:
    return json_line({**record.head(["senses"]), "text": record.text, "senses": marks(doc, record)})


def _table(doc: Doc, record: Record) -> str:
    found = marks(doc, record)
    rows = [(m["text"], m["id"], f"{m['score']:.2f}", m["definition"] or "") for m in found]
    return f"{printable(record.text)}\n{columns(rows)}\n"


def _sheet_head(record: Record) -> dict[str, str]:
    return {
        as_text(name): as_text(value) if isinstance(value, str) else json_line(value).strip()
        for name, value in record.head(_COLUMNS).items()
        if value is not None
    }


def _sheet_rows(doc: Doc, record: Record) -> Iterator[list[Any]]:
    for sentence, own in by_sentence(doc, marks(doc, record)):
        context = sentence.start_char, as_text(record.text[sentence.start_char : sentence.end_char])
        for mark in own:
            cells = map(mark.get, MARK_COLUMNS)
            yield [*(as_text(cell) if type(cell) is str else cell for cell in cells), *context]


def _row(delimiter: str, cells: Iterable[Any]) -> str:
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerow(cells)
    return text.getvalue()


def _sheet(parts: Iterable[bytes], delimiter: str) -> Iterator[bytes]:
    """The rows wait on disk, since the last record may bring a column that the header needs."""
    names = dict.fromkeys(("source", "line"))
    with tempfile.TemporaryFile() as waiting:
        for part in parts:
            heads = json.loads(part[: part.index(b"\n")])
            names |= dict.fromkeys(name for head in heads for name in head)
            waiting.write(part)
        yield _row(delimiter, [*names, *_COLUMNS]).encode()
        waiting.seek(0)
        for line in waiting:
            for head, rows in zip(json.loads(line), json.loads(next(waiting)), strict=True):
                start = _row(delimiter, map(head.get, names)).removesuffix("\r\n") + delimiter
                yield "".join(start + row for row in rows).encode()


def _conllu(doc: Doc, record: Record) -> str:
    lines = []
    for sentence in sentences(doc):
        tokens = [token for token in sentence if not token.is_space]
        numbers = {token.i: str(n) for n, token in enumerate(tokens, 1)}
        start = record.origin.starts[sentence.start_char] if record.origin else sentence.start_char
        place = quote(f"{record.source}:{record.line}:{start}", safe=":<>")
        lines += [f"# sent_id = {place}", f"# text = {' '.join(sentence.text.split())}"]
        for token in tokens:
            notes = []
            if sense := attributes.sense(token):
                notes = [f"Sense={_misc(sense.id)}", f"Synset={_misc(sense.synset)}"]
            if not token.whitespace_ and token.i + 1 < len(doc) and not token.nbor().is_space:
                notes.append("SpaceAfter=No")
            head = ("0" if token.head == token else numbers.get(token.head.i)) if token.dep else ""
            relation = "root" if head == "0" else token.dep_
            fields = [numbers[token.i], token.text, token.lemma_, token.pos_, token.tag_]
            fields += [str(token.morph), head or "", relation, "", "|".join(notes)]
            lines.append("\t".join(field or "_" for field in fields))
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _misc(value: str) -> str:
    return _CONLLU_SYNTAX.sub(lambda found: quote(found[0]), value)

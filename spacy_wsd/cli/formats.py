"""Annotated records as bytes, in each output format."""

import json
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from spacy.tokens import Doc, DocBin

from ..display import html
from ..inventory import Sense
from ..pipeline import attributes
from ..targets import words_of
from ..targets.sentences import sentence_bounds
from .inputs import Record


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    conllu = "conllu"
    docbin = "docbin"
    html = "html"

    @property
    def suffix(self) -> str:
        return {"table": ".txt", "docbin": ".spacy"}.get(self, f".{self}")


def encode(kind: Format, items: Iterable[tuple[Doc, Record]]) -> bytes:
    """One part of an output. `assemble` makes a whole file of parts."""
    if kind is Format.docbin:
        docs = DocBin(store_user_data=True)
        for doc, record in items:
            doc.user_data.update({key: value for key, value in record.items() if key != "text"})
            docs.add(doc)
        return docs.to_bytes()
    write = {"table": _table, "jsonl": _json_line, "conllu": _conllu, "html": _html}[kind]
    return "".join(write(doc, record) for doc, record in items).encode()


def assemble(kind: Format, parts: Iterable[bytes]) -> Iterator[bytes]:
    if kind is Format.docbin:
        docs = DocBin(store_user_data=True)
        for part in parts:
            docs.merge(DocBin(store_user_data=True).from_bytes(part))
        parts = [docs.to_bytes()]
    elif kind is Format.html:
        yield html.PAGE_START.encode()
    yield from parts


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in line)


def columns(rows: Sequence[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells)


@lru_cache(maxsize=1 << 13)
def _describe(sense: Sense) -> dict[str, Any]:
    names = ("id", "synset", "offset", "lemma", "pos", "definition")
    return {name: getattr(sense, name) for name in names}


def marks(doc: Doc) -> list[dict[str, Any]]:
    text, found = doc.text, []
    for tokens, sense, score in attributes.entries(doc):
        start, end = tokens[0].idx, tokens[-1].idx + len(tokens[-1])
        place = {"start": start, "end": end, "text": text[start:end]}
        found.append({**place, **_describe(sense), "score": round(score, 4)})
    return found


def json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    # Some readers take these three for the end of a line.
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"


def _json_line(doc: Doc, record: Record) -> str:
    return json_line({**record, "senses": marks(doc)})


def _table(doc: Doc, record: Record) -> str:
    rows = [(m["text"], m["id"], f"{m['score']:.2f}", m["definition"] or "") for m in marks(doc)]
    return f"{printable(doc.text)}\n{columns(rows)}\n"


def _html(doc: Doc, record: Record) -> str:
    return html.paragraph(doc)


def _conllu(doc: Doc, record: Record) -> str:
    lines = []
    for start, end in pairwise(sentence_bounds(doc, words_of(doc))):
        if not (tokens := [token for token in doc[start:end] if not token.is_space]):
            continue
        numbers = {token.i: str(n) for n, token in enumerate(tokens, 1)}
        place = quote(f"{record['source']}:{record['line']}:{tokens[0].idx}", safe=":<>")
        lines += [f"# sent_id = {place}", f"# text = {' '.join(doc[start:end].text.split())}"]
        for token in tokens:
            notes = []
            if sense := attributes.sense(token):
                notes = [f"Sense={quote(sense.id, safe='%:')}", f"Synset={quote(sense.synset)}"]
            if not token.whitespace_ and token.i + 1 < len(doc) and not token.nbor().is_space:
                notes.append("SpaceAfter=No")
            head = ("0" if token.head == token else numbers.get(token.head.i)) if token.dep else ""
            fields = [numbers[token.i], token.text, token.lemma_, token.pos_, token.tag_]
            fields += [str(token.morph), head or "", token.dep_, "", "|".join(notes)]
            lines.append("\t".join(field or "_" for field in fields))
        lines.append("")
    return "".join(f"{line}\n" for line in lines)

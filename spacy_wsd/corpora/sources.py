"""Text to label, from files of a few generic shapes that `configs/sources.cfg` describes."""

import csv
import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy.util import load_config

from ..errors import MissingAssetError, WSDError
from ..textfiles import read_lines
from .documents import parse_xml

PASSAGE_WORDS = 200
HELD_OUT = 0.04

Documents = Iterator[list[str]]
"""Each document as its paragraphs."""

_SENTENCE_END = re.compile(r"(?<=[.!?]) +(?=[A-Z])")
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_MARKUP = re.compile(r"\{:[^}]*\}|\[!\w+\]|\[link\]|<[^<>]+>")
_LOOSE = re.compile(r" (?=[.,;:!?%)]|'s |n't )|(?<=[($]) |(?<=\w) (?=- \w)|(?<=\w -) ")


class Passage(NamedTuple):
    source: str
    genre: str
    held_out: bool
    text: str


def text_id(text: str) -> str:
    """What a label knows its text by, so that a text which has changed is not found."""
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest()


def _lines(path: Path) -> Documents:
    yield list(read_lines(path))


def _line_texts(path: Path) -> Documents:
    return ([line] for line in read_lines(path))


def _table(path: Path, *, column: int, skip: int = 0, tokenized: bool = False) -> Documents:
    tabs: dict[str, Any] = {"delimiter": "\t", "quoting": csv.QUOTE_NONE}
    rows = list(csv.reader(read_lines(path), **(tabs if path.suffix == ".tsv" else {})))
    for row in filter(None, rows[skip:]):
        yield [_LOOSE.sub("", row[column]).replace("''", '"') if tokenized else row[column]]


def _json(path: Path, *, documents: str, paragraphs: str) -> Documents:
    lines = [line for line in read_lines(path) if line.strip()]
    data = list(map(json.loads, lines)) if path.suffix == ".jsonl" else json.loads("".join(lines))
    return (_select(document, paragraphs) for document in _select(data, documents))


def _select(data: Any, pattern: str) -> list[Any]:
    """The values at a path of keys with dots between, where `*` is every key or item."""
    found = [data]
    for key in pattern.split("."):
        if key == "*":
            found = [v for at in found for v in (at.values() if isinstance(at, dict) else at)]
        else:
            found = [at[key] for at in found if key in at]
    return found


def _xml(path: Path, *, element: str) -> Documents:
    yield ["".join(found.itertext()) for found in parse_xml(path).iter(element)]


def _xml_words(
    path: Path, *, element: str, attribute: str, gap: str, gaps: dict[str, str], skip: int = 0
) -> Documents:
    words = parse_xml(path).iter(element)
    text = "".join(gaps.get(word.attrib[gap], " ") + word.attrib[attribute] for word in words)
    yield text.split("\n")[skip:]


def _markdown(path: Path) -> Documents:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", "".join(read_lines(path)))
    blocks = MarkdownIt("commonmark").enable("table").parse(source)
    paragraphs = (
        "".join(
            " " if part.type.endswith("break") else part.content
            for part in block.children or ()
            if part.type not in ("image", "html_inline")
        )
        for block in blocks
    )
    yield [_MARKUP.sub("", paragraph) for paragraph in paragraphs]


READERS: dict[str, Callable[..., Documents]] = {
    reader.__name__[1:]: reader
    for reader in (_lines, _line_texts, _table, _json, _xml, _xml_words, _markdown)
}


def passages_of(paragraphs: Iterable[str]) -> Iterator[str]:
    """A document in parts of about `PASSAGE_WORDS`, cut between paragraphs or else sentences."""
    text, size = "", 0
    for words in filter(None, map(str.split, paragraphs)):
        paragraph, gap = " ".join(words), "\n\n"
        for part in _SENTENCE_END.split(paragraph) if len(words) > PASSAGE_WORDS else [paragraph]:
            if size and size + part.count(" ") >= PASSAGE_WORDS:
                yield text
                text, size = "", 0
            text = text + gap + part if text else part
            size, gap = size + part.count(" ") + 1, " "
    if text:
        yield text


def read_sources(config: Path, overrides: dict[str, Any] | None = None) -> Iterator[Passage]:
    """The distinct passages of every source."""
    seen: set[str] = set()
    for name, settings in load_config(config, overrides or {}, interpolate=True)["sources"].items():
        for passage in _read_source(name, **settings):
            if passage.text not in seen:
                seen.add(passage.text)
                yield passage


def _read_source(
    name: str,
    *,
    genre: str,
    folder: str,
    files: list[str],
    reader: str,
    held_out: float = HELD_OUT,
    **settings: Any,
) -> Iterator[Passage]:
    if reader not in READERS:
        raise WSDError(f"The source {name} names the reader {reader!r}: use one of {[*READERS]}.")
    paths = sorted((p for pattern in files for p in Path(folder).glob(pattern)), key=Path.as_posix)
    if not paths:
        raise MissingAssetError(f"{folder} lacks the source {name}. Run `spacy project assets`.")
    for path in paths:
        for document in READERS[reader](path, **settings):
            if texts := list(passages_of(document)):
                held = int(text_id(texts[0])[:4], 16) < held_out * 16**4
                yield from (Passage(name, genre, held, text) for text in texts)

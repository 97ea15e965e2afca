"""Records of text from files, folders and standard input, streamed."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import WSDError

Record = dict[str, Any]
"""`text`, with its `source` and `line` and any other fields that the input gave."""

STDIN = Path("-")
MAX_CHARACTERS = 1_000_000
JOINED_CHARACTERS = 20_000

_JSON_LINES = (".jsonl", ".ndjson")
_ENDINGS = (".txt", ".md", *_JSON_LINES)


def list_files(paths: Sequence[Path], skip: Path | None = None) -> list[Path]:
    """A folder stands for its text files, other than `skip` and those below it."""
    files = []
    for path in paths or [STDIN]:
        if path.is_dir():
            found = [
                file
                for file in sorted(path.rglob("*"))
                if file.suffix.lower() in _ENDINGS and file.is_file()
                if not (skip and file.resolve().is_relative_to(skip.resolve()))
            ]
            if not found:
                raise WSDError(f"{path} holds no file that ends in {', '.join(_ENDINGS)}.")
            files += found
        elif path == STDIN or path.exists():
            files.append(path)
        else:
            raise WSDError(f"There is no file {str(path)!r}. To pass a sentence, use --text.")
    return files


def read_records(
    files: Iterable[Path], report: Callable[[str], None], *, lines: bool, json_lines: bool
) -> Iterator[Record]:
    """Good records. Each bad one is reported with its file and line."""
    for path in files:
        source = "<stdin>" if path == STDIN else str(path)
        is_json = json_lines or path.suffix.lower() in _JSON_LINES
        binary = sys.stdin.buffer if path == STDIN else path.open("rb")
        # A byte that is not UTF-8 becomes a lone surrogate, and so spoils only its own record.
        with io.TextIOWrapper(binary, "utf-8-sig", "surrogateescape") as file:
            for number, text in _passages(file, join=not (lines or is_json)):
                try:
                    yield {"source": source, "line": number, **_parse(text, is_json)}
                except WSDError as error:
                    report(f"{source}:{number}: {error}")


def _passages(file: Iterable[str], *, join: bool) -> Iterator[tuple[int, str]]:
    """With `join`, a line that stops in mid-sentence runs on into the next, as in wrapped text."""
    first, held = 0, ""
    for number, line in enumerate(file, 1):
        if line.strip():
            first, held = first if held else number, held + line
        ended = line.rstrip().rstrip("\"'”’)")[-1:] in ("", ".", "!", "?")
        if held and (ended or not join or len(held) > JOINED_CHARACTERS):
            yield first, held.removesuffix("\n")
            held = ""
    if held:
        yield first, held.removesuffix("\n")


def _parse(line: str, is_json: bool) -> Record:
    try:
        record = json.loads(line) if is_json else {"text": line}
        json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise WSDError("not UTF-8 text, or it holds a lone surrogate") from None
    except (ValueError, RecursionError) as error:
        raise WSDError(f"not valid JSON ({error})") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise WSDError('not a JSON object with a string under "text"')
    if "\0" in line:
        raise WSDError("not UTF-8 text: it holds a NUL byte")
    if len(record["text"]) > MAX_CHARACTERS:
        raise WSDError(f"longer than {MAX_CHARACTERS:,} characters")
    return record


def chunks(records: Iterable[Record], characters: int) -> Iterator[list[Record]]:
    chunk: list[Record] = []
    size = 0
    for record in records:
        chunk.append(record)
        size += len(record["text"]) + 1
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk

"""Folders of plain text, streamed."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import MissingAssetError
from ..textfiles import read_lines


def read_paragraphs(folder: Path) -> Iterator[str]:
    """The lines that hold text, from every `.txt` file below a folder."""
    paths = sorted(path for path in folder.rglob("*.[tT][xX][tT]") if path.is_file())
    if not paths:
        raise MissingAssetError(f"{folder} holds no .txt file.")
    for path in paths:
        yield from filter(None, map(str.strip, read_lines(path)))

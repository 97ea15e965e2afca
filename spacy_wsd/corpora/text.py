"""Folders of plain text, streamed."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import MissingAssetError
from ..textfiles import read_lines


def visible_files(folder: Path) -> list[Path]:
    """The files below a folder, less hidden ones such as `._a.txt` and those in hidden folders."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file()
    ]


def read_paragraphs(folder: Path) -> Iterator[str]:
    """The lines that hold text, from every `.txt` file below a folder."""
    paths = [path for path in visible_files(folder) if path.suffix.lower() == ".txt"]
    if not paths:
        raise MissingAssetError(f"{folder} holds no .txt file.")
    for path in paths:
        yield from filter(None, map(str.strip, read_lines(path)))

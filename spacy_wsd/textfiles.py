"""Text files as people save them."""

from collections.abc import Iterator
from pathlib import Path

from .errors import MissingAssetError, WSDError


def decode(data: bytes, source: object) -> str:
    """UTF-8, UTF-16 or Windows-1252, as editors and Excel save them, less the byte-order mark."""
    from bs4 import UnicodeDammit

    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise WSDError(f"{source} is not a text file. Save it as text or CSV, in UTF-8.")
    return text


def read_text(path: Path) -> str:
    """A whole file that a person may have edited, with `\\n` for every line ending."""
    try:
        text = decode(path.read_bytes(), path)
    except (FileNotFoundError, IsADirectoryError):
        raise MissingAssetError(f"There is no file {path}.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> Iterator[str]:
    """A UTF-8 file of any size, streamed."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        raise WSDError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (FileNotFoundError, IsADirectoryError):
        raise MissingAssetError(f"There is no file {path}.") from None


def read_fields(path: Path) -> Iterator[list[str]]:
    """The words of each line that has any."""
    return filter(None, map(str.split, read_text(path).split("\n")))

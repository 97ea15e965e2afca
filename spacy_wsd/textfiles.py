"""Text files as people save them: UTF-8, with or without a byte-order mark, any line ending."""

from collections.abc import Iterator
from pathlib import Path

from .errors import MissingAssetError, WSDError


def read_lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        raise WSDError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (FileNotFoundError, IsADirectoryError):
        raise MissingAssetError(f"There is no file {path}.") from None


def read_fields(path: Path) -> Iterator[list[str]]:
    """The words of each line that has any."""
    return filter(None, map(str.split, read_lines(path)))

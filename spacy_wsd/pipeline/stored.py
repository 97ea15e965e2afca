"""spaCy's four ways to save and load a component, over one set of files."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Self

import srsly
from spacy.pipeline import Pipe

from ..errors import FormatError
from ..storage import Files, read_stored, with_manifest, write_folder

PARTS = frozenset({"inventory", "model", "examples"})


class Stored(Pipe):
    name: str

    def dump(self) -> Files:
        raise NotImplementedError

    def load(self, files: Files) -> None:
        raise NotImplementedError

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_folder(Path(path), without(self.dump(), exclude))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.load(without(read_stored(Path(path)), exclude))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        files = with_manifest(without(self.dump(), exclude))
        return srsly.msgpack_dumps({name: bytes(data) for name, data in files.items()})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        try:
            stored = dict(srsly.msgpack_loads(data))
        except (ValueError, TypeError):
            raise FormatError(f"The bytes of {self.name!r} are truncated or corrupt.") from None
        self.load(without(read_stored(stored), exclude))
        return self


def without(files: Files, exclude: Iterable[str]) -> Files:
    """Less the `PARTS` that are excluded. A component takes those from its settings instead."""
    names = PARTS.intersection(exclude)
    return {
        name: data
        for name, data in files.items()
        if names.isdisjoint(PurePosixPath(name).with_suffix("").parts)
    }

"""spaCy's four ways to save and load a component, over one set of files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

import srsly
from spacy.pipeline import Pipe

from ..errors import FormatError
from ..storage import Files, read_stored, with_manifest, write_folder


class Stored(Pipe):
    name: str

    def dump(self) -> Files:
        raise NotImplementedError

    def load(self, files: Files) -> None:
        raise NotImplementedError

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_folder(Path(path), self.dump())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.load(read_stored(Path(path)))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(
            {name: bytes(data) for name, data in with_manifest(self.dump()).items()}
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        try:
            stored = dict(srsly.msgpack_loads(data))
        except (ValueError, TypeError):
            raise FormatError(f"The bytes of {self.name!r} are truncated or corrupt.") from None
        self.load(read_stored(stored))
        return self

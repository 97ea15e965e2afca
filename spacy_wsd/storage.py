"""Stored folders: named files under a manifest that holds a format version and checksums."""

import io
import json
import mmap
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from .errors import FormatError, WSDError

Files = dict[str, Any]
"""Relative names, each with its bytes or a buffer of them."""

DATA = Path(__file__).parent / "data"
FORMAT = 1
MANIFEST = "manifest.json"
MAPPED = ".mapped"
"""Files with this ending, or with `.u64`, are memory-mapped, not read."""


def check_format(version: object, source: object) -> None:
    if version != FORMAT:
        raise FormatError(
            f"{source} has format {version}, but this release reads format {FORMAT}. "
            "Upgrade spacy-wsd."
        )


def with_manifest(files: Files) -> Files:
    """The files with their manifest."""
    sums = {name: zlib.crc32(data) for name, data in sorted(files.items())}
    return {**files, MANIFEST: pack_json({"format": FORMAT, "crc32": sums})}


def read_stored(stored: "Mapping[str, bytes] | Path") -> Files:
    """The files that a manifest lists, from a folder or `with_manifest`, checked against it."""
    root = stored if isinstance(stored, Path) else Path()

    def read(name: str) -> Any:
        if PurePosixPath(name).is_absolute() or ".." in name:
            raise FormatError(f"{root / MANIFEST} names a file outside its folder: {name}")
        try:
            return _read(root / name) if isinstance(stored, Path) else stored[name]
        except (FileNotFoundError, NotADirectoryError, KeyError):
            raise FormatError(f"{root / name} is missing.") from None

    listing = read(MANIFEST)
    try:
        manifest = json.loads(listing)
        version, sums = manifest["format"], dict(manifest.get("crc32", {}))
    except (ValueError, KeyError, TypeError):
        raise FormatError(f"{root / MANIFEST} is damaged.") from None
    check_format(version, root / MANIFEST)
    files = {name: read(name) for name in sums}
    for name, data in files.items():
        if _checksum(data) != sums[name]:
            raise FormatError(f"{root / name} is truncated or corrupt: its checksum differs.")
    return files


def _read(path: Path) -> Any:
    if path.suffix in (MAPPED, ".u64") and path.stat().st_size:
        with path.open("rb") as file:
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return path.read_bytes()


def _checksum(data: Any) -> int:
    """A block at a time, so that a mapped file is never in memory whole."""
    value, view, block = 0, memoryview(data), 1 << 24
    for start in range(0, len(view), block):
        value = zlib.crc32(view[start : start + block], value)
        release(view)
    return value


def release(view: Any) -> None:
    """Let go of the pages that were read of the mapped file behind a view, if it has one."""
    while isinstance(view, np.ndarray | memoryview):
        view = view.base if isinstance(view, np.ndarray) else view.obj
    if isinstance(view, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        view.madvise(mmap.MADV_DONTNEED)


def _holds_only_stored_files(folder: Path) -> bool:
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    try:
        listed = {MANIFEST, *json.loads((folder / MANIFEST).read_bytes())["crc32"]}
    except (OSError, ValueError, KeyError, TypeError):
        listed = set()
    # File managers leave hidden files of their own.
    return folder.is_dir() and all(name in listed or name.endswith(".DS_Store") for name in present)


def check_replaceable(folder: Path) -> None:
    if folder.exists() and not _holds_only_stored_files(folder):
        raise WSDError(f"{folder} holds other files. Choose a new or empty folder.")


def write_folder(folder: Path, files: Files) -> None:
    """Replace a stored folder. A failure while writing leaves the old one as it was."""
    folder = folder.resolve()
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(dir=folder.parent, prefix=f".{folder.name}-"))
    try:
        for name, data in with_manifest(files).items():
            path = scratch / "new" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        if folder.exists():
            shutil.copymode(folder, scratch / "new")
            folder.rename(scratch / "old")
        (scratch / "new").rename(folder)
    finally:
        if (scratch / "old").exists() and not folder.exists():
            (scratch / "old").rename(folder)
        shutil.rmtree(scratch)


def write_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write a file so that it is either whole or as it was. Its links and permissions stay."""
    parts = [data] if isinstance(data, bytes) else data
    # A pipe, a device or an open descriptor can be written to, but not replaced.
    if path.exists() and (not path.is_file() or path.parent.as_posix() in ("/dev", "/dev/fd")):
        with path.open("ab") as stream:
            stream.writelines(parts)
        return
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise WSDError(f"{path} is read-only.")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            file.writelines(parts)
        if path.exists() and path.stat().st_nlink > 1:
            shutil.copyfile(partial, path)
        else:
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def nest(prefix: str, files: Files) -> Files:
    return {f"{prefix}/{name}": data for name, data in files.items()}


def unnest(prefix: str, files: Files) -> Files:
    start = f"{prefix}/"
    return {name[len(start) :]: data for name, data in files.items() if name.startswith(start)}


def pack_json(value: Any) -> bytes:
    return json.dumps(value).encode()


def pack_arrays(arrays: Mapping[str, Any], *, compress: bool = False) -> bytes:
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, **arrays)
    return buffer.getvalue()


def unpack_arrays(data: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def pack_array(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, np.ascontiguousarray(array))
    return buffer.getvalue()


def view_array(data: bytes) -> np.ndarray:
    """What `pack_array` packed, sharing the memory of `data`."""
    buffer = io.BytesIO(data[:4096])
    np.lib.format.read_magic(buffer)
    shape, _, dtype = np.lib.format.read_array_header_1_0(buffer)
    return np.frombuffer(data, dtype, offset=buffer.tell()).reshape(shape)


def pack_named(arrays: Mapping[str, np.ndarray]) -> Files:
    """A file per array, for arrays too large to hold twice while loading."""
    return {f"{name}.npy": pack_array(array) for name, array in arrays.items()}


def view_named(files: Files) -> dict[str, np.ndarray]:
    return {name[:-4]: view_array(data) for name, data in files.items() if name.endswith(".npy")}


def pack_tables(tables: Sequence[Mapping[str, np.ndarray]]) -> Files:
    """Many small tables of arrays, as a few large arrays."""
    files: Files = {}
    for name in tables[0] if tables else ():
        values = np.concatenate([table[name].ravel() for table in tables])
        shapes = np.array([table[name].shape for table in tables])
        files |= pack_named({name: values, f"{name}.shapes": shapes})
    return files


class Tables:
    """What `pack_tables` packed. A table is cut out when it is asked for."""

    def __init__(self, files: Files) -> None:
        arrays = view_named(files)
        self._columns = {
            name: (values, shapes, np.append(0, shapes.prod(1).cumsum()))
            for name, values in arrays.items()
            if (shapes := arrays.get(f"{name}.shapes")) is not None
        }

    def __getitem__(self, i: int) -> dict[str, np.ndarray]:
        return {
            name: values[bounds[i] : bounds[i + 1]].reshape(shapes[i])
            for name, (values, shapes, bounds) in self._columns.items()
        }


def pack_lines(lines: Iterable[str]) -> np.ndarray:
    """One-line strings as an array of UTF-8 bytes."""
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), dtype=np.uint8)


def unpack_lines(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]

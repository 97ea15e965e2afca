"""An output may never be an input."""

import os
import stat
import sys
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import IO, Any

from ..errors import WSDError

STDIN = Path("-")


def protect_inputs(inputs: Iterable[Path | str | None], outputs: Iterable[Path | None]) -> None:
    """Refuse an output that is an input, holds one, or would replace a file in an input folder.

    Links count, and so do standard output and, where an input is `-`, standard input.
    `None`, and a name that is no file, are passed over.
    """
    written = [path for path in outputs if path]
    for first, second in combinations(written, 2):
        if first.resolve() == second.resolve():
            raise WSDError(f"{first} is named for two outputs. Choose another name for one.")
    existing = [path for path in written if path.is_file() or path.is_dir()]
    for source in (Path(name) for name in inputs if name):
        if is_stream(source, sys.stdout):
            raise WSDError(f"{source} is both an input and standard output. Choose another output.")
        for path in existing:
            if is_stream(path, sys.stdin) if source == STDIN else _overlap(source, path):
                name = "standard input" if source == STDIN else f"the input {source}"
                raise WSDError(
                    f"Writing {path} would change {name}, and its data would be lost. "
                    "Choose another output."
                )


def is_stream(path: Path, stream: IO[Any]) -> bool:
    """Whether the shell has redirected a standard stream from or to this file."""
    try:
        status = os.fstat(stream.fileno())
        other = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and os.path.samestat(status, other)


def _overlap(source: Path, output: Path) -> bool:
    if not source.exists():
        return False
    source, output = source.resolve(), output.resolve()
    return source.samefile(output) or output in source.parents or source in output.parents

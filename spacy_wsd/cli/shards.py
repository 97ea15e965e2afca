"""A folder of numbered outputs, which a job may resume only if nothing has changed."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import WSDError
from ..pipeline.stored import Stored
from ..storage import DATA, pack_json, write_file
from .guard import STDIN

JOB = ".job.json"


def claim(folder: Path, files: list[Path], nlp: Language, settings: Any) -> None:
    """Take an empty folder, or one whose shards the same contents and settings made."""
    if not all(file != STDIN and file.is_file() for file in files):
        raise WSDError("--shards needs files: a stream cannot be read again to resume.")
    package = (path for path in sorted(DATA.parent.rglob("*.*")) if path.suffix != ".pyc")
    job = {
        "settings": json.loads(pack_json(settings)),
        "inputs": [[str(file), _digest([file])] for file in files],
        "model or glossary": _pipeline_digest(nlp),
        "release": [spacy.__version__, _digest(filter(Path.is_file, package))],
    }
    if not any(folder.glob("*")):
        write_file(folder / JOB, pack_json(job))
    try:
        earlier = dict(json.loads((folder / JOB).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        raise WSDError(f"{folder} holds other files. Choose a new folder.") from None
    if changed := [name for name in job if job[name] != earlier.get(name)]:
        raise WSDError(
            f"{folder} holds another job's shards: not the same {', '.join(changed)}. "
            "Choose a new folder."
        )
    for leftover in folder.glob(".*.part"):
        leftover.unlink()


def _digest(files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


def _pipeline_digest(nlp: Language) -> str:
    """Of what each component would save, wherever its data came from."""
    whole = hashlib.sha256(nlp.config.to_str().encode())
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, Stored):
            for _, data in sorted(pipe.dump().items()):
                whole.update(data)
        elif hasattr(pipe, "to_bytes"):
            whole.update(pipe.to_bytes(exclude=["vocab"]))
    return whole.hexdigest()

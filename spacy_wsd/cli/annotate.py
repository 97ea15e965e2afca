"""The `annotate` command."""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from tqdm import tqdm
from typer import Exit, Option

from ..errors import WSDError
from ..storage import pack_json, write_file
from . import options, workers
from .formats import Format, assemble, encode
from .inputs import STDIN, Record, chunks, list_files, read_records
from .pipelines import DEFAULT, PipelineSpec

CHUNK_CHARACTERS = 60_000
JOB = ".job.json"


class Problems:
    """Reports bad records as they come, and fails the command at its end if there were any."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, message: str) -> None:
        self.count += 1
        tqdm.write(message, sys.stderr)

    def finish(self) -> None:
        if self.count:
            print(f"Bad records skipped: {self.count}.", file=sys.stderr)
            raise Exit(1)


def progress(records: Iterable[Record]) -> Iterator[list[Record]]:
    with tqdm(unit=" characters", unit_scale=True, delay=2, mininterval=1) as bar:
        for chunk in chunks(records, CHUNK_CHARACTERS):
            yield chunk
            bar.update(sum(len(record["text"]) for record in chunk))


def _job(spec: PipelineSpec, kind: Format, item: tuple[int, list[Record]]) -> tuple[int, bytes]:
    number, records = item
    with workers.pipeline(spec) as nlp:
        docs = nlp.pipe(record["text"] for record in records)
        return number, encode(kind, zip(docs, records, strict=True))


def annotate(
    inputs: options.Inputs = None,
    text: Annotated[str | None, Option("--text", "-t", help="Annotate this text.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write this file.")] = None,
    shards: Annotated[
        Path | None, Option(help="Write numbered files in this folder, and resume if run again.")
    ] = None,
    kind: Annotated[
        Format | None,
        Option("--format", "-f", help="Default: by the output's name; a table on a terminal."),
    ] = None,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    threshold: options.Threshold = None,
    lines: options.Lines = False,
    jsonl: options.JsonInput = False,
    processes: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Tag text with word senses."""
    if (text is not None and (inputs or shards)) or (output and shards):
        raise WSDError("Give either --text or inputs, and either --output or --shards.")
    spec, problems = PipelineSpec(pipeline, inventory, extend, threshold), Problems()
    files = [] if text is not None else list_files(inputs or [], output or shards)
    read = [*files, Path(inventory)] if inventory else files
    if output and output.resolve() in map(Path.resolve, read):
        raise WSDError(f"{output} is an input, and would be lost. Choose another --output.")
    kind = kind or _default_format(
        output, to_terminal=not (output or shards) and sys.stdout.isatty()
    )
    records = read_records(files, problems, lines=lines, json_lines=jsonl)
    todo: Iterable[tuple[int, list[Record]]] = enumerate(progress(records))
    if text is not None:
        todo = [(0, [{"source": "<text>", "line": 1, "text": text}])]
    elif files == [STDIN] and sys.stdin.isatty():
        todo, processes = enumerate(chunks(records, 1)), 1

    def shard(number: int) -> Path:
        return (shards or Path()) / f"{number:06}{kind.suffix}"

    if shards:
        _claim(shards, files, {"pipeline": spec, "format": kind, "lines": lines, "jsonl": jsonl})
        todo = (item for item in todo if not shard(item[0]).exists())
    results = workers.run(partial(_job, spec, kind), todo, processes, cluster)
    if shards:
        for number, part in results:
            write_file(shard(number), assemble(kind, [part]))
    elif output:
        write_file(output, assemble(kind, (part for _, part in results)))
    else:
        for part in assemble(kind, (part for _, part in results)):
            sys.stdout.buffer.write(part)
            sys.stdout.flush()
    problems.finish()


def _default_format(output: Path | None, *, to_terminal: bool) -> Format:
    named = (kind for kind in Format if output and kind.suffix == output.suffix.lower())
    return next(named, Format.table if to_terminal else Format.jsonl)


def _claim(folder: Path, files: list[Path], settings: dict[str, Any]) -> None:
    """Shards may be kept only if the same inputs and settings made them."""
    if STDIN in files:
        raise WSDError("--shards needs files: standard input cannot be read again to resume.")
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    job = pack_json({**settings, "chunk": CHUNK_CHARACTERS, "inputs": stamps})
    if not any(folder.glob("*")):
        write_file(folder / JOB, job)
    elif not (folder / JOB).exists() or json.loads((folder / JOB).read_bytes()) != json.loads(job):
        raise WSDError(f"{folder} holds other files, or another job's shards. Choose a new folder.")
    for leftover in folder.glob(".*.part"):
        leftover.unlink()

"""The `annotate` command."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Exit, Option

from ..errors import WSDError
from ..storage import write_file
from . import options, workers
from .decisions import tagged
from .formats import Format, assemble, encode
from .guard import STDIN, protect_inputs
from .inputs import OTHER_FORMATS, InputFormat, Reading, Record, chunks, list_files, read_records
from .pipelines import DEFAULT, PipelineSpec
from .shards import claim

CHUNK_CHARACTERS = 60_000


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
            bar.update(sum(len(record.text) for record in chunk))


def _job(
    spec: PipelineSpec, kind: Format, ids: bool, item: tuple[int, list[Record]]
) -> tuple[int, bytes]:
    number, records = item
    with workers.pipeline(spec) as nlp:
        return number, encode(kind, tagged(nlp, records), ids=ids)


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
    ids: Annotated[bool, Option("--ids", help="In HTML, label each word with its id.")] = False,
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    closed: options.Closed = False,
    modern: options.Modern = None,
    model: options.Model = None,
    threshold: options.Threshold = None,
    input_format: options.InputKind = None,
    jsonl: options.JsonInput = False,
    lines: options.Lines = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
    processes: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Tag text with word senses."""
    if (text is not None and (inputs or shards)) or (output and shards):
        raise WSDError("Give either --text or inputs, and either --output or --shards.")
    spec = PipelineSpec(pipeline, inventory, extend, threshold, closed, modern, model)
    reading = Reading(InputFormat.jsonl if jsonl else input_format, lines, column, encoding)
    files = [] if text is not None else list_files(inputs or [], reading, shards)
    protect_inputs([*files, *spec.sources()], [output, shards])
    kind = kind or _format_of(output, to_terminal=not (output or shards) and sys.stdout.isatty())
    problems = Problems()
    if text is not None:
        batches = iter([[Record("<text>", 1, text, {})]])
    elif files == [STDIN] and sys.stdin.isatty():
        batches, processes = (
            chunks(read_records(files, problems, reading._replace(lines=True)), 1),
            1,
        )
    else:
        batches = progress(read_records(files, problems, reading))
    if not (first := next(batches, None)) and (output or shards):
        raise WSDError(f"The input has no usable record, so {output or shards} was not written.")
    todo: Iterable[tuple[int, list[Record]]] = enumerate(chain([first] if first else [], batches))

    def shard(number: int) -> Path:
        return (shards or Path()) / f"{number:06}{kind.suffix}"

    if shards:
        claim(shards, files, spec.load(), [spec, reading, kind, ids])
        todo = (item for item in todo if not shard(item[0]).exists())
    results = workers.run(partial(_job, spec, kind, ids), todo, processes, cluster)
    if shards:
        for number, part in results:
            write_file(shard(number), assemble(kind, [part]))
    elif output:
        write_file(output, assemble(kind, (part for _, part in results)))
    else:
        for part in assemble(kind, (part for _, part in results), to_file=False):
            sys.stdout.buffer.write(part)
            sys.stdout.flush()
    problems.finish()


def _format_of(output: Path | None, *, to_terminal: bool) -> Format:
    ending = output.suffix.lower() if output else ""
    named = {kind.suffix: kind for kind in Format} | {".htm": Format.html}
    if ending not in named and ending in {*OTHER_FORMATS, ".gz", ".md", ".srt", ".vtt"}:
        raise WSDError(
            f"A {ending} file cannot be written. End the output's name in one of "
            f"{', '.join(named)}, or give --format."
        )
    return named.get(ending, Format.table if to_terminal else Format.jsonl)

"""The `benchmark` and `peak-memory` commands: every system on one core, in one run."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from typer import Argument, Option

from ..corpora.text import read_paragraphs
from ..errors import WSDError
from ..experiments.peers import PEERS
from ..experiments.speed import Texts, draw_words
from ..storage import write_file
from .evaluate import save_metrics
from .formats import columns
from .guard import protect_inputs
from .pipelines import DEFAULT
from .timing import MODELS, PLAIN_PIPELINES, spec_of

SYSTEMS = [
    *(*PLAIN_PIPELINES, *PEERS, DEFAULT, *MODELS),
    *("wsd_first_sense", "wsd_relative_count", "wsd_topic_signature", "wsd_relatives"),
    *("configs/vote.cfg", "configs/features.cfg", "training/all-words", "training/stack"),
]
"""One that is not installed, downloaded or trained is reported and left out."""
SLOW = ("pywsd", "large")
"""A tenth of the text must do for these."""

HEADINGS = {
    "start": ("start, s", 1, 2),
    "memory": ("peak MB", 1, 0),
    "query": ("query, ms", 1000, 1),
    "call": ("nlp()", 1, 0),
    "pipe": ("nlp.pipe", 1, 0),
    "book": ("book", 1, 0),
    "alone": ("alone", 1, 0),
    "command_query": ("CLI query, s", 1, 2),
    "command_paragraphs": ("CLI paragraphs, s", 1, 2),
    "command_book": ("CLI book, s", 1, 2),
    "f1": ("F1", 100, 1),
}

Folder = Annotated[Path, Argument(help="A folder of .txt files.")]
Metrics = Annotated[Path | None, Option(help="Write the figures here, as JSON.")]
SYSTEM_HELP = "A pipeline, or the model fast or large."


def _use_one_core() -> None:
    if not hasattr(os, "sched_setaffinity"):
        raise WSDError("The benchmark pins itself to one core, which needs Linux.")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def _python(*arguments: str, text: str) -> str:
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        causes = [line for line in done.stderr.splitlines() if "Error" in line]
        raise WSDError(causes[-1] if causes else f"It ended with the status {done.returncode}.")
    return done.stdout


def _in_new_process(**request: Any) -> dict[str, float]:
    return json.loads(_python("spacy_wsd.cli.timing", text=json.dumps(request)).splitlines()[-1])


def _annotate(system: str) -> list[str]:
    spec = spec_of(system)
    return ["annotate", "-p", spec.name, *(["--model", spec.model] if spec.model else [])]


def _measure(system: str, texts: Texts, gold: Path | None, quick: bool) -> dict[str, float]:
    texts = texts.tenth() if system in SLOW else texts
    found = _in_new_process(
        system=system, texts=texts, started=time.time(), gold=gold and str(gold), quick=quick
    )
    if quick or system in (*PLAIN_PIPELINES, *PEERS):
        return found
    inputs = {
        "query": texts.queries[0],
        "paragraphs": "\n\n".join(texts.pipe),
        "book": " ".join(texts.book),
    }
    for kind, text in inputs.items():
        start = time.perf_counter()
        _python("spacy_wsd", *_annotate(system), text=text)
        found[f"command_{kind}"] = time.perf_counter() - start
    return found


def benchmark(
    text: Folder,
    systems: Annotated[
        list[str] | None, Option("--system", help=f"{SYSTEM_HELP} Repeatable.")
    ] = None,
    words: Annotated[
        int, Option(min=1, help="The size of the paragraphs, and of the book.")
    ] = 30_000,
    quick: Annotated[
        bool, Option("--quick", help="Only start, memory, a query and nlp.pipe.")
    ] = False,
    gold: Annotated[Path | None, Option(help="A set in the Raganato format, for F1.")] = None,
    metrics: Metrics = None,
    plot: Annotated[Path | None, Option(help="Draw F1 against speed here.")] = None,
) -> None:
    """Time each system on one core. Rates are tokens a second, with the senses read."""
    protect_inputs([text, gold, *(systems or SYSTEMS)], [metrics, plot])
    if plot and not gold:
        raise WSDError("--plot shows F1, so it needs --gold.")
    _use_one_core()
    texts, results = Texts.draw(read_paragraphs(text), words), {}
    for system in systems or SYSTEMS:
        try:
            results[system] = _measure(system, texts, gold, quick)
        except WSDError as error:
            print(f"{system} was not measured: {error}", file=sys.stderr)
    if not results:
        raise WSDError("No system was measured.")
    shown = {k: form for k, form in HEADINGS.items() if any(k in own for own in results.values())}
    rows = [["system", *(heading for heading, _, _ in shown.values())]]
    for system, own in results.items():
        cells = (f"{own[k] * by:,.{n}f}" if k in own else "" for k, (_, by, n) in shown.items())
        rows.append([system, *cells])
    print(columns(rows), end="")
    save_metrics(metrics, results)
    if plot:
        from ..display.plot import accuracy_against_speed

        accuracy_against_speed(results, plot)


def peak_memory(
    text: Folder,
    system: Annotated[str, Option(help=SYSTEM_HELP)] = DEFAULT,
    sizes: Annotated[
        list[int] | None, Option("--words", min=1, help="Repeatable. Default: 1 and 10 million.")
    ] = None,
    metrics: Metrics = None,
) -> None:
    """The peak memory of `annotate` on one core, for inputs of several sizes."""
    protect_inputs([text, system], [metrics])
    _use_one_core()
    results = {}
    with TemporaryDirectory() as folder:
        source = Path(folder, "input.txt")
        for words in sizes or (10**6, 10**7):
            paragraphs = draw_words(read_paragraphs(text), words)
            write_file(source, (f"{paragraph}\n\n".encode() for paragraph in paragraphs))
            options = [str(source), "--workers", "1", "--format", "jsonl", "-o", os.devnull]
            results[words] = _in_new_process(arguments=_annotate(system) + options)["memory"]
            print(f"{words:,} words: {results[words]:,.0f} MB", flush=True)
    save_metrics(metrics, results)

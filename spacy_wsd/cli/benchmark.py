"""The `benchmark` command: every system through every interface, on one core, in one run."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..corpora.text import read_paragraphs
from ..errors import WSDError
from .evaluate import save_metrics
from .formats import columns
from .guard import protect_inputs

SYSTEMS = [
    *("blank", "en_core_web_sm", "lesk", "pywsd"),
    *("wsd_knn", "wsd_first_sense", "wsd_relative_count", "wsd_topic_signature", "wsd_relatives"),
    *("configs/vote.cfg", "configs/features.cfg", "training/all-words", "training/stack"),
]
"""One that is not installed or trained is reported and left out."""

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


def _texts(folder: Path, words: int) -> dict[str, Any]:
    """Each measurement has its own text, so that none finds the caches warmed by its words."""
    pool = list(read_paragraphs(folder))
    random.Random(0).shuffle(pool)
    size = max(1, words * len(pool) // sum(text.count(" ") + 1 for text in pool))
    parts = [[pool[i % len(pool)] for i in range(n * size, (n + 1) * size)] for n in range(5)]
    return {
        "queries": [" ".join(text.split()[:10]) for text in parts[0][:200]],
        "paragraphs": parts[1],
        "more": parts[2],
        "tagged": parts[3],
        "book": "\n\n".join(parts[4]),
    }


def _python(*arguments: str, text: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def _measure(name: str, texts: dict[str, Any], gold: Path | None) -> dict[str, float]:
    done = _python(
        "spacy_wsd.cli.timing", name, str(time.time()), str(gold or ""), text=json.dumps(texts)
    )
    if done.returncode:
        cause = next(line for line in reversed(done.stderr.splitlines()) if "Error" in line)
        print(f"{name} was not measured: {cause}", file=sys.stderr)
        return {}
    found = json.loads(done.stdout.splitlines()[-1])
    inputs = {
        "query": texts["queries"][0],
        "paragraphs": "\n\n".join(texts["paragraphs"]),
        "book": " ".join(texts["book"].split()),
    }
    for kind, text in inputs.items() if "wsd_" in name or "/" in name else ():
        start = time.perf_counter()
        if not _python("spacy_wsd", "annotate", "-p", name, text=text).returncode:
            found[f"command_{kind}"] = time.perf_counter() - start
    return found


def benchmark(
    text: Annotated[Path, Argument(help="A folder of .txt files.")],
    systems: Annotated[list[str] | None, Option("--system", help="Repeatable.")] = None,
    words: Annotated[int, Option(help="The size of the paragraphs, and of the book.")] = 30_000,
    gold: Annotated[Path | None, Option(help="A set in the Raganato format, for F1.")] = None,
    metrics: Annotated[Path | None, Option(help="Write the figures here, as JSON.")] = None,
    plot: Annotated[Path | None, Option(help="Draw F1 against speed here.")] = None,
) -> None:
    """Time each system on one core. Rates are tokens a second, with the senses read."""
    protect_inputs([text, gold, *(systems or SYSTEMS)], [metrics, plot])
    if not hasattr(os, "sched_setaffinity"):
        raise WSDError("The benchmark pins itself to one core, which needs Linux.")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    texts = _texts(text, words)
    results = {name: own for name in systems or SYSTEMS if (own := _measure(name, texts, gold))}
    rows = [["system", *(heading for heading, _, _ in HEADINGS.values())]]
    for name, own in results.items():
        cells = (f"{own[k] * by:,.{n}f}" if k in own else "" for k, (_, by, n) in HEADINGS.items())
        rows.append([name, *cells])
    print(columns(rows), end="")
    save_metrics(metrics, results)
    if plot:
        from ..display.plot import accuracy_against_speed

        accuracy_against_speed(results, plot)

"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Inputs = Annotated[
    list[Path] | None,
    Argument(help="Text or JSON Lines files, or folders of them. Default: standard input."),
]
PIPELINE_HELP = (
    "A factory such as wsd_first_sense, a config file, or a saved or installed pipeline."
)
Pipeline = Annotated[str, Option("--pipeline", "-p", help=PIPELINE_HELP)]
Inventory = Annotated[str | None, Option(help="A glossary, in JSON Lines or CSV.")]
Extend = Annotated[bool, Option("--extend", help="Add the glossary to WordNet.")]
Threshold = Annotated[
    float | None, Option(min=0, max=1, help="The least score that gives a sense.")
]
Lines = Annotated[bool, Option("--lines", help="Never join a line of text to the next.")]
JsonInput = Annotated[bool, Option("--jsonl", help="Read every input as JSON Lines.")]
Workers = Annotated[
    int | None, Option("--workers", min=1, help="Processes. Default: one per usable core.")
]
Cluster = Annotated[str | None, Option(help="The address of a Dask scheduler to run on.")]
Key = Annotated[Path | None, Option(help="The answer key of a file in Senseval's markup.")]

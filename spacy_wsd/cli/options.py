"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .inputs import InputFormat

Inputs = Annotated[
    list[Path] | None,
    Argument(
        help="Text, JSON Lines, CSV, Markdown, HTML or subtitles, or folders of them. "
        "Default: standard input."
    ),
]
InputKind = Annotated[
    InputFormat | None, Option("--input-format", help="Default: by each file's name.")
]
JsonInput = Annotated[bool, Option("--jsonl", help="Short for --input-format jsonl.")]
Lines = Annotated[bool, Option("--lines", help="Never join a line of text to the next.")]
Column = Annotated[
    str | None, Option(help="The column or JSON field that holds the text. Default: text.")
]
Encoding = Annotated[str | None, Option(help="Of the inputs, such as cp1252. Default: Unicode.")]

PIPELINE_HELP = (
    "A factory such as wsd_first_sense, a config file, or a saved or installed pipeline."
)
Pipeline = Annotated[str, Option("--pipeline", "-p", help=PIPELINE_HELP)]
Inventory = Annotated[str | None, Option(help="A glossary, in JSON Lines or CSV.")]
Extend = Annotated[bool, Option("--extend", help="Add the glossary to WordNet.")]
Closed = Annotated[bool, Option("--closed", help="Always give a listed term one of its senses.")]
Modern = Annotated[
    bool | None,
    Option("--modern/--no-modern", help="With the senses that WordNet 3.0 lacks. Default: with."),
]
Model = Annotated[str | None, Option(help="fast, large or a model's folder.")]
Threshold = Annotated[
    float | None, Option(min=0, max=1, help="The least score that gives a sense.")
]

Workers = Annotated[
    int | None, Option("--workers", min=1, help="Processes. Default: one per usable core.")
]
Cluster = Annotated[str | None, Option(help="The address of a Dask scheduler to run on.")]
Key = Annotated[Path | None, Option(help="The answer key of a file in Senseval's markup.")]

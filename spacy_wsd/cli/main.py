"""`python -m spacy_wsd`, also installed as `spacy-wsd`."""

import io
import sys
import warnings

from typer import Typer

from ..errors import WSDError
from . import experiments, project  # noqa: F401 (`experiments` adds commands to `project`.)
from .adapt import adapt
from .annotate import annotate
from .assets import assets
from .benchmark import benchmark, peak_memory
from .calibrate import calibrate
from .evaluate import evaluate
from .inventory import inventory
from .labelling import compare_labels, development, gold_sheets, labels, sheets, source_sheets
from .lookup import search, senses
from .teach import teach
from .training import download, embed_glosses, overlay, prepare, train

app = Typer(
    help="Word sense disambiguation for English text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (annotate, senses, search, evaluate, teach, sheets, labels, adapt, download):
    app.command()(_command)
for _step in (
    assets,
    inventory,
    benchmark,
    peak_memory,
    source_sheets,
    gold_sheets,
    compare_labels,
    development,
    prepare,
    embed_glosses,
    train,
    overlay,
    calibrate,
):
    project.app.command()(_step)
app.add_typer(project.app, name="project")


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A stream that is not Unicode, as on Windows, may lack a character of a definition.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="spacy-wsd")
    except (WSDError, OSError) as error:
        sys.exit(f"Error: {error}")

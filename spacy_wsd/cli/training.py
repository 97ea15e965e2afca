"""The commands that train, bundle and download models."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import WSDError
from ..inventory import load_wordnet
from ..model import large
from ..model.artifact import SETTINGS, bundled_files, load_model
from ..model.encoder import usable_cores
from ..model.settings import Settings
from ..storage import write_folder
from ..training import dataset
from ..training.recipe import Recipe, read_config
from .guard import protect_inputs

Overrides = Annotated[
    list[str] | None, Option("--set", help="Override a setting, as in recipe.seed=1. Repeatable.")
]
Output = Annotated[Path, Option("--output", "-o")]


class Download(StrEnum):
    large = "large"


@contextmanager
def extra(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise WSDError(f'This needs {error.name}: pip install ".[{name}]"') from None


def download(model: Annotated[Download, Argument(help="The model to prepare.")]) -> None:
    """Fetch the large model's encoder from huggingface.co (1.4 GB), and prepare it, once."""
    files = bundled_files(model.value)
    with extra("large"):
        folder = large.download(files[large.HEAD], Settings.from_json(files[SETTINGS]))
    print(f'model="{model.value}" is ready. Its encoder is in {folder}.')


def prepare(
    config: Annotated[Path, Argument(help="Such as configs/dataset.cfg.")],
    output: Output,
    settings: Overrides = None,
    processes: Annotated[int | None, Option(min=1, help="Default: one per core.")] = None,
) -> None:
    """Read every training text, with its targets and labels, into arrays."""
    read = read_config(config, settings or [])
    protect_inputs([config, *read["paths"].values()], [output])
    names = read["dataset"]["sources"]
    data = dataset.prepare(dict(read["paths"]), names, processes or usable_cores())
    data.save(output)
    print(f"{len(data.words):,} tokens, with {(data.weights > 0).sum():,} labelled targets.")


def embed_glosses(
    output: Output, encoder: str = "intfloat/e5-base-v2", prefix: str = "query: "
) -> None:
    """Embed the gloss of every synset."""
    with extra("train"):
        from ..training import glosses

        glosses.embed_glosses(load_wordnet(modern=True), encoder, prefix, output)


def train(
    config: Annotated[Path, Argument(help="A recipe, such as configs/train_default.cfg.")],
    settings: Overrides = None,
) -> None:
    """Train a model or a teacher, or go on with a run that was stopped."""
    with extra("train"):
        from ..training import loop
    loop.run(Recipe.read(config, settings or []))


def overlay(model: str, base: str, output: Output) -> None:
    """Write the files in which a model differs from another, as the package bundles them."""
    protect_inputs([model, base], [output])
    with extra("train"):
        from ..training import export
    write_folder(output, export.overlay(load_model(model), load_model(base)))

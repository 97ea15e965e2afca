"""The `project calibrate` command."""

from pathlib import Path
from typing import Annotated

import spacy
from typer import Argument, Option

from ..corpora.gold import read_gold
from ..errors import WSDError
from ..inventory import load_wordnet
from .formats import columns


def calibrate(
    model: Annotated[Path, Argument(help="A model folder, whose model.json is rewritten.")],
    gold: Annotated[list[Path], Option(help="Gold data that it was not trained on. Repeatable.")],
    glossaries: Annotated[
        Path, Option(help="Holds glossaries in fit/ and held_out/. Without it their weights stay.")
    ] = Path("corpus/glossaries"),
    base: Annotated[str | None, Option(help="The model with the files that MODEL lacks.")] = None,
    tagger: Annotated[str | None, Option(help="A pipeline whose entities to weigh.")] = None,
) -> None:
    """Fit a model's weights and thresholds. Of SemCor, the held-out part is read."""
    from ..training.calibration import calibrate_folder

    try:
        nlp = spacy.load(tagger, enable=["ner"]) if tagger else spacy.blank("en")
    except OSError:
        raise WSDError(f"The tagger is missing: python -m spacy download {tagger}") from None
    wordnet = load_wordnet(modern=True)
    docs = (doc for path in gold for doc in read_gold(nlp, path, wordnet, part="held_out"))
    fit_on, held_out = (sorted(glossaries.glob(f"{part}/*.tsv")) for part in ("fit", "held_out"))
    figures = calibrate_folder(model, nlp.pipe(docs), fit_on, held_out, base=base)
    print(columns([(name, f"{value:.3f}") for name, value in figures.items()]), end="")

"""The `teach` command: from corrected output to a saved pipeline."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

from spacy.language import Language
from spacy.tokens import Doc, Span
from typer import Argument, Option

from ..corpora.gold import read_gold
from ..errors import WSDError
from ..pipeline.scoring import outcomes
from ..spans import GOLD
from . import options
from .guard import protect_inputs
from .pipelines import DEFAULT, PipelineSpec, last_wsd

ROUNDS = 3
"""A correction may upset a like use that was right, which the next round then teaches."""


def teach(
    corrected: Annotated[
        list[Path], Argument(help="annotate's JSON Lines or CSV, corrected, or other gold data.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the pipeline.")],
    pipeline: options.Pipeline = DEFAULT,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    closed: options.Closed = False,
    modern: options.Modern = None,
    model: options.Model = None,
    threshold: options.Threshold = None,
) -> None:
    """Learn the senses that the pipeline gets wrong, and save it."""
    spec = PipelineSpec(pipeline, inventory, extend, threshold, closed, modern, model)
    protect_inputs([*corrected, *spec.sources()], [output])
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise WSDError(f"{output} holds other files. Choose a new or empty folder.")
    nlp = spec.load()
    pipe = last_wsd(nlp)
    if not pipe.ranker.learns:
        raise WSDError(f"{pipe.name} does not learn from examples. Use wsd_knn.")
    uses: dict[str, dict[tuple[int, int], list[str]]] = {}
    for path in corrected:
        for doc in read_gold(nlp, path, pipe.inventory, strict=True):
            labels: dict[tuple[int, int], list[str]] = {}
            for span in doc.spans.get(GOLD, ()):
                labels.setdefault((span.start_char, span.end_char), []).append(span.label_)
            # The latest label of a use wins.
            uses[doc.text] = uses.get(doc.text, {}) | labels
    taught = 0
    for _ in range(ROUNDS):
        if not (wrong := _mistakes(nlp, uses)):
            break
        pipe.add_examples(wrong)
        taught += sum(len(doc.spans[GOLD]) for doc in wrong)
    _save(nlp, output)
    total = sum(map(len, uses.values()))
    print(f"Learned {taught} corrections from {total} labelled uses. Use it with -p {output}")


def _mistakes(nlp: Language, uses: dict[str, dict[tuple[int, int], list[str]]]) -> list[Doc]:
    """The texts with a wrong answer, each with a gold span on just those uses."""
    found = []
    for doc, labels in zip(nlp.pipe(uses), uses.values(), strict=True):
        wrong: list[Span] = []
        for extent, names in labels.items():
            spans = [doc.char_span(*extent, name, alignment_mode="expand") for name in names]
            doc.spans[GOLD] = own = [span for span in spans if span]
            if not all(outcome.right for outcome in outcomes(doc, doc)):
                wrong.append(own[0])
        if wrong:
            doc.spans[GOLD] = wrong
            found.append(doc)
    return found


def _save(nlp: Language, folder: Path) -> None:
    """Whole or not at all."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        nlp.to_disk(saved := Path(scratch, "pipeline"))
        if folder.exists():
            shutil.copymode(folder, saved)
            folder.rmdir()
        saved.rename(folder)

"""The `adapt` command: from labels to a model for their kind of text."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..labelling.excerpts import count_labels, hold_out, read_excerpts
from ..pipeline.gold import labelled_tasks
from ..pipeline.scoring import by_meaning, summarise
from ..storage import check_replaceable, write_folder
from . import options
from .evaluate import predict
from .formats import columns
from .guard import protect_inputs
from .pipelines import PipelineSpec, last_wsd
from .training import extra


def adapt(
    labelled: Annotated[
        list[Path], Argument(help="Folders of answered sheets, JSON Lines, CSV or DocBins.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="A folder for the model.")],
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    model: Annotated[str | None, Option(help="The model to start from: fast or a folder.")] = None,
    held_out: Annotated[
        float, Option(min=0, max=0.5, help="The share of the labels to measure on, up to 1,000.")
    ] = 0.1,
    passes: Annotated[
        float | None, Option(min=0.1, help="Over the labels. Default: 1 to 6, by their size.")
    ] = None,
) -> None:
    """Fine-tune a model on your labels, and say how it does before and after."""
    spec = PipelineSpec(inventory=inventory, extend=extend, model=model)
    protect_inputs([*labelled, inventory, model], [output])
    check_replaceable(output)
    with extra("train"):
        from ..training.adapt import adapt as fine_tune
    nlp = spec.load()
    pipe = last_wsd(nlp)
    excerpts = read_excerpts(nlp, labelled, pipe.inventory)
    # This names the labels that fit no word, before any time is spent.
    list(labelled_tasks((excerpt.gold(nlp) for excerpt in excerpts), pipe.finder))
    kept, held = hold_out(excerpts, held_out)
    print(f"Training on {count_labels(kept):,} labels, with {count_labels(held):,} held out.")
    write_folder(output, fine_tune(pipe, model, kept, passes))

    if held:
        docs, rows = (
            [excerpt.gold(nlp) for excerpt in held],
            [("held out", "by sense", "by meaning")],
        )
        for name, own in (("before", nlp), ("after", spec._replace(model=str(output)).load())):
            found = predict(own, docs, plain=True)
            senses, meanings = (summarise(some)["r"] for some in (found, by_meaning(found)))
            rows.append((name, f"{senses:.1%}", f"{meanings:.1%}"))
        print(columns(rows), end="")
    print(f"Use it with --model {output}, or as the setting `model`.")

"""The commands that tune the supervised system and repeat the two papers' experiments."""

from pathlib import Path
from typing import Annotated, Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from typer import Argument, Option

from ..corpora.gold import read_gold
from ..errors import WSDError
from ..experiments import tuning
from ..experiments.comparisons import (
    STACKING,
    UNSUPERVISED,
    VOTING,
    figures,
    load_systems,
    only_words,
    run_systems,
)
from ..experiments.spaces import variants
from ..pipeline.gold import labelled_tasks
from ..pipeline.scoring import paired_interval
from ..rankers.knn import KNN
from ..spans import TARGETS
from .evaluate import percentages, predict, save_metrics
from .formats import columns
from .guard import protect_inputs
from .pipelines import PipelineSpec, last_wsd
from .project import Output, app

Tagged = Annotated[Path, Argument(help="A DocBin from the `tag` command.")]
Metrics = Annotated[Path | None, Option(help="Write the figures here, as JSON.")]

_HEADINGS = {
    "p": "precision",
    "r": "recall",
    "f": "F1",
    "coverage": "coverage",
    "against": "against",
    "gain": "gain, 95% interval",
    "over_plain": "gain over plain",
}


def _load(pipeline: str, corpus: Path) -> tuple[Language, KNN, list[Doc]]:
    nlp = PipelineSpec(pipeline).load()
    pipe = last_wsd(nlp)
    if not isinstance(pipe.ranker, KNN) or not pipe.ranker.neighbours:
        raise WSDError(f"{pipeline} must end in a `wsd_knn` with a space other than `context`.")
    return nlp, pipe.ranker, list(read_gold(nlp, corpus, pipe.inventory))


def _cell(value: str | float | tuple[float, float]) -> str:
    if isinstance(value, str):
        return value
    return " to ".join(percentages(value if isinstance(value, tuple) else [value]))


def _table(title: str, scores: dict[str, dict[str, Any]]) -> str:
    keys = [key for key in _HEADINGS if any(key in own for own in scores.values())]
    rows = [[name, *(_cell(own.get(key, "")) for key in keys)] for name, own in scores.items()]
    return columns([[title, *(_HEADINGS[key] for key in keys)], *rows])


@app.command()
def tune(
    pipeline: str,
    corpus: Tagged,
    output: Output,
    held_out: Annotated[
        bool, Option("--held-out", help="The corpus is not what it learned.")
    ] = False,
    metrics: Metrics = None,
) -> None:
    """Choose k, p and the combination of spaces, and save the pipeline with them."""
    protect_inputs([pipeline, corpus], [output, metrics])
    nlp, ranker, docs = _load(pipeline, corpus)
    examples = list(labelled_tasks(docs, last_wsd(nlp).finder))
    scores = tuning.tune(ranker, examples, held_out=held_out)
    print(columns(list(zip(scores, percentages(scores.values()), strict=True))), end="")
    save_metrics(metrics, scores)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
def spaces(pipeline: str, corpus: Tagged, metrics: Metrics = None) -> None:
    """Score each space alone, the combinations and the tuned system, with intervals for gains."""
    protect_inputs([pipeline, corpus], [metrics])
    nlp, ranker, docs = _load(pipeline, corpus)
    assert ranker.neighbours
    tried, found = variants(ranker), {}
    for name, variant in tried.items():
        ranker.neighbours.plan = variant.plan
        found[name] = predict(nlp, docs)
    scores = figures(found, {name: variant.against for name, variant in tried.items()})
    print(_table("spaces", scores), end="")
    save_metrics(metrics, scores)


@app.command()
def compare(
    config: Path,
    semcor: Path,
    all_words: Annotated[Path, Argument(help="The test set whose word types to take.")],
    train: Tagged,
    test: Tagged,
    metrics: Metrics = None,
) -> None:
    """UBC-UMB's four comparisons, with the paper's plain methods and with the weighted ones."""
    protect_inputs([config, semcor, all_words, train, test], [metrics])
    systems = {"plain": load_systems(config, weighted=False)}
    systems["weighted"] = load_systems(config, weighted=True)
    blank, wordnet = spacy.blank("en"), last_wsd(systems["plain"]).inventory
    types = {s.label_ for doc in read_gold(blank, all_words, wordnet) for s in doc.spans[TARGETS]}
    words = {sense.word for sense in wordnet if sense.pos in ("n", "a")}
    texts, examples, tested = (
        only_words(read_gold(blank, path, wordnet), wordnet, own)
        for path, own in ((semcor, types), (train, words), (test, words))
    )
    on_semcor, on_sample = {}, {}
    for kind, nlp in systems.items():
        for name in STACKING:
            last_wsd(nlp, name).add_examples(examples)
        on_semcor[kind] = run_systems(nlp, texts, UNSUPERVISED)
        on_sample[kind] = run_systems(nlp, tested, nlp.pipe_names)
    results = {}
    for title, found, table in (
        ("SemCor", on_semcor, UNSUPERVISED),
        ("Lexical sample", on_sample, UNSUPERVISED),
        ("Voting with the kNN", on_sample, VOTING),
        ("Stacking on the kNN", on_sample, STACKING),
    ):
        results[title] = {kind: figures(own, table) for kind, own in found.items()}
        for name, scores in results[title]["weighted"].items():
            scores["over_plain"] = paired_interval(found["weighted"][name], found["plain"][name])
        for kind, scores in results[title].items():
            print(_table(f"{title}, {kind}", scores))
    save_metrics(metrics, results)

"""The commands that tune the supervised system and repeat the two papers' experiments."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from typer import Argument, Option

from ..corpora.gold import read_gold
from ..errors import WSDError
from ..experiments import tuning
from ..features.spaces import CONTEXT
from ..inventory import load_wordnet
from ..pipeline.gold import labelled_tasks
from ..pipeline.scoring import Outcome, outcomes, paired_interval, summarise
from ..rankers.knn import KNN
from ..spans import GOLD, TARGETS
from .evaluate import percentages, predict, save_metrics
from .formats import columns
from .pipelines import PipelineSpec, last_wsd, process
from .project import Output, app

Tagged = Annotated[Path, Argument(help="A DocBin from the `tag` command.")]
Metrics = Annotated[Path | None, Option(help="Write the figures here, as JSON.")]

# Each system of a comparison, beside the one that it is measured against.
UNSUPERVISED = {
    "ts_mcr": "ts_mcr",
    "ts_xwn": "ts_mcr",
    "ric": "ts_mcr",
    "rnb": "ts_mcr",
    "vote_ts": "ts_mcr",
    "vote_ts_ric": "vote_ts",
    "vote_all": "vote_ts_ric",
}
VOTING = {"knn": "knn", "knn_vote_ts": "knn", "knn_vote_all": "knn"}
STACKING = {"knn": "knn", "stack_ts": "knn", "stack_all": "knn"}


def _load(pipeline: str, corpus: Path) -> tuple[Language, KNN, list[Doc]]:
    nlp = PipelineSpec(pipeline).load()
    pipe = last_wsd(nlp)
    if not isinstance(pipe.ranker, KNN) or not pipe.ranker.neighbours:
        raise WSDError(f"{pipeline} must end in a `wsd_knn` with a space other than `context`.")
    return nlp, pipe.ranker, list(read_gold(nlp, corpus, pipe.inventory))


def _report(scores: dict[str, float], metrics: Path | None) -> None:
    print(columns(list(zip(scores, percentages(scores.values()), strict=True))), end="")
    save_metrics(metrics, scores)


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
    nlp, ranker, docs = _load(pipeline, corpus)
    lessons = list(labelled_tasks(docs, last_wsd(nlp).finder))
    _report(tuning.tune(ranker, lessons, held_out=held_out), metrics)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


@app.command()
def spaces(pipeline: str, corpus: Tagged, metrics: Metrics = None) -> None:
    """Score each space alone, the combinations and the tuned system."""
    nlp, ranker, docs = _load(pipeline, corpus)
    assert ranker.neighbours
    plan, known = ranker.neighbours.plan, ranker.neighbours.spaces
    combinations = {CONTEXT: [CONTEXT]} if ranker.context else {name: [name] for name in known}
    if not ranker.context:
        combinations["without SVD"] = [name for name in known if not known[name].svd]
    combinations |= {"all spaces": ranker.spaces, "best combination": plan.combination}
    plans = {name: replace(plan, combination=own, by_word={}) for name, own in combinations.items()}
    scores = {}
    for name, own in (plans | ({"word by word": plan} if plan.by_word else {})).items():
        ranker.neighbours.plan = own
        scores[name] = summarise(predict(nlp, docs))["f"]
    _report(scores, metrics)


def _only(docs: Iterator[Doc], words: set[str]) -> list[Doc]:
    """With only the targets of these words that have a gold sense in WordNet."""
    wordnet, kept = load_wordnet(), []
    for doc in docs:
        gold = [
            s for s in doc.spans[GOLD] if s.label_ in wordnet and wordnet[s.label_].word in words
        ]
        starts = {span.start for span in gold}
        doc.spans[GOLD], doc.spans[TARGETS] = (
            gold,
            [s for s in doc.spans[TARGETS] if s.start in starts],
        )
        if gold:
            kept.append(doc)
    return kept


def _compare(nlp: Language, docs: list[Doc], *tables: dict[str, str]) -> Iterator[list[list[str]]]:
    found: dict[str, list[Outcome]] = {name: [] for table in tables for name in table}
    with nlp.select_pipes(disable=[name for name in nlp.pipe_names if name not in found]):
        for doc in process(nlp, docs, tagged=True):
            for name, own in found.items():
                own += outcomes(doc, doc, name)
    for table in tables:
        rows = [["system", "precision", "recall", "F1", "coverage", "against", "95% interval"]]
        for name, other in table.items():
            interval = " to ".join(percentages(paired_interval(found[name], found[other])))
            against = [other, interval] if other != name else ["", ""]
            rows.append([name, *percentages(summarise(found[name]).values()), *against])
        yield rows


@app.command()
def compare(
    config: str,
    semcor: Path,
    all_words: Annotated[Path, Argument(help="The test set whose word types to take.")],
    train: Tagged,
    test: Tagged,
    metrics: Metrics = None,
) -> None:
    """UBC-UMB's four comparisons, with paired bootstrap intervals for the differences in F1."""
    nlp, wordnet = PipelineSpec(config).load(), load_wordnet()
    types = {
        s.label_
        for doc in read_gold(spacy.blank("en"), all_words, wordnet)
        for s in doc.spans[TARGETS]
    }
    tables = [*_compare(nlp, _only(read_gold(nlp, semcor, wordnet), types), UNSUPERVISED)]
    words = {sense.word for sense in wordnet if sense.pos in "na"}
    examples = _only(read_gold(nlp, train, wordnet), words)
    for name in STACKING:
        last_wsd(nlp, name).add_examples(examples)
    tables += _compare(
        nlp, _only(read_gold(nlp, test, wordnet), words), UNSUPERVISED, VOTING, STACKING
    )
    titles = ("SemCor", "Lexical sample", "Voting with the kNN", "Stacking on the kNN")
    for title, rows in zip(titles, tables, strict=True):
        print(f"{title}\n{columns(rows)}")
    save_metrics(metrics, dict(zip(titles, tables, strict=True)))

"""The `evaluate` command."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from spacy.language import Language
from spacy.tokens import Doc
from typer import Argument, Option

from ..corpora.gold import read_gold
from ..corpora.gold_records import CUE
from ..corpora.senseval import answer_lines
from ..errors import WSDError
from ..inventory import Inventory
from ..pipeline.scoring import (
    Outcome,
    by_meaning,
    calibration_error,
    confusions,
    outcomes,
    summarise,
)
from ..spans import GROUP_MARK
from ..storage import write_file
from . import options
from .formats import columns
from .guard import protect_inputs
from .pipelines import DEFAULT, PipelineSpec, last_wsd, process

THRESHOLDS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)

_POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}


def predict(nlp: Language, docs: Sequence[Doc], *, plain: bool = False) -> list[Outcome]:
    tagged = not plain and all(doc.has_annotation("POS") for doc in docs)
    inputs = (nlp.make_doc(doc.text) if plain else doc for doc in docs)
    pairs = zip(docs, process(nlp, inputs, tagged=tagged), strict=True)
    return [_cued(outcome, pair[0]) for pair in pairs for outcome in outcomes(*pair)]


def _cued(outcome: Outcome, gold: Doc) -> Outcome:
    """A newer sense is right too, if its definition matches the record's cue."""
    cue, answer = gold.user_data.get(CUE), outcome.answer
    if not (cue and answer and answer.source != "wordnet-3.0"):
        return outcome
    matches = re.search(cue, answer.definition or "", re.IGNORECASE)
    return outcome._replace(gold=(*outcome.gold, answer.id)) if matches else outcome


def first_senses(found: Iterable[Outcome], inventory: Inventory) -> list[Outcome]:
    """The outcomes of always choosing the first sense of the gold lemma and part of speech."""
    return [
        o._replace(answer=inventory.senses(sense.lemma, sense.pos)[0])
        for o in found
        if (sense := inventory.get(o.gold[0]))
    ]


def confident(found: Iterable[Outcome], least: float) -> list[Outcome]:
    """Only a sense that reaches this score is an answer, even where the gold is "no sense"."""
    return [o if o.answer and o.score >= least else o._replace(answer=None, gold=()) for o in found]


def slices(found: Sequence[Outcome], inventory: Inventory) -> dict[str, list[Outcome]]:
    """All targets; by test set or group, where ids name one; by part of speech; the hard ones."""
    sets, kinds = defaultdict(list), defaultdict(list)
    for outcome in found:
        if outcome.id.startswith(("senseval", "semeval")):
            sets[outcome.id.partition(".")[0]].append(outcome)
        for group in outcome.id.split(GROUP_MARK) if GROUP_MARK in outcome.id else ():
            sets[group].append(outcome)
        if (sense := inventory.get(outcome.gold[0])) and sense.pos:
            kinds[_POS_NAMES[sense.pos]].append(outcome)
            if inventory.senses(sense.lemma, sense.pos)[0].id not in outcome.gold:
                kinds["not the first sense"].append(outcome)
    order = (*_POS_NAMES.values(), "not the first sense")
    return {"all": list(found), **sets, **{name: kinds[name] for name in order if name in kinds}}


def percentages(values: Iterable[float]) -> list[str]:
    return [f"{100 * value:.1f}" for value in values]


def save_metrics(path: Path | None, metrics: Any) -> None:
    if path:
        write_file(path, json.dumps(metrics, indent=2).encode())


def evaluate(
    gold: Annotated[
        Path,
        Argument(
            help="JSON Lines, CSV, a DocBin, SemCor, the Raganato format or Senseval's markup."
        ),
    ],
    pipelines: Annotated[
        list[str] | None, Option("--pipeline", "-p", help=f"{options.PIPELINE_HELP} Repeatable.")
    ] = None,
    plain: Annotated[bool, Option("--plain", help="Give the pipeline nothing but text.")] = False,
    most: Annotated[int, Option("--confusions", min=0, help="How many confusions to list.")] = 10,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    closed: options.Closed = False,
    modern: options.Modern = None,
    model: options.Model = None,
    threshold: options.Threshold = None,
    key: options.Key = None,
    part: Annotated[str, Option(help="Of SemCor: train, held_out or all.")] = "all",
    output: Annotated[Path | None, Option(help="Write the figures here, as JSON.")] = None,
    answers: Annotated[Path | None, Option(help="Write Senseval's answer format here.")] = None,
) -> None:
    """Score pipelines on gold data, and list their most frequent confusions."""
    specs = [
        PipelineSpec(name, inventory, extend, threshold, closed, modern, model)
        for name in pipelines or [DEFAULT]
    ]
    if answers and len(specs) > 1:
        raise WSDError("--answers holds one pipeline's answers. Give one --pipeline.")
    # The Raganato format keeps its key beside its texts.
    beside = gold.with_name(gold.name.replace(".data.xml", ".gold.key.txt")) if gold.name else None
    sources = (source for spec in specs for source in spec.sources())
    protect_inputs([gold, beside, key, *sources], [output, answers])
    metrics = {}
    for spec in specs:
        nlp = spec.load()
        known = last_wsd(nlp).inventory
        found = predict(nlp, list(read_gold(nlp, gold, known, key=key, part=part)), plain=plain)
        metrics[spec.name], report = _report(spec.name, found, known)
        if answers:
            lines = answer_lines((o.id, o.answer.id) for o in found if o.answer)
            write_file(answers, "".join(lines).encode())
        print(report)
        if worst := confusions(found).most_common(most):
            print(columns([("times", "gold", "answer"), *((str(n), *pair) for pair, n in worst)]))
    save_metrics(output, metrics)


def _report(name: str, found: list[Outcome], inventory: Inventory) -> tuple[dict[str, Any], str]:
    """The figures as data, and as text."""
    parts = slices(found, inventory)
    parts["by meaning"] = by_meaning(found)
    if baseline := first_senses(found, inventory):
        parts["first sense by meaning"] = by_meaning(baseline)
    scores = {label: summarise(own) for label, own in parts.items()}
    curve = {str(least): summarise(confident(found, least)) for least in THRESHOLDS}
    error = calibration_error(found)
    chance = fmean([outcome.chance for outcome in found if outcome.answer] or [0])
    rows: list[Sequence[str]] = [(name, "targets", "precision", "recall", "F1", "coverage")]
    rows += [(s, str(len(parts[s])), *percentages(scores[s].values())) for s in parts]
    rows += [(f"score >= {t}", str(len(found)), *percentages(curve[t].values())) for t in curve]
    coarse = calibration_error(parts["by meaning"])
    figures = {"calibration": error, "calibration by meaning": coarse, "chance": chance}
    return {**scores, "thresholds": curve, **figures}, (
        f"{columns(rows)}expected calibration error: {error:.3f}; by meaning {coarse:.3f}\n"
        f"precision of a random choice on the answered targets: {100 * chance:.1f}\n"
    )

"""The `evaluate` command."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from spacy.language import Language
from spacy.tokens import Doc
from typer import Argument, Option

from ..corpora.gold import read_gold
from ..corpora.senseval import answer_lines
from ..inventory import Inventory
from ..pipeline.scoring import Outcome, above, calibration_error, confusions, outcomes, summarise
from ..storage import write_file
from . import options
from .formats import columns
from .pipelines import DEFAULT, PipelineSpec, last_wsd, process

THRESHOLDS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)

_POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}


def predict(nlp: Language, docs: Sequence[Doc], *, plain: bool = False) -> list[Outcome]:
    tagged = not plain and all(doc.has_annotation("POS") for doc in docs)
    inputs = (nlp.make_doc(doc.text) if plain else doc for doc in docs)
    pairs = zip(docs, process(nlp, inputs, tagged=tagged), strict=True)
    return [outcome for pair in pairs for outcome in outcomes(*pair)]


def slices(found: Sequence[Outcome], inventory: Inventory) -> dict[str, list[Outcome]]:
    """All targets; then by test set, where ids name one; by part of speech; and the harder ones."""
    sets, kinds = defaultdict(list), defaultdict(list)
    for outcome in found:
        if outcome.id.startswith(("senseval", "semeval")):
            sets[outcome.id.partition(".")[0]].append(outcome)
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
        Argument(help="JSON Lines, a DocBin, SemCor, the Raganato format or Senseval's markup."),
    ],
    pipelines: Annotated[
        list[str] | None, Option("--pipeline", "-p", help=f"{options.PIPELINE_HELP} Repeatable.")
    ] = None,
    plain: Annotated[bool, Option("--plain", help="Give the pipeline nothing but text.")] = False,
    most: Annotated[int, Option("--confusions", min=0, help="How many confusions to list.")] = 10,
    inventory: options.Inventory = None,
    extend: options.Extend = False,
    threshold: options.Threshold = None,
    key: options.Key = None,
    part: Annotated[str, Option(help="Of SemCor: train, held_out or all.")] = "all",
    output: Annotated[Path | None, Option(help="Write the figures here, as JSON.")] = None,
    answers: Annotated[Path | None, Option(help="Write Senseval's answer format here.")] = None,
) -> None:
    """Score pipelines on gold data, and list their most frequent confusions."""
    metrics = {}
    for name in pipelines or [DEFAULT]:
        nlp = PipelineSpec(name, inventory, extend, threshold).load()
        known = last_wsd(nlp).inventory
        found = predict(nlp, list(read_gold(nlp, gold, known, key=key, part=part)), plain=plain)
        parts = slices(found, known)
        scores = {label: summarise(own) for label, own in parts.items()}
        curve = {str(least): summarise(above(found, least)) for least in THRESHOLDS}
        error, chance = (
            calibration_error(found),
            fmean([o.chance for o in found if o.answer] or [0]),
        )
        metrics[name] = {**scores, "thresholds": curve, "calibration": error, "chance": chance}
        rows: list[Sequence[str]] = [(name, "targets", "precision", "recall", "F1", "coverage")]
        rows += [(s, str(len(parts[s])), *percentages(scores[s].values())) for s in parts]
        rows += [(f"score ≥ {t}", str(len(found)), *percentages(curve[t].values())) for t in curve]
        print(f"{columns(rows)}expected calibration error: {error:.3f}")
        print(f"precision of a random choice on the answered targets: {100 * chance:.1f}\n")
        if worst := confusions(found).most_common(most):
            print(columns([("times", "gold", "answer"), *((str(n), *pair) for pair, n in worst)]))
        if answers:
            lines = answer_lines((o.id, o.answer.id) for o in found if o.answer)
            write_file(answers, "".join(lines).encode())
    save_metrics(output, metrics)

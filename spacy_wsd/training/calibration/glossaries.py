"""What is fitted on trials of glossaries: the weights of their terms, and their threshold."""

import random
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import product

import numpy as np

from ...inventory import Inventory
from ...model.artifact import Model
from ...model.settings import GLOSSARY_WEIGHTS, Settings
from ...pipeline.scoring import expected_gap
from .episodes import MOST_EXAMPLES, Setup, Term, trials
from .regression import fit_weights
from .senses import Answers
from .texts import Labelled

_EVIDENCE = [(0, True), (0, True), (1, True), (1, False), (3, True), (3, False), (5, False)]
"""How many examples a sense has, and whether a definition."""
_PULL = 1e-5
_ROUNDS = 2
_THRESHOLDS = 0.5, 0.75

MOST_LOST = 0.07
"""The share of right answers that the threshold may cost, in order to refuse unlisted senses."""


def _run(
    model: Model, terms: Sequence[Term], setups: Iterable[Setup], reference: Inventory
) -> list[Labelled]:
    rng = random.Random(0)
    return [item for setup in setups for item in trials(model, terms, setup, reference, rng)]


def fit(model: Model, terms: Sequence[Term], reference: Inventory) -> Settings:
    setups = [Setup(*own, out) for own, out in product(_EVIDENCE, (False, True))]
    choices = [item.choice for item in _run(model, terms, setups * _ROUNDS, reference)]
    model = copy(model)
    weights = fit_weights(choices, model.settings.weights, GLOSSARY_WEIGHTS, _PULL)
    model.settings = replace(model.settings, glossary_weights=weights)
    answers = Answers(_run(model, terms, setups, reference), meaning_first=False)
    threshold = np.quantile(answers.total[answers.right], MOST_LOST).clip(*_THRESHOLDS)
    return replace(model.settings, glossary_threshold=round(float(threshold), 2))


def measure(model: Model, terms: Sequence[Term], reference: Inventory) -> dict[str, float]:
    figures, scores, right = {}, [], []
    ambiguous = [term for term in terms if len(term) > 1]
    single = [term for term in terms if len(term) == 1]
    for name, own, setup in (
        ("3 examples", ambiguous, Setup(3, False, False)),
        ("definitions", ambiguous, Setup(0, True, False)),
        ("5 examples, a sense left out", ambiguous, Setup(MOST_EXAMPLES, False, True)),
        ("definitions, a sense left out", ambiguous, Setup(0, True, True)),
        ("definitions, terms with one sense", single, Setup(0, True, False)),
    ):
        if not own:
            continue
        answers = Answers(_run(model, own, [setup] * 3 * _ROUNDS, reference), meaning_first=False)
        kept = answers.total >= model.settings.glossary_threshold
        figures[f"{name}: found"] = (answers.right & kept)[answers.has_sense].mean()
        if setup.leave_out:
            figures[f"{name}: refused"] = (~kept)[~answers.has_sense].mean()
        scores.append(answers.score[kept])
        right.append(answers.right[kept])
    error = expected_gap(np.concatenate(scores), np.concatenate(right))
    return figures | {"calibration error": error}

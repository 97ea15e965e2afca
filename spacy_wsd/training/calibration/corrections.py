"""How like an example a use must be for it to count, so that a correction spoils few answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...model.artifact import Model
from ...model.evidence import examples
from ...model.settings import Settings
from ...model.uses import use_vectors
from . import texts
from .texts import GoldText

MOST_SPOILED = 0.0075
_MOST_USES = 30

Uses = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Of one word: the vectors, the senses' probabilities, and which senses are right."""


def uses_by_word(model: Model, gold: Iterable[GoldText]) -> list[Uses]:
    found: dict[object, list[Any]] = defaultdict(list)
    for text in gold:
        for target, choice in texts.given(model, [text]):
            own = found[target.candidates.records]
            if len(target.candidates) > 1 and len(own) < _MOST_USES:
                [vector] = use_vectors(model, text.encoded, text.plain.words, [target.tokens])
                size = len(target.candidates)
                own.append((vector, choice.probabilities[:size], choice.right[:size]))
    columns = ([*map(np.array, zip(*own, strict=True))] for own in found.values() if own[1:])
    return [(vectors, probabilities, right) for vectors, probabilities, right in columns]


def spoiled(settings: Settings, words: Iterable[Uses]) -> float:
    """The mean share of a word's right answers that correcting one of its wrong ones changes."""
    shares = []
    for vectors, probabilities, right in words:
        is_right = right[np.arange(len(right)), probabilities.argmax(1)]
        if is_right.any():
            labels = (probabilities * right)[~is_right].argmax(1)
            kernels = examples.kernel(settings, vectors[is_right] @ vectors[~is_right].T)
            before = probabilities[is_right][:, labels]
            after = before * np.exp(examples.term(settings, kernels, before))
            wins = after > probabilities[is_right].max(1, keepdims=True)
            shares += (wins & ~right[is_right][:, labels]).mean(0).tolist()
    return float(np.mean(shares or [0]))


def fit(settings: Settings, words: Sequence[Uses]) -> Settings:
    """The least offset that spoils little."""
    for offset in np.arange(0.6, 0.9, 0.02).round(2).tolist():
        settings = replace(settings, example_offset=offset)
        if spoiled(settings, words) <= MOST_SPOILED:
            break
    return settings

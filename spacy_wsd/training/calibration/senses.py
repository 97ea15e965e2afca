"""What is fitted on gold text: the weights of the table's terms, thresholds and meanings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...model.artifact import Model
from ...model.settings import Settings
from ...pipeline.decisions import best_by_meaning
from ...spans import TARGETS
from . import texts
from .regression import fit_curve, fit_threshold, fit_weights
from .texts import GoldText, Labelled

_PULL = 1e-5


def _with_lemmas(gold: Sequence[GoldText]) -> list[GoldText]:
    """The texts of a corpus that gives its targets' lemmas, as the benchmarks do."""
    return [text for text in gold if TARGETS in text.plain.doc.spans]


def fit_terms(model: Model, gold: Sequence[GoldText]) -> Settings:
    settings = model.settings
    labelled = [*texts.given(model, _with_lemmas(gold)), *texts.plain(model, gold)]
    names = ("senses", "classes", "parts", "lemma given", "entities", "discourse")
    weights = fit_weights([item.choice for item in labelled], settings.weights, names, _PULL)
    temperature = round(settings.scale / weights["senses"], 3)
    return replace(
        settings,
        temperature=temperature,
        class_weight=round(weights["classes"] * temperature, 3),
        parts_weight=weights["parts"],
        given_weight=weights["lemma given"],
        entity_weight=weights["entities"],
        discourse_weight=weights["discourse"],
    )


class Answers:
    """What some labelled targets would get, if each got a sense."""

    def __init__(self, labelled: Sequence[Labelled], *, meaning_first: bool) -> None:
        rows = []
        for target, choice in labelled:
            meanings = target.candidates.meanings
            weights, right = choice.probabilities[: len(meanings)], choice.right[: len(meanings)]
            best = best_by_meaning(target, weights) if meaning_first else weights.argmax()
            group = meanings == meanings[best]
            rows.append(
                (
                    *(weights.sum(), weights[best], weights[group].sum()),
                    *(right[best], right[group].any(), right.any(), len(target.tokens) > 1),
                )
            )
        columns = np.array(rows, float).reshape(-1, 7).T
        self.total, self.score, self.meaning_total = columns[:3]
        self.right, self.meaning_right, self.has_sense, self.is_phrase = columns[3:] > 0

    @property
    def gains(self) -> np.ndarray:
        """Of answering over not answering."""
        return self.meaning_right.astype(int) - ~self.has_sense


def fit_answers(model: Model, gold: Sequence[GoldText]) -> tuple[Settings, dict[str, float]]:
    settings = model.settings
    with_lemmas = list(texts.given(model, gold))
    annotated = list(texts.given(model, _with_lemmas(gold)))
    given = Answers(annotated, meaning_first=settings.meaning_first)
    plain = Answers(list(texts.plain(model, gold)), meaning_first=settings.meaning_first)
    word, phrase = (
        fit_threshold(plain.total[own], plain.gains[own], current)
        for own, current in (
            (~plain.is_phrase, settings.word_threshold),
            (plain.is_phrase, settings.phrase_threshold),
        )
    )
    kept = plain.total >= np.where(plain.is_phrase, phrase, word)
    slope, bias = fit_curve(
        np.r_[given.meaning_total, plain.meaning_total[kept]],
        np.r_[given.meaning_right, plain.meaning_right[kept]],
    )
    figures = {"plain text, right": float(np.where(kept, plain.right, ~plain.has_sense).mean())}
    for first in (False, True):
        own = Answers(with_lemmas, meaning_first=first)
        rule = "best meaning first" if first else "best sense"
        figures[f"lemmas given, {rule}: by sense"] = own.right.mean()
        figures[f"lemmas given, {rule}: by meaning"] = own.meaning_right.mean()
    thresholds = replace(settings, word_threshold=word, phrase_threshold=phrase)
    return replace(thresholds, meaning_slope=slope, meaning_bias=bias), figures

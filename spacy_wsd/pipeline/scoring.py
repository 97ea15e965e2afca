"""Precision, recall, F1 and coverage against gold spans, as the all-words benchmarks count them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import WSDError
from ..inventory import Sense, load_wordnet
from ..spans import GOLD, NO_SENSE
from . import records

PREFIX = "spans_wsd"
"""`spacy evaluate` prints only scores that are named like a span group's."""


class Outcome(NamedTuple):
    id: str
    gold: tuple[str, ...]
    """The acceptable sense ids. `NO_SENSE` among them accepts no sense."""
    answer: Sense | None
    score: float
    chance: float = 0.0
    """The share of its candidates that are acceptable."""
    meaning_score: float = 0.0
    by_meaning: bool = False
    """Whether any sense with the meaning of an acceptable one is right too."""

    @property
    def right(self) -> bool:
        if self.by_meaning and self.answer:
            return self.answer.meaning in map(_meaning, self.gold)
        return (self.answer.id if self.answer else NO_SENSE) in self.gold

    @property
    def answered(self) -> bool:
        return self.answer is not None or self.right


def _meaning(name: str) -> str:
    """A glossary's sense is a meaning of its own."""
    sense = load_wordnet(modern=True).get(name) if "%" in name else None
    return sense.meaning if sense else name


def by_meaning(found: Iterable[Outcome]) -> list[Outcome]:
    """The outcomes judged by their meanings, and with the scores of those."""
    return [o._replace(score=o.meaning_score, by_meaning=True) for o in found]


def outcomes(reference: Doc, predicted: Doc, component: str | None = None) -> Iterator[Outcome]:
    """The answer at the first character of each gold target. Other tokens do not count."""
    gold: dict[tuple[int, int, str], list[str]] = defaultdict(list)
    for span in reference.spans.get(GOLD, ()):
        gold[span.start_char, span.end_char, span.id_].append(span.label_)
    for (start, _, name), keys in gold.items():
        found = predicted.char_span(start, start + 1, alignment_mode="expand")
        assert found is not None
        decision = records.read(found[0]).get(component) if component else records.last(found[0])
        outcome = Outcome(name, tuple(keys), None, 0.0)
        if decision and decision.best is not None:
            ranking = decision.ranking()
            chance = sum(sense.id in keys for sense, _ in ranking) / len(ranking)
            outcome = Outcome(name, tuple(keys), *ranking[0], chance, decision.meaning_score())
        yield outcome


def summarise(found: Sequence[Outcome]) -> dict[str, float]:
    if not found:
        raise WSDError(
            f"There is nothing to score: no Doc has doc.spans[{GOLD!r}]. A corpus reader's "
            "`gold_preproc` and `max_length` drop span groups."
        )
    right = sum(outcome.right for outcome in found)
    answered = sum(outcome.answered for outcome in found)
    return {
        "p": right / max(answered, 1),
        "r": right / len(found),
        "f": 2 * right / (answered + len(found)),
        "coverage": answered / len(found),
    }


def confusions(found: Iterable[Outcome]) -> Counter[tuple[str, str]]:
    """How often each gold sense was taken for each other, or for none."""
    return Counter((o.gold[0], o.answer.id if o.answer else NO_SENSE) for o in found if not o.right)


def calibration_error(found: Sequence[Outcome], bins: int = 10) -> float:
    """The expected gap between an answer's score and how often such answers are right."""
    scores = np.array([o.score for o in found if o.answer])
    return expected_gap(scores, np.array([o.right for o in found if o.answer]), bins)


def expected_gap(scores: np.ndarray, right: np.ndarray, bins: int = 10) -> float:
    by_bin = np.bincount((scores * bins).astype(int).clip(max=bins - 1), scores - right)
    return float(np.abs(by_bin).sum() / max(len(scores), 1))


def paired_interval(first: Sequence[Outcome], second: Sequence[Outcome]) -> tuple[float, float]:
    """The 95% bootstrap interval of the first system's F1 less the second's, target by target."""
    pairs = Counter(
        (a.right, a.answered, b.right, b.answered) for a, b in zip(first, second, strict=True)
    )
    n = len(first)
    draws = np.random.default_rng(0).multinomial(n, np.divide([*pairs.values()], n), 10_000)
    right, answered, other_right, other_answered = (draws @ np.array([*pairs], int)).T
    differences = 2 * right / (answered + n) - 2 * other_right / (other_answered + n)
    low, high = np.quantile(differences, [0.025, 0.975])
    return float(low), float(high)


def score_examples(examples: Iterable[Example]) -> dict[str, Any]:
    found = [o for example in examples for o in outcomes(example.reference, example.predicted)]
    if not found:
        # As spaCy's own components do, so that others can be trained and evaluated beside it.
        return {f"{PREFIX}_{name}": None for name in ("p", "r", "f", "coverage", "meaning_f")}
    scores = summarise(found) | {"meaning_f": summarise(by_meaning(found))["f"]}
    return {f"{PREFIX}_{name}": value for name, value in scores.items()}

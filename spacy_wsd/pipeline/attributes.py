"""The public attributes. Their getters are module-level, so they pickle."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span, Token

from ..inventory import Sense
from ..model.artifact import load_model
from ..model.vectors import unit
from . import records


def _answered(token: Token) -> records.Decision | None:
    decision = records.last(token)
    return None if decision is None or decision.best is None else decision


def sense(token: Token) -> Sense | None:
    return records.sense_of(record) if (record := records.last_answer(token)) else None


def sense_id(token: Token) -> str:
    record = records.last_answer(token) or ""
    return record if isinstance(record, str) else record["id"]


@lru_cache(maxsize=1 << 14)
def _synset(sense: Sense) -> str:
    return sense.synset


def synset_id(token: Token) -> str:
    return _synset(found) if (found := sense(token)) else ""


def meaning_id(token: Token) -> str:
    return found.meaning if (found := sense(token)) else ""


def sense_score(token: Token) -> float | None:
    return found.answer()[1] if (found := _answered(token)) else None


def meaning_score(token: Token) -> float | None:
    return found.meaning_score() if (found := _answered(token)) else None


def sense_vector(token: Token) -> np.ndarray | None:
    """Always in the bundled model's space, so that any two compare, whatever gave their scores."""
    if (found := _answered(token)) is None:
        return None
    model = load_model(None)
    return unit(np.sum([model.vector(own) * score for own, score in found.ranking()], axis=0))


def senses(token: Token) -> list[tuple[Sense, float]]:
    return decision.ranking() if (decision := records.last(token)) else []


def sense_tokens(token: Token) -> list[Token]:
    return records.members(token, found.extent) if (found := _answered(token)) else []


def span_sense(span: Span) -> Sense | None:
    """The sense of the entry that starts and ends where the span does."""
    words = [token for token in span if not token.is_space]
    own = sense_tokens(words[0]) if words else []
    return sense(own[0]) if own and (own[0].i, own[-1].i) == (words[0].i, words[-1].i) else None


def wsd_rankings(token: Token) -> dict[str, list[tuple[Sense, float]]]:
    return {name: decision.ranking() for name, decision in records.read(token).items()}


class Entry(NamedTuple):
    tokens: list[Token]
    sense: Sense
    score: float


def entries(doc: Doc) -> list[Entry]:
    """Each decision that some token shows."""
    return [Entry(tokens, *decision.answer()) for tokens, decision in records.answers(doc)]


def sense_spans(doc: Doc) -> list[Span]:
    return [Span(doc, own[0].i, own[-1].i + 1, best.id) for own, best, _ in entries(doc)]


def register() -> None:
    for stored in (records.EXTENSION, records.FEATURES):
        Token.set_extension(stored, default=None, force=True)
    Token.set_extension("wsd_features", getter=records.read_features, force=True)
    for getter in (
        *(sense, sense_id, synset_id, sense_score, senses, sense_tokens, sense_vector),
        *(meaning_id, meaning_score, wsd_rankings),
    ):
        Token.set_extension(getter.__name__, getter=getter, force=True)
    Span.set_extension("sense", getter=span_sense, force=True)
    Doc.set_extension("sense_spans", getter=sense_spans, force=True)

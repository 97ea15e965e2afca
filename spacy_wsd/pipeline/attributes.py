"""The public attributes of tokens and Docs. Their getters are module-level, so they pickle."""

from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..inventory import Sense
from . import records


def sense(token: Token) -> Sense | None:
    decision = records.last(token)
    if decision is None or decision.best is None:
        return None
    return records.sense_of(decision.senses[decision.best])


def sense_id(token: Token) -> str:
    return found.id if (found := sense(token)) else ""


def synset_id(token: Token) -> str:
    return found.synset if (found := sense(token)) else ""


def sense_score(token: Token) -> float | None:
    decision = records.last(token)
    if decision is None or decision.best is None or decision.weights is None:
        return None
    return decision.weights[decision.best]


def senses(token: Token) -> list[tuple[Sense, float]]:
    return decision.ranking() if (decision := records.last(token)) else []


def sense_tokens(token: Token) -> list[Token]:
    decision = records.last(token)
    if decision is None or decision.best is None:
        return []
    return records.members(token, decision.extent)


def wsd_rankings(token: Token) -> dict[str, list[tuple[Sense, float]]]:
    return {name: decision.ranking() for name, decision in records.read(token).items()}


class Entry(NamedTuple):
    tokens: list[Token]
    sense: Sense
    score: float


def entries(doc: Doc) -> list[Entry]:
    """Each decision that some token shows."""
    found = {}
    for token in doc:
        decision = records.last(token)
        if decision and decision.weights and (best := decision.best) is not None:
            tokens = records.members(token, decision.extent)
            chosen = records.sense_of(decision.senses[best])
            found[tokens[0].i, tokens[-1].i] = Entry(tokens, chosen, decision.weights[best])
    return list(found.values())


def sense_spans(doc: Doc) -> list[Span]:
    return [Span(doc, own[0].i, own[-1].i + 1, best.id) for own, best, _ in entries(doc)]


def register() -> None:
    for stored in (records.EXTENSION, records.FEATURES):
        Token.set_extension(stored, default=None, force=True)
    Token.set_extension("wsd_features", getter=records.read_features, force=True)
    for getter in (sense, sense_id, synset_id, sense_score, senses, sense_tokens, wsd_rankings):
        Token.set_extension(getter.__name__, getter=getter, force=True)
    Doc.set_extension("sense_spans", getter=sense_spans, force=True)

"""What components store on tokens, and how it is read back.

A token's record is plain data: `(format, token text, {component: Decision})`. It holds
nothing that depends on token indices, so it survives `Span.as_doc`, `Doc.from_docs` and `DocBin`,
and the texts in it show when `retokenize` has made it stale.
"""

from collections.abc import Iterator, Sequence
from math import exp
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..errors import FormatError
from ..inventory import Sense
from ..inventory.glossary import GlossarySense
from ..inventory.wordnet import wordnet_sense
from ..targets import Target

FORMAT = 2
EXTENSION = "wsd"
FEATURES = "wsd_feature_record"
_SLIGHT = 1e-6

Result = tuple[Target, tuple[float, ...] | None, int | None]
"""A target, its weights and the best of them. Tuples, which the garbage collector passes over."""


class Decision(NamedTuple):
    """One component's view of one target. It is stored as a plain tuple."""

    inventory: str
    extent: Sequence[tuple[int, str]]
    """For a multiword entry, each token's distance in characters from this one, and its text."""
    fixed: bool
    senses: Sequence[str | dict[str, Any]]
    weights: Sequence[float] | None
    """`None` if the component abstained."""
    best: int | None
    """`None` if the target has no sense, or none that reaches the threshold."""
    meaning_curve: Sequence[float] = (1.0, 0.0)
    """`Policy.meaning_curve`. Format 1 had none."""

    def answer(self) -> tuple[Sense, float]:
        """The best sense and its score, of a decision that has one."""
        assert self.best is not None and self.weights is not None
        return sense_of(self.senses[self.best]), self.weights[self.best]

    def meaning_score(self) -> float:
        """The calibrated weight of all the senses with the answer's meaning."""
        (sense, score), (slope, bias) = self.answer(), self.meaning_curve
        assert self.weights is not None
        pairs = zip(self.senses, self.weights, strict=True)
        meaning = sense.meaning
        total = sum(
            [weight for own, weight in pairs if weight > _SLIGHT and _meaning(own) == meaning]
        )
        if total >= 1 or isinstance(self.senses[self.best or 0], dict):
            return min(max(total, score), 1.0)
        odds = (total / (1 - total)) ** slope * exp(bias)
        return max(score, odds / (1 + odds))

    def ranking(self) -> list[tuple[Sense, float]]:
        """The answer, and then the other candidates from the best down."""
        if (weights := self.weights) is None:
            return []
        order = sorted(range(len(weights)), key=lambda i: (i != self.best, -weights[i]))
        return [(sense_of(self.senses[i]), weights[i]) for i in order]


def sense_of(record: str | dict[str, Any]) -> Sense:
    return wordnet_sense(record) if isinstance(record, str) else GlossarySense(**record)


def _meaning(record: str | dict[str, Any]) -> str:
    return sense_of(record).meaning


def _key(start: int, extension: str = EXTENSION) -> Any:
    """Where spaCy keeps a token's extension. Going through `token._` is several times slower."""
    return "._.", extension, start, None


def _stored(token: Token, extension: str = EXTENSION) -> dict[str, Any]:
    data: dict[Any, Any] = token.doc.user_data
    record = data.get(("._.", extension, token.idx, None))
    if record is None:
        return {}
    if record[0] > FORMAT:
        raise FormatError(f"This Doc's sense annotation has format {record[0]}. Upgrade spacy-wsd.")
    return record[2] if record[1] == token.text else {}


def members(token: Token, extent: Sequence[tuple[int, str]]) -> list[Token]:
    """The tokens of a decision's entry, or none if any of them has changed or gone."""
    if not extent:
        return [token]
    doc, found = token.doc, []
    i, origin = token.i, token.idx
    while i and doc[i].idx > origin + extent[0][0]:
        i -= 1
    for distance, text in extent:
        while (member := doc[i]).idx < origin + distance and i + 1 < len(doc):
            i += 1
        if member.idx != origin + distance or member.text != text:
            return []
        found.append(member)
    return found


def _decision(token: Token, fields: Sequence[Any]) -> Decision | None:
    """`None` if the fields only show that a component ran, or if the entry is no longer whole."""
    if len(fields) < 2 or (fields[1] and not members(token, fields[1])):
        return None
    return Decision(*fields)


def read(token: Token) -> dict[str, Decision]:
    """The decisions about a token that still hold, by component, in the order that they ran."""
    stored = _stored(token).items()
    return {name: found for name, fields in stored if (found := _decision(token, fields))}


def _last_fields(token: Token) -> Sequence[Any] | None:
    if stored := _stored(token):
        for fields in reversed(stored.values()):
            weighed = len(fields) > 1 and fields[4] is not None
            if weighed and (not fields[1] or members(token, fields[1])):
                return fields
    return None


def last(token: Token) -> Decision | None:
    """The decision of the last component that did not abstain."""
    return Decision(*fields) if (fields := _last_fields(token)) else None


def last_answer(token: Token) -> str | dict[str, Any] | None:
    """The record of that decision's sense. Reading attributes spends most of its time here."""
    fields = _last_fields(token)
    return None if fields is None or fields[5] is None else fields[3][fields[5]]


def answers(doc: Doc) -> list[tuple[list[Token], Decision]]:
    """Each decision for a sense that some token shows, after the tokens of its entry."""
    found = {}
    for token in doc:
        if (decision := last(token)) and decision.best is not None:
            tokens = members(token, decision.extent)
            found[tokens[0].i, tokens[-1].i] = tokens, decision
    return list(found.values())


def targets_of(doc: Doc, name: str) -> dict[tuple[int, ...], Decision]:
    """A component's decisions, by the indices of their tokens."""
    found = {}
    for token in doc:
        if (fields := _stored(token).get(name)) and (decision := _decision(token, fields)):
            extent = decision.extent
            found[tuple(t.i for t in members(token, extent)) if extent else (token.i,)] = decision
    return found


def _records(doc: Doc, extension: str = EXTENSION) -> Iterator[tuple[Any, Any]]:
    for key, record in list(doc.user_data.items()):
        if isinstance(key, tuple) and key[:2] == ("._.", extension) and record is not None:
            yield key, record


def components(doc: Doc) -> dict[str, str]:
    """The components that have run on a `Doc`, in order, each with its inventory."""
    found: dict[str, str] = {}
    for _, record in _records(doc):
        for name, fields in record[2].items():
            found.setdefault(name, fields[0])
    return found


def forget(doc: Doc, names: set[str]) -> None:
    for key, (version, text, decisions) in _records(doc):
        kept = {name: fields for name, fields in decisions.items() if name not in names}
        doc.user_data[key] = (version, text, kept)


def write(
    doc: Doc, name: str, inventory: str, curve: tuple[float, float], results: Sequence[Result]
) -> None:
    data: dict[Any, Any] = doc.user_data
    if len(doc):
        # The first token shows that the component ran, even if it found no target.
        data[_key(doc[0].idx)] = FORMAT, doc[0].text, {**_stored(doc[0]), name: (inventory,)}
    for (indices, candidates, fixed), weights, best in results:
        tokens = [doc[i] for i in indices] if len(indices) > 1 else ()
        for token in tokens or (doc[indices[0]],):
            extent = tokens and tuple([(other.idx - token.idx, other.text) for other in tokens])
            key = "._.", EXTENSION, token.idx, None
            fields = inventory, extent, fixed, candidates.records, weights, best, curve
            # A new dictionary each time: `Span.as_doc` shares records between Docs.
            decisions = {**_stored(token), name: fields} if key in data else {name: fields}
            data[key] = FORMAT, token.text, decisions


def write_features(token: Token, features: dict[str, list[str]]) -> None:
    token.doc.user_data[_key(token.idx, FEATURES)] = (FORMAT, token.text, features)


def read_features(token: Token) -> dict[str, list[str]]:
    return {group: list(names) for group, names in _stored(token, FEATURES).items()}


def clear_features(doc: Doc) -> None:
    for key, _ in _records(doc, FEATURES):
        del doc.user_data[key]

"""What components store on tokens, and how it is read back.

A token's record is plain data: `(format, token text, {component: Decision})`. It holds
nothing that depends on token indices, so it survives `Span.as_doc`, `Doc.from_docs` and `DocBin`,
and the texts in it show when `retokenize` has made it stale.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Token

from ..inventory import Sense
from ..inventory.glossary import GlossarySense
from ..inventory.wordnet import wordnet_sense
from ..storage import FORMAT, check_format
from ..targets import Target

EXTENSION = "wsd"
FEATURES = "wsd_feature_record"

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

    def ranking(self) -> list[tuple[Sense, float]]:
        if self.weights is None:
            return []
        pairs = zip(map(sense_of, self.senses), self.weights, strict=True)
        return sorted(pairs, key=lambda pair: -pair[1])


def sense_of(record: str | dict[str, Any]) -> Sense:
    return wordnet_sense(record) if isinstance(record, str) else GlossarySense(**record)


def _key(start: int, extension: str = EXTENSION) -> Any:
    """Where spaCy keeps a token's extension. Going through `token._` is several times slower."""
    return "._.", extension, start, None


def _stored(token: Token, extension: str = EXTENSION) -> dict[str, Any]:
    record = token.doc.user_data.get(_key(token.idx, extension))
    if record is None:
        return {}
    if record[0] != FORMAT:
        check_format(record[0], "This Doc's sense annotation")
    return record[2] if record[1] == token.text else {}


def members(token: Token, extent: Sequence[tuple[int, str]]) -> list[Token]:
    """The tokens of a decision's entry, or none if any of them has changed or gone."""
    if not extent:
        return [token]
    found = []
    for distance, text in extent:
        start = token.idx + distance
        span = token.doc.char_span(start, start + len(text)) if start >= 0 else None
        if span is None or len(span) != 1 or span.text != text:
            return []
        found.append(span[0])
    return found


def _decision(token: Token, fields: Sequence[Any]) -> Decision | None:
    """`None` if the fields only show that a component ran, or if the entry is no longer whole."""
    if len(fields) < 2 or (fields[1] and not members(token, fields[1])):
        return None
    return Decision._make(fields)


def read(token: Token) -> dict[str, Decision]:
    """The decisions about a token that still hold, by component, in the order that they ran."""
    stored = _stored(token).items()
    return {name: found for name, fields in stored if (found := _decision(token, fields))}


def last(token: Token) -> Decision | None:
    """The decision of the last component that did not abstain."""
    for fields in reversed(_stored(token).values()):
        if (found := _decision(token, fields)) and found.weights is not None:
            return found
    return None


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


def write(doc: Doc, name: str, inventory: str, results: Sequence[Result]) -> None:
    data = doc.user_data

    def store(token: Token, fields: tuple[Any, ...]) -> None:
        key = _key(token.idx)
        # A new dictionary each time: `Span.as_doc` shares records between Docs.
        decisions = {**_stored(token), name: fields} if key in data else {name: fields}
        data[key] = (FORMAT, token.text, decisions)

    if len(doc):
        # The first token shows that the component ran, even if it found no target.
        store(doc[0], (inventory,))
    for (indices, candidates, fixed), weights, best in results:
        if len(indices) == 1:
            store(doc[indices[0]], (inventory, (), fixed, candidates.records, weights, best))
            continue
        tokens = [doc[i] for i in indices]
        for token in tokens:
            extent = tuple((other.idx - token.idx, other.text) for other in tokens)
            store(token, (inventory, extent, fixed, candidates.records, weights, best))


def write_features(token: Token, features: dict[str, list[str]]) -> None:
    token.doc.user_data[_key(token.idx, FEATURES)] = (FORMAT, token.text, features)


def read_features(token: Token) -> dict[str, list[str]]:
    return {group: list(names) for group, names in _stored(token, FEATURES).items()}


def clear_features(doc: Doc) -> None:
    for key, _ in _records(doc, FEATURES):
        del doc.user_data[key]

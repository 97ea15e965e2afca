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


def _key(start: int, extension: str = EXTENSION) -> tuple[str, str, int, None]:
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


def read(token: Token) -> dict[str, Decision]:
    """The decisions about a token that still hold, by component, in the order that they ran."""
    return {
        name: Decision(*fields)
        for name, fields in _stored(token).items()
        if len(fields) > 1 and (not fields[1] or members(token, fields[1]))
    }


def last(token: Token) -> Decision | None:
    """The decision of the last component that did not abstain."""
    for fields in reversed(_stored(token).values()):
        if (
            len(fields) > 1
            and fields[4] is not None
            and (not fields[1] or members(token, fields[1]))
        ):
            return Decision(*fields)
    return None


def targets_of(doc: Doc, name: str) -> Iterator[tuple[tuple[int, ...], Decision]]:
    """Each decision of a component, once, with the indices of its tokens."""
    for token in doc:
        fields = _stored(token).get(name, ())
        if len(fields) > 1 and (not fields[1] or fields[1][0][0] == 0):
            if tokens := members(token, fields[1]):
                yield tuple([member.i for member in tokens]), Decision(*fields)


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
    doc: Doc,
    name: str,
    inventory: str,
    results: Sequence[tuple[Target, list[float] | None, int | None]],
) -> None:
    data = doc.user_data

    def store(token: Token, fields: tuple[Any, ...]) -> None:
        key = _key(token.idx)
        # A new dictionary each time: `Span.as_doc` shares records between Docs.
        earlier = _stored(token) if key in data else {}
        data[key] = (FORMAT, token.text, {**earlier, name: fields})

    if len(doc):
        # The first token shows that the component ran, even if it found no target.
        store(doc[0], (inventory,))
    for target, weights, best in results:
        tokens = [doc[i] for i in target.tokens]
        rest = (target.fixed, target.candidates.records, weights, best)
        for token in tokens:
            extent = [(t.idx - token.idx, t.text) for t in tokens] if len(tokens) > 1 else ()
            store(token, (inventory, extent, *rest))


def write_features(token: Token, features: dict[str, list[str]]) -> None:
    token.doc.user_data[_key(token.idx, FEATURES)] = (FORMAT, token.text, features)


def read_features(token: Token) -> dict[str, list[str]]:
    return {group: list(names) for group, names in _stored(token, FEATURES).items()}


def clear_features(doc: Doc) -> None:
    for key, _ in _records(doc, FEATURES):
        del doc.user_data[key]

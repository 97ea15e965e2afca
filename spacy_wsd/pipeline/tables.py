"""Decisions as flat rows of plain data."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from spacy.tokens import Doc

from ..inventory import Sense
from . import records

_FIELDS = "id synset offset lemma pos definition supersense ili meaning".split()


@lru_cache(maxsize=1 << 13)
def _describe(sense: Sense) -> dict[str, Any]:
    return {name: getattr(sense, name) for name in _FIELDS}


def decisions(doc: Doc) -> list[dict[str, Any]]:
    """A row for each entry that has a sense, with its place in characters."""
    text, rows = doc.text, []
    for tokens, decision in records.answers(doc):
        start, end = tokens[0].idx, tokens[-1].idx + len(tokens[-1])
        sense, score = decision.answer()
        place = {"start": start, "end": end, "text": text[start:end]}
        scores = {"score": round(score, 4), "meaning_score": round(decision.meaning_score(), 4)}
        rows.append(place | _describe(sense) | scores)
    return rows


def to_records(docs: Doc | Iterable[Doc]) -> list[dict[str, Any]]:
    """A flat dictionary for each decision, as `pandas.DataFrame` takes them.

    `doc` is the place of its `Doc` among `docs`, from 0.
    """
    numbered = enumerate([docs] if isinstance(docs, Doc) else docs)
    return [{"doc": number, **row} for number, doc in numbered for row in decisions(doc)]

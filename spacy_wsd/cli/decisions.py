"""What the commands report about a processed record: its decisions and its sentences."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..pipeline import records
from ..pipeline.tables import decisions
from ..targets import sentence_bounds, words_of
from .inputs import Record


def tagged(nlp: Language, batch: list[Record]) -> Iterator[tuple[Doc, Record]]:
    """Each record's `Doc`, with no sense on what its document marks as code."""
    for doc, record in zip(nlp.pipe(record.text for record in batch), batch, strict=True):
        for start, end in record.origin.code if record.origin else ():
            for token in (start < end and doc.char_span(start, end, alignment_mode="expand")) or ():
                token._.set(records.EXTENSION, None)
        yield doc, record


def marks(doc: Doc, record: Record) -> list[dict[str, Any]]:
    """The fields of each decision, and for a document its place in the file."""
    found = decisions(doc)
    if origin := record.origin:
        for mark in found:
            mark["file_start"] = origin.starts[mark["start"]]
            mark["file_end"] = origin.ends[mark["end"] - 1]
    return found


def sentences(doc: Doc) -> Iterator[Span]:
    """Less the white space around them."""
    for start, end in pairwise(sentence_bounds(doc, words_of(doc))):
        if words := [token.i for token in doc[start:end] if not token.is_space]:
            yield doc[words[0] : words[-1] + 1]


def by_sentence(
    doc: Doc, found: Iterable[dict[str, Any]]
) -> Iterator[tuple[Span, list[dict[str, Any]]]]:
    """The sentences that hold any of these marks, each with its own."""
    waiting = sorted(found, key=lambda mark: -mark["start"])
    for sentence in sentences(doc) if waiting else ():
        own = []
        while waiting and waiting[-1]["start"] < sentence.end_char:
            own.append(waiting.pop())
        if own:
            # An entry such as "et al. (2007)" may reach past what looks like a sentence's end.
            end = max(sentence.end_char, *(mark["end"] for mark in own))
            yield doc.char_span(sentence.start_char, end) or sentence, own

"""From a corpus's annotated words to a `Doc` of ordinary running text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast
from xml.etree import ElementTree

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import WSDError
from ..inventory import Sense
from ..spans import CLASSES, GOLD, TARGETS

_OPENERS = {"``", "`", "(", "[", "$"}
_CLOSERS = {"''", "'", ")", "]", "%", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m", *".,;:!?"}
_SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}


class Word(NamedTuple):
    text: str
    senses: Sequence[Sense] = ()
    label: str = ""
    """`lemma.pos`, for a word that is a target."""
    word_class: str = ""
    id: str = ""


def parse_xml(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise WSDError(f"{path} is not well-formed XML: {error}.") from None


def build_doc(
    nlp: Language, sentences: Iterable[Sequence[Word]], *, sentences_known: bool = True
) -> Doc:
    """Join the words as a person would type them, and tokenize that as users' text is."""
    parts: list[str] = []
    placed: list[tuple[int, int, Word, bool]] = []
    length, attach = 0, True
    for sentence in sentences:
        for position, word in enumerate(sentence):
            if not (text := _SPELLINGS.get(word.text, word.text.strip())):
                continue
            space = "" if attach or word.text.lower() in _CLOSERS or text == ")" else " "
            parts.append(space + text)
            length += len(parts[-1])
            placed.append((length - len(text), length, word, position == 0))
            attach = word.text in _OPENERS or text == "("
    doc = nlp.make_doc("".join(parts))
    groups: dict[str, list[Span]] = {GOLD: [], TARGETS: [], CLASSES: []}
    starts = np.full(len(doc), -1)
    for start, end, word, opens_sentence in placed:
        span = doc.char_span(start, end, alignment_mode="expand")
        assert span is not None
        if opens_sentence:
            starts[span.start] = 1
        for group, label in _labels(word):
            groups[group].append(Span(doc, span.start, span.end, label, span_id=word.id))
    if sentences_known:
        doc.from_array(["SENT_START"], cast(Any, starts.astype(np.uint64)[:, None]))
    doc.spans.update({name: spans for name, spans in groups.items() if spans or name != CLASSES})
    return doc


def _labels(word: Word) -> Iterator[tuple[str, str]]:
    yield from ((GOLD, sense.id) for sense in word.senses)
    if word.label:
        yield TARGETS, word.label
    if word.word_class:
        yield CLASSES, word.word_class

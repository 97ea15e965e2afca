"""A user's labels from any kind of file, each with just the words around it."""

import random
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.gold import read_gold
from ..corpora.sources import text_id
from ..errors import WSDError
from ..inventory import Inventory
from ..spans import GOLD, NO_SENSE
from ..targets import sentence_bounds, words_of
from .answers import check_answers, sheets_in
from .sheets import TEXTS, read_texts
from .store import FUNCTION, MISSING, NAME, UNCLEAR, Answers

REACH = 20
"""The most tokens of its sentence that a label keeps on each side."""
LONGEST = 90
"""Labels share an excerpt up to this many tokens, which fit one window of the encoder."""
ENOUGH_TEXTS = 30
"""With fewer, excerpts are held out, and not whole texts."""
MOST_HELD_OUT = 1000


class Excerpt(NamedTuple):
    text: str
    answers: Answers
    """As in a file of labels, or `NO_SENSE` where the kind is not known."""
    origin: str
    """The `text_id` of the whole text."""

    def gold(self, nlp: Language) -> Doc:
        doc = nlp.make_doc(self.text)
        spans = (
            doc.char_span(*extent, _gold_label(name), alignment_mode="expand")
            for extent, names in self.answers.items()
            for name in names
        )
        doc.spans[GOLD] = list(filter(None, spans))
        return doc


def _gold_label(answer: str) -> str:
    return NO_SENSE if answer in (NAME, FUNCTION, MISSING) else answer


def read_excerpts(nlp: Language, paths: Iterable[Path], inventory: Inventory) -> list[Excerpt]:
    """From folders of answered sheets, or gold data. The latest label of a use wins."""
    texts: dict[str, Answers] = {}
    for path in paths:
        found = _sheets(path) if (path / TEXTS).exists() else _gold(nlp, path, inventory)
        for text, answers in found:
            texts.setdefault(text, {}).update(answers)
    excerpts = [own for text in texts for own in _cut(nlp.make_doc(text), texts[text])]
    if not excerpts:
        raise WSDError("The files hold no label.")
    return excerpts


def _sheets(folder: Path) -> Iterator[tuple[str, Answers]]:
    labels, problems = check_answers(sheets_in([folder]))
    if problems:
        warnings.warn(
            f"{len(problems):,} answers or files in {folder} are bad or missing, and are left out. "
            f"The command `labels` lists them. The first: {problems[0]}",
            stacklevel=2,
        )
    return ((text, labels[text_id(text)]) for text in read_texts(folder) if text_id(text) in labels)


def _gold(nlp: Language, path: Path, inventory: Inventory) -> Iterator[tuple[str, Answers]]:
    for doc in read_gold(nlp, path, inventory, strict=True):
        answers: Answers = {}
        for span in doc.spans.get(GOLD, ()):
            extent = span.start_char, span.end_char
            answers[extent] = (*answers.get(extent, ()), span.label_)
        yield doc.text, answers


def _cut(doc: Doc, answers: Answers) -> Iterator[Excerpt]:
    bounds, origin = sentence_bounds(doc, words_of(doc)), text_id(doc.text)
    runs: list[tuple[int, int, Answers]] = []
    for extent, names in sorted(answers.items()):
        if names[0] == UNCLEAR or not (span := doc.char_span(*extent, alignment_mode="expand")):
            continue
        start = max(bounds[bisect_right(bounds, span.start) - 1], span.start - REACH)
        end = min(bounds[bisect_left(bounds, span.end)], span.end + REACH)
        own = {(span.start_char, span.end_char): names}
        if runs and start <= runs[-1][1] and end - runs[-1][0] <= LONGEST:
            start, earlier_end, earlier = runs.pop()
            end, own = max(end, earlier_end), earlier | own
        runs.append((start, end, own))
    for start, end, own in runs:
        shift = doc[start].idx
        shifted = {(first - shift, last - shift): names for (first, last), names in own.items()}
        yield Excerpt(doc[start:end].text, shifted, origin)


def hold_out(excerpts: list[Excerpt], share: float) -> tuple[list[Excerpt], list[Excerpt]]:
    """Those to train on, and those with about this share of the labels."""
    whole = len({excerpt.origin for excerpt in excerpts}) >= ENOUGH_TEXTS
    groups: dict[str, list[Excerpt]] = {}
    for excerpt in excerpts:
        groups.setdefault(excerpt.origin if whole else excerpt.text, []).append(excerpt)
    room = min(MOST_HELD_OUT, round(share * count_labels(excerpts)))
    kept: list[Excerpt] = []
    held: list[Excerpt] = []
    for group in random.Random(0).sample(list(groups.values()), len(groups)):
        if fits := (size := count_labels(group)) <= room:
            room -= size
        (held if fits else kept).extend(group)
    return kept, held


def count_labels(excerpts: Iterable[Excerpt]) -> int:
    return sum(len(excerpt.answers) for excerpt in excerpts)

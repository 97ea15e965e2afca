"""Which lines of plain text are wrapped prose, and which stand alone, as in a list or a log."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy.lang.en.stop_words import STOP_WORDS

MAX_LINES = 200
FULL = 0.8
"""A line was wrapped if the next word would have taken it past this share of the widest line."""
USUAL_WIDTH = 45
"""Subtitles and most lists are narrower than this, and wrapped prose is wider."""
NARROWEST = 25

_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*$")
_FULL_STOP = re.compile(r"\.[\"'”’)\]]*(?:$|\s+[A-Z])")
_BEFORE_CLAUSE = frozenset("and as because but if or so that what when where which".split())
_ITEM = re.compile(r"\s*(?:[-*+•–>#]+|\d{1,3}[.)])\s")


def passages(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Numbered lines with no endings, joined where they were wrapped, less the blank ones."""
    for run in _runs(lines):
        first, held = run[0]
        joins = _wrapped([line.strip() for _, line in run])
        for (number, line), joined in zip(run[1:], joins, strict=True):
            if joined:
                held += f"\n{line}"
            else:
                yield first, held
                first, held = number, line
        yield first, held


def _runs(lines: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Lines that follow each other, up to the end of a sentence or the start of an item."""
    run: list[tuple[int, str]] = []
    for number, line in lines:
        if run and (number != run[-1][0] + 1 or not line.strip() or _ITEM.match(line)):
            yield run
            run = []
        if line.strip():
            run.append((number, line))
            if _SENTENCE_END.search(line.rstrip()[-9:]) or len(run) >= MAX_LINES:
                yield run
                run = []
    if run:
        yield run


def _wrapped(lines: list[str]) -> list[bool]:
    """For each break in a run, whether a margin made it."""
    if len(lines) == 1:
        return []
    width = max(map(len, lines))
    wide, capital = width >= USUAL_WIDTH, not lines[0].lstrip("\"'“‘(-*• ")[:1].islower()
    stops, ended = any(map(_FULL_STOP.search, lines)), bool(_SENTENCE_END.search(lines[-1][-9:]))
    lower = [line[0].islower() for line in lines[1:]]
    runs_on, all_run_on = any(lower), all(lower)
    # In a column of prose a capital may start a line, as it does every line of subtitles.
    column = wide or (width >= NARROWEST and len(lower) > 1 and 2 * sum(lower) >= len(lower))
    if capital and all_run_on and ended and not wide and not lines[-1].endswith(":"):
        # One narrow sentence, however ragged its lines are.
        return [True] * (len(lines) - 1)
    reads_as_sentence = capital and runs_on and (ended or (all_run_on and " " in lines[0]))
    joins = [
        line.endswith(",")
        or (
            " " in line
            and len(line) + 1 + len(following.split()[0]) >= FULL * width
            and (following[0].islower() or (column and not _opens(following, line, runs_on)))
        )
        for line, following in pairwise(lines)
    ]
    is_prose = (reads_as_sentence or (column and stops)) and 2 * sum(joins) >= len(joins)
    return [is_prose and joined for joined in joins]


def _opens(line: str, previous: str, runs_on: bool) -> bool:
    """Whether a line's capital shows a new sentence: "What", unlike "York". "I" may be either."""
    first = re.split(r"\W", line, maxsplit=1)[0]
    if first == "I":
        return not runs_on and previous.rsplit(maxsplit=1)[-1] not in _BEFORE_CLAUSE
    return first.istitle() and first.lower() in STOP_WORDS

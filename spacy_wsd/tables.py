"""CSV and TSV, to and from spreadsheets."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

DELIMITERS = ",;\t|"
TITLE_LINES = 50
"""How far down a file its header may be."""

_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """As many as the header has."""
    problem: str = ""


class Table(NamedTuple):
    header: list[str]
    delimiter: str
    rows: Iterator[Row]


def column_key(name: str) -> str:
    """The same for `Example_1`, `example 1` and `EXAMPLE-1`."""
    return re.sub(r"[\s_-]+", "", name).lower()


def read_table(lines: Iterable[str], is_header: Callable[[set[str]], bool]) -> Table | None:
    """The rows below the first line whose column keys pass the test. It shows the separator."""
    lines = iter(lines)
    for number, line in enumerate(islice(lines, TITLE_LINES), 1):
        for delimiter in DELIMITERS:
            try:
                header = [name.strip() for name in next(csv.reader([line], delimiter=delimiter))]
            except csv.Error:
                continue
            if is_header(set(map(column_key, header))):
                rows = _rows(lines, number + 1, delimiter)
                return Table(header, delimiter, _fitted(rows, header, delimiter))
    return None


def _rows(lines: Iterator[str], number: int, delimiter: str) -> Iterator[Row]:
    """A row with a bad quote costs only its own line: the lines that it took are read again."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            if delimiter == "\t":
                # Many programs write TSV with no quoting, so that a quote is just text.
                yield Row(number, taken[0].rstrip("\r\n").split("\t"))
            else:
                yield Row(number, [], f"a quote is not closed at the end of its cell ({error})")
        number += 1
        again.extendleft(reversed(taken[1:]))
        taken.clear()


def _fitted(rows: Iterable[Row], header: list[str], delimiter: str) -> Iterator[Row]:
    """Without empty rows and repeats of the header."""
    for row in rows:
        if row.problem:
            yield row
        elif "".join(row.cells[len(header) :]).strip():
            problem = (
                f"more cells than the header has columns; quote a cell that holds {delimiter!r}"
            )
            yield Row(row.line, [], problem)
        elif "".join(row.cells).strip() and [cell.strip() for cell in row.cells] != header:
            yield Row(row.line, list(islice(chain(row.cells, [""] * len(header)), len(header))))


def as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    is_safe = cell[:1].isalnum() or not _FORMULA.match(cell) or _NUMBER.fullmatch(cell)
    return cell if is_safe else f"'{cell}"


def from_text(cell: str) -> str:
    """What `as_text` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell

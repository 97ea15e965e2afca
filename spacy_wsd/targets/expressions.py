"""Fixed expressions, such as "in terms of", whose words have no senses of their own there."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from ..storage import DATA

FILE = DATA / "fixed_expressions.txt"


@cache
def _expressions() -> dict[tuple[str, str], list[list[str]]]:
    """The expressions, longest first, by their first two words."""
    lines = (line.split() for line in FILE.read_text("utf-8").splitlines() if line[:1] not in "#")
    spelled = (words for line in lines for words in product(*(w.split("|") for w in line)))
    found: dict[tuple[str, str], list[list[str]]] = {}
    for words in sorted(spelled, key=len, reverse=True):
        found.setdefault((words[0], words[1]), []).append(list(words))
    return found


def find_expressions(words: list[str]) -> Iterator[range]:
    """The places of the expressions among words, none of which is empty."""
    expressions = _expressions()
    for start, options in enumerate(map(expressions.get, pairwise(words))):
        for expression in options or ():
            if words[start : start + len(expression)] == expression:
                yield range(start, start + len(expression))
                break

"""A token's candidates, grouped as a learner's dictionary would list them."""

from spacy.tokens import Token

from ..inventory import Sense
from . import attributes


def meanings(token: Token) -> dict[str, tuple[Sense, float]]:
    """Each meaning's best sense, with the sum of its senses' scores."""
    found: dict[str, tuple[Sense, float]] = {}
    for sense, score in attributes.senses(token):
        best, total = found.get(meaning := sense.meaning, (sense, 0.0))
        found[meaning] = best, total + score
    return found

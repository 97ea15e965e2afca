"""The evidence for a glossary's sense, which has no row in the table, against "none of these".

A sense is known by its examples and its definition. What else its word can mean is known from
the table: a *bar stool* is no medical *stool*, because WordNet's seat fits it so much better.
"""

from typing import NamedTuple

import numpy as np

from ...inventory import Sense
from ..artifact import Model
from ..uses import Parts
from ..vectors import unit

_SHORT = 5


class Rivals(NamedTuple):
    """The table's options for a use, with their probabilities if there were no glossary."""

    vectors: np.ndarray
    probabilities: np.ndarray
    any_sense: bool
    """False if they are only the options for "no sense"."""


def of_sense(
    model: Model, sense: Sense, examples: np.ndarray | None, use: Parts, rivals: Rivals
) -> dict[str, float]:
    """A definition alone has terms of its own, as its cosines are not on the scale of examples'."""
    prototype, bag = model.definition(sense.lemma, sense.definition)
    found = {"bias": 1.0}
    if examples is not None:
        own, defined = Parts.of(model, examples), bool(sense.definition)
        prototype = unit(own.query.sum(0) + defined * prototype)
        bag = unit(own.bag.sum(0) + defined * bag)
        # The fewer they are, the further their mean is from any use of the sense.
        found["scarcity"] = 1 / (len(examples) + defined)
    found |= {"cosine": prototype @ use.query, "words": bag @ use.bag}
    if rivals.any_sense:
        cosines = rivals.vectors @ prototype
        found["rival"] = rivals.probabilities @ (rivals.vectors @ use.query)
        # A good rival is no argument against a sense that restates it.
        found["restates"] = restates = rivals.probabilities @ cosines
        found["mismatch"] = cosines.max() - restates
    source = "definition" if examples is None else "example"
    return {f"{source} {name}": value for name, value in found.items()}


def of_term(lemma: str, n_senses: int, rivals: Rivals) -> dict[str, float]:
    """How likely a term is, whatever its context, to be used in no listed sense."""
    abbreviated = len(lemma) <= _SHORT and sum(map(str.isupper, lemma)) > 1
    return {
        "several senses": n_senses > 1,
        "abbreviated": abbreviated,
        "multiword": " " in lemma,
        "unknown word": not rivals.any_sense and not abbreviated,
    }

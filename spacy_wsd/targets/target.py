"""What a ranker is asked: words in their context, each with its candidate senses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.symbols import ADJ, ADV, AUX, NOUN, PROPN, VERB
from spacy.tokens import Doc

from ..inventory import Inventory, Sense
from ..inventory.forms import POS
from .sentences import sentence_bounds
from .words import text_key

Weights = np.ndarray | None
"""A weight per candidate, in all at most 1; or `None`, to abstain."""

_TAGGED_POS = {NOUN: "n", PROPN: "n", VERB: "v", AUX: "v", ADJ: "a", ADV: "r"}


class Candidates:
    """The senses that a target may have. Targets with the same form share one object."""

    def __init__(self, senses: Iterable[Sense]) -> None:
        self.senses = tuple(senses)
        self.records = tuple([sense.to_record() for sense in self.senses])
        self.custom = any([sense.in_glossary for sense in self.senses])
        """Whether any of them is a glossary's."""

    @cached_property
    def rows(self) -> np.ndarray:
        return np.array([sense.row for sense in self.senses], np.int32)

    @cached_property
    def pos(self) -> np.ndarray:
        return np.array([POS.index(sense.pos or "n") for sense in self.senses], np.int8)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple([sense.word for sense in self.senses])

    @cached_property
    def meanings(self) -> np.ndarray:
        """A number from 0 for each sense, equal for those with the same `Sense.meaning`."""
        numbers: dict[str, int] = {}
        found = [numbers.setdefault(sense.meaning, len(numbers)) for sense in self.senses]
        return np.array(found, np.int16)

    def __len__(self) -> int:
        return len(self.senses)

    def __iter__(self) -> Iterator[Sense]:
        return iter(self.senses)


class Target(NamedTuple):
    tokens: tuple[int, ...]
    """Token indices. They skip white space and the object inside `look it up`."""
    candidates: Candidates
    fixed: bool = False
    """Whether the caller gave the lemma and part of speech, which rules out "no sense"."""


@dataclass(frozen=True)
class Task:
    """The targets of one `Doc`, beside its `words_of`."""

    doc: Doc
    words: list[str]
    targets: Sequence[Target]
    inventory: Inventory
    earlier: dict[str, list[Weights]] = field(default_factory=dict)
    """The weights that the components named by the ranker gave to each target."""
    ignore: frozenset[int] = frozenset()
    """The `key`s of texts whose examples must not count, so that a prediction is held out."""
    reference: Inventory | None = None
    """A wider inventory, if there is one. A use in a sense that only it lists should get none."""
    closed: bool = False
    """Whether a glossary's term must get one of its senses."""

    @cached_property
    def key(self) -> int:
        return text_key(self.words)

    @cached_property
    def sentences(self) -> list[int]:
        """The tokens at which sentences start, and then the length of the `Doc`."""
        return sentence_bounds(self.doc, self.words)

    def snippet(self, target: Target) -> str:
        """A few words around a target, to show to a person."""
        start, end = max(0, target.tokens[0] - 6), target.tokens[-1] + 7
        return " ".join(self.doc[start:end].text.split())

    def tagged_pos(self, target: Target) -> str | None:
        """The part of speech that a tagger gave to a target that is still open."""
        pos = None if target.fixed else _TAGGED_POS.get(self._pos[target.tokens[0]])
        # Only a verb is headed by its first word.
        return pos if len(target.tokens) == 1 or pos == "v" else None

    @cached_property
    def _pos(self) -> list[int]:
        return self.doc.to_array("POS").tolist()


@dataclass(frozen=True)
class LabelledTask:
    """A task with the acceptable senses of each of its targets."""

    task: Task
    gold: Sequence[Sequence[Sense]]
    no_sense: Sequence[Target] = ()
    """Further targets of the text, which have none of their senses."""

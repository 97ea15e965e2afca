"""Trials of a glossary: a few examples or a definition for each sense, and some senses left out."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...inventory import Inventory, Sense
from ...inventory.glossary import Glossary, GlossarySense, english
from ...inventory.glossary_file import read_glossary
from ...model.artifact import Model
from ...model.examples import Example, ExampleStore
from ...model.uses import use_vectors
from ...pipeline.gold import glossary_examples
from ...targets import Candidates, Finder, Target, Task
from . import texts
from .texts import GoldText, Labelled

TESTS = 2
"""The uses of each sense that one trial asks about."""
MOST_EXAMPLES = 5


class Occurrence(NamedTuple):
    text: GoldText
    tokens: tuple[int, ...]
    example: Example


Term = dict[Sense, list[Occurrence]]
"""The senses of one word, with their uses."""


class Setup(NamedTuple):
    n_examples: int
    defined: bool
    leave_out: bool


def read_terms(model: Model, path: Path) -> list[Term]:
    """Those of a glossary whose senses have enough examples."""
    placed = read_glossary(path)
    finder = Finder(Glossary(sense for _, sense in placed))
    found = _by_word(model, texts.read(model, glossary_examples(english(), placed, finder), finder))
    return [term for term in found if term]


def terms_of(model: Model, gold: Sequence[GoldText]) -> list[Term]:
    """The nouns that gold text has in clearly distinct senses. Its uses are less tidy."""
    terms = []
    for term in _by_word(model, gold):
        distinct: Term = {}
        for sense in sorted(term, key=lambda sense: -len(term[sense])):
            if all(
                sense.meaning != s.meaning and sense.supersense != s.supersense for s in distinct
            ):
                distinct[sense] = term[sense]
        if len(distinct) > 1 and next(iter(distinct)).pos == "n":
            terms.append(distinct)
    return terms


def _by_word(model: Model, gold: Iterable[GoldText]) -> list[Term]:
    terms: dict[str, Term] = defaultdict(lambda: defaultdict(list))
    for text in gold:
        task = text.given.task
        if not (groups := [target.tokens for target in task.targets]):
            continue
        vectors = use_vectors(model, text.encoded, task.words, groups)
        for tokens, vector, (sense, *_) in zip(groups, vectors, text.given.gold, strict=True):
            terms[sense.word][sense].append(Occurrence(text, tokens, Example(vector, task.key, "")))
    return [
        {sense: uses for sense, uses in term.items() if len(uses) > MOST_EXAMPLES}
        for term in terms.values()
    ]


def trials(
    model: Model, terms: Iterable[Term], setup: Setup, reference: Inventory, rng: random.Random
) -> Iterator[Labelled]:
    """Leaving out takes one sense from each term that has several, and tries only those terms."""
    for term in terms:
        if setup.leave_out and len(term) < 2:
            continue
        left_out = rng.choice(list(term)) if setup.leave_out else None
        store, listed, tests = ExampleStore(), [], []
        for number, (sense, uses) in enumerate(term.items()):
            name, drawn = f"sense {number}", rng.sample(uses, len(uses))
            if sense != left_out:
                definition = sense.definition if setup.defined else None
                listed.append(GlossarySense(name, sense.lemma, None, definition))
                if setup.n_examples:
                    store.add(name, (use.example for use in drawn[: setup.n_examples]))
            right: texts.Right = set() if sense == left_out else {name}
            tests += [(use, right) for use in drawn[setup.n_examples :][:TESTS]]
        candidates, inventory = Candidates(listed), Glossary(listed)
        for (text, tokens, _), right in tests:
            doc, words = text.plain.doc, text.plain.words
            task = Task(doc, words, [Target(tokens, candidates)], inventory, reference=reference)
            yield from texts.choices(model, store, task, text.encoded, [right])

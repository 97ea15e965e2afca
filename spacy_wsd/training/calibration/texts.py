"""Gold `Doc`s, encoded once, with the right options of their targets."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...model.artifact import Model
from ...model.encoder import Encoded
from ...model.examples import ExampleStore
from ...model.score import Scorer
from ...pipeline.gold import labelled_tasks
from ...spans import CLASSES
from ...targets import Finder, LabelledTask, Target, Task
from .regression import Choice

Right = set[int | str] | None
"""The concepts that are right for a target: none for "no sense", and `None` if it is not known."""


class GoldText(NamedTuple):
    given: LabelledTask
    """With the lemmas given."""
    plain: Task
    """With every possible target."""
    plain_right: list[Right]
    encoded: Encoded


class Labelled(NamedTuple):
    target: Target
    choice: Choice


def read(model: Model, docs: Iterable[Doc], finder: Finder) -> list[GoldText]:
    items = list(labelled_tasks(docs, finder))
    texts = [(item.task.doc, item.task.words) for item in items]
    found = []
    for item, encoded in zip(items, model.encoder.encode(texts, None, hidden=True), strict=True):
        doc, words = item.task.doc, item.task.words
        plain = Task(doc, words, finder.propose(doc, words), finder.inventory)
        found.append(GoldText(item, plain, list(_plain_right(item, plain.targets)), encoded))
    return found


def _plain_right(item: LabelledTask, targets: Sequence[Target]) -> Iterator[Right]:
    pairs = zip(item.task.targets, item.gold, strict=True)
    gold = {target.tokens: {sense.concept for sense in own} for target, own in pairs}
    at = {i: tokens for tokens in gold for i in tokens}
    refused = {target.tokens for target in item.no_sense}
    classes = {span.start: span.label_ for span in item.task.doc.spans.get(CLASSES, ())}
    for tokens, candidates, _ in targets:
        met = {at[i] for i in tokens if i in at}
        right = {s.concept for s in candidates} & {c for extent in met for c in gold[extent]}
        if right or tokens in refused:
            yield right
        elif len(tokens) > 1:
            # A word with a sense of its own is no part of a longer entry.
            yield set() if any(not set(extent) >= set(tokens) for extent in met) else None
        else:
            kind = classes.get(tokens[0])
            # SemCor also marks as names some entities that WordNet has.
            is_name = kind == "name" and all(sense.lemma.islower() for sense in candidates)
            yield set() if not met and (kind == "function" or is_name) else None


def given(model: Model, texts: Iterable[GoldText]) -> Iterator[Labelled]:
    for text in texts:
        right: list[Right] = [{sense.concept for sense in own} for own in text.given.gold]
        yield from choices(model, ExampleStore(), text.given.task, text.encoded, right)


def plain(model: Model, texts: Iterable[GoldText]) -> Iterator[Labelled]:
    for text in texts:
        yield from choices(model, ExampleStore(), text.plain, text.encoded, text.plain_right)


def choices(
    model: Model, store: ExampleStore, task: Task, encoded: Encoded, right: Sequence[Right]
) -> Iterator[Labelled]:
    """Score a text as `wsd_knn` does, and keep the targets whose answer is known."""
    labels = zip(task.targets, right, strict=True)
    for scores in Scorer(model, store, task, encoded).chunks():
        for own, (target, concepts) in zip(scores.options.slices(), labels, strict=False):
            if concepts is not None:
                mask = np.full(own.stop - own.start, not concepts)
                mask[: len(target.candidates)] = [s.concept in concepts for s in target.candidates]
                if mask.any():
                    yield Labelled(target, Choice(scores, own, mask))

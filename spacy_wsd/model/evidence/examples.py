"""What the `context` space is told after training: examples, and a glossary's definitions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...inventory import Sense
from ...inventory.glossary import english
from ...storage import Files, pack_json, pack_tables, unpack_tables
from ...targets import LabelledTask, Target, Task, words_of
from ...targets.words import CLOSED_CLASS
from ..artifact import DIMENSIONS, Model, definition_text
from ..encoder import Encoded
from ..options import WORD_CLASSES
from ..vectors import unit
from .glosses import contexts

SNIPPETS = "snippets.json"

SHARES = np.array([1.0, 1.5, 0.5]) / 3
"""Of the similarity of two uses: their hidden states, their bags of words and their queries."""


@dataclass
class EncodedTarget:
    """A target as examples are compared."""

    vector: np.ndarray
    heads: np.ndarray
    bag: np.ndarray
    bag_weight: float

    @staticmethod
    def of(
        model: Model, task: Task, encoded: Encoded, targets: Sequence[Target]
    ) -> Iterator["EncodedTarget"]:
        assert encoded.hidden is not None
        groups = [target.tokens for target in targets]
        hidden = encoded.pool(encoded.hidden, groups) - model.arrays["hidden_mean"]
        for group, state, heads in zip(
            groups, hidden, encoded.pool(encoded.heads, groups), strict=True
        ):
            [bag], [weight] = contexts(model, encoded.pieces, task.words, [group])
            parts = zip((unit(state), bag, unit(heads[:DIMENSIONS])), np.sqrt(SHARES), strict=True)
            vector = unit(np.concatenate([part * share for part, share in parts])).astype(
                np.float32
            )
            yield EncodedTarget(vector, heads, bag, weight)


@dataclass
class _Examples:
    vectors: np.ndarray
    texts: np.ndarray
    snippets: list[str]

    def visible(self, task: Task) -> np.ndarray:
        kept = ~np.isin(self.texts, list(task.ignore)) if task.ignore else slice(None)
        return self.vectors[kept]


class ExampleStore:
    def __init__(self) -> None:
        self._examples: dict[str, _Examples] = {}
        self._definitions: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def concerns(self, target: Target) -> bool:
        candidates = target.candidates
        return candidates.custom or not self._examples.keys().isdisjoint(candidates.records)

    def add(self, model: Model, threads: int | None, lessons: Iterable[LabelledTask]) -> None:
        found: dict[str, list[tuple[np.ndarray, int, str]]] = {}
        # The model has learned its own training texts already.
        stream = (lesson for lesson in lessons if lesson.task.key not in model.arrays["seen"])
        while batch := list(islice(stream, 32)):
            texts = [(lesson.task.doc, lesson.task.words) for lesson in batch]
            for lesson, encoded in zip(
                batch, model.encoder.encode(texts, threads, hidden=True), strict=True
            ):
                task = lesson.task
                uses = EncodedTarget.of(model, task, encoded, task.targets)
                for target, senses, use in zip(task.targets, lesson.gold, uses, strict=True):
                    for sense in senses:
                        found.setdefault(sense.id, []).append(
                            (use.vector, task.key, task.snippet(target))
                        )
        for name, examples in found.items():
            if old := self._examples.get(name):
                examples[:0] = zip(old.vectors, old.texts, old.snippets, strict=True)
            vectors, keys, snippets = zip(*examples, strict=True)
            self._examples[name] = _Examples(np.array(vectors), np.array(keys), list(snippets))

    def revise(
        self, model: Model, task: Task, target: Target, use: EncodedTarget, logits: np.ndarray
    ) -> None:
        """Change the logits of a target's options, which start with its candidates, in place."""
        senses = target.candidates.senses
        if target.candidates.custom:
            self._place(model, task, target, use, logits)
        means = {}
        for i, sense in enumerate(senses):
            if (own := self._examples.get(sense.id)) and len(vectors := own.visible(task)):
                # The kernel is steep, so the nearest examples decide, and a copy of one wins.
                distances = 1.005 - np.einsum("ij,j->i", vectors, use.vector).astype(float)
                logits[i] += np.log1p(
                    (
                        ((1 - model.settings.example_offset) / distances)
                        ** model.settings.example_steepness
                    ).sum()
                )
                means[i] = unit(vectors.sum(0)) @ use.vector
        if means:
            # This only chooses among the senses that have examples.
            cosines = np.array(list(means.values()))
            logits[list(means)] += model.settings.example_mean_weight * (cosines - cosines.mean())

    def _place(
        self, model: Model, task: Task, target: Target, use: EncodedTarget, logits: np.ndarray
    ) -> None:
        """A glossary's senses have no row in the table: the definition head stands in."""
        senses, query = target.candidates.senses, unit(use.heads[:DIMENSIONS])
        phrase = len(target.tokens) > 1 and not target.fixed
        classes = use.heads[DIMENSIONS + len(WORD_CLASSES) * phrase :] * model.settings.class_weight
        # A user's noun is often a name, and a term with no part of speech may have any.
        noun = classes[0] if phrase else max(classes[0], classes[WORD_CLASSES.index("name")])
        by_pos = {"n": noun, "v": classes[1], "a": classes[2], "r": classes[3]}
        for i, sense in enumerate(senses):
            vector, bag = self._definition(model, sense)
            if sense.row < 0:
                kind = by_pos[sense.pos] if sense.pos else max(by_pos.values())
                logit = (model.settings.scale * vector @ query + kind) / model.settings.temperature
                logits[i] = logit + model.settings.glossary_bonus
            logits[i] += use.bag_weight * bag @ use.bag
        # A listed term is no mere name or chance run of words, but "can" may be a function word.
        function_word = not phrase and task.words[target.tokens[0]] in CLOSED_CLASS
        capitals = task.doc[target.tokens[0]].is_upper
        logits[len(senses) + (function_word and not capitals) :] = -np.inf

    def _definition(self, model: Model, sense: Sense) -> tuple[np.ndarray, np.ndarray]:
        if sense.id not in self._definitions:
            doc = english().make_doc(definition_text(sense.lemma, sense.definition))
            [encoded] = model.encoder.encode([(doc, words_of(doc))], 1, hidden=True)
            assert encoded.hidden is not None
            bag = unit(
                model.bag(
                    np.array(model.encoder.splitter.content(sense.definition or ""), int)
                ).sum(0)
            )
            self._definitions[sense.id] = model.define(encoded.hidden.mean(0)), bag
        return self._definitions[sense.id]

    def explain(self, target: Target, use: EncodedTarget) -> list[str]:
        nearest = sorted(
            (similarity, sense.id, snippet)
            for sense in target.candidates
            if (own := self._examples.get(sense.id))
            for similarity, snippet in zip(own.vectors @ use.vector, own.snippets, strict=True)
        )
        lines = [
            f"similarity {s:.2f} with an example of {name}: {text}" for s, name, text in nearest
        ]
        return lines[:-4:-1]

    def vector(self, model: Model, sense: Sense) -> np.ndarray:
        return (
            model.senses(np.array(sense.row))
            if sense.row >= 0
            else self._definition(model, sense)[0]
        )

    def dump(self) -> Files:
        tables = [{"vectors": own.vectors, "texts": own.texts} for own in self._examples.values()]
        snippets = {name: own.snippets for name, own in self._examples.items()}
        return {SNIPPETS: pack_json(snippets), **pack_tables(tables)}

    def load(self, files: Files) -> None:
        pairs = zip(json.loads(files[SNIPPETS]).items(), unpack_tables(files), strict=True)
        self._examples = {name: _Examples(**table, snippets=own) for (name, own), table in pairs}
        self._definitions = {}

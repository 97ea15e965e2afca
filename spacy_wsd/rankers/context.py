"""The `context` space: a softmax over the cosines between a target and its senses' vectors."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from ..features import overlap
from ..features.classes import SCALE, options
from ..features.encoder import DIMENSIONS, Encoded, Model, load_model, unit
from ..lazy import Lazy
from ..storage import Files, nest, unnest
from ..targets import Lesson, Target, Task, Weights
from .base import Ranker
from .taught import Taught, Use

CHUNK = 512
"""Targets scored at once, which bounds the memory for a long text."""


class Context(Ranker):
    judges_spans = True
    learns = True

    def __init__(self, *, model: str | None = None, threads: int | None = None) -> None:
        self.threads = threads
        self._model = Lazy(load_model, model)
        self.taught = Taught()

    @property
    def model(self) -> Model:
        return self._model.get()

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        results: list[list[Weights]] = []
        for task, encoded in zip(tasks, self._encode(tasks), strict=True):
            results.append([])
            if task.ignore and task.key in self.model.arrays["seen"]:
                results[-1] += [None] * len(task.targets)
                continue
            for start in range(0, len(task.targets), CHUNK):
                results[-1] += self._weigh(task, encoded, task.targets[start : start + CHUNK])
        return results

    def _encode(self, tasks: Sequence[Task], *, hidden: bool = False) -> list[Encoded]:
        hidden = hidden or any(self.taught.concerns(t) for task in tasks for t in task.targets)
        # A text with no target is not worth encoding.
        texts = [(task.doc, task.words if task.targets else [""] * len(task.doc)) for task in tasks]
        return self.model.encode(texts, self.threads, hidden=hidden)

    def _weigh(self, task: Task, encoded: Encoded, targets: Sequence[Target]) -> list[Weights]:
        model = self.model
        listed = [options(target) for target in targets]
        rows = np.concatenate([part for parts, _ in listed for part in parts])
        classes = np.concatenate([part for _, parts in listed for part in parts])
        sizes = np.array([sum(map(len, parts)) for parts, _ in listed])
        starts = sizes.cumsum() - sizes
        owners = np.repeat(np.arange(len(targets)), sizes)
        heads = encoded.pool(encoded.heads, [target.tokens for target in targets])
        queries = unit(heads[:, :DIMENSIONS])
        logits = (
            SCALE * model.cosines(queries[owners], rows) + heads[:, DIMENSIONS:][owners, classes]
        )
        logits = logits.astype(float) / model.settings["temperature"]
        special = np.zeros(len(targets), bool)
        if encoded.hidden is not None:
            special[:] = list(map(self.taught.concerns, targets))
        if chosen := list(compress(targets, special)):
            uses = Use.of(model, task, encoded, chosen)
            for i, target, use in zip(special.nonzero()[0], chosen, uses, strict=True):
                self.taught.revise(
                    model, task, target, use, logits[starts[i] : starts[i] + sizes[i]]
                )
        odds = np.exp(logits - np.maximum.reduceat(logits, starts)[owners])
        odds /= np.add.reduceat(odds, starts)[owners]
        if len(encoded.pieces.ids) <= overlap.SHORT:
            # It only moves weight among the senses that are in the running.
            custom = np.array([target.candidates.custom for target in targets])
            rivals = np.flatnonzero((rows >= 0) & (odds > 1e-3) & ~custom[owners])
            rivals = rivals[np.bincount(owners[rivals])[owners[rivals]] > 1]
            if rivals.size:
                odds[rivals] = self._overlap(
                    task, encoded, targets, owners[rivals], rows[rivals], odds[rivals]
                )
        return [
            odds[start : start + len(target.candidates)]
            for start, target in zip(starts.tolist(), targets, strict=True)
        ]

    def _overlap(
        self,
        task: Task,
        encoded: Encoded,
        targets: Sequence[Target],
        owners: np.ndarray,
        rows: np.ndarray,
        odds: np.ndarray,
    ) -> np.ndarray:
        content = overlap.content_mask(task.words, encoded.pieces)
        groups = [target.tokens for target in targets]
        bags, weights = overlap.contexts(self.model, encoded.pieces, content, groups)
        moved = odds * np.exp(
            weights[owners] * overlap.gloss_cosines(self.model, bags, owners, rows)
        )
        return moved * np.bincount(owners, odds)[owners] / np.bincount(owners, moved)[owners]

    def learn(self, lessons: Iterable[Lesson]) -> None:
        self.taught.add(self.model, self.threads, lessons)

    def explain(self, task: Task) -> list[str]:
        [encoded], [target] = self._encode([task], hidden=True), task.targets
        [use] = Use.of(self.model, task, encoded, [target])
        query = unit(use.heads[:DIMENSIONS])
        cosines = sorted(
            (self.taught.vector(self.model, s) @ query, s.id) for s in target.candidates
        )
        lines = [
            f"cosine {cosine:.2f} with the vector of {name}" for cosine, name in cosines[:-4:-1]
        ]
        return lines + self.taught.explain(target, use)

    def dump(self) -> Files:
        return {**nest("model", self.model.files), **self.taught.dump()}

    def load(self, files: Files) -> None:
        self._model.set(Model(unnest("model", files)))
        self.taught.load(files)

"""The `context` space: a softmax over the cosines between a target and its senses' vectors."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..features.classes import SCALE, options
from ..features.encoder import DIMENSIONS, Encoded, Model, load_model, unit
from ..lazy import Lazy
from ..storage import Files, nest, unnest
from ..targets import Lesson, Target, Task, Weights
from .base import Ranker
from .taught import Taught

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
        logits = SCALE * model.cosines(queries[owners], rows) + heads[owners, DIMENSIONS + classes]
        logits = logits.astype(float) / model.settings["temperature"]
        for i, target in enumerate(targets if encoded.hidden is not None else ()):
            if self.taught.concerns(target):
                own = logits[starts[i] : starts[i] + sizes[i]]
                own[:] = self.taught.revise(model, task, encoded, target, own)
        odds = np.exp(logits - np.maximum.reduceat(logits, starts)[owners])
        odds /= np.add.reduceat(odds, starts)[owners]
        return [
            odds[start : start + len(target.candidates)]
            for start, target in zip(starts.tolist(), targets, strict=True)
        ]

    def learn(self, lessons: Iterable[Lesson]) -> None:
        self.taught.add(self.model, self.threads, lessons)

    def explain(self, task: Task) -> list[str]:
        [encoded], [target] = self._encode([task], hidden=True), task.targets
        query = unit(encoded.pool(encoded.heads, [target.tokens])[0, :DIMENSIONS])
        known = [sense for sense in target.candidates if sense.row >= 0]
        cosines = self.model.senses(np.array([sense.row for sense in known], int)) @ query
        lines = [
            f"cosine {cosines[i]:.2f} with the vector of {known[i].id}"
            for i in np.argsort(-cosines)[:3]
        ]
        return lines + self.taught.explain(self.model, task, encoded, target)

    def dump(self) -> Files:
        return {**nest("model", self.model.files), **self.taught.dump()}

    def load(self, files: Files) -> None:
        self._model.set(Model(unnest("model", files)))
        self.taught.load(files)

"""The `context` space: a softmax over the cosines between a target and its senses' vectors."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..lazy import Lazy
from ..model.artifact import DIMENSIONS, Model, load_model
from ..model.encoder import Encoded
from ..model.evidence import glosses
from ..model.evidence.examples import EncodedTarget, ExampleStore
from ..model.options import N_CLASSES, TargetOptions
from ..model.pieces import WINDOW, Pieces
from ..model.vectors import unit
from ..storage import Files, nest, unnest
from ..targets import LabelledTask, Target, Task, Weights
from .base import Ranker

CHUNK = 512
"""Targets scored at once, which bounds the memory for a long text."""


class Context(Ranker):
    judges_spans = True
    learns = True

    def __init__(self, *, model: str | None = None, threads: int | None = None) -> None:
        self.threads = threads
        self._model = Lazy(load_model, model)
        self.examples = ExampleStore()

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
        hidden = hidden or any(self.examples.concerns(t) for task in tasks for t in task.targets)
        # A text with no target is not worth encoding.
        texts = [(task.doc, task.words if task.targets else [""] * len(task.doc)) for task in tasks]
        return self.model.encoder.encode(texts, self.threads, hidden=hidden)

    def _weigh(self, task: Task, encoded: Encoded, targets: Sequence[Target]) -> list[Weights]:
        model, listed = self.model, TargetOptions.of(targets)
        owners, starts = listed.owners, listed.starts
        heads = encoded.pool(encoded.heads, [target.tokens for target in targets])
        queries, classes = (
            unit(heads[:, :DIMENSIONS]),
            heads[:, DIMENSIONS:] * model.settings.class_weight,
        )
        logits = (
            model.settings.scale * model.cosines(queries[owners], listed.rows)
            + classes[owners, listed.classes]
        )
        logits = logits.astype(float) / model.settings.temperature
        if encoded.hidden is not None:
            self._teach(task, encoded, targets, np.split(logits, starts[1:]))
        odds = np.exp(logits - np.maximum.reduceat(logits, starts)[owners])
        odds /= np.add.reduceat(odds, starts)[owners]
        if not glosses.SHORT < len(encoded.pieces.ids) <= WINDOW:
            self._revise(task, encoded.pieces, targets, listed, odds)
        return [
            odds[start : start + len(target.candidates)]
            for start, target in zip(starts.tolist(), targets, strict=True)
        ]

    def _teach(
        self, task: Task, encoded: Encoded, targets: Sequence[Target], logits: list[np.ndarray]
    ) -> None:
        if chosen := [i for i, target in enumerate(targets) if self.examples.concerns(target)]:
            uses = EncodedTarget.of(self.model, task, encoded, [targets[i] for i in chosen])
            for i, use in zip(chosen, uses, strict=True):
                self.examples.revise(self.model, task, targets[i], use, logits[i])

    def _revise(
        self,
        task: Task,
        pieces: Pieces,
        targets: Sequence[Target],
        listed: TargetOptions,
        odds: np.ndarray,
    ) -> None:
        """Move weight among the senses of each part of speech that are still in the running.

        The evidence is the glosses in a short text, and in a long one the word's other uses.
        """
        custom = np.array([target.candidates.custom for target in targets])
        groups = listed.owners * N_CLASSES + listed.classes
        rivals = np.flatnonzero((listed.rows >= 0) & (odds > 1e-3) & ~custom[listed.owners])
        long = len(pieces.ids) > WINDOW
        # A use that is beyond doubt needs no evidence, but it is evidence for the others.
        rivals = rivals if long else rivals[np.bincount(groups[rivals])[groups[rivals]] > 1]
        if not rivals.size:
            return
        owners, rows, groups, before = (
            a[rivals] for a in (listed.owners, listed.rows, groups, odds)
        )
        if long:
            synsets = np.unique(rows, return_inverse=True)[1]
            elsewhere = _totals(synsets, before) - before
            evidence = (
                self.model.settings.discourse_weight * elsewhere / (_totals(groups, elsewhere) + 1)
            )
        else:
            tokens = [target.tokens for target in targets]
            bags, weights = glosses.contexts(self.model, pieces, task.words, tokens)
            evidence = weights[owners] * glosses.gloss_cosines(self.model, bags, owners, rows)
        after = before * np.exp(evidence)
        odds[rivals] = after * _totals(groups, before) / _totals(groups, after)

    def learn(self, examples: Iterable[LabelledTask]) -> None:
        self.examples.add(self.model, self.threads, examples)

    def explain(self, task: Task) -> list[str]:
        [encoded], [target] = self._encode([task], hidden=True), task.targets
        [use] = EncodedTarget.of(self.model, task, encoded, [target])
        query = unit(use.heads[:DIMENSIONS])
        cosines = sorted(
            (self.examples.vector(self.model, s) @ query, s.id) for s in target.candidates
        )
        lines = [
            f"cosine {cosine:.2f} with the vector of {name}" for cosine, name in cosines[:-4:-1]
        ]
        return lines + self.examples.explain(target, use)

    def dump(self) -> Files:
        return {**nest("model", self.model.files), **nest("examples", self.examples.dump())}

    def load(self, files: Files) -> None:
        self._model.set(Model(unnest("model", files)))
        self.examples.load(unnest("examples", files))


def _totals(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each value, the sum of its group."""
    return np.bincount(groups, values)[groups]

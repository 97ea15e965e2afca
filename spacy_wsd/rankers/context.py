"""The `context` space: the default model, with the examples that it was given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from ..lazy import Lazy
from ..model.artifact import Model, load_model
from ..model.encoder import Encoded
from ..model.examples import Example, ExampleStore, no_sense_label
from ..model.options import NO_SENSE_ROWS
from ..model.score import CHUNK, Scorer, is_taught
from ..model.uses import use_vectors
from ..storage import Files, nest, unnest
from ..targets import Finder, LabelledTask, Target, Task, Weights
from .base import Policy, Ranker, Terms

_NO_SENSE_NAMES = {
    NO_SENSE_ROWS["function"]: "a function word",
    NO_SENSE_ROWS["name"]: "a name",
    NO_SENSE_ROWS["parts"]: "just its parts",
}


class Context(Ranker):
    judges_spans = True
    learns = True

    def __init__(self, *, model: str | None = None, threads: int | None = None) -> None:
        self.model_name, self.threads = model, threads
        self._model = Lazy(load_model, model)
        self.examples = ExampleStore()

    @property
    def model(self) -> Model:
        return self._model.get()

    @property
    def policy(self) -> Policy:
        own = self.model.settings
        thresholds = own.word_threshold, own.phrase_threshold, own.glossary_threshold
        return Policy(*thresholds, own.meaning_first, (own.meaning_slope, own.meaning_bias))

    def rank(self, tasks: Sequence[Task]) -> list[list[Weights]]:
        results: list[list[Weights]] = []
        for task, encoded in zip(tasks, self._encode(tasks), strict=True):
            if task.ignore and task.key in self.model.arrays["seen"]:
                results.append([None] * len(task.targets))
                continue
            results.append([])
            targets = iter(task.targets)
            for scores in Scorer(self.model, self.examples, task, encoded).chunks():
                probabilities = scores.probabilities()
                results[-1] += [
                    probabilities[start : start + len(target.candidates.senses)]
                    for start, target in zip(scores.options.starts.tolist(), targets, strict=False)
                ]
        return results

    def _encode(self, tasks: Sequence[Task]) -> list[Encoded]:
        hidden = any(is_taught(self.examples, target) for task in tasks for target in task.targets)
        # A text with no target is not worth encoding.
        texts = [(task.doc, task.words if task.targets else [""] * len(task.doc)) for task in tasks]
        return self.model.encoder.encode(texts, self.threads, hidden=hidden)

    def learn(self, examples: Iterable[LabelledTask]) -> None:
        model, found = self.model, defaultdict(list)
        # The model has learned its own training texts already.
        stream = (item for item in examples if item.task.key not in model.arrays["seen"])
        while batch := list(islice(stream, 32)):
            texts = [(item.task.doc, item.task.words) for item in batch]
            outputs = model.encoder.encode(texts, self.threads, hidden=True)
            for item, encoded in zip(batch, outputs, strict=True):
                task, pairs = item.task, list(_labels(item))
                vectors = use_vectors(model, encoded, task.words, [t.tokens for t, _ in pairs])
                for (target, label), vector in zip(pairs, vectors, strict=True):
                    found[label].append(Example(vector, task.key, task.snippet(target)))
        for label, own in found.items():
            self.examples.add(label, own)

    def forget(self) -> None:
        self.examples = ExampleStore()

    def terms(self, task: Task, index: int) -> Terms:
        [encoded] = self._encode([task])
        chunk, place = divmod(index, CHUNK)
        chunks = Scorer(self.model, self.examples, task, encoded).chunks()
        scores = next(islice(chunks, chunk, None))
        own, senses = scores.options.slices()[place], scores.targets[place].candidates.senses
        names = [sense.id for sense in senses]
        names += [_NO_SENSE_NAMES[row] for row in scores.options.rows[own][len(names) :].tolist()]
        normaliser = -float(np.logaddexp.reduce(scores.logits[own]))
        return {
            name: scores.terms(at) | {"normaliser": normaliser}
            for at, name in enumerate(names, own.start)
        }

    def explain(self, task: Task) -> list[str]:
        [target] = task.targets
        if not (labels := self.examples.labels(target.candidates)):
            return []
        [use] = use_vectors(self.model, self._encode([task])[0], task.words, [target.tokens])
        nearest = sorted(
            (float(item.vector @ use), label, item.snippet)
            for _, label in labels
            for item in self.examples.by_label[label].items
        )
        return [
            f"similarity {similarity:.2f} with an example of {label}: {snippet}"
            for similarity, label, snippet in nearest[:-4:-1]
        ]

    def sources(self) -> dict[str, str | None]:
        return {"model": self.model_name}

    def dump(self) -> Files:
        return {**nest("model", self.model.files), **nest("examples", self.examples.dump())}

    def load(self, files: Files) -> None:
        if model := unnest("model", files):
            self._model.set(Model(model))
        if examples := unnest("examples", files):
            self.examples = ExampleStore.load(examples)

    def reopen(self) -> None:
        self._model = Lazy(load_model, self.model_name)


def _labels(item: LabelledTask) -> Iterator[tuple[Target, str]]:
    """Each label of a text. A longer entry around a labelled word would hide it, so it has none."""
    task, labelled = item.task, [*item.task.targets, *item.no_sense]
    for target, senses in zip(task.targets, item.gold, strict=True):
        yield from ((target, sense.id) for sense in senses)
    taken = {i for target in labelled for i in target.tokens}
    extents = [set(target.tokens) for target in labelled]
    right = {sense for senses in item.gold for sense in senses}
    around = [
        target
        for target in Finder.of(task.inventory).propose(task.doc, task.words)
        if len(target.tokens) > 1
        and not taken.isdisjoint(target.tokens)
        and right.isdisjoint(target.candidates)
        and not any(extent.issuperset(target.tokens) for extent in extents)
    ]
    for target in (*item.no_sense, *around):
        yield target, no_sense_label(target.candidates.senses[0])

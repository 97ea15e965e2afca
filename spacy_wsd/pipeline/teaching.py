"""Keeping what a ranker has learned in step with its component's examples."""

import dataclasses
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from spacy.tokens import Doc

from ..lazy import Lazy, Lock
from ..targets import LabelledTask
from .examples import ExampleLog, LabelledText, latest, restricted
from .gold import labelled_tasks
from .stored import Stored

if TYPE_CHECKING:
    from .pipe import WSD


class Teacher:
    """A new label is simply learned. When one is replaced or removed, all are learned anew."""

    def __init__(self, pipe: "WSD") -> None:
        self.pipe = pipe
        self._log = Lazy(self._start, None)
        self._lock = Lock()

    @property
    def log(self) -> ExampleLog:
        """At first use, the ranker learns what it should know already."""
        return self._log.get()

    def restore(self, log: ExampleLog, *, learned: bool) -> None:
        self._log = Lazy(self._start, log)
        if learned:
            self._log.set(log)

    def _start(self, log: ExampleLog | None) -> ExampleLog:
        log = log or ExampleLog(self.pipe.lexicon.example_lines)
        self._relearn(log)
        return log

    def add(self, docs: Iterable[Doc]) -> None:
        examples = list(labelled_tasks(docs, self.pipe.finder))
        texts = latest([LabelledText.of(example) for example in examples])
        with self._lock:
            log = self.log
            pairs = zip(examples, map(log.news, texts), strict=True)
            news = [(example, text) for example, text in pairs if text.labels]
            texts = [text for _, text in news]
            if any(map(log.contradicts, texts)):
                self._replace(ExampleLog(log.glossary, log.added + [t.line() for t in texts]))
            else:
                self._learn(restricted(example, text) for example, text in news)
                log.extend(texts)

    def remove(self, docs: Iterable[Doc] | None) -> None:
        inventory = self.pipe.inventory

        def concept(name: str) -> object:
            return sense.concept if (sense := inventory.get(name)) else name

        texts = None if docs is None else [LabelledText.of_doc(doc) for doc in docs]
        with self._lock:
            log = self.log
            rest = ExampleLog(log.glossary) if texts is None else log.without(texts, concept)
            if rest.added != log.added:
                self._replace(rest)
            elif texts:
                warnings.warn("None of these examples was added, so none is removed.", stacklevel=3)

    def _replace(self, log: ExampleLog) -> None:
        self._relearn(log)
        self._log.set(log)

    def _relearn(self, log: ExampleLog) -> None:
        pipe = self.pipe
        if pipe.ranker.learns:
            docs = list(self.tagged([text.doc(pipe.nlp) for text in log.current()]))
            pipe.ranker.forget()
            if docs:
                self._learn(labelled_tasks(docs, pipe.finder, checked=False))

    def _learn(self, examples: Iterable[LabelledTask]) -> None:
        self.pipe.ranker.learn(map(self._with_held_out_votes, examples))

    def _with_held_out_votes(self, example: LabelledTask) -> LabelledTask:
        """With earlier components' weights made anew, as if they had not learned from this text."""
        for name in self.pipe.ranker.components:
            other = self.pipe.earlier_component(name)
            other.prepare()
            ignore = frozenset({example.task.key})
            task = dataclasses.replace(example.task, earlier={}, ignore=ignore)
            held_out = other.teacher._with_held_out_votes(LabelledTask(task, example.gold))
            [example.task.earlier[name]] = other.ranker.rank([held_out.task])
        return example

    def tagged(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        """Run the tagger and the like, also where spaCy has disabled them for `initialize`."""
        pipe, stream = self.pipe, iter(docs)
        if pipe.ranker.needs_tags and not all(doc.has_annotation("POS") for doc in docs):
            for _, component in takewhile(lambda pair: pair[0] != pipe.name, pipe.nlp.components):
                if not isinstance(component, Stored):
                    batched = getattr(component, "pipe", None)
                    stream = batched(stream, batch_size=16) if batched else map(component, stream)
        return stream

"""The spaCy component. It wraps any `Ranker` and knows no method."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from ..errors import WSDError
from ..inventory import Inventory, load_wordnet
from ..inventory.glossary import Glossary, load_inventory
from ..inventory.glossary_file import read_glossary
from ..lazy import Lazy
from ..rankers.base import Ranker
from ..spans import GOLD
from ..storage import Files, nest, unnest
from ..targets import Candidates, Finder, LabelledTask, Target, Task, Weights, words_of
from ..targets.selection import longest_first, select_by_rule
from . import gold, records
from .explanation import Explanation
from .records import Result
from .scoring import score_examples
from .stored import Stored

EXAMPLES = "examples.jsonl"

LEAST_FOR_WORD, LEAST_FOR_PHRASE = 0.35, 0.65
"""The weight that a proposal's senses need. A false phrase costs each of its words its sense."""

# Just under 1, so that rounding cannot lift a sum of scores above it.
_WHOLE = 1 - 1e-12


class WSD(Stored):
    def __init__(
        self,
        nlp: Language,
        name: str,
        ranker: Ranker,
        *,
        inventory: str | Path | None = None,
        extend: bool = False,
        threshold: float = 0.0,
    ) -> None:
        require_english(nlp, name)
        if not 0 <= threshold <= 1:
            raise WSDError(f"`threshold` is a score from 0 to 1, not {threshold}.")
        if missing := [other for other in ranker.components if other not in nlp.component_names]:
            raise _order_error(name, missing[0])
        self.nlp, self.name, self.ranker, self.threshold = nlp, name, ranker, threshold
        self._finder = Lazy(self._open, inventory and Path(inventory).absolute(), extend)
        self._examples: list[bytes] = []

    @property
    def inventory(self) -> Inventory:
        return self.finder.inventory

    @property
    def finder(self) -> Finder:
        return self._finder.get()

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size, self.ranker.batch_tokens):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception:
                # One by one, so that an error handler that goes on loses only the bad Doc.
                yield from super().pipe(docs)
            else:
                yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[list[Result]]:
        prepared = [self._task(doc) for doc in docs]
        rankings = self.ranker.rank([task for task, _ in prepared])
        results = []
        for (task, settled), weights in zip(prepared, rankings, strict=True):
            found = [self._decide(*pair) for pair in zip(task.targets, weights, strict=True)]
            if not settled:
                used = (i for i, result in enumerate(found) if self._is_used(*result[:2]))
                found = [found[i] for i in longest_first(task.targets, used)]
            results.append(found)
        return results

    def set_annotations(self, docs: Sequence[Doc], results: Sequence[list[Result]]) -> None:
        for doc, found in zip(docs, results, strict=True):
            if self.name in (ran := list(records.components(doc))):
                records.forget(doc, set(ran[ran.index(self.name) :]))
            records.write(doc, self.name, self.inventory.fingerprint, found)

    def _task(self, doc: Doc) -> tuple[Task, bool]:
        """What to ask the ranker, and whether its targets are final or still overlap."""
        finder, words = self.finder, words_of(doc)
        earlier = self._earlier(doc)
        leader = next(
            (n for n, used in earlier.items() if used == self.inventory.fingerprint), None
        )
        decided = records.targets_of(doc, leader) if leader else {}
        settled = bool(leader) or not self.ranker.judges_spans
        targets = finder.find(doc, words)
        if leader:
            targets = [t for t in targets if t.fixed or t.tokens in decided]
        elif settled:
            targets = select_by_rule(doc, words, targets)
        return self._with_earlier(Task(doc, words, targets, self.inventory)), settled

    def _earlier(self, doc: Doc) -> dict[str, str]:
        """The components that ran before this one. On a second pass, later ones are stale."""
        ran = list(records.components(doc).items())
        names = [name for name, _ in ran]
        return dict(ran[: names.index(self.name)] if self.name in names else ran)

    def _with_earlier(self, task: Task) -> Task:
        earlier = self._earlier(task.doc) if self.ranker.components else {}
        for name in self.ranker.components:
            used = earlier.get(name)
            if used is None and len(task.doc):
                raise _order_error(self.name, name)
            if used not in (None, task.inventory.fingerprint):
                raise WSDError(f"{self.name!r} and {name!r} must have the same inventory.")
            decisions = records.targets_of(task.doc, name)
            task.earlier[name] = [
                np.array(found.weights)
                if (found := decisions.get(target.tokens)) and found.weights is not None
                else None
                for target in task.targets
            ]
        return task

    def _decide(self, target: Target, weights: Weights) -> Result:
        if weights is None:
            return target, None, None
        scores = weights.tolist()
        if len(scores) != len(target.candidates.senses) or not min(scores) >= 0:
            raise WSDError(f"{self.name!r}: a ranker must give each candidate a weight from 0 up.")
        if (total := sum(scores)) > _WHOLE:
            scores = [score * _WHOLE / total for score in scores] if len(scores) > 1 else [1.0]
        top = max(scores)
        chosen = top >= self.threshold and self._is_used(target, scores)
        return target, tuple(scores), scores.index(top) if chosen else None

    def _is_used(self, target: Target, scores: Sequence[float] | None) -> bool:
        least = LEAST_FOR_PHRASE if len(target.tokens) > 1 else LEAST_FOR_WORD
        return target.fixed or not self.ranker.judges_spans or sum(scores or ()) >= least

    def explain(self, token: Token) -> Explanation:
        """The evidence for this component's decision about a token of a processed `Doc`."""
        doc = token.doc
        if self.name not in records.components(doc):
            raise WSDError(f"{self.name!r} has not processed this Doc.")
        if (decision := records.read(token).get(self.name)) is None:
            return Explanation(token.text, self.name, None, [], ["It is not a target."])
        tokens = records.members(token, decision.extent)
        candidates = Candidates(
            self.inventory[s.id] for s in map(records.sense_of, decision.senses)
        )
        target = Target(tuple(member.i for member in tokens), candidates, decision.fixed)
        task = self._with_earlier(Task(doc, words_of(doc), [target], self.inventory))
        return Explanation(
            " ".join(member.text for member in tokens),
            self.name,
            None if decision.best is None else candidates.senses[decision.best],
            decision.ranking(),
            self.ranker.explain(task),
        )

    def add_examples(self, docs: Iterable[Doc]) -> None:
        """Learn from `Doc`s with gold spans that have been through the earlier components."""
        lines = []

        def remembered(example: LabelledTask) -> LabelledTask:
            lines.append(gold.example_line(example.task.doc))
            return example

        found = gold.labelled_tasks([docs] if isinstance(docs, Doc) else docs, self.finder)
        self.ranker.learn(map(self._with_held_out_votes, map(remembered, found)))
        self._examples += lines

    def examples(self) -> Iterator[Doc]:
        """What `add_examples` was given, as new `Doc`s with gold spans."""
        return (gold.example_doc(self.nlp, line) for line in self._examples)

    def _with_held_out_votes(self, example: LabelledTask) -> LabelledTask:
        """With earlier components' weights made anew, as if they had not learned from this text."""
        for name in self.ranker.components:
            other = self.nlp.get_pipe(name)
            if not isinstance(other, WSD):
                raise _order_error(self.name, name)
            task = dataclasses.replace(
                example.task, earlier={}, ignore=frozenset({example.task.key})
            )
            [example.task.earlier[name]] = other.ranker.rank(
                [other._with_held_out_votes(LabelledTask(task, example.gold)).task]
            )
        return example

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        """Learn from `[initialize.components.NAME.corpus]`, or else from any gold examples."""
        self._finder.get()
        examples = corpus(self.nlp) if corpus else get_examples()
        docs = [example.reference for example in examples]
        # With no corpus spaCy passes one dummy text. A real corpus with no gold is an error
        # for a ranker that has nothing else to go on.
        has_gold = any(GOLD in doc.spans for doc in docs)
        if corpus or (self.ranker.learns and (has_gold or (self.ranker.needs_tags and docs[1:]))):
            self.add_examples(self._annotated(docs))

    def _annotated(self, docs: Sequence[Doc]) -> Iterable[Doc]:
        """Run the tagger and the like, also where spaCy has disabled them for `initialize`."""
        stream: Iterable[Doc] = docs
        if self.ranker.needs_tags and not all(doc.has_annotation("POS") for doc in docs):
            for _, component in takewhile(lambda pair: pair[0] != self.name, self.nlp.components):
                if not isinstance(component, Stored):
                    pipe = getattr(component, "pipe", None)
                    stream = pipe(stream, batch_size=16) if pipe else map(component, stream)
        return stream

    def _open(self, path: Path | None, extend: bool) -> Finder:
        if not path:
            return Finder.of(load_wordnet())
        placed = read_glossary(path)
        base = load_wordnet() if extend else None
        for place, sense in placed:
            if base and sense.id in base:
                raise WSDError(f"{place}: duplicate id {sense.id!r}, which WordNet has too.")
        finder = Finder(Glossary((sense for _, sense in placed), base))
        docs = list(gold.glossary_examples(self.nlp, placed, finder))
        if docs and self.ranker.learns:
            found = gold.labelled_tasks(self._annotated(docs), finder)
            self.ranker.learn(map(self._with_held_out_votes, found))
        return finder

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_examples(examples)

    def dump(self) -> Files:
        return {
            **nest("inventory", self.inventory.dump()),
            **nest("ranker", self.ranker.dump()),
            EXAMPLES: b"\n".join(self._examples),
        }

    def load(self, files: Files) -> None:
        self._finder.set(Finder.of(load_inventory(unnest("inventory", files))))
        self.ranker.load(unnest("ranker", files))
        self._examples = files[EXAMPLES].splitlines()


def batches(docs: Iterable[Doc], most: int, tokens: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    size = 0
    for doc in docs:
        batch.append(doc)
        size += len(doc)
        if size >= tokens or len(batch) >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def require_english(nlp: Language, name: str) -> None:
    if nlp.lang != "en":
        raise WSDError(
            f"{name!r} works only on English, and this pipeline's language is {nlp.lang!r}. "
            'Use spacy.blank("en") or an English model.'
        )


def _order_error(name: str, other: str) -> WSDError:
    return WSDError(
        f"{name!r} needs {other!r}, which is not a WSD component that runs before it. "
        f"Add {other!r} earlier in the pipeline, or correct `components`."
    )

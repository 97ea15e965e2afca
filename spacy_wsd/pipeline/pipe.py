"""The spaCy component. It wraps any `Ranker` and knows no method."""

import dataclasses
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.util import load_config

from ..errors import WSDError
from ..inventory import Inventory
from ..lazy import Lazy
from ..rankers.base import Policy, Ranker
from ..spans import GOLD
from ..storage import Files, nest, pack_json, read_stored, unnest
from ..targets import Finder, Task, words_of
from ..targets.marks import bare_texts
from ..targets.selection import select_by_rule
from . import records
from .decisions import decide
from .examples import ExampleLog, LabelledText
from .explanation import Explanation, deciding, term_lines
from .lexicon import Lexicon, LexiconSettings
from .records import Result
from .scoring import score_examples
from .stored import Stored, without
from .teaching import Teacher

EXAMPLES, SOURCES = "examples.jsonl", "sources.json"


class WSD(Stored):
    def __init__(
        self,
        nlp: Language,
        name: str,
        ranker: Ranker,
        *,
        inventory: str | Path | None = None,
        extend: bool = False,
        modern: bool = True,
        closed: bool = False,
        threshold: float = 0.0,
    ) -> None:
        require_english(nlp, name)
        if not 0 <= threshold <= 1:
            raise WSDError(f"`threshold` is a score from 0 to 1, not {threshold}.")
        if missing := [other for other in ranker.components if other not in nlp.component_names]:
            raise _order_error(name, missing[0])
        self.nlp, self.name, self.ranker = nlp, name, ranker
        self.closed, self.threshold = closed, threshold
        self.teacher = Teacher(self)
        self._settings = LexiconSettings(str(inventory) if inventory else None, extend, modern)
        self._path = Path(inventory).absolute() if inventory else None
        self._lexicon = Lazy(Lexicon.open, nlp, self._settings, self._path)
        self._sources = ranker.sources()

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon.get()

    @property
    def inventory(self) -> Inventory:
        return self.finder.inventory

    @property
    def finder(self) -> Finder:
        return self.lexicon.finder

    def prepare(self) -> None:
        """Read the inventory, and learn a glossary's examples. The first use does this anyway."""
        self.teacher.log  # noqa: B018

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
        rankings, policy = self.ranker.rank([task for task, _ in prepared]), self._policy()
        return [
            decide(task.targets, weights, policy, threshold=self.threshold, settled=settled)
            for (task, settled), weights in zip(prepared, rankings, strict=True)
        ]

    def set_annotations(self, docs: Sequence[Doc], results: Sequence[list[Result]]) -> None:
        inventory, curve = self.inventory.fingerprint, self._policy().meaning_curve
        for doc, found in zip(docs, results, strict=True):
            if self.name in (ran := list(records.components(doc))):
                records.forget(doc, set(ran[ran.index(self.name) :]))
            records.write(doc, self.name, inventory, curve, found)

    def _policy(self) -> Policy:
        policy = self.ranker.policy
        return policy if self.ranker.judges_spans else policy._replace(word=0, phrase=0, glossary=0)

    def _task(self, doc: Doc) -> tuple[Task, bool]:
        """What to ask the ranker, and whether its targets are final or still overlap."""
        self.prepare()
        texts = bare_texts(doc)
        finder, words = self.finder, words_of(doc, texts)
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
            targets = select_by_rule(doc, texts, words, targets)
        reference = self.lexicon.reference if self.ranker.judges_spans else None
        task = Task(doc, words, targets, self.inventory, reference=reference, closed=self.closed)
        return self._with_earlier(task), settled

    def earlier_component(self, name: str) -> "WSD":
        if not isinstance(other := self.nlp.get_pipe(name), WSD):
            raise _order_error(self.name, name)
        return other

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

    def explain(self, token: Token) -> Explanation:
        """The evidence for this component's decision about a token of a processed `Doc`."""
        doc = token.doc
        if self.name not in records.components(doc):
            raise WSDError(f"{self.name!r} has not processed this Doc.")
        decision = records.read(token).get(self.name)
        # A word that got no sense has no record, but there is a reason to give.
        tokens = records.members(token, decision.extent) if decision else [token]
        task, extent = self._task(doc)[0], tuple(member.i for member in tokens)
        index = next((i for i, t in enumerate(task.targets) if t.tokens == extent), None)
        if index is None:
            return Explanation(token.text, self.name, None, [], ["It is not a target."])
        answer = decision.answer()[0] if decision and decision.best is not None else None
        terms = deciding(self.ranker.terms(task, index), answer)
        alone = dataclasses.replace(task, targets=[task.targets[index]], earlier={})
        return Explanation(
            " ".join(member.text for member in tokens),
            self.name,
            answer,
            decision.ranking() if decision else [],
            term_lines(terms) + self.ranker.explain(self._with_earlier(alone)),
            terms,
        )

    def add_examples(self, docs: Doc | Iterable[Doc]) -> None:
        """Learn from `Doc`s with gold spans that have been through the earlier components."""
        self.teacher.add([docs] if isinstance(docs, Doc) else docs)

    def remove_examples(self, docs: Doc | Iterable[Doc] | None = None) -> None:
        """Forget these examples, or all that were added. A glossary keeps its own."""
        self.teacher.remove([docs] if isinstance(docs, Doc) else docs)

    def examples(self) -> Iterator[Doc]:
        """What `add_examples` was given, as new `Doc`s with gold spans."""
        return (LabelledText.of_line(line).doc(self.nlp) for line in list(self.teacher.log.added))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        """Learn from `[initialize.components.NAME.corpus]`, or else from any gold examples."""
        self.prepare()
        examples = corpus(self.nlp) if corpus else get_examples()
        docs = [example.reference for example in examples]
        # With no corpus spaCy passes one dummy text, or the training data of other components.
        if corpus or (self.ranker.learns and any(doc.spans.get(GOLD) for doc in docs)):
            self.add_examples(self.teacher.tagged(docs))
        elif self.ranker.learns and self.ranker.needs_tags and docs[1:] and not self._has_learned():
            raise WSDError(f"{self.name!r} has no examples, and no Doc has doc.spans[{GOLD!r}].")

    def _has_learned(self) -> bool:
        return bool(self.teacher.log.added or self.teacher.log.glossary)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_examples(examples)

    def dump(self) -> Files:
        added = self.teacher.log.added
        return {
            **self.lexicon.dump(),
            **nest("ranker", self.ranker.dump()),
            EXAMPLES: b"\n".join(added),
            SOURCES: pack_json(self._sources),
        }

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        files, config = read_stored(Path(path)), Path(path).parent / "config.cfg"
        if SOURCES not in files and config.exists():
            files = self._from_format_1(files, load_config(config)["components"].get(self.name, {}))
        self.load(without(files, exclude))
        return self

    def _from_format_1(self, files: Files, config: dict[str, Any]) -> Files:
        """It did not say which settings it was saved with, though its pipeline's config does."""
        lexicon = Lexicon.from_format_1(self.nlp, files, config.get("inventory"))
        if lexicon.settings.modern != self._settings.modern:
            # It has WordNet 3.0 alone, which `modern=false` need not open again.
            lexicon = lexicon._replace(settings=lexicon.settings._replace(modern=False))
        sources = {name: config.get(name, own) for name, own in self._sources.items()}
        return files | lexicon.dump() | {SOURCES: pack_json(sources)}

    def load(self, files: Files) -> None:
        """What the settings name in place of a saved file is opened, and the examples relearned."""
        if SOURCES not in files:
            files = self._from_format_1(files, self._settings._asdict())
        self.ranker.load(unnest("ranker", files))
        saved = json.loads(files[SOURCES])
        # A setting that is null asks for nothing, as in a new component that loads an old one.
        self._sources = saved | {
            key: value for key, value in self.ranker.sources().items() if value
        }
        if reopened := self._sources != saved:
            self.ranker.reopen()
        learned = EXAMPLES in files and not reopened
        if unnest("inventory", files):
            lexicon = Lexicon.load(files)
            self._lexicon.set(self._overridden(lexicon, reopened))
            learned = learned and self.lexicon is lexicon
        log = ExampleLog(self.lexicon.example_lines, files.get(EXAMPLES, b"").splitlines())
        self.teacher.restore(log, learned=learned)

    def _overridden(self, saved: Lexicon, new_model: bool) -> Lexicon:
        wanted = self._settings
        if wanted.inventory not in (None, saved.settings.inventory):
            return Lexicon.open(self.nlp, wanted, self._path)
        if saved.settings.inventory and not wanted.inventory:
            wanted = saved.settings
        return saved.on_todays_wordnet(wanted) if new_model or wanted != saved.settings else saved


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

"""From gold spans and a glossary's example sentences to what a ranker learns from."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import WSDError
from ..inventory import Sense
from ..spans import GOLD, NO_SENSE, TARGETS
from ..targets import Candidates, Finder, LabelledTask, Target, Task, words_of

_SOURCE = f"The examples' doc.spans[{GOLD!r}]"


def labelled_tasks(
    docs: Iterable[Doc], finder: Finder, *, checked: bool = True
) -> Iterator[LabelledTask]:
    """Labels that cannot be used are counted in a warning. With no usable one it is an error.

    Labels that were `checked` once, when they were first given, need not fit their word again.
    """
    faults: list[str] = []
    total = 0
    for doc in docs:
        if not isinstance(doc, Doc):
            raise WSDError(f"Examples are a list of Docs, and one is a {type(doc).__name__}.")
        text = _Text(doc, finder, checked)
        for span in doc.spans.get(GOLD, ()):
            total += 1
            if fault := text.label(span):
                faults.append(fault)
        if text.gold or text.no_sense:
            yield text.task()
    if checked and len(faults) == total:
        raise WSDError(
            f"{_SOURCE}: no usable sense key: {faults[0] if total else 'none is given'}."
        )
    if faults:
        message = f"{_SOURCE}: skipped {len(faults)} of {total} sense keys. The first: {faults[0]}."
        warnings.warn(message, stacklevel=2)


class _Text:
    """The labels of one `Doc`, each placed on the target that it applies to."""

    def __init__(self, doc: Doc, finder: Finder, checked: bool) -> None:
        self.doc, self.words, self.finder, self.checked = doc, words_of(doc), finder, checked
        self.gold: dict[tuple[int, ...], list[Sense]] = {}
        self.no_sense: dict[tuple[int, ...], Target] = {}
        # A corpus gives its own lemmas, which need not be forms that the finder knows.
        self._given = {(span.start, span.end) for span in doc.spans.get(TARGETS, ()) if span.label}

    def label(self, span: Span) -> str | None:
        """Take a gold span, or say why it cannot be used."""
        sense = self.finder.inventory.get(span.label_)
        tokens = tuple(i for i in range(span.start, span.end) if self.words[i])
        if not tokens:
            return f"{span.label_!r} is on white space"
        if sense is None and span.label_ != NO_SENSE:
            return f"the inventory lacks {span.label_!r}"
        if sense is None:
            nearby = self._around(tokens)
            exact = [t for t in nearby if _ends(t.tokens) == _ends(tokens)]
            self.no_sense |= {target.tokens: target for target in exact or nearby}
            return None
        given = (span.start, span.end) in self._given
        for target in self._around(tokens) if len(tokens) > 2 or not given else ():
            # A synset's name or offset stands for whichever of its words the text uses.
            own = [other for other in target.candidates if other.concept == sense.concept]
            if own and not (given and _ends(target.tokens) != _ends(tokens)):
                tokens, sense = target.tokens, sense if given else own[0]
                break
        else:
            if self.checked and not given:
                return f"{span.label_!r} is no sense of {span.text!r}"
        if sense not in self.gold.setdefault(tokens, []):
            self.gold[tokens].append(sense)
        return None

    def _around(self, tokens: tuple[int, ...]) -> list[Target]:
        """The possible targets that share some of these tokens, the closest in extent first."""
        found = {target.tokens: target for i in tokens for target in self._proposals[i]}
        first, last = _ends(tokens)
        return sorted(
            found.values(), key=lambda t: abs(t.tokens[0] - first) + abs(t.tokens[-1] - last)
        )

    @cached_property
    def _proposals(self) -> dict[int, list[Target]]:
        found = defaultdict(list)
        for target in self.finder.propose(self.doc, self.words):
            for i in target.tokens:
                found[i].append(target)
        return found

    def task(self) -> LabelledTask:
        targets = [
            Target(tokens, self.finder.lemma(own[0].lemma, own[0].pos) or Candidates(own), True)
            for tokens, own in self.gold.items()
        ]
        task = Task(self.doc, self.words, targets, self.finder.inventory)
        return LabelledTask(task, [*self.gold.values()], [*self.no_sense.values()])


def _ends(tokens: Sequence[int]) -> tuple[int, int]:
    return tokens[0], tokens[-1]


def glossary_examples(
    nlp: Language, senses: Iterable[tuple[str, Sense]], finder: Finder
) -> Iterator[Doc]:
    """Each example of a sense or of `NO_SENSE`, with a gold span on each use of its term."""
    for place, sense in senses:
        listed = finder.inventory.get(sense.id)
        own = {listed} if listed else {*finder.inventory.senses(sense.lemma)}
        if not own:
            raise WSDError(f"{place}: the glossary lists no sense of {sense.lemma!r}.")
        for example in sense.examples:
            doc = nlp.make_doc(example)
            doc.spans[GOLD] = [
                Span(doc, target.tokens[0], target.tokens[-1] + 1, sense.id)
                for target in finder.propose(doc, words_of(doc))
                if not own.isdisjoint(target.candidates)
            ]
            if doc.spans[GOLD]:
                yield doc
            elif listed or sense.lemma.lower() not in example.lower():
                # A counter-example such as "it" for the term "IT" is no target in the first place.
                raise WSDError(f"{place}: the example {example!r} lacks its term {sense.lemma!r}.")

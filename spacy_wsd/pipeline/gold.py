"""From gold spans and a glossary's example sentences to what a ranker learns from."""

import json
from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import WSDError
from ..inventory import Sense
from ..inventory.keys import KeyResolver
from ..spans import GOLD
from ..storage import pack_json
from ..targets import Candidates, Finder, LabelledTask, Target, Task, words_of


def labelled_tasks(docs: Iterable[Doc], finder: Finder) -> Iterator[LabelledTask]:
    resolve = KeyResolver(finder.inventory, f"The examples' doc.spans[{GOLD!r}]")
    for doc in docs:
        if not isinstance(doc, Doc):
            raise WSDError(f"Examples are a list of Docs, and one is a {type(doc).__name__}.")
        words = words_of(doc)
        gold: dict[tuple[int, ...], list[Sense]] = {}
        for span in doc.spans.get(GOLD, ()):
            for sense in resolve([span.label_]):
                if tokens := _tokens(span, sense, words, finder):
                    gold.setdefault(tokens, []).append(sense)
        targets = [
            Target(tokens, finder.lemma(senses[0].lemma, senses[0].pos) or Candidates(senses), True)
            for tokens, senses in gold.items()
        ]
        if targets:
            yield LabelledTask(Task(doc, words, targets, finder.inventory), [*gold.values()])
    resolve.report()


def _tokens(span: Span, sense: Sense, words: list[str], finder: Finder) -> tuple[int, ...]:
    """The span's tokens, less the object if it is a split verb such as `look it up`."""
    inside = range(span.start, span.end)
    for target in finder.propose(span.doc, words, inside) if len(span) > 2 else ():
        ends = target.tokens[0], target.tokens[-1]
        if ends == (inside[0], inside[-1]) and sense in target.candidates.senses:
            return target.tokens
    return tuple(i for i in inside if words[i])


def glossary_examples(
    nlp: Language, senses: Iterable[tuple[str, Sense]], finder: Finder
) -> Iterator[Doc]:
    """Each example sentence, with a gold span on every use of its term."""
    for place, sense in senses:
        for example in sense.examples:
            doc = nlp.make_doc(example)
            doc.spans[GOLD] = [
                Span(doc, target.tokens[0], target.tokens[-1] + 1, sense.id)
                for target in finder.propose(doc, words_of(doc))
                if sense in target.candidates.senses
            ]
            if not doc.spans[GOLD]:
                raise WSDError(f"{place}: the example {example!r} lacks its term {sense.lemma!r}.")
            yield doc


def example_line(doc: Doc) -> bytes:
    spans = [(span.start_char, span.end_char, span.label_) for span in doc.spans[GOLD]]
    return pack_json({"text": doc.text, "spans": spans})


def example_doc(nlp: Language, line: bytes) -> Doc:
    example = json.loads(line)
    doc = nlp.make_doc(example["text"])
    spans = (doc.char_span(a, b, name, alignment_mode="expand") for a, b, name in example["spans"])
    doc.spans[GOLD] = [span for span in spans if span is not None]
    return doc

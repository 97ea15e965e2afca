"""The sources of the encoder's training texts. Each is a method of `Sources`."""

import random
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.documents import Word, build_doc
from ..corpora.glosstag import read_glosstag
from ..corpora.raganato import read_raganato
from ..corpora.semcor import read_semcor
from ..corpora.sources import Passage, passages_of, read_sources, text_id
from ..corpora.text import read_paragraphs
from ..errors import WSDError
from ..inventory import load_wordnet
from ..inventory.forms import form_of
from ..inventory.keys import KeyResolver
from ..inventory.wordnet import HYPERNYMS
from ..labelling.store import FUNCTION, NAME, Answers, Labels, read_labels
from ..model.artifact import definition_text
from ..spans import CLASSES, GOLD
from ..targets import Finder
from ..targets.words import DETERMINERS, PARTICLES, is_content, plain_words
from ..textfiles import read_lines
from .texts import GUESSED, Text

SPLIT_CONTEXT = 10
SHARED_RUN = 10
"""Plain text that has this many words in a row of a held-out passage is left out."""

# The other particles are prepositions too often: "ran across the road".
_MOVABLE = PARTICLES - {"about", "across", "along", "around", "by", "round", "through", "under"}
_MARKED = re.compile(r"(.*?)\[([^]]+)\](.*)")


class Sources:
    """One of `parts` equal shares of each source, so that processes can read side by side."""

    def __init__(self, paths: dict[str, Any], part: int = 0, parts: int = 1) -> None:
        self._paths, self._part, self._parts = paths, part, parts
        self.nlp, self.wordnet = spacy.blank("en"), load_wordnet(modern=True)
        self.finder = Finder.of(self.wordnet)
        self._rng = random.Random(part)

    def semcor(self) -> Iterator[Text]:
        """With the project's own label, wherever it has asked about a target again."""
        for doc in self._semcor:
            answers = self._labels.get(text_id(doc.text), {})
            yield Text(doc, self.finder).with_gold().with_answers(answers)

    def split_verbs(self) -> Iterator[Text]:
        for doc in self._semcor:
            yield from _moved_objects(self.nlp, self.finder, doc, self._rng)

    def examples(self) -> Iterator[Text]:
        """The inventory's examples, half of them capitalised and closed as sentences are."""
        for row in self._share(range(self.wordnet.n_synsets)):
            for example in filter(None, self.wordnet.gloss(row)[1:]):
                if self._rng.random() < 0.5:
                    example = example[0].upper() + example[1:] + "." * example[-1].isalnum()
                if (text := self._text(example).with_synsets([({row}, 1.0)])).answers:
                    yield text

    def definitions(self) -> Iterator[Text]:
        """`lemma: definition`, labelled by Princeton's tags and by the synset's own relations."""
        wordnet = self.wordnet
        tagged = read_glosstag(wordnet, self._path("glosstag")) if "glosstag" in self._paths else {}
        for row in self._share(range(wordnet.n_synsets)):
            members = wordnet.members(row)
            ambiguous = [s for s in members if len(wordnet.listed(form_of(s.lemma))) > 1]
            # Most unambiguous nouns are species and the like, which teach little.
            if not ambiguous and row not in tagged and self._rng.random() < 0.6:
                continue
            near = set(wordnet.related(row))
            for parent in wordnet.related(row, *HYPERNYMS):
                near.update(wordnet.related(parent, *HYPERNYMS))
            sense = self._rng.choice(ambiguous or members)
            text = self._text(definition_text(sense.lemma, sense.definition))
            text.defines = sense
            yield text.with_synsets(
                [({row}, GUESSED), (tagged.get(row, set()), 1.0), (near, GUESSED)]
            )

    def written(self) -> Iterator[Text]:
        """Sentences written for the senses of WordNet 3.0."""
        return self._sentences(self._path("examples") / "wordnet")

    def newer(self) -> Iterator[Text]:
        """Sentences written for names, and for newer senses and their rivals."""
        return self._sentences(self._path("examples") / "today")

    def _sentences(self, folder: Path) -> Iterator[Text]:
        """From lines of a label and its sentences, with tabs between."""
        resolve = KeyResolver(self.wordnet, folder)
        lines = chain.from_iterable(map(read_lines, sorted(folder.glob("*.tsv"))))
        for line in self._share(filter(None, map(str.strip, lines))):
            label, *sentences = line.split("\t")
            senses = resolve([label]) if "%" in label else []
            for sentence in sentences:
                if marked := _MARKED.fullmatch(sentence):
                    text = self._text("".join(marked.groups()))
                    start, end = len(marked[1]), marked.end(2) - 1
                    # A sense is of the whole entry, but each word of a name has none.
                    starts = (
                        [start] if senses else [t.idx for t in text.doc if start <= t.idx < end]
                    )
                    answers: Answers = {(own, end): (label,) for own in starts}
                    # A writer of "dining [table]" was not offered the longer entry.
                    text.with_answers(answers, against_longer=not senses)
                elif label in (NAME, FUNCTION):
                    raise WSDError(f"{folder}: {sentence!r} has no word in [brackets].")
                else:
                    text = self._text(sentence).with_synsets([({s.concept for s in senses}, 1.0)])
                if text.answers:
                    yield text
        if resolve.unknown:
            resolve.report()

    def labelled(self) -> Iterator[Text]:
        """The passages that have labels."""
        if not self._part:
            self._warn_of_orphans()
        return self._answered(held_out=False)

    def unlabelled(self) -> Iterator[Text]:
        return map(self._text, (t for t in self._texts(False) if text_id(t) not in self._labels))

    def plain(self) -> Iterator[Text]:
        """Any folder of text, if it exists, less what the held-out passages hold too."""
        if not self._path("text").exists():
            return
        held = {run for p in self._passages if p.held_out for run in _runs(p.text)}
        for text in self._share(passages_of(read_paragraphs(self._path("text")))):
            if held.isdisjoint(_runs(text)):
                yield self._text(text)

    def keywords(self) -> Iterator[Text]:
        """Runs of 2 to 6 content words in lower case, as people type queries."""
        for passage in self._texts(False):
            words = [word for word in plain_words(passage) if is_content(word) and word.isalpha()]
            for start in range(0, len(words) - 1, 8):
                yield self._text(" ".join(words[start : start + self._rng.randint(2, 6)]))

    def today(self) -> Iterator[Text]:
        """The development set of today's English."""
        return self._answered(held_out=True)

    def semeval(self) -> Iterator[Text]:
        for doc in self._share(read_raganato(self.nlp, self._path("semeval"))):
            yield Text(doc, self.finder).with_gold()

    def _path(self, name: str) -> Path:
        return Path(self._paths[name])

    def _share[T](self, items: Iterable[T]) -> Iterator[T]:
        return islice(items, self._part, None, self._parts)

    def _text(self, text: str) -> Text:
        return Text(self.nlp.make_doc(text), self.finder)

    def _texts(self, held_out: bool) -> Iterator[str]:
        return self._share(p.text for p in self._passages if p.held_out == held_out)

    def _answered(self, *, held_out: bool) -> Iterator[Text]:
        for text in self._texts(held_out):
            if answers := self._labels.get(text_id(text)):
                yield self._text(text).with_answers(answers)

    def _warn_of_orphans(self) -> None:
        known = {text_id(passage.text) for passage in self._passages}
        known.update(text_id(doc.text) for doc in self._all_semcor)
        if lost := [own for name, own in self._labels.items() if name not in known]:
            warnings.warn(
                f"{sum(map(len, lost)):,} labels point into {len(lost):,} texts that have changed "
                "or gone. They are left out.",
                stacklevel=2,
            )

    @cached_property
    def _all_semcor(self) -> list[Doc]:
        return list(read_semcor(self.nlp, self._path("semcor")))

    @cached_property
    def _semcor(self) -> list[Doc]:
        return list(self._share(self._all_semcor))

    @cached_property
    def _passages(self) -> list[Passage]:
        return list(read_sources(self._path("sources")))

    @cached_property
    def _labels(self) -> Labels:
        return read_labels([self._path("labels")])


def _runs(text: str) -> Iterator[int]:
    words = [word for word in plain_words(text) if word.isalnum()]
    return (hash(tuple(words[i : i + SHARED_RUN])) for i in range(len(words) - SHARED_RUN + 1))


def _moved_objects(nlp: Language, finder: Finder, doc: Doc, rng: random.Random) -> Iterator[Text]:
    """Sentences with a particle verb's object moved, as in `gave the plan up` and `gave it up`."""
    units = {span.start: span for span in doc.spans.get(CLASSES, ())}
    for verb in doc.spans[GOLD]:
        sense = finder.inventory[verb.label_]
        if sense.pos != "v" or len(verb) != 2 or verb[1].lower_ not in _MOVABLE:
            continue
        end = verb.end
        while end in units and (doc[end].lower_ in DETERMINERS or units[end].label_ == "a"):
            end = units[end].end
        if end not in units or units[end].label_ != "n":
            continue
        while end in units and units[end].label_ == "n":
            end = units[end].end
        sentence = verb.sent
        before = doc[max(sentence.start, verb.start - SPLIT_CONTEXT) : verb.start].text
        after = [Word(t.text) for t in doc[end : min(sentence.end, end + SPLIT_CONTEXT)]]
        for thing in (doc[verb.end : end].text, rng.choice(["it", "it", "them"])):
            words = [Word(before), Word(verb[0].text, [sense]), Word(f"{thing} {verb[1]}"), *after]
            text = Text(build_doc(nlp, [words]), finder).with_gold()
            if any(len(text.targets[place].tokens) > 1 for place in text.answers):
                yield text

"""The encoder's training texts other than a tagged corpus as it stands."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.documents import Word, build_doc
from ..inventory import Sense, WordNet, load_wordnet
from ..inventory.forms import form_of
from ..inventory.inflection import endings, inflect
from ..inventory.keys import KeyResolver
from ..inventory.wordnet import HYPERNYMS
from ..model.artifact import definition_text
from ..spans import CLASSES, GOLD
from ..targets.words import CLOSED_CLASS, DETERMINERS, PARTICLES
from ..textfiles import read_lines
from .labels import GUESSED, Labeller, Text

STAND_INS_PER_SENSE = 8
STAND_IN_CONTEXT = 10

_Use = tuple[str, str, str]
"""The text before a word, the text after it, and the word's ending."""

_CONCRETE = {f"noun.{kind}" for kind in "animal artifact body food plant substance".split()}
# The other particles are prepositions too often: "ran across the road".
_MOVABLE = PARTICLES - {"about", "across", "along", "around", "by", "round", "through", "under"}
_SENTENCE_BREAK = re.compile(r"(?<=[a-z)][.!?])\s+(?=[A-Z])")


def ambiguous(wordnet: WordNet, sense: Sense) -> bool:
    return len(wordnet.listed(form_of(sense.lemma))) > 1


def wordnet_examples(nlp: Language, labeller: Labeller, rng: random.Random) -> Iterator[Text]:
    """WordNet's example sentences, half of them capitalised and closed as sentences are."""
    wordnet = labeller.wordnet
    for row in range(wordnet.n_synsets):
        for example in filter(None, wordnet.gloss(row)[1:]):
            if rng.random() < 0.5:
                example = example[0].upper() + example[1:] + "." * example[-1].isalnum()
            text = labeller.distant(nlp.make_doc(example), [({row}, 1.0)])
            if text.choices:
                yield text


def written_examples(nlp: Language, labeller: Labeller, path: Path) -> Iterator[Text]:
    """From lines that each hold a label and sentences, with tabs between.

    The label is a sense key, or else a word that the sentences use as a mere name.
    """
    resolve = KeyResolver(labeller.wordnet, path)
    for line in filter(None, map(str.strip, read_lines(path))):
        label, *sentences = line.split("\t")
        for doc in map(nlp.make_doc, sentences):
            if "%" in label:
                text = labeller.distant(doc, [({sense.row for sense in resolve([label])}, 1.0)])
            else:
                text, _, targets = labeller.start(doc)
                for target in targets:
                    if [doc[i].text for i in target.tokens] == [label]:
                        labeller.add(text, target, "name", 1.0)
            if text.choices:
                yield text
    resolve.report()


def wordnet_definitions(
    nlp: Language, labeller: Labeller, tagged: dict[int, set[int]], rng: random.Random
) -> Iterator[Text]:
    """`lemma: definition`, labelled by Princeton's tags and by the synset's own relations."""
    wordnet = labeller.wordnet
    for row in range(wordnet.n_synsets):
        members = wordnet.members(row)
        lemmas = [sense for sense in members if ambiguous(wordnet, sense)]
        # Most unambiguous nouns are species and the like, which teach little.
        if not lemmas and row not in tagged and rng.random() < 0.6:
            continue
        near = set(wordnet.related(row))
        for parent in wordnet.related(row, *HYPERNYMS):
            near.update(wordnet.related(parent, *HYPERNYMS))
        doc = nlp.make_doc(
            definition_text(rng.choice(lemmas or members).lemma, wordnet.gloss(row)[0])
        )
        evidence = [({row}, GUESSED), (tagged.get(row, set()), 1.0), (near, GUESSED)]
        text = labeller.distant(doc, evidence)
        text.defines = row
        yield text


def stand_ins(
    nlp: Language, labeller: Labeller, paragraphs: Iterable[str], rng: random.Random
) -> Iterator[Text]:
    """Sentences in which an unambiguous relative of a sense gives way to the ambiguous word."""
    wordnet = labeller.wordnet
    uses = _uses(paragraphs, _unambiguous_forms(wordnet), rng)
    for sense in wordnet:
        if (
            not sense.lemma.islower()
            or sense.lemma in CLOSED_CLASS
            or not ambiguous(wordnet, sense)
        ):
            continue
        chosen: list[_Use] = []
        for rows in _relatives(wordnet, sense):
            pool = [use for row in rows for use in uses.get(row, ())]
            chosen += rng.sample(pool, min(len(pool), STAND_INS_PER_SENSE - len(chosen)))
        for left, right, ending in chosen:
            word = rng.choice(inflect(wordnet, sense.lemma, sense.pos, ending))
            left = re.sub(r"\b([Aa])n?$", r"\1n" if word[0] in "aeiou" else r"\1", left)
            doc = nlp.make_doc(f"{left} {word}{right}".strip())
            text = labeller.distant(doc, [({sense.row}, GUESSED)])
            start = len(left) + bool(left)
            for choice, known in zip(text.choices, text.classes, strict=True):
                if doc[choice.tokens[0]].idx == start:
                    yield Text(text.string, text.pieces, [choice], [known])


def _relatives(wordnet: WordNet, sense: Sense) -> Iterator[list[int]]:
    """The synsets whose words can stand in for a sense, nearest first."""
    if sense.pos != "n":
        yield [sense.row]
        return
    children = wordnet.related(sense.row, "hyponym")
    yield [sense.row, *children]
    yield [row for child in children for row in wordnet.related(child, "hyponym")]
    # One bird or tool is spoken of much like the next, which is not so of ideas or events.
    if sense.supersense in _CONCRETE:
        parents = wordnet.related(sense.row, "hypernym")
        yield [
            *parents,
            *(row for up in parents for row in wordnet.related(up, "hyponym") if row != sense.row),
        ]


def _unambiguous_forms(wordnet: WordNet) -> dict[str, tuple[int, str]]:
    """Each form that has one meaning, with its synset and its ending."""
    forms: dict[str, tuple[int, str]] = {}
    for sense in wordnet:
        lemma, pos = sense.lemma, sense.pos
        if len(lemma) < 3 or not lemma.islower() or CLOSED_CLASS.issuperset(lemma.split()):
            continue
        if not ambiguous(wordnet, sense):
            for ending in ("", *(endings(pos) if pos in "nv" else ())):
                forms |= dict.fromkeys(inflect(wordnet, lemma, pos, ending), (sense.row, ending))
    return forms


def _uses(
    paragraphs: Iterable[str], forms: dict[str, tuple[int, str]], rng: random.Random
) -> dict[int, list[_Use]]:
    """For each synset, a reservoir sample of the places where its unambiguous forms occur."""
    openers = {form.partition(" ")[0] for form in forms}
    uses: dict[int, list[_Use]] = defaultdict(list)
    seen: dict[int, int] = defaultdict(int)
    # A form may also be another lemma's inflection, as "leaves" is.
    has_one_sense = cache(lambda form: len(load_wordnet().inflected(form)) == 1)
    for words in (s.split() for text in paragraphs for s in _SENTENCE_BREAK.split(text)):
        for i in (i for i, word in enumerate(words) if word.rstrip(".,;") in openers):
            for end in range(min(i + 3, len(words)), i, -1):
                phrase = " ".join(words[i:end])
                if (form := phrase.rstrip(".,;")) in forms and has_one_sense(form):
                    row, ending = forms[form]
                    seen[row] += 1
                    if (slot := rng.randrange(seen[row])) < STAND_INS_PER_SENSE:
                        left = " ".join(words[max(0, i - STAND_IN_CONTEXT) : i])
                        right = " ".join(
                            [phrase[len(form) :], *words[end : end + STAND_IN_CONTEXT]]
                        )
                        uses[row].insert(slot, (left, right, ending))
                        del uses[row][STAND_INS_PER_SENSE:]
                    break
    return uses


def split_verbs(nlp: Language, labeller: Labeller, doc: Doc, rng: random.Random) -> Iterator[Text]:
    """Sentences with a particle verb's object moved, as in `gave the plan up` and `gave it up`."""
    units = {span.start: span for span in doc.spans.get(CLASSES, ())}
    for verb in doc.spans[GOLD]:
        sense = labeller.wordnet[verb.label_]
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
        before = doc[max(sentence.start, verb.start - STAND_IN_CONTEXT) : verb.start].text
        after = [Word(t.text) for t in doc[end : min(sentence.end, end + STAND_IN_CONTEXT)]]
        for thing in (doc[verb.end : end].text, rng.choice(["it", "it", "them"])):
            words = [Word(before), Word(verb[0].text, [sense]), Word(f"{thing} {verb[1]}"), *after]
            text = labeller.annotated(build_doc(nlp, [words]))
            if any(len(choice.tokens) > 1 for choice in text.choices):
                yield text

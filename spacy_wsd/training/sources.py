"""The encoder's training texts other than a tagged corpus as it stands."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.documents import Word, build_doc
from ..features.encoder import definition_text
from ..inventory import Sense, WordNet
from ..inventory.forms import form_of
from ..inventory.inflection import endings, inflect
from ..inventory.wordnet import HYPERNYMS
from ..spans import CLASSES, GOLD
from ..targets.words import CLOSED_CLASS, DETERMINERS, PARTICLES
from .labels import Labeller, Text

GUESSED = 0.5
"""The weight of a label that follows from WordNet's relations and that no person checked."""

STAND_INS_PER_SENSE = 6
STAND_IN_CONTEXT = 14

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
    relatives = _unambiguous_relatives(wordnet)
    openers = {form.partition(" ")[0] for form in relatives}
    found: dict[str, list[tuple[str, str]]] = defaultdict(list)
    seen: dict[str, int] = defaultdict(int)
    for paragraph in paragraphs:
        for sentence in _SENTENCE_BREAK.split(paragraph):
            words = sentence.split()
            for i, word in enumerate(words):
                if word.rstrip(".,;") not in openers:
                    continue
                for end in range(min(i + 3, len(words)), i, -1):
                    phrase = " ".join(words[i:end])
                    if (form := phrase.rstrip(".,;")) not in relatives:
                        continue
                    # A reservoir sample of each relative's uses.
                    seen[form] += 1
                    if (slot := rng.randrange(seen[form])) < STAND_INS_PER_SENSE:
                        left = " ".join(words[max(0, i - STAND_IN_CONTEXT) : i])
                        right = " ".join(
                            [phrase[len(form) :], *words[end : end + STAND_IN_CONTEXT]]
                        )
                        found[form].insert(slot, (left, right))
                        del found[form][STAND_INS_PER_SENSE:]
                    break
    uses: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for form, contexts in found.items():
        for key, ending in relatives[form]:
            uses[key] += [(left, right, ending) for left, right in contexts]
    for key, contexts in uses.items():
        sense = wordnet[key]
        for left, right, ending in rng.sample(contexts, min(len(contexts), STAND_INS_PER_SENSE)):
            word = rng.choice(inflect(wordnet, sense.lemma, sense.pos or "n", ending))
            left = re.sub(r"\b([Aa])n?$", r"\1n" if word[0] in "aeiou" else r"\1", left)
            doc = nlp.make_doc(f"{left} {word}{right}".strip())
            text = labeller.distant(doc, [({sense.row}, GUESSED)])
            start = len(left) + bool(left)
            keep = [i for i, c in enumerate(text.choices) if doc[c.tokens[0]].idx == start]
            if keep:
                yield Text(text.pieces, [text.choices[keep[0]]], [text.classes[keep[0]]])


def _unambiguous_relatives(wordnet: WordNet) -> dict[str, list[tuple[str, str]]]:
    """For each form with one meaning, the ambiguous senses that it can stand for, inflected."""
    relatives: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for relative in wordnet:
        lemma, pos = relative.lemma, relative.pos
        if not lemma.islower() or len(lemma) < 3 or ambiguous(wordnet, relative):
            continue
        rows = [relative.row, *(wordnet.related(relative.row, "hypernym") if pos == "n" else ())]
        keys = [
            sense.id
            for row in rows
            for sense in wordnet.members(row)
            if sense.lemma.islower() and sense.lemma not in CLOSED_CLASS
            # SemCor teaches a frequent sense better.
            if sense.count < 5 and ambiguous(wordnet, sense)
        ]
        if not keys or CLOSED_CLASS.issuperset(lemma.split()):
            continue
        for ending in ("", *(endings(pos) if pos in "nv" else ())):
            for form in inflect(wordnet, lemma, pos, ending):
                if len(wordnet.inflected(form)) == 1:
                    relatives[form] += [(key, ending) for key in keys]
    return relatives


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

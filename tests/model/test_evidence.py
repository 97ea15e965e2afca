"""Each term of the score, worked out on paper."""

from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from spacy.tokens import Span

from spacy_wsd.inventory import load_wordnet
from spacy_wsd.inventory.glossary import GlossarySense
from spacy_wsd.model.artifact import DIMENSIONS, Definition
from spacy_wsd.model.evidence import (
    abbreviations,
    classes,
    discourse,
    entities,
    examples,
    given,
    glossary,
    names,
    parts,
    senses,
)
from spacy_wsd.model.options import TargetOptions
from spacy_wsd.model.settings import Settings
from spacy_wsd.model.uses import Parts
from spacy_wsd.targets import Candidates, Target

SETTINGS = Settings(encoder="", heads=139, hidden=2, example_offset=0.705, example_steepness=2)
# Two uses of a noun with the synsets 7 and 8.
TWO_USES = TargetOptions(
    np.array([7, 8, 7, 8]), np.zeros(4, int), np.array([0, 0, 1, 1]), np.array([0, 2])
)


def test_senses():
    queries, vectors = np.eye(2), np.array([[1, 0], [0.6, 0.8]] * 2)
    assert senses.evidence(queries, vectors, TWO_USES) == pytest.approx([1, 0.6, 0, 0.8])


def test_classes():
    options = TWO_USES._replace(classes=np.array([0, 1, 1, 1]))
    assert classes.evidence(np.array([[1, 2], [3, 4]]), options).tolist() == [1, 2, 4, 4]


def test_lemma_given():
    targets = [Target((0,), Candidates([]), fixed) for fixed in (False, True)]
    assert given.evidence(np.array([1, 0.6, 0.2, 0.8]), targets, TWO_USES).tolist() == [
        0,
        0,
        0.2,
        0.8,
    ]


def test_discourse():
    # The first use sees 1/(1 + 1) for synset 7, less its mean under (.5, .5). The second use
    # sees as much for one synset as for the other.
    found = discourse.evidence(np.array([0.5, 0.5, 1, 0]), TWO_USES)
    assert found == pytest.approx([0.25, -0.25, 0, 0])


def test_entities():
    doc = spacy.blank("en")("Turkey on Monday")
    doc.ents = [Span(doc, 0, 1, "GPE"), Span(doc, 2, 3, "DATE")]
    wordnet = load_wordnet()
    target = Target((0,), Candidates([wordnet["turkey.n.01"], wordnet["turkey.n.02"]]))
    assert (named := entities.named_tokens(doc)) == {0}
    # The bird, the country, "function word" and "name".
    assert entities.evidence(named, [target], TargetOptions.of([target])).tolist() == [0, 1, 0, 1]


def test_names():
    wordnet = load_wordnet()
    turkey = Candidates([wordnet["turkey.n.01"], wordnet["turkey.n.02"]])
    targets = [Target((0,), turkey), Target((1,), turkey), Target((2,), turkey)]
    # The bird, the country, "function word" and "name".
    likely = np.array([1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1]) > 0
    doc = spacy.blank("en")("Turkey Turkey turkey")
    found = names.evidence(doc, likely, targets, TargetOptions.of(targets))
    assert found.tolist() == [0, 1, 0, 1] + [0] * 8


def test_parts():
    hot_dog = Candidates(load_wordnet().senses("hot dog")[:2])
    assert parts.evidence(TargetOptions.of([Target((0, 1), hot_dog)])).tolist() == [0, 0, 1]


def test_examples():
    kernels = examples.kernel(SETTINGS, np.array([0.705, 0.405, 0.905]))
    assert kernels == pytest.approx([1, 1 / 4, 9])
    assert np.exp(examples.term(SETTINGS, kernels, np.full(3, 0.3))) == pytest.approx([2, 1.25, 10])
    # A sense 100 times below the floor gains the root of that from a kernel of 1.
    assert np.exp(examples.term(SETTINGS, np.ones(1), np.array([2e-4]))) == pytest.approx([11])


def test_glossary():
    x, y = np.eye(DIMENSIONS)[:2]
    model = SimpleNamespace(settings=SETTINGS, definition=lambda *_: Definition(x, np.eye(2)[0]))
    sense = GlossarySense("a", "term", definition="something")
    use = Parts(np.zeros(2), np.array([0.6, 0.8]), y)
    rivals = glossary.Rivals(np.array([x, y]), np.array([0.25, 0.75]), any_sense=True)
    found = glossary.of_sense(model, sense, None, use, rivals)
    expected = {"cosine": 0, "words": 0.6, "bias": 1, "rival": 0.75, "restates": 0.25}
    expected["mismatch"] = 0.75
    assert found == pytest.approx({f"definition {name}": v for name, v in expected.items()})
    # With the use itself as an example, the prototype lies half way to it.
    found = glossary.of_sense(model, sense, np.concatenate(use)[None], use, rivals)
    assert found["example cosine"] == pytest.approx(0.5**0.5) and found["example scarcity"] == 0.5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("she has rheumatoid arthritis ( RA ) .", "rheumatoid arthritis"),
        ("RA ( right atrium ) pressure", "right atrium"),
        ("the food and drug administration ( FDA )", "food and drug administration"),
        ("a power of attorney ( POA )", "power of attorney"),
        ("an electrocardiogram ( ECG )", "electrocardiogram"),
        ("it was higher ( HR )", ""),
        ("rheumatoid arthritis and RA", ""),
        ("RA ( see below )", ""),
    ],
)
def test_long_forms(text, expected):
    [(i, short)] = [(i, word) for i, word in enumerate(text.split()) if word.isupper()]
    assert abbreviations.long_form(text.lower().split(), i, short) == expected.split()


def test_settling():
    joints = GlossarySense("a", "RA", definition="rheumatoid arthritis, a disease")
    heart = GlossarySense("b", "RA", definition="a chamber of the heart")
    logits = np.array([1.0, 2.0])
    for phrase, expected in (("rheumatoid arthritis", [6, -6]), ("right atrium", [-6, 2])):
        assert abbreviations.settle(phrase.split(), [joints, heart], logits, 6).tolist() == expected

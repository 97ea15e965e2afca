import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_wsd.inventory import load_wordnet
from spacy_wsd.targets import Finder, words_of


@pytest.fixture(scope="module")
def by_rule():
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_first_sense")
    return nlp


def entries(doc):
    return [span[0]._.sense.lemma for span in doc._.sense_spans]


@pytest.mark.parametrize(
    ("text", "word", "tokens"),
    [
        ("two hot dogs", "hot_dog.n", (1, 2)),
        ("Two hot\ndogs", "hot_dog.n", (1, 3)),
        ("my mothers-in-law", "mother-in-law.n", (1, 2, 3, 4, 5)),
        ("they co-operated", "cooperate.v", (1, 2, 3)),
        ("it took place", "take_place.v", (1, 2)),
        ("looked the word up", "look_up.v", (0, 3)),
        ("made up her mind", "make_up_one's_mind.v", (0, 1, 2, 3)),
        ("I can’t", "not.r", (2,)),
    ],
)
def test_proposals(text, word, tokens):
    doc = spacy.blank("en")(text)
    targets = Finder(load_wordnet()).propose(doc, words_of(doc))
    assert tokens in [target.tokens for target in targets if word in target.candidates.words]


@pytest.mark.parametrize("text", ["hot\n\ndog", "hot, dog", "hot - dog"])
def test_an_entry_does_not_cross_a_break(by_rule, text):
    assert entries(by_rule(text)) == ["hot", "dog"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You can join the grand jury.", ["join", "grand jury"]),
        ("We met Mrs. Baker in London.", ["meet", "Mrs.", "London"]),
        ("She looked it up.", ["look up"]),
        (
            "It kept up-to-date New York-based files.",
            ["keep", "up-to-date", "New York", "base", "file"],
        ),
        ("The flurbish.", []),
    ],
)
def test_choice_without_the_encoder(by_rule, text, expected):
    assert entries(by_rule(text)) == expected


def test_a_tag_is_evidence_and_removes_no_candidate(by_rule):
    doc = by_rule(Doc(by_rule.vocab, words=["a", "saw"], pos=["DET", "NOUN"]))
    assert doc[1]._.sense.pos == "n"
    assert "see" in {sense.lemma for sense, _ in doc[1]._.senses}


def given(nlp, text, *spans):
    doc = nlp.make_doc(text)
    doc.spans["wsd_targets"] = [Span(doc, *span) for span in spans]
    return nlp(doc)


def test_given_spans_restrict_the_targets(nlp):
    assert entries(given(nlp, "She sat on the river bank.", (5, 6, "anything"))) == ["bank"]
    assert entries(given(nlp, "She sat on the river bank.")) == []
    assert entries(given(nlp, "You can go.", (1, 2, "anything"))) == []


def test_a_label_fixes_lemma_and_part_of_speech(nlp):
    doc = given(nlp, "You can visit the US", (1, 2, "can.n"), (4, 5, "u.s..n"))
    assert {sense.word for sense, _ in doc[1]._.senses} == {"can.n"}
    assert entries(doc) == ["can", "U.S."]
    assert sum(score for _, score in doc[1]._.senses) == pytest.approx(1)

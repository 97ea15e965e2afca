"""The main job, as a user meets it."""

import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_wsd import WSDError

SENTENCE = "The café’s owner finally looked the word up and ate a hot dog by the river bank."


def test_the_results(nlp):
    doc = nlp("She sat on the river bank.")
    token = doc[5]
    assert (token._.sense_id, token._.synset_id) == ("bank%1:17:01::", "bank.n.01")
    assert token._.senses[0] == (token._.sense, token._.sense_score)
    scores = [score for _, score in token._.senses]
    assert len(scores) == 18 and scores == sorted(scores, reverse=True) and sum(scores) <= 1
    assert token._.wsd_rankings == {"wsd_knn": token._.senses}
    assert [span.text for span in doc._.sense_spans] == ["sat", "river", "bank"]
    assert "sloping land" in str(nlp.get_pipe("wsd_knn").explain(token))
    none = doc[3]._
    assert (none.sense, none.sense_id, none.synset_id, none.sense_score) == (None, "", "", None)
    assert none.senses == none.sense_tokens == []


def test_a_split_verb(nlp):
    doc = nlp("I looked the word up in a dictionary.")
    assert doc[1]._.sense_tokens == doc[4]._.sense_tokens == [doc[1], doc[4]]
    assert (doc[1]._.sense.lemma, doc[3]._.sense.lemma) == ("look up", "word")


@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("We flew to London in May.", "London", "London"),
        ("We thanked Mrs. Carpenter for the tea.", "Carpenter", None),
        ("They will arrive soon.", "will", None),
        ("She has left.", "has", None),
        ("She has a car.", "has", "have"),
        ("I can't swim.", "ca", None),
        ("He opened a can of soup.", "can", "can"),
        ("We ate ice cream.", "cream", "ice cream"),
        ("She put the book on the table.", "put", "put"),
        ("She is running for mayor.", "running", "run"),
        ("Einstein developed the theory of relativity.", "Einstein", "Einstein"),
        pytest.param(
            *("Einstein was born in Germany.", "Einstein", "Einstein"),
            marks=pytest.mark.xfail(reason="With so slight a cue, the model sees a namesake."),
        ),
    ],
)
def test_which_words_get_a_sense(nlp, text, word, lemma):
    [sense] = [token._.sense for token in nlp(text) if token.text == word]
    assert (sense and sense.lemma) == lemma


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("The bank lends money. She sat on the river bank.", "bank", ["noun.group", "noun.object"]),
        ("The mouse ate the cheese. Click the mouse.", "mouse", ["noun.animal", "noun.artifact"]),
    ],
)
def test_two_senses_side_by_side(nlp, text, word, expected):
    assert [token._.sense.supersense for token in nlp(text) if token.text == word] == expected


def test_other_uses_in_a_long_text_are_evidence(nlp):
    def as_a_bird(opening):
        # The last window is the same in both texts, since the openings have as many pieces.
        doc = nlp(opening + " It rained all day." * 70 + " We saw the crane.")
        return {sense.synset: score for sense, score in doc[-2]._.senses}["crane.n.05"]

    assert as_a_bird("The crane laid two eggs.") > as_a_bird("The crane lifted steel beams.") + 0.01


def test_threshold():
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"threshold": 1.0})
    token = nlp("He made a run for it.")[1]
    assert token._.sense is None and token._.senses


def test_only_english():
    with pytest.raises(WSDError, match=r"only on English.*'de'"):
        spacy.blank("de").add_pipe("wsd_knn")


@pytest.mark.slow
def test_the_end_of_a_long_text_is_read(nlp):
    assert (
        nlp("It rained all day. " * 2000 + "We sat on the river bank.")[-2]._.synset_id
        == "bank.n.01"
    )


def test_batches_and_threads_change_nothing(nlp):
    texts = [SENTENCE * n for n in (1, 30, 0, 2)]
    single = spacy.blank("en")
    single.add_pipe("wsd_knn", config={"threads": 1})
    for doc in nlp.pipe(texts):
        assert [t._.senses for t in doc] == [t._.senses for t in single(doc.text)]


@pytest.mark.parametrize(
    "typed",
    [
        SENTENCE.replace(" ", "\r\n"),
        SENTENCE.replace(" ", " \u00a0\t"),
        SENTENCE.replace("’", "'").replace("é", "e"),
        SENTENCE.replace("fi", "ﬁ").replace("river", "riv\u00ader"),
        unicodedata.normalize("NFD", SENTENCE),
        SENTENCE.upper(),
    ],
)
def test_how_words_are_typed_does_not_matter(nlp, typed):
    expected = [span.label_ for span in nlp(SENTENCE)._.sense_spans]
    assert [span.label_ for span in nlp(typed)._.sense_spans] == expected


def test_start_up_imports_nothing_heavy(python, tmp_path):
    script = (
        "import sys, spacy; before = set(sys.modules); nlp = spacy.blank('en');"
        "nlp.add_pipe('wsd_knn'); print(nlp('a river')[1]._.synset_id,"
        "{'nltk', 'sklearn', 'scipy', 'torch'} & set(sys.modules) - before)"
    )
    assert python("-c", script, cwd=tmp_path).stdout.split() == ["river.n.01", "set()"]


WORDS = [*SENTENCE.split(), "-", "\n\n", "\x00", "😀", "漢字", "n't", "\u200b", "_", "x" * 100_000]


@pytest.fixture(scope="module")
def everything():
    nlp = spacy.blank("en")
    names = ["wsd_knn", "wsd_topic_signature", "wsd_relatives", "wsd_relative_count"]
    for name in names:
        nlp.add_pipe(name)
    nlp.add_pipe("wsd_vote", config={"components": names})
    return nlp


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    parts=st.lists(st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8")), max_size=12),
    joint=st.sampled_from(["", " ", "-"]),
)
def test_any_text(everything, parts, joint):
    doc = everything(text := joint.join(parts)[:120_000])
    assert doc.text == text
    for token in doc:
        assert 0 <= sum(score for _, score in token._.senses) <= 1
        for member in token._.sense_tokens:
            assert member._.sense == token._.sense and not member.is_space


def test_the_fast_model_is_saved_whole(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"model": "fast"})
    nlp.to_disk(tmp_path)
    first, again = (own(SENTENCE)[-2]._ for own in (nlp, spacy.load(tmp_path)))
    assert first.synset_id == "bank.n.01" and first.senses == again.senses

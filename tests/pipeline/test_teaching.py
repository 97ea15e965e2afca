"""Corrections: adding, replacing and removing examples."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.training import Example

from spacy_wsd import NO_SENSE, WSDError

TEXT = "The bank was full by noon."
SUPPLY, ROW = "bank%1:21:00::", "bank%1:14:01::"


@pytest.fixture
def own():
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn", config={"threads": 1})
    return nlp


@pytest.fixture
def pipe(own):
    return own.get_pipe("wsd_knn")


@pytest.fixture
def mark(own):
    def make(label, word="bank", text=TEXT):
        doc, start = own.make_doc(text), text.index(word)
        doc.spans["wsd_gold"] = [doc.char_span(start, start + len(word), label)]
        return doc

    return make


def n_learned(pipe):
    return sum(len(own.items) for own in pipe.ranker.context.examples.by_label.values())


def test_the_latest_wins_and_removing_undoes(own, pipe, mark):
    before = own(TEXT)[1]._.senses
    for label in (SUPPLY, ROW, SUPPLY, NO_SENSE, ROW):
        pipe.add_examples([mark(label)])
        assert (own(TEXT)[1]._.sense_id or NO_SENSE) == label
    pipe.remove_examples([mark(ROW)])
    assert own(TEXT)[1]._.sense is None
    with pytest.warns(UserWarning, match="none is removed"):
        pipe.remove_examples([mark(ROW)])
    pipe.remove_examples()
    assert own(TEXT)[1]._.senses == before and not list(pipe.examples())


def test_the_latest_of_one_batch_wins(own, pipe, mark):
    pipe.add_examples([mark(ROW), mark(ROW), mark(SUPPLY, text=TEXT.replace(".", " !"))])
    assert own(TEXT)[1]._.sense_id == SUPPLY and n_learned(pipe) == 1


def test_a_correction_reaches_a_use_that_is_like_it(own, pipe, mark):
    pipe.add_examples([mark(SUPPLY)])
    assert own("By noon the bank was full.")[3]._.sense_id == SUPPLY
    assert own("The bank approved my loan.")[1]._.sense_id != SUPPLY


@pytest.mark.parametrize("label", ["depository_financial_institution.n.01", "08420278-n"])
def test_a_synset_stands_for_the_word_of_the_text(own, pipe, mark, label):
    text = "She sat on the river bank."
    pipe.add_examples([mark(label, text=text)])
    assert own(text)[5]._.sense_id == "bank%1:14:00::"


def test_a_label_must_fit_its_word(pipe, mark):
    with pytest.raises(WSDError, match=r"'dog.n.01' is no sense of 'bank'"):
        pipe.add_examples([mark("dog.n.01")])
    assert not list(pipe.examples())


def test_a_correction_overrules_a_longer_entry(own, pipe, mark):
    text = "He ate a hot dog."
    pipe.add_examples([mark("dog.n.01", "dog", text)])
    assert own(text)[4]._.synset_id == "dog.n.01"
    pipe.add_examples([mark("frank.n.02", "hot dog", text)])
    assert own(text)[3:5]._.sense.synset == "frank.n.02"


def test_concurrent_calls_lose_nothing(pipe, mark):
    docs = [mark(ROW, text=f"The bank had {n} lamps.") for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(pipe.add_examples, docs))
    assert len(list(pipe.examples())) == n_learned(pipe) == 40


def test_initialize_twice_learns_once(own, pipe, mark):
    for _ in range(2):
        own.initialize(lambda: [Example(own.make_doc(TEXT), mark(ROW))])
    assert len(list(pipe.examples())) == n_learned(pipe) == 1


def test_the_papers_knn_forgets_too(tagger, labelled):
    nlp = tagger()
    pipe = nlp.add_pipe("wsd_knn", config={"spaces": ["local"]})
    for label in (SUPPLY, ROW):
        pipe.add_examples(labelled(nlp, {label: [TEXT]}))
        assert nlp(TEXT)[1]._.senses[0] == (pipe.inventory[label], pytest.approx(1, abs=1e-4))
    pipe.remove_examples()
    assert nlp(TEXT)[1]._.synset_id == "bank.n.01"

import numpy as np
import pytest
import spacy
from sklearn.neighbors import NearestNeighbors
from spacy.training import Example

from spacy_wsd import WSDError, wsd_features
from spacy_wsd.features.extractor import Vectors
from spacy_wsd.features.spaces import TEN_SPACES
from spacy_wsd.features.svd import fit_sma
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.rankers.classifier import Classifier, View, nearest
from spacy_wsd.storage import write_folder

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


@wsd_features("numbers")
def numbers(text, target):
    return [word for word in text.words if word.isdigit()]


def vectors(matrix):
    rows, columns = matrix.nonzero()
    zeros = np.zeros(len(rows), np.uint8)
    return Vectors(columns.astype(np.uint64), matrix[rows, columns], zeros, np.bincount(rows))


def test_neighbours_against_scikit_learn():
    rng = np.random.default_rng(0)
    examples, queries = (rng.random((n, 40)) * (rng.random((n, 40)) < 0.4) for n in (60, 20))
    classifier = Classifier(vectors(examples), np.zeros((60, 0)), np.zeros(60), [["a"]] * 60, [], 1)
    dots = classifier.dots(vectors(queries))
    order, _ = nearest(classifier.similarities(dots, np.zeros(0), View("x", [0], None, 0, 5)), 5)
    reference = NearestNeighbors(n_neighbors=5, metric="cosine").fit(examples)
    assert (order == reference.kneighbors(queries, return_distance=False)).all()


def test_votes_on_paper(labelled):
    nlp = spacy.blank("en")
    docs = labelled(nlp, {MONEY: ["bank 1 2 3"], RIVER: ["bank 1 2", "bank 1", "bank 9"]})
    nlp.add_pipe("wsd_knn", config={"spaces": ["all_feats"], "features": ["numbers"]}).add_examples(
        docs
    )
    # The nearest has 1, the next two 1/2 + 1/3, and the one with nothing in common no vote.
    (first, score), (second, other) = nlp("bank 1 2 3")[0]._.senses[:2]
    assert (first.id, second.id) == (MONEY, RIVER)
    assert (score, other) == pytest.approx((6 / 11, 5 / 11), abs=1e-5)


@pytest.mark.parametrize("spaces", [*([s] for s in TEN_SPACES), [*TEN_SPACES, "context"]])
def test_each_space_learns(tagger, labelled, tiny, tmp_path, spaces):
    write_folder(
        tmp_path, fit_sma(load_wordnet(), (tiny / "text/sample.txt").read_text().splitlines(), 4)
    )
    nlp = tagger()
    docs = labelled(nlp)
    config = {
        "spaces": spaces,
        "k": 1,
        "domains": str(tiny / "wordnet-domains"),
        "sma": str(tmp_path),
    }
    pipe = nlp.add_pipe("wsd_knn", config=config)
    pipe.add_examples(docs)
    assert nlp("The bank approved a loan.")[1]._.sense_id == MONEY
    doc = nlp("We swam to the bank of the river.")
    assert doc[4]._.sense_id == RIVER
    assert f"{spaces[0]}: 1.00 for {RIVER}" in str(pipe.explain(doc[4]))


@pytest.mark.parametrize(
    ("backoff", "expected"),
    [(None, RIVER), ({"@wsd_rankers": "spacy_wsd.relative_count.v1"}, MONEY)],
)
def test_a_word_with_no_examples_backs_off(tagger, backoff, expected):
    nlp = tagger()
    nlp.add_pipe("wsd_knn", config={"spaces": ["local"], "backoff": backoff})
    assert nlp("The bank.")[1]._.sense_id == expected


def test_initialize_runs_the_tagger_on_the_examples(tagger, labelled):
    nlp = tagger()
    pipe = nlp.add_pipe("wsd_knn", config={"spaces": ["local"]})
    docs = labelled(nlp.make_doc)
    pipe.initialize(lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs], nlp=nlp)
    assert nlp("The bank approved it.")[1]._.sense_id == MONEY
    assert [doc.text for doc in pipe.examples()] == [doc.text for doc in docs]


def test_examples_with_no_usable_key_teach_nothing(labelled):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("wsd_knn")
    with pytest.raises(WSDError, match=r"no usable sense key.*bank%9"):
        pipe.add_examples(labelled(nlp, {"bank%9": ["A bank."]}))
    assert not list(pipe.examples())
    with pytest.warns(UserWarning, match="skipped 1 of 2"):
        pipe.add_examples(labelled(nlp, {"bank%9": ["A bank."], RIVER.upper(): ["The bank."]}))


def test_one_example_corrects_without_harm(nlp, labelled):
    taught = spacy.blank("en")
    pipe = taught.add_pipe("wsd_knn")
    text, rare = "The bank was full by noon.", "bank%1:14:01::"
    others = ["The bank approved my loan.", "Reeds line the bank of the river.", "Planes bank."]
    pipe.add_examples(labelled(taught, {rare: [text]}))
    assert taught(text)[1]._.sense_id == rare != nlp(text)[1]._.sense_id
    assert text[:-1] in str(pipe.explain(taught(text)[1]))
    for other in others:
        assert [t._.sense for t in taught(other)] == [t._.sense for t in nlp(other)]

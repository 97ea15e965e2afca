import pytest
from spacy.training import Example

from spacy_wsd.inventory import load_wordnet
from spacy_wsd.pipeline.scoring import Outcome, calibration_error, paired_interval, summarise

SENSE = load_wordnet()["bank.n.01"]
RIGHT = Outcome("", ("other", SENSE.id), SENSE, 0.75)
WRONG = RIGHT._replace(gold=("other",))
SILENT = RIGHT._replace(answer=None)


def test_scores_on_paper():
    scores = summarise([RIGHT, WRONG, SILENT, SILENT])
    assert scores == pytest.approx({"p": 1 / 2, "r": 1 / 4, "f": 1 / 3, "coverage": 1 / 2})
    assert calibration_error([RIGHT, WRONG, SILENT]) == pytest.approx(0.25)


def test_the_bootstrap_is_paired():
    mixed = [RIGHT, WRONG] * 200
    assert paired_interval(mixed, mixed) == (0, 0)
    # A binomial share of one half in 400 has the standard error 0.025.
    assert paired_interval([RIGHT] * 400, mixed) == pytest.approx((0.451, 0.549), abs=0.005)


def test_spacy_evaluate(nlp, labelled):
    gold = {SENSE.id: ["She sat on the river bank.", "The bank lends money."]}
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in labelled(nlp.make_doc, gold)]
    assert nlp.evaluate(examples)["spans_wsd_f"] == 0.5
    no_gold = [Example(nlp.make_doc("a bank"), nlp.make_doc("a bank"))]
    assert nlp.evaluate(no_gold)["spans_wsd_f"] is None

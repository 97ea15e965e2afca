"""What a tagged text offers: meanings, vectors, tables and explanations."""

import json
from math import exp

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_wsd import WSDError, disambiguate, to_records
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.pipeline.decisions import decide
from spacy_wsd.pipeline.records import Decision
from spacy_wsd.pipeline.scoring import Outcome, by_meaning
from spacy_wsd.rankers.base import Policy
from spacy_wsd.targets import Candidates, Target


@pytest.fixture(scope="module")
def sisters():
    """Two senses of one meaning, and one of another."""
    senses = load_wordnet(modern=True).senses("head", "n")
    first, second = next(
        (a, b) for a in senses for b in senses if a != b and a.meaning == b.meaning
    )
    return first, second, next(sense for sense in senses if sense.meaning != first.meaning)


def test_meanings(nlp):
    doc = nlp("The price of bread rose.")
    assert doc[1]._.meaning_id == doc[1]._.sense.meaning
    assert doc[1]._.sense_score <= doc[1]._.meaning_score <= 1
    assert (doc[0]._.meaning_id, doc[0]._.meaning_score, doc[0]._.sense_vector) == ("", None, None)


def test_a_meanings_score_on_paper(sisters):
    decision = Decision("", (), False, [s.id for s in sisters], (0.5, 0.25, 0.25), 0)
    assert decision.meaning_score() == pytest.approx(0.75)
    assert decision._replace(meaning_curve=(2, 0)).meaning_score() == pytest.approx(0.9)


def test_choosing_the_meaning_first(sisters):
    target, weights = Target((0,), Candidates(sisters)), np.array([0.25, 0.35, 0.4])
    for first, expected in ((False, 2), (True, 1)):
        policy = Policy(meaning_first=first)
        assert decide([target], [weights], policy, threshold=0, settled=False)[0][2] == expected


def test_accuracy_by_meaning(sisters):
    found = [Outcome("", (sisters[0].id,), answer, 0.5) for answer in sisters]
    assert [o.right for o in found] == [True, False, False]
    assert [o.right for o in by_meaning(found)] == [True, True, False]


def test_without_the_newer_senses():
    nlp, text = spacy.blank("en"), "She posted a tweet about the election."
    pipe = nlp.add_pipe("wsd_knn", config={"modern": False})
    doc = nlp(text)
    assert {sense.source for token in doc for sense, _ in token._.senses} == {"wordnet-3.0"}
    # The newer sense takes its share of the probability all the same.
    terms = pipe.ranker.terms(
        task := pipe._task(doc)[0], [t.tokens for t in task.targets].index((3,))
    )
    assert any(name.startswith("tweet%") and name not in pipe.inventory for name in terms)
    doc.spans["wsd_targets"] = [Span(doc, 3, 4, "tweet.n")]
    assert nlp(doc)[3]._.sense_score == pytest.approx(1)


def test_an_entity_is_evidence_for_a_name(nlp):
    def as_a_name(*entities):
        doc = nlp.make_doc("We like Slack.")
        doc.ents = [Span(doc, 2, 3, label) for label in entities]
        return nlp.get_pipe("wsd_knn").ranker.rank([nlp.get_pipe("wsd_knn")._task(doc)[0]])[0][-1]

    assert as_a_name("ORG").sum() < as_a_name().sum() == as_a_name("DATE").sum()


def test_sense_vectors(nlp):
    texts = ["She sat on the river bank.", "We walked along the shore.", "I paid it into the bank."]
    bank, shore, lender = (doc[-2]._.sense_vector for doc in nlp.pipe(texts))
    assert np.linalg.norm(bank) == pytest.approx(1, abs=1e-3) and bank @ shore > lender @ shore


def test_a_spans_sense(nlp):
    doc = nlp("We ate ice cream today.")
    assert doc[2:4]._.sense.lemma == "ice cream" and doc[1:2]._.sense.lemma == "eat"
    assert [span._.sense for span in (doc[2:3], doc[1:4], doc[0:1], doc[2:2])] == [None] * 4


def test_records(nlp):
    docs = list(nlp.pipe(["", "The river."]))
    [row] = to_records(docs)
    assert (row["doc"], row["start"], row["end"], row["text"]) == (1, 4, 9, "river")
    assert (row["supersense"], row["meaning"]) == ("noun.object", "river%1:17:00::")
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=docs).to_bytes())
    stored.store_user_data = True
    assert to_records(stored.get_docs(nlp.vocab)) == json.loads(json.dumps([row]))


def test_disambiguate():
    assert disambiguate("She sat on the river bank.", "bank").synset == "bank.n.01"
    assert disambiguate("Geese fly south .".split(), "goose", "n").synset == "goose.n.01"
    assert disambiguate("I looked the word up.", "look up").lemma == "look up"
    assert disambiguate("She sat on the bank.", "bank", "VERB").pos == "v"
    assert disambiguate("A flurb.", "flurb") is disambiguate("A river.", "river", "v") is None
    with pytest.raises(WSDError, match="does not have the word 'bank'"):
        disambiguate("A river.", "bank")


def test_the_terms_add_up_to_the_scores(nlp):
    pipe = nlp.get_pipe("wsd_knn")
    doc = nlp("He made a run for it, and the run ended at the bank. They will wait.")
    for token in (token for token in doc if token._.sense):
        explanation, scores = pipe.explain(token), {s.id: p for s, p in token._.senses}
        assert explanation.evidence[0].startswith(token._.sense_id) and len(explanation.terms) == 2
        for name in scores.keys() & explanation.terms:
            assert exp(sum(explanation.terms[name].values())) == pytest.approx(scores[name], 1e-4)
    assert pipe.explain(doc[-3]).evidence[0].startswith("a function word")


@pytest.mark.slow
@pytest.mark.parametrize("frozen", [["wsd_knn"], []])
def test_another_component_trains_beside_it(python, tmp_path, frozen):
    nlp = spacy.blank("en")
    doc = nlp("Ann sat on the bank.")
    doc.ents = [Span(doc, 0, 1, "PERSON")]
    DocBin(docs=[doc] * 3).to_disk(data := tmp_path / "data.spacy")
    nlp.add_pipe("ner")
    nlp.add_pipe("wsd_knn")
    nlp.config["paths"].update(train=str(data), dev=str(data))
    nlp.config["training"].update(max_steps=2, eval_frequency=1, frozen_components=frozen)
    nlp.config.to_disk(tmp_path / "config.cfg")
    python("-m", "spacy", "train", tmp_path / "config.cfg", "-o", tmp_path)
    assert spacy.load(tmp_path / "model-last")("A river.")[1]._.synset_id == "river.n.01"

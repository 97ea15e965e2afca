import numpy as np
import pytest
import spacy
from spacy.strings import hash_string
from spacy.tokens import Span

from spacy_wsd import Ranker, WSDError, wsd_rankers
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.rankers.relatives import phrase_scores
from spacy_wsd.resources.phrases import count_phrases
from spacy_wsd.resources.relations import pack_pairs
from spacy_wsd.storage import write_folder

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


@wsd_rankers("tests.fixed.v1")
class Fixed(Ranker):
    def __init__(self, weights: dict[str, float]):
        self.weights = weights

    def rank(self, tasks):
        found = [
            [[self.weights.get(s.id, 0.0) for s in t.candidates] for t in task.targets]
            for task in tasks
        ]
        return [[np.array(own) if any(own) else None for own in task] for task in found]


def fixed(nlp, name, weights):
    nlp.add_pipe(
        "wsd", name, config={"ranker": {"@wsd_rankers": "tests.fixed.v1", "weights": weights}}
    )


def bank(nlp, text):
    doc = nlp.make_doc(text)
    [i] = [token.i for token in doc if token.text.startswith("bank")]
    doc.spans["wsd_targets"] = [Span(doc, i, i + 1, "bank.n")]
    return nlp(doc)[i]


def pipeline(factory, **config):
    nlp = spacy.blank("en")
    return nlp, nlp.add_pipe(factory, config=config)


def test_signatures_out_of_the_box():
    nlp, pipe = pipeline("wsd_topic_signature")
    assert bank(nlp, "The bank took deposits and lent money.")._.sense_id == MONEY
    token = bank(nlp, "The canoe lay on the sloping bank of the river.")
    assert token._.sense_id == RIVER
    assert "river" in pipe.explain(token).evidence[0]
    assert bank(nlp, "The bank.")._.wsd_rankings == {"wsd_topic_signature": []}


def test_plain_overlap_on_paper(tmp_path):
    row = lambda name: load_wordnet()[name].row  # noqa: E731
    pairs = [(RIVER, "heron.n.02"), ("otter.n.02", RIVER), (MONEY, "cashier.n.02")]
    write_folder(tmp_path, pack_pairs(np.array([(row(a), row(b)) for a, b in pairs])))
    nlp, _ = pipeline("wsd_topic_signature", weighted=False, gloss_relations=str(tmp_path))
    ranking = bank(nlp, "Herons, otters, otters and a cashier at the bank")._.senses
    assert [(s.id, round(score, 3)) for s, score in ranking[:2]] == [(RIVER, 0.667), (MONEY, 0.333)]


def test_mcr_adds_its_relations(tiny, tmp_path):
    nlp, _ = pipeline("wsd_topic_signature", relations="mcr", mcr=str(tiny / "mcr"))
    assert bank(nlp, "A xylophone by the bank")._.sense_id == RIVER
    with pytest.raises(WSDError, match=r"TS-MCR needs.*project assets"):
        bank(pipeline("wsd_topic_signature", relations="mcr", mcr=str(tmp_path))[0], "A bank")


def test_relatives_in_context(tmp_path):
    write_folder(
        tmp_path, count_phrases(["They robbed two credit unions today.", "two slopes " * 9])
    )
    nlp, pipe = pipeline("wsd_relatives", index=str(tmp_path))
    strong, weak = bank(nlp, "He robbed two banks today"), bank(nlp, "I saw two banks")
    assert (strong._.sense_id, weak._.sense_id) == (MONEY, RIVER)
    assert strong._.sense_score > 2 * weak._.sense_score
    assert pipe.explain(strong).evidence[0].startswith('"robbed two credit unions today" has 1')
    assert bank(nlp, "Purple banks")._.sense is None


@pytest.mark.parametrize(("weighted", "expected"), [(False, RIVER), (True, MONEY)])
def test_the_top_phrase_against_all_phrases(tmp_path, weighted, expected):
    write_folder(tmp_path, count_phrases(["my slope, my slope, my credit union, my acquirer"]))
    nlp, _ = pipeline("wsd_relatives", index=str(tmp_path), weighted=weighted)
    assert bank(nlp, "my bank")._.sense_id == expected


def test_phrases_rank_by_length_then_closeness_then_hits():
    phrases = [(2, 1, 1), (2, 1, 60_000), (2, 0, 1), (2, 0, 60_000), (3, 2, 1)]
    scores = phrase_scores(*np.transpose(phrases)).tolist()
    assert scores == sorted(set(scores))


def test_another_counter():
    class Counter:
        def counts(self, phrases):
            return [int(phrase in ("riverside", "the riverside")) for phrase in phrases]

    spacy.registry.misc.register("tests.counter.v1", func=Counter)
    nlp, _ = pipeline("wsd_relatives", counter={"@misc": "tests.counter.v1"})
    assert bank(nlp, "the bank")._.sense_id == RIVER


def test_relative_count_and_its_ties():
    assert bank(pipeline("wsd_relative_count")[0], "a bank")._.sense_id == MONEY
    # Many adverbs have no relatives, so their senses tie.
    wordnet = load_wordnet()
    tied = [s for s in wordnet if s.pos == "r" and s.lemma.endswith("ly") and not s.synonyms]
    words = {
        s.lemma for s in tied if [*map(tied.__contains__, wordnet.inflected(s.lemma))] == [1, 1]
    }
    shares = []
    for order in (True, False):
        docs = pipeline("wsd_relative_count", sense_order=order)[0].pipe(sorted(words))
        shares.append(np.mean([doc[0]._.sense == wordnet.senses(doc.text)[0] for doc in docs]))
    assert shares[0] == 1 and 0.3 < shares[1] < 0.7


def test_voting_on_paper():
    nlp = spacy.blank("en")
    fixed(nlp, "a", {RIVER: 0.6, MONEY: 0.4})
    fixed(nlp, "b", {MONEY: 1.0})
    fixed(nlp, "silent", {})
    assert bank(nlp, "a bank")._.sense_id == MONEY
    pipe = nlp.add_pipe(
        "wsd_vote", config={"components": ["a", "b", "silent"], "weights": [9, 1, 5]}
    )
    token = bank(nlp, "a bank")
    assert (token._.sense_id, token._.sense_score) == (RIVER, pytest.approx(0.54))
    assert list(token._.wsd_rankings) == ["a", "b", "silent", "wsd_vote"]
    assert pipe.explain(token).evidence[-1] == "silent abstains"
    assert nlp("a river")[1]._.sense is None


@pytest.mark.parametrize("factory", ["wsd_vote", "wsd_stack"])
def test_a_missing_or_later_component(factory):
    nlp, _ = pipeline("wsd_first_sense")
    with pytest.raises(WSDError, match="needs 'absent'"):
        nlp.add_pipe(factory, config={"components": ["absent"]})
    nlp.add_pipe(factory, config={"components": ["wsd_first_sense"]}, first=True)
    with pytest.raises(WSDError, match=r"needs 'wsd_first_sense'.*before it"):
        nlp("a bank")


def test_stacking_learns_from_held_out_predictions(tagger, labelled):
    nlp = tagger()
    docs = labelled(nlp, {RIVER: ["The bank stood."], MONEY: ["The bank stood on it."]})
    nlp.add_pipe("wsd_knn", config={"spaces": ["local"], "k": 1}).add_examples(docs)
    stack = nlp.add_pipe("wsd_stack", config={"components": ["wsd_knn"], "features": [], "k": 1})
    stack.add_examples(nlp.pipe(docs))
    # Held out, the kNN is wrong on both texts, so the stack learns to say the opposite.
    rankings = nlp("The bank stood.")[1]._.wsd_rankings
    assert (rankings["wsd_knn"][0][0].id, rankings["wsd_stack"][0][0].id) == (RIVER, MONEY)


def test_the_plain_top_phrase_has_normalised_weights(tmp_path):
    write_folder(tmp_path, count_phrases(["my slope, my credit union"]))
    nlp, _ = pipeline("wsd_relatives", index=str(tmp_path), weighted=False)
    assert sum(score for _, score in bank(nlp, "my bank")._.senses) == pytest.approx(1)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ({}, MONEY),
        ({"max_words": 2}, RIVER),
        ({"inflect": False}, None),
        ({"relatives": ["synonyms"]}, None),
    ],
)
def test_the_open_choices_of_ric_are_settings(tmp_path, setting, expected):
    write_folder(tmp_path, count_phrases(["robbed two credit unions", "two slopes " * 9]))
    nlp, _ = pipeline("wsd_relatives", index=str(tmp_path), weighted=False, **setting)
    sense = bank(nlp, "He robbed two banks")._.sense
    assert (sense and sense.id) == expected


def test_an_index_of_format_1(tmp_path):
    entries = [hash_string(phrase) >> 16 << 16 | 1 for phrase in ("slope", "my slope")]
    write_folder(tmp_path, {"counts.u64": np.array(sorted(entries), "<u8").tobytes()})
    assert bank(pipeline("wsd_relatives", index=str(tmp_path))[0], "my bank")._.sense_id == RIVER


def test_gloss_relations_one_way(tmp_path):
    rows = [load_wordnet()[name].row for name in ("otter.n.02", RIVER)]
    write_folder(tmp_path, pack_pairs(np.array(rows)))
    nlp, _ = pipeline("wsd_topic_signature", gloss_relations=str(tmp_path), both_ways=False)
    assert bank(nlp, "Otters at the bank")._.sense is None

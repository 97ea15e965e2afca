from functools import partial
from itertools import product

import numpy as np
import pytest
import spacy
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency
from spacy.tokens import Doc

from spacy_wsd import WSDError, wsd_features
from spacy_wsd.features.extractor import _key
from spacy_wsd.features.salience import is_kept, log_likelihood_ratio
from spacy_wsd.features.settings import FeatureSettings
from spacy_wsd.features.svd import SMA, decompose, fit_sma, project
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.model.artifact import load_model
from spacy_wsd.resources.domains import read_domains
from spacy_wsd.resources.phrases import PhraseIndex, count_phrases
from spacy_wsd.targets import words_of


@pytest.fixture
def shown(tagger, tiny):
    nlp = tagger()
    nlp.add_pipe("wsd_features", config={"domains": str(tiny / "wordnet-domains")})
    return nlp


def test_the_four_groups(shown):
    found = shown("We fished from the muddy bank of the river.")[5]._.wsd_features
    assert list(found) == ["local", "syntax", "bag", "domain"]
    assert {"form[-1:1]=muddy bank of", "tag[-2:0]=DET ADJ NOUN", "lemma[1]=of"} <= {
        *found["local"]
    }
    assert {"lemma=river", "near_lemma=muddy", "bigram=the river"} <= set(found["bag"])
    assert "lemma=bank" not in found["bag"]
    assert found["domain"][0] == "top=geography"


def test_all_five_relations_from_tags(shown):
    doc = shown("The old bank approved the loan and the money of the boat.")
    assert {*doc[2]._.wsd_features["syntax"]} == {"modifier=old", "subject_of=approved"}
    assert {*doc[3]._.wsd_features["syntax"]} == {"subject=bank", "object=loan"}
    assert {*doc[8]._.wsd_features["syntax"]} == {"sibling=loan", "preposition=of"}


def test_relations_from_a_parse():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("wsd_features", config={"features": ["syntax"]})
    words, pos = ["loans", "banks", "give"], ["NOUN", "NOUN", "VERB"]
    doc = Doc(
        nlp.vocab, words, lemmas=words, pos=pos, heads=[2, 2, 2], deps=["dobj", "nsubj", "ROOT"]
    )
    assert pipe(doc)[2]._.wsd_features == {"syntax": ["object=loans", "subject=banks"]}


def test_a_group_of_ones_own(tagger, labelled):
    @wsd_features("exclaims")
    def exclaims(text, target):
        return [f"ends={text.words[-1]}"]

    nlp = tagger()
    docs = labelled(nlp, {"bank%1:17:01::": ["a bank ?"], "bank%1:14:00::": ["a bank !"]})
    nlp.add_pipe(
        "wsd_knn", config={"spaces": ["all_feats"], "features": ["exclaims"]}
    ).add_examples(docs)
    assert nlp("the bank of the river!")[1]._.sense_id == "bank%1:14:00::"


def test_what_is_missing_is_named(tagger, tmp_path):
    for nlp, config, message in [
        (spacy.blank("en"), {"spaces": ["local"]}, "need lemmas.*en_core_web_sm"),
        (
            tagger(),
            {"spaces": ["dom"], "domains": str(tmp_path)},
            "WordNet Domains.*project assets",
        ),
        (tagger(), {"spaces": ["sma"], "sma": str(tmp_path / "none")}, "`sma` needs.*fit-sma"),
    ]:
        nlp.add_pipe("wsd_knn", config=config)
        with pytest.raises(WSDError, match=message):
            nlp("The bank.")
    with pytest.raises(WSDError, match=r"'locale' is not in the registry wsd_spaces.*local"):
        tagger().add_pipe("wsd_knn", config={"spaces": ["locale"]})


def test_domain_relevance_on_paper(tiny):
    domains = read_domains(tiny / "wordnet-domains")
    assert domains.names == ["banking", "economy", "geography"]
    # One of two senses is in two domains; the other is in none, and so spreads over all three.
    assert domains.of_word(load_wordnet(), "loan", "n") == pytest.approx(
        [1 / 4 + 1 / 6, 1 / 4 + 1 / 6, 1 / 6]
    )


def test_log_likelihood_ratio_against_scipy():
    expected = chi2_contingency([[8, 2], [4, 86]], correction=False, lambda_="log-likelihood")
    found = log_likelihood_ratio(np.array([8]), np.array([10]), np.array([12]), 100)
    assert found == pytest.approx([expected.statistic])


def test_only_frequent_bigrams_are_salient():
    names = ["bigram=river bank"] * 5 + ["bigram=a bank"] * 4 + ["lemma=river"]
    assert is_kept(np.array([*map(_key, names)], np.uint64), FeatureSettings()).tolist() == [
        1
    ] * 5 + [0] * 4 + [1]


def test_the_dual_projection_is_the_papers():
    rng = np.random.default_rng(0)
    m, t = rng.random((30, 8)), rng.random(30)
    u, s, _ = np.linalg.svd(m, full_matrices=False)
    found = project(t @ m, *decompose(csr_array(m.T), 3))
    assert np.abs(found) == pytest.approx(np.abs(t @ u[:, :3] / s[:3]))


def test_p_is_at_most_the_rank():
    assert decompose(csr_array([[1.0, 0], [2, 0], [0, 1]]), 200)[0].shape == (3, 2)


def test_sma_joins_words_that_share_documents():
    texts = ["rivers and streams"] * 3 + ["loans and money"] * 2
    sma = partial(SMA(fit_sma(load_wordnet(), texts, 2)), load_wordnet())
    assert sma(["river"]) @ sma(["stream"]) > 0.1
    assert sma(["river"]) @ sma(["loan"]) == pytest.approx(0, abs=1e-3)


def test_phrase_counts():
    index = PhraseIndex(count_phrases(["An old dog, a old-dog. One two three four five six seven"]))
    phrases = ["a old dog", "dog a", "cat", "one two three four five six"]
    assert index.counts([*phrases, phrases[-1] + " seven"]).tolist() == [2, 0, 0, 1, 0]


@pytest.mark.parametrize("text", ["A short one. " * 200, "word " * 1000, "é/" * 300 + " x " * 200])
def test_windows_cover_the_text(text):
    doc = spacy.blank("en")(text)
    pieces = load_model(None).encoder.splitter(doc, words_of(doc))
    starts, ends = zip(*pieces.windows(126), strict=True)
    assert starts == (0, *ends[:-1]) and ends[-1] == len(pieces.ids)
    assert max(np.subtract(ends, starts)) <= 126
    assert set(ends) <= set(pieces.sentences.tolist() or pieces.bounds)


def test_sma_keeps_the_first_of_equally_frequent_words():
    words = ["".join(letters) for letters in product("qxz", repeat=4)]
    sma = SMA(fit_sma(load_wordnet(), [" ".join(words)] * 2, 1, most_words=40))
    assert [bool(sma(load_wordnet(), [word]).any()) for word in words] == [True] * 40 + [False] * 41


def test_a_converged_svd_is_exact():
    matrix = np.random.default_rng(0).random((1001, 40))
    _, sigma = decompose(csr_array(matrix), 5, converge=True)
    assert sigma == pytest.approx(np.linalg.svd(matrix, compute_uv=False)[:5], rel=1e-5)


def test_feature_settings(tagger, tiny):
    nlp, domains = tagger(), str(tiny / "wordnet-domains")
    with pytest.raises(WSDError, match=r"domain_window.*no 'window'"):
        nlp.add_pipe("wsd_features", config={"feature_settings": {"window": 1}})
    config = {"domains": domains, "feature_settings": {"domain_window": 1}}
    nlp.add_pipe("wsd_features", config=config)
    assert nlp("The bank of the river.")[1]._.wsd_features["domain"] == []
    keys = np.array([_key("bigram=a bank")] * 4, np.uint64)
    assert is_kept(keys, FeatureSettings(bigram_count=4)).all()

import json

import numpy as np
import pytest
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.metrics import average_precision_score

from spacy_wsd import expansions
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.inventory.forms import form_of


def test_only_synonyms_that_usually_mean_it(nlp):
    found = expansions(nlp("He parked the car in the garage.")[3])
    assert {"auto", "automobile"} <= set(found[:2]) and "machine" not in found
    assert not {"word", "parole", "countersign"} & set(expansions(nlp("Reset my password.")[2]))


def test_none_in_doubt_or_with_no_sense(nlp):
    doc = nlp("He parked the car in the garage.")
    assert expansions(doc[3], threshold=1.01) == expansions(doc[2]) == []


@pytest.mark.slow
def test_retrieval_gains(nlp, root):
    """A tf-idf search's mean average precision, and its stray hits. `pytest -s` shows both."""
    topics = [*map(json.loads, (root / "tests/data/retrieval.jsonl").read_text().splitlines())]
    judged = [text for topic in topics for text in (*topic["relevant"], *topic["others"])]
    # A wrong synonym does harm only in a collection that uses it in its other meanings.
    background = sorted({example for sense in load_wordnet() for example in sense.examples})
    texts = judged + background[::10]
    index = TfidfVectorizer(binary=True, ngram_range=(1, 3), norm=None, token_pattern=r"\w+")
    vectors = index.fit_transform(texts).tocsc()

    def search(topic, expand):
        terms = {word for word in topic["query"].split() if word not in ENGLISH_STOP_WORDS}
        for span in nlp(topic["query"])._.sense_spans:
            terms |= set(map(form_of, expand(span[0])))
        known = [index.vocabulary_[term] for term in terms if term in index.vocabulary_]
        relevant = np.array([text in topic["relevant"] for text in texts])
        scores = vectors[:, known].sum(1).A1
        return average_precision_score(relevant, scores), np.count_nonzero(scores[~relevant])

    methods = {"none": lambda _: (), "all": lambda t: t._.sense.synonyms, "safe": expansions}
    found = {name: np.mean([search(t, way) for t in topics], 0) for name, way in methods.items()}
    print(len(texts), found)
    gain, stray = found["safe"] - found["none"]
    full_gain, all_stray = found["all"] - found["none"]
    assert gain > max(0.1, 0.7 * full_gain) and stray < all_stray / 3

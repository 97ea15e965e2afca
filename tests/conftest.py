"""Fixtures. A test skips if it lacks an asset or an extra, unless SPACY_WSD_TEST_ALL is set."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Span

ROOT = Path(__file__).parent.parent
TINY = ROOT / "tests" / "data" / "tiny"

TAGS = {
    "DET": "the a",
    "ADP": "of from to on in with",
    "PRON": "we they she it",
    "CCONJ": "and",
    "PUNCT": ". ,",
    "ADJ": "muddy grassy old",
    "VERB": "fished cover drifted swam flooded stood approved raised lends keeps refused sat",
}
EXAMPLES = {
    "bank%1:17:01::": [
        "We fished from the bank of the river.",
        "Reeds cover the bank of a stream.",
    ],
    "bank%1:14:00::": ["The bank approved the loan.", "The bank lends money."],
}


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("SPACY_WSD_TEST_ALL"):
        pytest.skip("slow: set SPACY_WSD_TEST_ALL=1")


def unavailable(what):
    (pytest.fail if os.environ.get("SPACY_WSD_TEST_ALL") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def tiny():
    """Small files, written for these tests, in the formats of the real assets."""
    return TINY


@pytest.fixture(scope="session")
def asset():
    def find(name):
        path = Path(os.environ.get("SPACY_WSD_ASSETS", ROOT / "assets")) / name
        return path.resolve() if path.exists() else unavailable(f"the asset {name}")

    return find


@pytest.fixture(scope="session")
def need():
    def load(module):
        try:
            return importlib.import_module(module)
        except ModuleNotFoundError:
            return unavailable(module)

    return load


@pytest.fixture(scope="session")
def nlp():
    """The default pipeline. Tests must not change it."""
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn")
    return nlp


@pytest.fixture(scope="session")
def tagger():
    """Makes a pipeline that tags the tests' sentences by rule, and takes other words for nouns."""

    def make():
        nlp = spacy.blank("en")
        ruler = nlp.add_pipe("attribute_ruler")
        ruler.add([[{}]], {"POS": "NOUN", "TAG": "NOUN", "LEMMA": "thing"})
        for word in "bank river stream loan money boat reeds".split():
            ruler.add([[{"LOWER": word}]], {"LEMMA": word})
        for pos, words in TAGS.items():
            for word in words.split():
                ruler.add([[{"LOWER": word}]], {"POS": pos, "TAG": pos, "LEMMA": word})
        return nlp

    return make


@pytest.fixture(scope="session")
def labelled():
    """Makes `Doc`s whose `word` has gold spans, from texts by sense id."""

    def make(nlp, examples=EXAMPLES, word="bank"):
        docs = []
        for sense, texts in examples.items():
            for doc in map(nlp, texts):
                found = (token.i for token in doc if token.lower_ == word)
                doc.spans["wsd_gold"] = [Span(doc, i, i + 1, sense) for i in found]
                docs.append(doc)
        return docs

    return make


@pytest.fixture(scope="session")
def python():
    def run(*arguments, check=True, text="", **options):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", **options)
        assert not (check and done.returncode), done.stdout[-2000:] + done.stderr[-4000:]
        return done

    return run


@pytest.fixture(scope="session")
def cli(python):
    return lambda *arguments, **options: python("-m", "spacy_wsd", *arguments, **options)

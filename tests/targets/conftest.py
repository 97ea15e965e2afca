import pytest
import spacy

from spacy_wsd.inventory import load_wordnet
from spacy_wsd.targets import Finder, words_of


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def proposed(blank):
    """Gives the words, such as `hot_dog.n`, of all that may be in a text."""
    finder = Finder(load_wordnet())

    def propose(text):
        doc = blank(text)
        return {w for target in finder.propose(doc, words_of(doc)) for w in target.candidates.words}

    return propose

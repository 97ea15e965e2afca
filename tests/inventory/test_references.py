"""The bundled inventory against its sources and NLTK."""

import random
import re
import shutil

import pytest

from spacy_wsd.inventory import load_wordnet
from spacy_wsd.inventory.compile import compile_wordnet
from spacy_wsd.storage import unpack_arrays

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wordnet():
    return load_wordnet(modern=False)


@pytest.fixture(scope="module")
def reference(asset, tmp_path_factory):
    import nltk
    from nltk.corpus import wordnet

    folder = tmp_path_factory.mktemp("nltk")
    shutil.copytree(asset("wordnet"), folder / "corpora" / "wordnet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(folder)])
        yield wordnet


def names(synsets):
    return {synset.name() for synset in synsets}


def letters(text):
    return re.sub(r"\W", "", text)


def test_the_bundle_is_what_the_compiler_makes(wordnet, asset):
    made = unpack_arrays(compile_wordnet(asset("wordnet"))["wordnet.npz"])
    bundled = unpack_arrays(wordnet.dump()["wordnet.npz"])
    assert made.keys() == bundled.keys()
    assert all((made[name] == bundled[name]).all() for name in made)


def test_every_sense(wordnet, reference, asset):
    modern = load_wordnet(modern=True)
    lines = (asset("wordnet") / "index.sense").read_text().splitlines()
    assert len(lines) == len(wordnet) == 206_941
    for key, offset, number, _ in map(str.split, lines):
        sense = wordnet[key]
        synset = sense.to_nltk()
        words = {name.replace("_", " ").lower() for name in synset.lemma_names()}
        assert (sense.id, sense.offset) == (key, f"{offset}-{synset.pos().replace('s', 'a')}")
        assert (sense.synset, sense.supersense) == (synset.name(), synset.lexname())
        if '"' not in sense.definition:
            assert letters(synset.definition()).startswith(letters(sense.definition))
        assert {word.lower() for word in (sense.lemma, *sense.synonyms)} == words
        for inventory in (wordnet, modern):
            assert inventory[sense.synset].row == inventory[sense.offset].row == sense.row
            assert inventory.senses(key.partition("%")[0], sense.pos)[int(number) - 1] == sense


def test_relations(wordnet, reference):
    for sense in random.Random(0).sample(list(wordnet), 10_000):
        synset = sense.to_nltk()
        expected = {
            "hypernyms": synset.hypernyms() + synset.instance_hypernyms(),
            "hyponyms": synset.hyponyms() + synset.instance_hyponyms(),
            "meronyms": synset.part_meronyms()
            + synset.member_meronyms()
            + synset.substance_meronyms(),
            "holonyms": synset.part_holonyms()
            + synset.member_holonyms()
            + synset.substance_holonyms(),
        }
        for relation, synsets in expected.items():
            assert {other.synset for other in getattr(sense, relation)} == names(synsets)
        lemmas = [lemma for lemma in synset.lemmas() if lemma.name().lower() == sense.word[:-2]]
        for relation, method in (
            ("antonyms", "antonyms"),
            ("derivations", "derivationally_related_forms"),
        ):
            theirs = [other for lemma in lemmas for other in getattr(lemma, method)()]
            assert {(s.synset, s.word[:-2]) for s in getattr(sense, relation)} == {
                (other.synset().name(), other.name().lower()) for other in theirs
            }


def test_similarity(wordnet, reference):
    rng = random.Random(0)
    for row in rng.sample(range(wordnet.n_synsets), 3000):
        first = wordnet.first(row)
        nearby = min(row + rng.randrange(40), wordnet.n_synsets - 1)
        for other in (rng.randrange(wordnet.n_synsets), nearby, *wordnet.parents(row)):
            second = wordnet.first(other)
            for a, b in ((first, second), (second, first)):
                assert a.similarity(b) == pytest.approx(a.to_nltk().wup_similarity(b.to_nltk()))

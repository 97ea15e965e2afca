"""Newer senses and meanings: their compilers, and what the bundle makes of them."""

import json
import pickle
import re

import pytest

from spacy_wsd.inventory import WordNet, load_wordnet
from spacy_wsd.inventory.bundle import compile_bundle
from spacy_wsd.inventory.compile import compile_wordnet
from spacy_wsd.storage import pack_arrays, unpack_arrays
from spacy_wsd.targets import Candidates

SENSES = """\
gosling bot%n:x\tgosling bot\t@goose.n.01\tnoun.animal\t\tan id with a space\t
honker%n:drone\thonker\t=goose%n:drone\tnoun.animal\t\t\t
goose%n:drone\tgoose\t@bird.n.01\tnoun.animal\tgoosen\ta flying robot\tlaunch the goose
honker%n:bird\thonker\t=goose.n.01\tnoun.animal\t\t\t
honker%n:again\thonker\t=goose.n.01\tnoun.animal\t\t\t
swan%n:lost\tswan\t@nothing.n.01\tnoun.animal\t\ta bird\t
swan%n:short\tswan
"""
MEANINGS = "honker.n\thonker%n:bird+honker%n:drone\ngoose.n\t1+7\n"
SYNSETS = """\
1-n: {ili: i5, members: [goose, gander], definition: [a bird of the water]}
2-n: {members: [goose], definition: [a water bird]}
3-n: {members: [gosling], definition: [a young goose], hypernym: [2-n]}
"""
ENTRIES = """\
goose: {n: {sense: [{id: "goose%1:05:08::", synset: 1-n}, {id: "goose%1:05:09::", synset: 2-n}]}}
gander: {n: {sense: [{id: "gander%1:05:00::", synset: 1-n}]}}
gosling: {n: {sense: [{id: "gosling%1:05:00::", synset: 3-n}]}}
"""


@pytest.fixture
def build(tiny, tmp_path):
    def build(files, oewn=None):
        for name, text in ({"senses/a.tsv": "", "meanings/a.tsv": ""} | files).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        problems = []
        base = compile_wordnet(tiny / "wordnet")
        return WordNet.load(compile_bundle(base, tmp_path, problems.append, None, oewn)), problems

    return build


def test_our_senses_follow_the_older_ones(build):
    wordnet, _ = build({"senses/a.tsv": SENSES})
    bird, drone = wordnet.senses("goose")
    assert (bird.source, drone.source) == ("wordnet-3.0", "spacy-wsd")
    assert (drone.synset, drone.offset, drone.ili) == ("goose%n:drone", None, None)
    assert (drone.row, drone.synonyms) == (wordnet.n_princeton, ("honker",))
    assert drone in wordnet["bird.n.01"].hyponyms and drone in wordnet.inflected("goosen")
    assert wordnet.princeton_row(drone.row) == wordnet["bird.n.01"].row
    joined = wordnet["honker%n:bird"]
    assert (joined.synset, joined.offset, joined.ili) == (bird.synset, bird.offset, bird.ili)


def test_each_bad_row_is_named(build):
    _, problems = build({"senses/a.tsv": SENSES, "meanings/a.tsv": MEANINGS})
    causes = [":1: .*id must", ":5: .*already", ":6: .*no synset", ":7: .*2 cells", ":2: .*'7'"]
    assert all(re.search(*pair) for pair in zip(causes, problems, strict=True))


def test_meanings(build):
    wordnet, _ = build({"senses/a.tsv": SENSES, "meanings/a.tsv": MEANINGS})
    honkers = wordnet.senses("honker")
    assert [sense.meaning for sense in honkers] == [honkers[0].id] * 2
    assert wordnet.senses_of_meaning(honkers[1]) == honkers
    assert Candidates([*honkers, *wordnet.senses("goose")]).meanings.tolist() == [0, 0, 1, 2]


def test_a_reworded_concept_is_no_new_sense(build, need, tmp_path):
    need("yaml")
    files = {"oewn/noun.animal.yaml": SYNSETS, "oewn/entries-g.yaml": ENTRIES}
    wordnet, _ = build(files, tmp_path / "oewn")
    gander, gosling = (sense for sense in wordnet if sense.source == "oewn")
    assert (gander.id, gander.synset) == ("gander%n:oewn-1", "goose.n.01")
    assert [parent.synset for parent in gosling.hypernyms] == ["goose.n.01"]


def test_the_bundle_with_and_without_newer_senses():
    modern, older = load_wordnet(modern=True), load_wordnet(modern=False)
    tweet = modern["tweet%n:oewn-90000061"]
    assert modern.senses("tweet", "n")[:2] == [*older.senses("tweet", "n"), tweet]
    assert tweet.id not in older and modern.fingerprint != older.fingerprint == "wordnet-3.0"
    assert tweet.is_a("entity.n.01") and pickle.loads(pickle.dumps(tweet)) == tweet
    assert 0 < older["bank.n.01"].similarity(tweet) == tweet.similarity("bank.n.01") < 0.5
    assert WordNet.load(modern.dump()) is modern
    assert json.loads(json.dumps(tweet.to_dict())) == tweet.to_dict()


def test_relations():
    wordnet = load_wordnet()
    dog, good = wordnet["dog.n.01"], wordnet["good.a.01"]
    assert [sense.lemma for sense in good.antonyms] == ["bad"]
    assert "goodness" in [sense.lemma for sense in good.derivations]
    assert wordnet["puppy.n.01"] in dog.hyponyms and wordnet["pack.n.06"] in dog.holonyms
    assert wordnet["flag.n.07"] in dog.meronyms and wordnet[dog.ili] == dog
    assert dog.is_a(wordnet["animal.n.01"]) and not wordnet["animal.n.01"].is_a(dog)
    assert dog.similarity(wordnet["cat.n.01"]) == pytest.approx(6 / 7)


def test_definitions_hold_no_debris():
    wordnet = load_wordnet()
    assert wordnet["agreeable.a.01"].definition.endswith("feelings or nature")
    definitions = (wordnet.gloss(row)[0] for row in range(wordnet.n_synsets))
    assert not [text for text in definitions if not text or re.search(r"; ;|; -\s|[;:]$", text)]


def test_the_arrays_of_format_1_open_as_wordnet_3(tiny):
    arrays = unpack_arrays(compile_wordnet(tiny / "wordnet")["wordnet.npz"])
    older = {name: array for name, array in arrays.items() if "links" not in name}
    assert WordNet.load({"wordnet.npz": pack_arrays(older), "LICENSE": b""}) is load_wordnet()


def test_the_recipe_for_other_lexicons(root, tiny, need, tmp_path, monkeypatch):
    wn = need("wn")
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(tiny / "wn" / "lexicons.xml", progress_handler=None)
    [code] = re.findall(
        r"^```py\n(.*?)^```", (root / "docs/senses.md").read_text("utf-8"), re.S | re.M
    )
    names = {"inventory": load_wordnet(modern=True)}
    exec(code, names)
    assert (names["definitions"], names["spanish"]) == (["the land beside a river"], ["orilla"])
    assert names["back"] == [names["sense"]]

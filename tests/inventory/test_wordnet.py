import pickle
import shutil

import pytest

from spacy_wsd.inventory import WordNet, load_wordnet
from spacy_wsd.inventory.compile import compile_wordnet
from spacy_wsd.inventory.inflection import ending_of, inflect
from spacy_wsd.storage import unpack_arrays


@pytest.fixture(scope="module")
def wordnet():
    return load_wordnet()


def test_attributes(wordnet):
    sense = wordnet["bank%1:17:01::"]
    assert (sense.lemma, sense.pos, sense.supersense) == ("bank", "n", "noun.object")
    assert (sense.synset, sense.offset, sense.ili) == ("bank.n.01", "09213565-n", "i85041")
    assert sense.definition.startswith("sloping land")
    assert sense.examples[0] == "they pulled the canoe up on the bank"
    assert [parent.synset for parent in sense.hypernyms] == ["slope.n.01"]
    assert "banking company" in wordnet["bank%1:14:00::"].synonyms
    assert pickle.loads(pickle.dumps(sense)) == sense


@pytest.mark.parametrize("name", ["bank.n.01", "09213565-n", "BANK%1:17:01::", " bank%1:17:01:: "])
def test_look_up(wordnet, name):
    assert wordnet[name].id == "bank%1:17:01::"


@pytest.mark.parametrize("name", ["recent%3:00:00:past:00", "recent%5:00:00:past(a):0"])
def test_a_satellite_key_as_other_tools_write_it(wordnet, name):
    sense = wordnet[name]
    assert (sense.id, sense.pos, sense.offset[-2:]) == ("recent%5:00:00:past:00", "a", "-a")


@pytest.mark.parametrize("name", ["bank.n.99", "bank.n.00", "00000001-n", "bank%9", "bank", ""])
def test_an_unknown_name(wordnet, name):
    with pytest.raises(KeyError, match="no sense"):
        wordnet[name]


def test_senses_of_a_lemma(wordnet):
    assert len(wordnet.senses("bank", pos="n")) == 10
    assert len(wordnet.senses("Bank")) == 18
    assert wordnet.senses("hot_dog") == wordnet.senses("hot dog")
    assert wordnet.senses("make_up_one's_mind")[0].lemma == "make up one's mind"


@pytest.mark.parametrize(
    ("form", "present", "absent"),
    [
        ("leaves", {"leaf.n", "leave.v", "leave.n"}, set()),
        ("gutted", {"gut.v"}, {"gut.n"}),
        ("readied", {"ready.v"}, set()),
        ("lenses", {"lens.n"}, set()),
        ("hoped", {"hope.v"}, {"hop.v"}),
        ("bed", {"bed.n"}, {"be.v"}),
        ("better", {"good.a", "well.r", "better.v"}, set()),
        ("attorneys general", {"attorney_general.n"}, set()),
        ("CAFÉS", {"cafe.n"}, set()),
    ],
)
def test_inflected_forms(wordnet, form, present, absent):
    words = {sense.word for sense in wordnet.inflected(form)}
    assert present <= words and not absent & words


@pytest.mark.parametrize(
    ("form", "lemma", "pos", "other", "expected"),
    [
        ("mice", "mouse", "n", "point of view", ["points of view"]),
        ("ran", "run", "v", "take off", ["taken off", "took off"]),
        ("running", "run", "v", "hope", ["hoping"]),
        ("runs", "run", "v", "hurry", ["hurries"]),
    ],
)
def test_inflecting_alike(wordnet, form, lemma, pos, other, expected):
    assert inflect(wordnet, other, pos, ending_of(form, lemma, pos)) == expected


def test_compiling(tiny):
    small = WordNet.load(compile_wordnet(tiny / "wordnet"))
    [goose] = small.inflected("geese")
    assert (goose.definition, goose.examples) == ("a water bird", ("a goose honked",))
    assert (goose.synonyms, goose.hypernyms[0].lemma, goose.ili) == (("Fowl",), "bird", "i5")
    assert small["shrill.s.01"].lemma == "shrill"


def test_the_bundle_is_what_the_compiler_makes(wordnet, asset):
    made = unpack_arrays(compile_wordnet(asset("wordnet"))["wordnet.npz"])
    bundled = unpack_arrays(wordnet.dump()["wordnet.npz"])
    assert made.keys() == bundled.keys()
    assert all((made[name] == bundled[name]).all() for name in made)


def test_every_sense_against_nltk(wordnet, asset, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus import wordnet as reference

    shutil.copytree(asset("wordnet"), tmp_path / "corpora" / "wordnet")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    lines = (asset("wordnet") / "index.sense").read_text().splitlines()
    assert len(lines) == len(wordnet) == 206_941
    for key, offset, number, _ in map(str.split, lines):
        sense = wordnet[key]
        synset = sense.to_nltk()
        names = [name.replace("_", " ") for name in synset.lemma_names()]
        assert (sense.id, sense.offset) == (key, f"{offset}-{synset.pos().replace('s', 'a')}")
        assert (sense.synset, sense.supersense) == (synset.name(), synset.lexname())
        assert (sense.definition, [*sense.examples]) == (synset.definition(), synset.examples())
        assert {word.lower() for word in (sense.lemma, *sense.synonyms)} == set(
            map(str.lower, names)
        )
        parents = synset.hypernyms() + synset.instance_hypernyms()
        assert {parent.synset for parent in sense.hypernyms} == {p.name() for p in parents}
        assert wordnet[sense.synset].row == wordnet[sense.offset].row == sense.row
        assert wordnet.senses(key.partition("%")[0], sense.pos)[int(number) - 1] == sense
    assert reference.synset("bank.n.01") == wordnet["bank.n.01"].to_nltk()

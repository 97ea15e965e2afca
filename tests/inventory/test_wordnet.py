import pickle

import pytest

from spacy_wsd.inventory import WordNet, load_wordnet
from spacy_wsd.inventory.compile import compile_wordnet
from spacy_wsd.inventory.inflection import ending_of, inflect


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

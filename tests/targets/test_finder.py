import pytest

from spacy_wsd.inventory import load_wordnet
from spacy_wsd.inventory.glossary import Glossary, GlossarySense
from spacy_wsd.targets import Finder, words_of
from spacy_wsd.textfiles import read_fields


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("they co-ordinated it", "coordinate.v"),
        ("two amici curiae", "amicus_curiae.n"),
        ("three men-o'-war", "man-of-war.n"),
        ("two spoonsful", "spoonful.n"),
        ("mens shoes", "man.n"),
        ("childrens books", "child.n"),
        ("speak louder", "loud.r"),
        ("it cost $5m", "million.n"),
        ("it cost £3.5bn", "billion.n"),
        ("Send a re\u0301sume\u0301.", "resume.n"),
        ("ten per cent", "percent.n"),
        ("their back yards", "backyard.n"),
        ("some tooth paste", "toothpaste.n"),
        ("two creditcards", "credit_card.n"),
        ("a tshirt", "t-shirt.n"),
        ("you are pulling my leg", "pull_someone's_leg.v"),
        ("she pulled John's leg", "pull_someone's_leg.v"),
        ("turn the heating up", "turn_up.v"),
        ("throw the can away", "throw_away.v"),
        ("it is 5 m long", "m.n"),
        ("the letter b", "b.n"),
        ("the terms of the deal", "terms.n"),
        ("I would like a hot\ndog and a soda.", "hot_dog.n"),
        ("a **hot** dog", "hot_dog.n"),
    ],
)
def test_a_form_is_found(proposed, text, word):
    assert word in proposed(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("the sound is cutting out", "sound_out.v"),
        ("sound keeps cutting out", "sound_out.v"),
        ("look when she gets up", "look_up.v"),
        ("it cost $5m", "m.n"),
        ("a green house", "greenhouse.n"),
        ("the river bank", "riverbank.n"),
        ("bad omens", "oman.n"),
        ("according to her", "accord.v"),
        ("in terms of cost", "term.n"),
        ("we might as well go", "as_well.r"),
        ("choose option b", "b.n"),
        ("hotels in paris", "in.n"),
        ("hot\ndog\ncar\npool", "hot_dog.n"),
        ("hot\ndog\ncar\npool", "car_pool.n"),
        ("why is it so hot\ndog food near me", "hot_dog.n"),
        ("- hot\n- dog", "hot_dog.n"),
        ("look\nit\nup", "look_up.v"),
        ("<li>hot</li><li>dog</li>", "hot_dog.n"),
    ],
)
def test_a_false_reading_is_not_proposed(proposed, text, word):
    assert word not in proposed(text)


def test_a_fixed_expression_keeps_its_own_entry_and_a_glossarys_terms(blank):
    own = [GlossarySense("whole", "in terms of"), GlossarySense("part", "terms")]
    doc = blank("in terms of")
    targets = Finder(Glossary(own, load_wordnet())).propose(doc, words_of(doc))
    assert [target.tokens for target in targets] == [(0, 1, 2), (1,)]


@pytest.mark.slow
def test_every_exception_is_reachable(proposed, asset):
    wordnet = load_wordnet()
    for pos, name in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True):
        for form, *bases in read_fields(asset("wordnet") / f"{name}.exc"):
            found = {
                sense.row
                for word in proposed(form.replace("_", " "))
                for sense in wordnet.senses(word[:-2], word[-1])
            }
            assert {sense.row for base in bases for sense in wordnet.senses(base, pos)} <= found

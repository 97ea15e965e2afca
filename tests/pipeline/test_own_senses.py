"""A glossary at run time: "none of these", abbreviations, and overriding a saved one."""

import pytest
import spacy
from spacy.tokens import Span

from spacy_wsd import WSDError
from spacy_wsd.model.artifact import load_model
from spacy_wsd.storage import write_folder

TERMS = """id,lemma,definition,examples
faeces,stool,solid waste from the bowel,There was blood in the stool.|We sent a stool for culture.
joints,RA,rheumatoid arthritis: a disease of the joints,Her RA flares in winter.
heart,RA,right atrium: a chamber of the heart,The catheter lies in the RA.
bare,flurb,,
"""
SEAT = "He sat on a wooden stool at the bar."


@pytest.fixture
def make(tmp_path):
    def build(rows=TERMS, **config):
        (path := tmp_path / "terms.csv").write_text(rows)
        nlp = spacy.blank("en")
        nlp.add_pipe("wsd_knn", config={"inventory": str(path), "threads": 1, **config})
        return nlp

    return build


def answers(nlp, text, word):
    return [token._.sense_id for token in nlp(text) if token.text == word]


@pytest.mark.parametrize(
    ("config", "seat"),
    [({}, ""), ({"closed": True}, "faeces"), ({"extend": True}, "stool%1:06:00::")],
)
def test_none_of_these(make, config, seat):
    nlp = make(**config)
    assert answers(nlp, SEAT, "stool") == [seat]
    # With `extend`, WordNet has this sense too.
    assert answers(nlp, "The patient passed a loose, bloody stool.", "stool") == ["faeces"]
    assert answers(nlp, "Pass me the flurb.", "flurb") == ["bare"]


def test_a_given_lemma_gets_a_sense(make):
    doc = (nlp := make()).make_doc(SEAT)
    doc.spans["wsd_targets"] = [Span(doc, 5, 6, "stool.n")]
    assert nlp(doc)[5]._.sense_id == "faeces"


def test_counter_examples_in_a_glossary(make):
    text = "The flurb in my garden is flowering."
    nlp = make(f"{TERMS}none,flurb,,{text}\n")
    assert answers(nlp, text, "flurb") == [""]
    assert answers(nlp, "Tighten the flurb with a spanner.", "flurb") == ["bare"]
    with pytest.raises(WSDError, match=r"row 6: the glossary lists no sense of 'cell'"):
        make(f"{TERMS}none,cell,,A cell.\n")("A cell.")


def test_a_correction_overrules_the_glossary(make):
    doc = (nlp := make())("Her RA flares in winter.")
    doc.spans["wsd_gold"] = [Span(doc, 1, 2, "heart")]
    (pipe := nlp.get_pipe("wsd_knn")).add_examples([doc])
    assert answers(nlp, doc.text, "RA") == ["heart"]
    pipe.remove_examples()
    assert answers(nlp, doc.text, "RA") == ["joints"]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [("rheumatoid arthritis", "joints"), ("right atrium", "heart"), ("research assistant", "")],
)
def test_a_text_defines_its_abbreviation(make, phrase, expected):
    text = f"This is about the {phrase} (RA). {'It rained. ' * 60}We looked at the RA again."
    assert answers(make(), text, "RA") == [expected] * 2


def test_reading_the_inventory_learns_nothing(make):
    pipe = make().get_pipe("wsd_knn")
    assert len(pipe.inventory) == 4 and not pipe.ranker.context.examples.by_label


@pytest.fixture
def saved(make, tmp_path):
    doc = (nlp := make())(SEAT)
    doc.spans["wsd_gold"] = [Span(doc, 5, 6, "faeces")]
    nlp.get_pipe("wsd_knn").add_examples([doc])
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "terms.csv").unlink()
    return tmp_path / "saved"


def load(path, **settings):
    return spacy.load(path, config={"components": {"wsd_knn": settings}})


@pytest.mark.slow
def test_overriding_the_inventory(saved, tmp_path):
    (path := tmp_path / "new.csv").write_text("id,lemma\nfaeces,stool\nseat,stool\nnew,bar\n")
    nlp = load(saved, inventory=str(path))
    assert [span.label_ for span in nlp(SEAT)._.sense_spans] == ["faeces", "new"]
    assert answers(load(saved, extend=True), SEAT, "sat")[0].startswith("sit%")


@pytest.mark.slow
def test_overriding_the_model(saved, root, tmp_path):
    tiny = spacy.load(root / "tests/data/format1/context").get_pipe("wsd_knn").ranker.context.model
    write_folder(tmp_path / "tiny", tiny.files)
    nlp = load(saved, model=str(tmp_path / "tiny"))
    assert answers(nlp, SEAT, "stool") == ["faeces"]
    assert nlp.get_pipe("wsd_knn").ranker.context.model.settings.encoder == "tiny"


def test_upgrading_format_1(root):
    nlp = load(root / "tests/data/format1/context", model="default")
    assert answers(nlp, "The bank refused me a loan.", "bank") == ["lender"]
    assert nlp.get_pipe("wsd_knn").ranker.context.model is load_model(None)


def test_a_new_component_loads_a_saved_one(make):
    data = make().get_pipe("wsd_knn").to_bytes(exclude=["model"])
    assert len(data) < 100_000
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn").from_bytes(data)
    assert answers(nlp, "Her RA flares in winter.", "RA") == ["joints"]


def test_excluding_the_examples(make):
    doc = (nlp := make())(SEAT)
    doc.spans["wsd_gold"] = [Span(doc, 5, 6, "faeces")]
    (pipe := nlp.get_pipe("wsd_knn")).add_examples([doc])
    data = pipe.to_bytes(exclude=["examples", "model"])
    assert b"wooden" not in data and not list(pipe.from_bytes(data).examples())
    assert answers(nlp, f"{SEAT} Her RA flares in winter.", "RA") == ["joints"]


def test_an_acronym_is_found_after_a_number(tmp_path):
    (tmp_path / "terms.csv").write_text("id,lemma,definition\ntempo,BPM,beats per minute\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_first_sense", config={"inventory": str(tmp_path / "terms.csv")})
    assert nlp("Play it at 90 BPM.")[-2]._.sense_id == "tempo"

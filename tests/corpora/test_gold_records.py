import json

import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.corpora.gold import read_gold
from spacy_wsd.corpora.senseval import answer_lines
from spacy_wsd.inventory import load_wordnet

CRANE = {"text": "A crane flew by the café.", "word": "crane"}
BIRD = "crane%1:05:00::"


def labels(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    [doc] = read_gold(spacy.blank("en"), path, load_wordnet())
    return [span.label_ for span in doc.spans["wsd_gold"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ndjson", json.dumps(CRANE | {"accept": ["crane.n.05"]}, ensure_ascii=False)),
        ("a.jsonl", json.dumps(CRANE | {"accept": "crane.n.05"}, ensure_ascii=False)),
        ("a.csv", f"Text;Word;Start;Accept\r\n{CRANE['text']};crane;;crane.n.05\r\n"),
    ],
)
def test_as_people_save_it(tmp_path, name, text, encoding):
    assert labels(tmp_path / name, text, encoding) == [BIRD]


@pytest.mark.parametrize("accept", [[], None, "none", ["none"]])
def test_gold_with_no_sense_at_all(tmp_path, accept):
    assert labels(tmp_path / "a.jsonl", json.dumps(CRANE | {"accept": accept})) == ["none"]


def test_a_synset_stands_first_for_the_word_of_the_text(tmp_path):
    record = {"text": "Two banks", "word": "banks", "accept": ["08420278-n"]}
    assert labels(tmp_path / "a.jsonl", json.dumps(record))[0] == "bank%1:14:00::"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", json.dumps(CRANE | {"accept": [5]}), r"line 1: `accept` .* not \[5\]"),
        ("a.jsonl", json.dumps(CRANE), "line 1: the field 'accept' is missing"),
        ("a.jsonl", json.dumps(CRANE | {"accept": [], "cue": "("}), "`cue` is not a pattern"),
        ("a.jsonl", '{"text": "a", "senses": ["x"]}', "list of objects"),
        ("a.json", json.dumps([CRANE]), "one object a line"),
        ("a.spacy", "junk", "not a DocBin"),
        ("a.txt", "Just prose.", "is not gold data"),
    ],
)
def test_bad_gold_is_named(tmp_path, name, text, message):
    with pytest.raises(WSDError, match=message):
        labels(tmp_path / name, text)


def test_all_words_answers_have_two_fields():
    assert [*answer_lines([("senseval2.d000.s000.t000", BIRD)])] == [
        f"senseval2.d000.s000.t000 {BIRD}\n"
    ]

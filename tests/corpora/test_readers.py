import json
import shutil

import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.corpora.glosstag import read_glosstag
from spacy_wsd.corpora.gold import read_gold
from spacy_wsd.corpora.senseval import answer_lines, read_dictionary, read_instances
from spacy_wsd.inventory import load_wordnet

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


def read(path, **options):
    return list(read_gold(spacy.blank("en"), path, load_wordnet(), **options))


def spans(docs, group="wsd_gold"):
    return [(span.text, span.label_) for doc in docs for span in doc.spans[group]]


def test_semcor(tiny):
    first, _ = read(tiny / "semcor", part="train")
    assert next(first.sents).text == "Mrs. Baker had given up the recent plan."
    assert spans([first])[:2] == [
        ("given up", "give_up%2:40:00::"),
        ("recent", "recent%5:00:00:past:00"),
    ]
    assert [
        label for _, label in spans([first], "wsd_classes")[:6]
    ] == "name other v function a n".split()
    assert spans(read(tiny / "semcor", part="held_out")) == [("bank", RIVER), ("bank", MONEY)]


@pytest.mark.parametrize(
    ("path", "key"),
    [("raganato/ALL", None), ("senseval3-ls/EnglishLS.test", "senseval3-ls/EnglishLS.test.key")],
)
def test_files_as_people_save_them(tiny, tmp_path, path, key):
    shutil.copytree(tiny, tmp_path, dirs_exist_ok=True)
    for file in (*tmp_path.glob("raganato/*/*"), *tmp_path.glob("senseval3-ls/*.*")):
        text = file.read_text().replace("\n", "\r\n\r\n").replace(" bank%", "\tBANK%")
        file.write_bytes(text.encode("utf-8-sig"))
    for folder in (tiny, tmp_path):
        docs = read(folder / path, key=key and folder / key)
        assert [doc.text for doc in docs][1] == "The bank refused the loan."
        assert spans(docs) == [("bank", RIVER), ("bank", MONEY)]
        assert spans(docs, "wsd_targets") == [("bank", "bank.n")] * 2


def test_unknown_keys_are_counted(tiny, tmp_path):
    shutil.copytree(tiny / "raganato/ALL", tmp_path, dirs_exist_ok=True)
    key = tmp_path / "ALL.gold.key.txt"
    key.write_text(key.read_text().replace(RIVER, "bank%1:99:00::"))
    with pytest.warns(UserWarning, match="skipped 1 of 2"):
        read(tmp_path)
    key.write_text(key.read_text().replace(MONEY, "bank%1:99:00::"))
    with pytest.raises(WSDError, match="no usable sense key"):
        read(tmp_path)
    (tmp_path / "ALL.data.xml").write_text("<corpus><text>")
    with pytest.raises(WSDError, match=r"ALL\.data\.xml is not well-formed"):
        read(tmp_path)


def test_senseval_markup(tiny):
    *_, last = read_instances(tiny / "senseval3-ls/senseval2_format-subtrain")
    assert (last.before.strip(), last.keys) == ("Smith & Jones", ["bank.n.U"])
    assert list(answer_lines([(last.id, "bank.n.U")])) == ["bank.n bank.n.own.10 U\n"]
    rows = list(read_dictionary(tiny / "senseval3-ls/EnglishLS.dictionary.xml"))
    assert rows[0] == {
        "id": RIVER,
        "lemma": "bank",
        "pos": "n",
        "definition": "the edge of a river",
    }


def test_json_lines(tmp_path):
    (path := tmp_path / "gold.jsonl").write_text(
        '{"text": "an auto", "senses": [{"start": 3, "end": 7, "id": "car.n.01"}]}\n\n'
        '{"text": "in it", "word": "in", "accept": []}\n'
    )
    assert {("auto", "auto%1:06:00::"), ("in", "none")} <= set(spans(read(path)))
    path.write_text('{"text": "a", "senses": [{"start": 3, "end": 7, "id": "car.n.01"}]}')
    with pytest.raises(WSDError, match="line 1: the characters 3 to 7"):
        read(path)


def test_a_gold_word_must_be_where_its_record_says(tmp_path):
    path, record = tmp_path / "gold.jsonl", {"text": "A banker at the bank", "accept": [MONEY]}
    path.write_text(json.dumps(record | {"word": " bank "}))
    [doc] = read(path)
    assert doc.spans["wsd_gold"][0].start == 4
    for start in (9, "16", float("inf")):
        path.write_text(json.dumps(record | {"word": "bank", "start": start}))
        with pytest.raises(WSDError, match="line 1: the text does not have 'bank'"):
            read(path)


def test_a_gloss_corpus_that_is_cut_short(tiny, tmp_path):
    (tmp_path / "verb.xml").write_bytes((tiny / "glosstag/verb.xml").read_bytes()[:-9])
    with pytest.raises(WSDError, match="xml is cut short"):
        read_glosstag(load_wordnet(), tmp_path)

import json

import pytest
from spacy.tokens import DocBin

from spacy_wsd import WSDError
from spacy_wsd.labelling.excerpts import Excerpt, count_labels, hold_out, read_excerpts

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"


@pytest.fixture
def read(nlp):
    return lambda *paths: read_excerpts(nlp, paths, nlp.get_pipe("wsd_knn").inventory)


def marked(excerpts):
    return [(e.text, e.text[a:b], own[0]) for e in excerpts for (a, b), own in e.answers.items()]


def test_a_label_keeps_its_sentence_and_the_latest_wins(read, tmp_path):
    text = "It rained all day. The bank flooded. We went home."
    records = [{"text": text, "word": "bank", "accept": sense} for sense in (MONEY, RIVER)]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert marked(read(tmp_path / "gold.jsonl")) == [("The bank flooded.", "bank", RIVER)]


def test_a_long_sentence_is_cut(read, tmp_path):
    (tmp_path / "gold.csv").write_text(f"text,word,accept\n{'a ' * 50}bank{' b' * 50},bank,none")
    assert marked(read(tmp_path / "gold.csv")) == [(f"{'a ' * 20}bank{' b' * 20}", "bank", "none")]


def test_docbins(read, nlp, labelled, tmp_path):
    DocBin(docs=labelled(nlp)).to_disk(tmp_path / "gold.spacy")
    assert [own[2] for own in marked(read(tmp_path / "gold.spacy"))] == [RIVER] * 2 + [MONEY] * 2
    DocBin(docs=[nlp("No gold.")]).to_disk(tmp_path / "plain.spacy")
    with pytest.raises(WSDError, match="no label"):
        read(tmp_path / "plain.spacy")


@pytest.mark.parametrize(("texts", "shared"), [(50, False), (1, True)])
def test_whole_texts_are_held_out_if_there_are_enough(texts, shared):
    excerpts = [Excerpt(f"bank {i}", {(0, 4): (RIVER,)}, str(i % texts)) for i in range(100)]
    kept, held = hold_out(excerpts, 0.1)
    assert (count_labels(kept), count_labels(held)) == (90, 10)
    assert bool({e.origin for e in kept} & {e.origin for e in held}) == shared

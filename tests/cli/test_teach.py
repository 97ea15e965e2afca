import json
from pathlib import Path

import pytest
import spacy

from spacy_wsd import WSDError

TEXT = "The bank was empty. She sat on the river bank."
RESERVE = "bank%1:21:00::"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize(("label", "expected"), [(RESERVE, RESERVE), ("none", "")])
def test_corrected_output_becomes_a_pipeline(run, records, name, label, expected):
    first = records("annotate", "-t", TEXT)[0]["senses"][0]
    run("annotate", "-t", TEXT, "-o", name)
    Path(name).write_bytes(Path(name).read_bytes().replace(first["id"].encode(), label.encode(), 1))
    assert "Learned 1 " in run("teach", name, "-o", "taught").stdout
    doc = spacy.load("taught")(TEXT)
    assert (doc[1]._.sense_id, doc[10]._.synset_id) == (expected, "bank.n.01")


def test_a_mistyped_sense_saves_nothing(run):
    Path("a.jsonl").write_text(json.dumps({"text": TEXT, "word": "bank", "accept": "bank.n.99"}))
    with pytest.raises(WSDError, match=r"line 1: the inventory has no sense 'bank\.n\.99'"):
        run("teach", "a.jsonl", "-o", "taught")
    assert not Path("taught").exists()


def test_closed_and_counter_examples_reach_the_pipeline(records):
    Path("terms.csv").write_text(
        "id,lemma,definition,examples\nfaeces,stool,solid waste from the bowels,\n"
        "none,stool,,He sat on a stool at the bar.\n"
    )
    command = ("annotate", "-t", "He sat on a stool at the bar.", "--inventory", "terms.csv")
    assert records(*command)[0]["senses"] == []
    Path("terms.csv").write_text("id,lemma,definition\nfaeces,stool,solid waste from the bowels\n")
    [mark] = records(*command, "--closed")[0]["senses"]
    assert (mark["id"], mark["meaning"], mark["meaning_score"]) == ("faeces", "faeces", 1)

import json
from pathlib import Path

import pytest
import spacy

from spacy_wsd import WSDError

TEXT = "The bank was empty. She sat on the river bank."
RESERVE = "bank%1:21:00::"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize(("label", "expected"), [(RESERVE, RESERVE)])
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

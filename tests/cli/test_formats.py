"""What `annotate` reads and writes."""

import csv
import gzip
import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_wsd import WSDError
from spacy_wsd.cli.formats import Format, encode
from spacy_wsd.cli.inputs import Record

SENTENCE = "She sat on the river bank."
QUICK = ("-p", "wsd_first_sense")


def write(name, data):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def test_folders_and_bad_records(run):
    write("in/a.txt", b"\xef\xbb\xbfA hot\r\ndog.\r\n\r\nhot\ndog\ncaf\xe9\npool")
    write("in/b.jsonl", '{"id": 7, "text": "A cat."}\n{oops\n{"text": "\\ud800"}\n[]\n')
    write("in/c.txt.gz", gzip.compress(b"A river."))
    write("in/d.txt.gz", gzip.compress(b"A river")[:-9])
    write("in/._a.txt", "hidden")
    write("in/.ipynb_checkpoints/a.txt", "hidden")
    done = run("annotate", "in", *QUICK, status=1)
    found = [*map(json.loads, done.stdout.splitlines())]
    assert [(r["line"], r["senses"][0]["lemma"]) for r in found] == [
        *[(1, "hot dog"), (4, "hot"), (5, "dog"), (7, "pool")],
        *[(1, "cat"), (1, "river")],
    ]
    assert found[-2]["id"] == 7
    for place in ("a.txt:6:", "b.jsonl:2:", "b.jsonl:3:", "b.jsonl:4:", "d.txt.gz:"):
        assert place in done.stderr


@pytest.mark.parametrize(("saved", "given"), [("cp1252", ["--encoding", "cp1252"]), ("utf-16", [])])
def test_encodings(records, saved, given):
    [record] = records("annotate", write("a.txt", "A café.\r\n".encode(saved)), *QUICK, *given)
    assert record["text"] == "A café."


def test_a_record_keeps_its_own_fields(records):
    own = {"senses": 1, "source": 2, "line": 3, "input_line": 4}
    [record] = records("annotate", write("a.jsonl", json.dumps(own | {"text": "A dog."})), *QUICK)
    assert (record["source"], record["line"], record["senses"][0]["text"]) == ("a.jsonl", 1, "dog")
    kept = ("input_senses", "input_source", "input_input_line", "input_line")
    assert [record[name] for name in kept] == [1, 2, 3, 4]


def test_a_format_that_is_not_offered_is_refused(run):
    with pytest.raises(WSDError, match=r"\.json file cannot be read"):
        run("annotate", write("a.json", '[{"text": "A dog."}]'))
    with pytest.raises(WSDError, match=r"\.xlsx file cannot be written"):
        run("annotate", "-t", SENTENCE, "-o", "a.xlsx")


def test_a_table_in_and_out(run):
    write("a.csv", 'Reviews;;\nid;Review;note\n7;"=1+1 dog;\nhot";@me\n8;"open;x\n-9;A cat.;\n')
    write("b.jsonl", '{"review": "A cow.", "stars": 5}')
    done = run(
        "annotate", "a.csv", "b.jsonl", "--column", "review", *QUICK, "-o", "o.csv", status=1
    )
    assert "a.csv:5: a quote is not closed" in done.stderr
    with Path("o.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["text"]: row for row in csv.DictReader(file)}
    assert [rows["dog"][name] for name in ("line", "input_id", "note", "sentence", "synset")] == [
        *("3", "7", "'@me", "'=1+1 dog;\nhot", "dog.n.01")
    ]
    assert (rows["cat"]["input_id"], rows["cow"]["stars"]) == ("-9", "5")


def test_quotes_in_plain_tsv_are_text(records):
    found = records(
        "annotate", write("a.tsv", 'n\ttext\n1\t"Hi" he said\n2\t"No\n3\tEnd\n'), *QUICK
    )
    assert [record["text"] for record in found] == ['"Hi" he said', '"No', "End"]


def test_a_document_is_read_as_its_prose(records):
    source = "# Café\r\n\r\nShe sat on the **river** [bank](a.html) with `dog`.\r\n\r\n    cat\r\n"
    _, record = records("annotate", write("a.md", source))
    found = {source[m["file_start"] : m["file_end"]]: m["synset"] for m in record["senses"]}
    assert (record["line"], [*found], found["bank"]) == (3, ["sat", "river", "bank"], "bank.n.01")


def test_docbin_and_html(run):
    for name in ("a.spacy", "a.html"):
        run("annotate", "-t", SENTENCE, "-o", name)
    [doc] = DocBin().from_disk("a.spacy").get_docs(spacy.blank("en").vocab)
    assert doc[5]._.synset_id == "bank.n.01"
    assert "sloping land" in Path("a.html").read_text("utf-8")


def test_conllu(run):
    lines = run("annotate", "-t", '"Come at six o\'clock." "Fine!"', *QUICK, "-f", "conllu").stdout
    texts = [line for line in lines.splitlines() if line.startswith("# text")]
    assert texts == ['# text = "Come at six o\'clock."', '# text = "Fine!"']
    assert "\t_\tSense=o'clock%4:02:00::|Synset=o'clock.r.01|SpaceAfter=No\n" in lines
    parsed = Doc(spacy.blank("en").vocab, ["Go", "."], heads=[0, 0], deps=["ROOT", "punct"])
    assert b"\t0\troot\t" in encode(Format.conllu, [(parsed, Record("a", 1, parsed.text, {}))])

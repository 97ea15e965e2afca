"""No command loses data."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spacy_wsd import WSDError
from spacy_wsd.cli.guard import STDIN, protect_inputs
from spacy_wsd.cli.inputs import list_files

QUICK = ("-p", "wsd_first_sense")
GOLD = '{"text": "A crane flew.", "word": "crane", "accept": ["crane.n.05"]}\n'


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/other.txt").write_text("A dog.\n")
    (path := tmp_path / "corpus/notes.jsonl").write_text(GOLD)
    (tmp_path / "soft.jsonl").symlink_to(path)
    (tmp_path / "hard.jsonl").hardlink_to(path)
    return path


@pytest.mark.parametrize(
    "command",
    [
        "annotate corpus -o corpus/notes.jsonl",
        "annotate corpus/notes.jsonl -o soft.jsonl",
        "annotate corpus/notes.jsonl -o hard.jsonl",
        "annotate -t x --inventory soft.jsonl -o corpus/notes.jsonl",
        "annotate -t x -p corpus -o corpus/notes.jsonl",
        "annotate corpus/notes.jsonl --shards corpus",
        "evaluate corpus/notes.jsonl --output corpus/notes.jsonl",
        "evaluate corpus --answers corpus/notes.jsonl",
        "teach corpus/notes.jsonl -o corpus",
    ],
)
def test_an_output_is_never_an_input(run, notes, command):
    with pytest.raises(WSDError, match="would be lost"):
        run(*command.split())
    assert notes.read_text() == GOLD


def test_redirected_streams(notes, monkeypatch):
    with notes.open() as source, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", source)
        with pytest.raises(WSDError, match="standard input"):
            protect_inputs([STDIN], [notes])
    with notes.open("a") as sink, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", sink)
        with pytest.raises(WSDError, match="standard output"):
            protect_inputs(list_files([notes.parent]), [])
    with notes.with_name("new.jsonl").open("w") as sink, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", sink)
        assert [path.name for path in list_files([notes.parent])] == ["notes.jsonl", "other.txt"]


@pytest.mark.parametrize("text", ["", "{oops\n"])
def test_no_usable_record_leaves_the_output(run, notes, text):
    Path("bad.jsonl").write_text(text)
    with pytest.raises(WSDError, match="no usable record"):
        run("annotate", "bad.jsonl", "-o", notes)
    assert notes.read_text() == GOLD


@pytest.mark.parametrize("link", ["soft.jsonl", "hard.jsonl"])
def test_links_and_permissions_stay(run, notes, link):
    if link == "soft.jsonl":
        Path("hard.jsonl").unlink()
    notes.chmod(0o600)
    run("annotate", "-t", "A dog.", *QUICK, "-o", link)
    assert notes.samefile(link) and "dog%" in notes.read_text()
    assert notes.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to(run):
    os.mkfifo(pipe := Path("pipe"))
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        run("annotate", "-t", "A dog.", *QUICK, "-o", pipe)
    assert "dog%" in received.result() and pipe.is_fifo()


def test_shards_resume_only_with_the_same_contents(run):
    (terms := Path("terms.csv")).write_text("id,lemma\nold,dog\n")
    (text := Path("a.txt")).write_text("A dog.")
    command = ("annotate", text, *QUICK, "--inventory", terms, "--shards", "out")
    run(*command)
    os.utime(text, (1, 1))
    run(*command)
    terms.write_text("id,lemma\nnew,dog\n")
    with pytest.raises(WSDError, match="not the same model or glossary"):
        run(*command)
    text.write_text("A cat.")
    os.utime(text, (1, 1))
    with pytest.raises(WSDError, match="not the same inputs"):
        run(*command)


@pytest.mark.slow
def test_a_stream_that_is_not_unicode(tmp_path):
    (tmp_path / "terms.csv").write_text("id,lemma\n鶴,crane\nb,crane\n", "utf-8")
    (tmp_path / "gold.jsonl").write_text(GOLD.replace("crane.n.05", "b"))
    command = "-m spacy_wsd evaluate gold.jsonl --inventory terms.csv --output m.json".split()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    subprocess.run([sys.executable, *command, *QUICK], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "m.json").exists()

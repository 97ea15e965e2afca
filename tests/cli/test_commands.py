import json
import os
import pty
import subprocess
import sys
import time

import pytest
import spacy
from spacy.tokens import DocBin

SENTENCE = "She sat on the river bank."
QUICK = ("-p", "wsd_first_sense")


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_standard_input_to_json_lines(cli):
    [record] = records(cli("annotate", text=SENTENCE + "\n").stdout)
    mark = record["senses"][-1]
    assert (record["text"][mark["start"] : mark["end"]], mark["id"]) == ("bank", "bank%1:17:01::")


def test_a_table_on_a_terminal():
    leader, follower = pty.openpty()
    command = [sys.executable, "-m", "spacy_wsd", "annotate", "-t", SENTENCE + "\x1b[2J"]
    subprocess.run(command, stdout=follower, check=True)
    shown = os.read(leader, 10_000).decode()
    assert "river%1:17:00::" in shown and "{" not in shown and "\x1b" not in shown


def test_folders_and_bad_records(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfA hot\r\ndog.\r\nCaf\xe9.\r\n\r\nA river.")
    (tmp_path / "b.jsonl").write_text(
        '{"id": 7, "text": "A cat."}\n{oops\n{"text": "\\ud800"}\n[]\n'
    )
    done = cli("annotate", tmp_path, *QUICK, check=False)
    found = records(done.stdout)
    assert [(r["line"], r["senses"][0]["lemma"]) for r in found] == [
        (1, "hot dog"),
        (5, "river"),
        (1, "cat"),
    ]
    assert found[-1]["id"] == 7
    assert done.returncode == 1
    assert all(
        place in done.stderr for place in ("a.txt:3:", "b.jsonl:2:", "b.jsonl:3:", "b.jsonl:4:")
    )


def test_the_other_formats(cli, tmp_path):
    for name in ("a.conllu", "a.spacy", "a.html"):
        cli("annotate", "-t", SENTENCE, "-o", tmp_path / name)
    fields = (tmp_path / "a.conllu").read_text().splitlines()[7].split("\t")
    assert fields == [
        "6",
        "bank",
        *"_______",
        "Sense=bank%1:17:01::|Synset=bank.n.01|SpaceAfter=No",
    ]
    [doc] = DocBin().from_disk(tmp_path / "a.spacy").get_docs(spacy.blank("en").vocab)
    assert doc[5]._.synset_id == "bank.n.01"
    assert "sloping land" in (tmp_path / "a.html").read_text()


def test_failures_are_short_and_lose_nothing(cli, tmp_path):
    (path := tmp_path / "a.txt").write_text(SENTENCE)
    for arguments, message in [
        (("annotate", path, "-o", path), "would be lost"),
        (("annotate", path, "--shards", tmp_path), "holds other files"),
        (("annotate", "absent.txt"), "no file 'absent.txt'"),
        (("annotate", path, "-p", "absent"), "Cannot load the pipeline"),
        (("search", "bank", path), "not a sense"),
        (("senses", "flurbish"), "no sense"),
    ]:
        done = cli(*arguments, check=False)
        assert done.returncode == 1 and message in done.stderr and "Traceback" not in done.stderr
    assert path.read_text() == SENTENCE


def test_senses(cli):
    lines = cli("senses", "geese", "--pos", "n").stdout.splitlines()
    assert len(lines) == 3 and lines[0].split()[:2] == ["goose%1:05:00::", "goose.n.01"]


def test_search(cli):
    text = "A crane lifted the steel beams. The horse ate hay.\nThe bank lends money. " + SENTENCE
    assert [r["text"] for r in records(cli("search", "bank.n.01", text=text).stdout)] == [SENTENCE]
    [found] = records(cli("search", "animal.n.01", "--below", text=text).stdout)
    assert (found["text"], found["matches"][0]["text"]) == ("The horse ate hay.", "horse")


def test_evaluate(cli, tiny, tmp_path):
    shown = cli("evaluate", tiny / "raganato/ALL", *QUICK, "--output", tmp_path / "m.json").stdout
    scores = json.loads((tmp_path / "m.json").read_text())["wsd_first_sense"]
    assert scores["all"] == {"p": 0.5, "r": 0.5, "f": 0.5, "coverage": 1}
    assert "1 bank%1:14:00:: bank%1:17:01::" in " ".join(shown.split())


@pytest.fixture
def corpus(tmp_path):
    lines = [f"Line {i} is about the old bank of the river and its fish.\n" for i in range(12_000)]
    (tmp_path / "corpus.txt").write_text("".join(lines))
    return ["annotate", str(tmp_path / "corpus.txt"), *QUICK, "--shards", str(tmp_path / "out")]


def start_and_wait_for_a_shard(arguments, folder):
    process = subprocess.Popen([sys.executable, "-m", "spacy_wsd", *arguments])
    while not any(folder.glob("0*")):
        assert process.poll() is None
        time.sleep(0.01)
    return process


def assert_whole(folder):
    shards = sorted(folder.glob("0*.jsonl"))
    assert [r["line"] for shard in shards for r in records(shard.read_text())] == [
        *range(1, 12_001)
    ]


def test_resuming_after_a_kill(cli, corpus, tmp_path):
    process = start_and_wait_for_a_shard([*corpus, "--workers", "2"], out := tmp_path / "out")
    process.kill()
    process.wait()
    before = {shard: shard.stat().st_mtime_ns for shard in out.glob("0*")}
    cli(*corpus)
    assert_whole(out)
    assert len(before) < len([*out.glob("0*")])
    assert all(shard.stat().st_mtime_ns == stamp for shard, stamp in before.items())
    assert "another job" in cli(*corpus, "--lines", check=False).stderr


def test_a_cluster_that_loses_a_worker(need, corpus, tmp_path):
    distributed = need("distributed")
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with distributed.LocalCluster(dashboard_address="127.0.0.1:0", **settings) as cluster:
        with distributed.Client(cluster) as client:
            victim, _ = client.run(os.getpid).values()
        arguments = [*corpus, "--cluster", cluster.scheduler_address]
        process = start_and_wait_for_a_shard(arguments, tmp_path / "out")
        os.kill(victim, 9)
        assert process.poll() is None
        assert process.wait(300) == 0
    assert_whole(tmp_path / "out")

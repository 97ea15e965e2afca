import json
import os
import pty
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spacy_wsd import WSDError
from spacy_wsd.inventory import load_wordnet

SENTENCE = "She sat on the river bank."
QUICK = ("-p", "wsd_first_sense")


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.slow
def test_standard_input_to_json_lines(cli):
    [record] = parsed(cli("annotate", text=SENTENCE + "\n").stdout)
    mark = record["senses"][-1]
    assert (record["text"][mark["start"] : mark["end"]], mark["id"]) == ("bank", "bank%1:17:01::")


@pytest.mark.slow
def test_a_table_on_a_terminal():
    leader, follower = pty.openpty()
    command = [sys.executable, "-m", "spacy_wsd", "annotate", "-t", SENTENCE + "\x1b[2J"]
    subprocess.run(command, stdout=follower, check=True)
    shown = os.read(leader, 10_000).decode()
    assert "river%1:17:00::" in shown and "{" not in shown and "\x1b" not in shown


@pytest.mark.slow
def test_a_failure_is_one_line(cli):
    done = cli("annotate", "absent.txt", check=False)
    assert done.returncode == 1 and done.stderr.startswith("Error: There is no file 'absent.txt'")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("annotate -t a -p absent", "Cannot load the pipeline"),
        ("annotate -t a -p wsd_first_sense --model fast", "--model cannot apply"),
        ("search bank", "not a sense"),
        ("senses flurbish", "no sense"),
    ],
)
def test_failures_name_their_cause(run, command, message):
    with pytest.raises(WSDError, match=message):
        run(*command.split())


def test_senses(run):
    lines = run("senses", "geese", "--pos", "n", "--no-modern").stdout.splitlines()
    assert len(lines) == 3 and lines[0].split()[:2] == ["goose%1:05:00::", "goose.n.01"]


def test_search(records):
    Path("a.txt").write_text("The horse ate hay.\nThe bank lends money. " + SENTENCE)
    [found] = records("search", "bank.n.01", "a.txt")
    [match] = found["matches"]
    assert (found["line"], found["sentence_start"], found["text"]) == (2, 22, SENTENCE)
    assert SENTENCE[match["start"] : match["end"]] == "bank" and match["score"] > 0.5
    [found] = records("search", "animal.n.01", "a.txt", "--below")
    assert (found["text"], found["matches"][0]["text"]) == ("The horse ate hay.", "horse")


@pytest.fixture
def sisters():
    """A word's first sense, and another of the same meaning."""
    wordnet = load_wordnet(modern=True)
    firsts = (wordnet.senses(word, "n")[0] for word in ("price", "book", "country", "man"))
    return next(group[:2] for group in map(wordnet.senses_of_meaning, firsts) if group[1:])


def test_search_by_meaning(records, sisters):
    first, other = sisters
    Path("a.txt").write_text(f"The {first.lemma}.")
    assert len(records("search", other.id, "a.txt", *QUICK)) == 1
    assert records("search", other.id, "a.txt", *QUICK, "--exact") == []


def test_evaluate(run, tiny):
    shown = run("evaluate", tiny / "raganato/ALL", *QUICK, "--output", "m.json").stdout
    scores = json.loads(Path("m.json").read_text())["wsd_first_sense"]
    assert scores["all"] == {"p": 0.5, "r": 0.5, "f": 0.5, "coverage": 1}
    assert "1 bank%1:14:00:: bank%1:17:01::" in " ".join(shown.split())


def scores_of(run, *gold):
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, gold)))
    run("evaluate", "gold.jsonl", *QUICK, "--output", "m.json")
    return json.loads(Path("m.json").read_text())["wsd_first_sense"]


def test_evaluate_by_meaning(run, sisters):
    word = sisters[0].lemma
    scores = scores_of(run, {"text": f"The {word}.", "word": word, "accept": [sisters[1].id]})
    assert [scores[name]["f"] for name in ("all", "by meaning", "first sense by meaning")] == [
        0,
        1,
        1,
    ]


def test_an_abstention_is_no_answer_at_a_threshold(run):
    gold = [{"text": "The bank.", "word": word, "accept": []} for word in ("The", "bank")]
    scores = scores_of(run, *gold)
    assert scores["all"]["r"] == 0.5
    assert all(row["p"] == 0 and row["coverage"] <= 0.5 for row in scores["thresholds"].values())


@pytest.mark.parametrize(
    ("word", "cue", "right"), [("selfie", "photo", 1), ("selfie", "bird", 0), ("river", "water", 0)]
)
def test_a_cue_accepts_only_a_newer_sense_that_matches(run, word, cue, right):
    scores = scores_of(run, {"text": f"A {word}.", "word": word, "accept": [], "cue": cue})
    assert (scores["all"]["r"], scores["all"]["coverage"]) == (right, 1)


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
    assert [r["line"] for shard in shards for r in parsed(shard.read_text())] == [*range(1, 12_001)]


@pytest.mark.slow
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


@pytest.mark.slow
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

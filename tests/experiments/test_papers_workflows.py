"""The papers' workflows and the benchmark, on tiny assets."""

from pathlib import Path

import pytest
import spacy

from spacy_wsd.cli.pipelines import PipelineSpec

pytestmark = pytest.mark.slow


def test_the_papers_workflows(project, run_workflows, need, python, monkeypatch):
    need("en_core_web_sm")
    metrics = run_workflows("all-words", "lexical-sample", "unsupervised", "tag-glosses")
    assert metrics["all-words"]["all spaces"]["f"] == metrics["sample"]["all spaces"]["f"] == 1
    assert len(metrics["sample"]) == 14 and metrics["sample-context"]["context"]["f"] == 1
    assert metrics["sample"]["omt_local"]["against"] == "local"
    assert "bank.n bank.n.own.21 bank%1:14:00::" in (project / "metrics/sample.answers").read_text()
    for kind in ("plain", "weighted"):
        assert [len(table[kind]) for table in metrics["comparison"].values()] == [7, 7, 3, 3]
    plan = spacy.load(project / "training/sample").get_pipe("wsd_knn").ranker.neighbours.plan
    assert list(plan.by_word) == ["bank.n"] and len(plan.k) == 10
    command = "-m spacy evaluate training/all-words training/corpus/all.spacy --spans-key wsd"
    assert "SPAN F" in python(*command.split(), cwd=project).stdout
    monkeypatch.chdir(project)
    for path in Path("configs").glob("*.cfg"):
        # The comparison ran above, on tagged Docs.
        if "[components]" in path.read_text("utf-8") and path.stem != "comparison":
            nlp = PipelineSpec(str(path)).load()
            rankings = nlp("The bank lends money.")[1]._.wsd_rankings
            assert rankings[nlp.pipe_names[-1]][0][0].lemma == "bank", path


def test_the_benchmark(project, run_workflows, need):
    need("matplotlib")
    need("en_core_web_sm")
    found = run_workflows("benchmark")["benchmark"]
    assert found["wsd_first_sense"]["f1"] == 0.5 and found["wsd_knn"]["command_book"] > 0
    assert found["configs/vote.cfg"]["pipe"] > 0 and found["configs/features.cfg"]["query"] > 0
    assert (project / "metrics/benchmark.png").exists()


def test_a_quick_benchmark_leaves_out_what_is_missing(cli, tiny):
    options = "--quick --words 50 --system wsd_first_sense --system absent".split()
    done = cli("project", "benchmark", tiny / "text", *options)
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["system", "wsd_first_sense"]
    assert "book" not in done.stdout and "absent was not measured" in done.stderr


def test_peak_memory(cli, tiny):
    done = cli("project", "peak-memory", tiny / "text", "--words", "100")
    assert 50 < int(done.stdout.split()[2].replace(",", "")) < 5000

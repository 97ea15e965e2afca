"""Every workflow of project.yml, on tiny assets that a server on loopback hands out."""

import gzip
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_wsd.cli.assets import digest
from spacy_wsd.cli.pipelines import PipelineSpec


@pytest.fixture(scope="module")
def project(root, tiny, python, tmp_path_factory):
    folder, served = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("served")
    files = shutil.copytree(tiny, served / "files")
    for name in ("verb", "adv"):
        data = gzip.compress((tiny / "glosstag/verb.xml").read_bytes())
        (files / "glosstag" / f"{name}.xml.gz").write_bytes(data)
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    settings = srsly.read_yaml(root / "project.yml")
    for asset in settings["assets"]:
        name, source = Path(asset["dest"]).name, files / asset["folder"]
        if name.endswith(".zip"):
            shutil.copytree(source, served / name[:-4] / "top" / asset.get("within", ""))
            shutil.make_archive(served / name[:-4], "zip", served / name[:-4])
        else:
            shutil.copy(source / name, served)
        asset["url"] = f"http://127.0.0.1:{server.server_port}/{name}"
        asset["sha256"] = digest(source, asset["files"])
    settings["vars"] |= {"gloss_step": 2000, "text": str(tiny / "text"), "benchmark_words": 50}
    srsly.write_yaml(folder / "project.yml", settings)
    shutil.copytree(root / "configs", folder / "configs")
    missing = python("-m", "spacy", "project", "run", "all", cwd=folder, check=False)
    assert missing.returncode and settings["assets"][0]["url"] in missing.stderr
    python("-m", "spacy", "project", "assets", "--extra", cwd=folder)
    server.shutdown()
    return folder


@pytest.fixture
def run(project, python):
    def start(*names):
        for name in names:
            python("-m", "spacy", "project", "run", name, cwd=project)
        return {path.stem: json.loads(path.read_text()) for path in project.glob("metrics/*.json")}

    return start


def test_a_corrupt_asset_is_named(project, cli):
    path = project / "assets/glosstag/adv.xml.gz"
    whole = path.read_bytes()
    path.write_bytes(whole[:-9])
    done = cli("project", "assets", "glosstag", cwd=project, check=False)
    path.write_bytes(whole)
    assert done.returncode and "glosstag" in done.stderr and "corrupt" in done.stderr
    assert "http://127.0.0.1" in done.stderr


def test_the_real_assets_have_the_listed_checksums(root, asset):
    for listed in srsly.read_yaml(root / "project.yml")["assets"]:
        assert digest(asset(listed["folder"]), listed["files"]) == listed["sha256"]


def test_all_then_distil(project, run, small, python, tiny):
    for path in project.glob("configs/train_*.cfg"):
        narrowed = {"recipe.widths": [[1, 24]]} if "student" in path.name else {}
        spacy.util.load_config(path, overrides=small | narrowed).to_disk(path)
    metrics = run("all", "distil", "package")
    assert metrics["all"]["wsd_first_sense"]["all"]["f"] == 0.5
    assert metrics["all"]["training/default"]["all"]["coverage"] == 1
    assert any(project.glob("packages/*/dist/*.tar.gz"))
    for name in ("teacher", "student"):
        doc = spacy.load(project / f"training/{name}-pipeline")("The bank approved the loan.")
        assert doc[1]._.sense_id == "bank%1:14:00::"


def test_the_papers_workflows(project, run, need, python, monkeypatch):
    need("en_core_web_sm")
    metrics = run("all-words", "lexical-sample", "unsupervised", "tag-glosses")
    assert metrics["all-words"]["all spaces"] == metrics["sample"]["all spaces"] == 1
    assert len(metrics["sample"]) == 14 and metrics["sample-context"]["context"] == 1
    assert "bank.n bank.n.own.21 bank%1:14:00::" in (project / "metrics/sample.answers").read_text()
    assert [len(rows) for rows in metrics["comparison"].values()] == [8, 8, 4, 4]
    plan = spacy.load(project / "training/sample").get_pipe("wsd_knn").ranker.neighbours.plan
    assert list(plan.by_word) == ["bank.n"] and len(plan.k) == 10
    command = "-m spacy evaluate training/all-words training/corpus/all.spacy --spans-key wsd"
    assert "SPAN F" in python(*command.split(), cwd=project).stdout
    monkeypatch.chdir(project)
    for path in Path("configs").glob("*.cfg"):
        # The comparison ran above, on tagged Docs; the teacher's pipeline has its own test.
        if not path.name.startswith(("train_", "teacher", "comparison")):
            nlp = PipelineSpec(str(path)).load()
            rankings = nlp("The bank lends money.")[1]._.wsd_rankings
            assert rankings[nlp.pipe_names[-1]][0][0].lemma == "bank", path


def test_the_benchmark(project, run, need):
    need("matplotlib")
    need("en_core_web_sm")
    found = run("benchmark")["benchmark"]
    assert found["wsd_first_sense"]["f1"] == 0.5 and found["wsd_knn"]["command_book"] > 0
    assert found["configs/vote.cfg"]["pipe"] > 0 and found["configs/features.cfg"]["query"] > 0
    assert (project / "metrics/benchmark.png").exists()

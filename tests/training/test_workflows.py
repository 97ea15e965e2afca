"""The assets and the training workflows of project.yml."""

import pytest
import spacy
import srsly

from spacy_wsd.cli.assets import digest

pytestmark = pytest.mark.slow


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


def test_all_then_distil(project, run_workflows, small, python, tiny):
    for path in project.glob("configs/train_*.cfg"):
        narrowed = {"recipe.widths": [[1, 24]]} if "student" in path.name else {}
        spacy.util.load_config(path, overrides=small | narrowed).to_disk(path)
    metrics = run_workflows("all", "distil", "package")
    assert metrics["all"]["wsd_first_sense"]["all"]["f"] == 0.5
    assert metrics["all"]["training/default"]["all"]["coverage"] == 1
    assert any(project.glob("packages/*/dist/*.tar.gz"))
    for name in ("teacher", "student"):
        doc = spacy.load(project / f"training/{name}-pipeline")("The bank approved the loan.")
        assert doc[1]._.sense_id == "bank%1:14:00::"

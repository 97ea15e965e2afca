"""The assets and the training workflows of project.yml."""

import shutil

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


def test_all_trains_a_teacher_and_three_models(project, run_workflows, corpus, encoders, tiny):
    shutil.copytree(corpus, project / "corpus")
    shutil.copy(corpus / "sources.cfg", project / "configs")
    settings = srsly.read_yaml(project / "project.yml")
    settings["vars"]["gloss_encoder"] = encoders["bert"]
    srsly.write_yaml(project / "project.yml", settings)

    def rewrite(name, **sections):
        config = spacy.util.load_config(path := project / f"configs/{name}.cfg")
        for section, values in sections.items():
            config[section].update(values)
        config.to_disk(path)

    rewrite("dataset", dataset={"sources": ["labelled", "semcor", "plain", "today", "semeval"]})
    small = {"batch_pieces": 128, "encoder_rate": 0.01, "head_rate": 0.01}
    small["passes"] = {"labelled": 80, "semcor": 2, "plain": 1}
    roberta = small | {"encoder": encoders["roberta"]}
    rewrite("train_teacher", recipe=roberta | {"layers": [1], "own_dimensions": 8})
    rewrite("train_default", recipe=small | {"encoder": encoders["bert"]})
    rewrite("train_fast", recipe=small | {"layers": [1]})
    rewrite("train_large", recipe=roberta | {"taps": [[1]], "head_width": 16})

    metrics = run_workflows("all", "bundle", "package")
    assert metrics["all"]["wsd_first_sense"]["all"]["f"] == 0.5
    assert metrics["today"]["training/default"]["notes"]["r"] == 1
    assert any(project.glob("packages/*/dist/*.tar.gz"))
    for name in ("fast", "large"):
        assert not (project / f"training/bundle/model-{name}/table.npy").exists()
        nlp = spacy.blank("en")
        nlp.add_pipe("wsd_knn", config={"model": str(project / f"training/model-{name}")})
        assert nlp("The muddy bank flooded 3.")[2]._.synset_id == "bank.n.01"

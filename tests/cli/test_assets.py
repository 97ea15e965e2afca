"""The addresses and patterns of project.yml, against weasel and upstream's archives."""

import zipfile

import pytest
import srsly
from weasel.cli.assets import convert_asset_url

from spacy_wsd.cli.assets import digest, unpack

MCR_RELATIONS = "ant cat cau der hyp mm mp ms per rel rterm sa sim sub uterm vgp xphyp".split()


@pytest.fixture
def assets(root):
    return srsly.read_yaml(root / "project.yml")["assets"]


def test_weasel_leaves_each_address_alone(assets):
    assert [a["url"] for a in assets if convert_asset_url(a["url"]) != a["url"]] == []


@pytest.mark.parametrize(
    ("folder", "wanted", "others"),
    [
        (
            "mcr",
            [f"eng/PrologCSV/wn_{name}.csv" for name in MCR_RELATIONS],
            [
                "spa/PrologCSV/wn_hyp.csv",
                *(f"eng/PrologCSV/wn_{n}.csv" for n in ("g", "rgloss", "s")),
            ],
        ),
        (
            "raganato",
            [
                f"Evaluation_Datasets/{name}/{name}.{kind}"
                for name in ("ALL", "semeval2007")
                for kind in ("data.xml", "gold.key.txt")
            ],
            ["Evaluation_Datasets/ALL/ALL.csv", "Training_Corpora/SemCor/semcor.data.xml"],
        ),
    ],
)
def test_an_archive_gives_just_the_files_of_its_checksum(assets, tmp_path, folder, wanted, others):
    [asset] = [asset for asset in assets if asset["folder"] == folder]
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in (*wanted, *others):
            archive.writestr(f"repository-commit/{name}", name)
    unpack(tmp_path / "a.zip", out := tmp_path / "out", asset["files"], asset["within"])
    assert [path.read_text() for path in sorted(out.rglob("*.*"))] == wanted


def test_the_checksum_of_the_mcr(assets, asset):
    [listed] = [asset for asset in assets if asset["folder"] == "mcr"]
    assert digest(asset("mcr"), listed["files"]) == listed["sha256"]

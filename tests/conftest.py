"""Fixtures. A test skips if it lacks an asset or an extra, unless SPACY_WSD_TEST_ALL is set."""

import gzip
import importlib
import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import Span

from spacy_wsd.cli.assets import digest

ROOT = Path(__file__).parent.parent
TINY = ROOT / "tests" / "data" / "tiny"

TAGS = {
    "DET": "the a",
    "ADP": "of from to on in with",
    "PRON": "we they she it",
    "CCONJ": "and",
    "PUNCT": ". ,",
    "ADJ": "muddy grassy old",
    "VERB": "fished cover drifted swam flooded stood approved raised lends keeps refused sat",
}
EXAMPLES = {
    "bank%1:17:01::": [
        "We fished from the bank of the river.",
        "Reeds cover the bank of a stream.",
    ],
    "bank%1:14:00::": ["The bank approved the loan.", "The bank lends money."],
}


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("SPACY_WSD_TEST_ALL"):
        pytest.skip("slow: set SPACY_WSD_TEST_ALL=1")


def unavailable(what):
    (pytest.fail if os.environ.get("SPACY_WSD_TEST_ALL") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def tiny():
    """Small files, written for these tests, in the formats of the real assets."""
    return TINY


@pytest.fixture(scope="session")
def asset():
    def find(name):
        path = Path(os.environ.get("SPACY_WSD_ASSETS", ROOT / "assets")) / name
        return path.resolve() if path.exists() else unavailable(f"the asset {name}")

    return find


@pytest.fixture(scope="session")
def need():
    def load(module):
        try:
            return importlib.import_module(module)
        except ModuleNotFoundError:
            return unavailable(module)

    return load


@pytest.fixture(scope="session")
def nlp():
    """The default pipeline. Tests must not change it."""
    nlp = spacy.blank("en")
    nlp.add_pipe("wsd_knn")
    return nlp


@pytest.fixture(scope="session")
def tagger():
    """Makes a pipeline that tags the tests' sentences by rule, and takes other words for nouns."""

    def make():
        nlp = spacy.blank("en")
        ruler = nlp.add_pipe("attribute_ruler")
        ruler.add([[{}]], {"POS": "NOUN", "TAG": "NOUN", "LEMMA": "thing"})
        for word in "bank river stream loan money boat reeds".split():
            ruler.add([[{"LOWER": word}]], {"LEMMA": word})
        for pos, words in TAGS.items():
            for word in words.split():
                ruler.add([[{"LOWER": word}]], {"POS": pos, "TAG": pos, "LEMMA": word})
        return nlp

    return make


@pytest.fixture(scope="session")
def labelled():
    """Makes `Doc`s whose `word` has gold spans, from texts by sense id."""

    def make(nlp, examples=EXAMPLES, word="bank"):
        docs = []
        for sense, texts in examples.items():
            for doc in map(nlp, texts):
                found = (token.i for token in doc if token.lower_ == word)
                doc.spans["wsd_gold"] = [Span(doc, i, i + 1, sense) for i in found]
                docs.append(doc)
        return docs

    return make


@pytest.fixture(scope="session")
def python():
    def run(*arguments, check=True, text="", **options):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", **options)
        assert not (check and done.returncode), done.stdout[-2000:] + done.stderr[-4000:]
        return done

    return run


@pytest.fixture(scope="session")
def cli(python):
    return lambda *arguments, **options: python("-m", "spacy_wsd", *arguments, **options)


@pytest.fixture(scope="session")
def project(root, tiny, python, tmp_path_factory):
    """project.yml, with tiny assets that a server on loopback has handed out."""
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
    # The tiny text stands for all the sources. An asset with no tiny copy is left out.
    shutil.copytree(tiny / "text", files / "sources/text")
    text = {"dest": "assets/sources/text/sample.txt", "folder": "sources/text", "files": ["*.txt"]}
    settings["assets"] = [a for a in (*settings["assets"], text) if (files / a["folder"]).exists()]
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
    assert missing.returncode and settings["assets"][1]["url"] in missing.stderr
    python("-m", "spacy", "project", "assets", "--extra", cwd=folder)
    server.shutdown()
    return folder


@pytest.fixture
def run_workflows(project, python):
    def start(*names):
        for name in names:
            python("-m", "spacy", "project", "run", name, cwd=project)
        return {path.stem: json.loads(path.read_text()) for path in project.glob("metrics/*.json")}

    return start

"""Floors, a little under the figures in the docs."""

import json
import os
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pytest
import spacy

from spacy_wsd.cli.evaluate import predict
from spacy_wsd.cli.pipelines import PipelineSpec
from spacy_wsd.corpora.gold import read_gold
from spacy_wsd.corpora.sources import read_sources
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.labelling.development import gold_docs
from spacy_wsd.labelling.store import read_labels
from spacy_wsd.pipeline.scoring import by_meaning, calibration_error, summarise


def outcomes(name, path, **options):
    nlp = PipelineSpec(name).load()
    return predict(nlp, list(read_gold(nlp, path, load_wordnet(modern=True))), **options)


def test_the_scorer_by_the_first_sense(asset):
    assert round(summarise(outcomes("wsd_first_sense", asset("raganato/ALL")))["f"], 3) == 0.652


def test_the_default_model(asset):
    found = outcomes("wsd_knn", asset("raganato/ALL"))
    assert summarise(found)["f"] >= 0.811 and calibration_error(found) <= 0.03
    assert summarise(by_meaning(found))["f"] >= 0.925
    assert summarise(outcomes("wsd_knn", asset("raganato/ALL"), plain=True))["r"] >= 0.753


def test_the_fast_model(asset):
    nlp = PipelineSpec("wsd_knn", model="fast").load()
    docs = list(read_gold(nlp, asset("raganato/ALL"), load_wordnet(modern=True)))
    assert summarise(predict(nlp, docs))["f"] >= 0.803


def test_todays_english(asset, root, nlp):
    paths = {"paths.sources": str(asset("sources")), "paths.written": str(root / "corpus/written")}
    held_out = (p for p in read_sources(root / "configs/sources.cfg", paths) if p.held_out)
    labels, inventory = read_labels([root / "corpus/labels"]), nlp.get_pipe("wsd_knn").inventory
    found = predict(nlp, list(gold_docs(nlp, held_out, labels, inventory)))
    assert summarise(found)["f"] >= 0.874 and calibration_error(found) <= 0.04


def test_cases_of_today():
    if not (path := os.environ.get("SPACY_WSD_TODAY")):
        pytest.skip("needs SPACY_WSD_TODAY, a file of cases of today's English")
    assert summarise(outcomes("wsd_knn", Path(path)))["r"] >= 0.85


@pytest.mark.parametrize(
    ("name", "floor"),
    [("wsd_topic_signature", 0.54), ("wsd_relative_count", 0.51), ("configs/vote.cfg", 0.57)],
)
def test_the_unsupervised_systems(asset, root, monkeypatch, name, floor):
    monkeypatch.chdir(root)
    assert summarise(outcomes(name, asset("raganato/ALL")))["r"] >= floor


@pytest.mark.slow
def test_obvious_cases(root):
    assert summarise(outcomes("wsd_knn", root / "tests/data/obvious.jsonl"))["r"] >= 0.95


@pytest.mark.parametrize("pipeline", ["wsd_knn", "en_core_web_sm"])
def test_everyday_cases(need, pipeline):
    if not (path := os.environ.get("SPACY_WSD_CASES")):
        pytest.skip("needs SPACY_WSD_CASES, a file of everyday cases")
    need("en_core_web_sm")
    assert summarise(outcomes(pipeline, Path(path)))["r"] >= 0.9


@pytest.mark.parametrize(
    ("definitions", "examples", "floor"), [(True, 0, 0.88), (False, 3, 0.92), (True, 3, 0.92)]
)
@pytest.mark.slow
def test_a_glossary_of_distinct_senses(root, tmp_path, definitions, examples, floor):
    rows = list(map(json.loads, (root / "tests/data/glossary.jsonl").read_text().splitlines()))
    rng, right = random.Random(0), defaultdict(list)
    for _ in range(5):
        for row in rows:
            rng.shuffle(row["examples"])
        given = [{**row, "examples": row["examples"][:examples]} for row in rows]
        given = [row if definitions else {**row, "definition": None} for row in given]
        (tmp_path / "terms.jsonl").write_text("\n".join(map(json.dumps, given)))
        nlp = spacy.blank("en")
        nlp.add_pipe("wsd_knn", config={"inventory": str(tmp_path / "terms.jsonl")})
        for row in rows:
            for doc in nlp.pipe(row["examples"][examples:]):
                right[row["id"]].append(row["id"] in {span.label_ for span in doc._.sense_spans})
    recall = fmean(map(fmean, right.values()))
    print(f"mean recall: {recall:.3f}")
    assert recall >= floor

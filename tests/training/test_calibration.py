from dataclasses import replace
from math import log
from types import SimpleNamespace

import numpy as np
import pytest

from spacy_wsd.model.artifact import SETTINGS, load_model
from spacy_wsd.storage import write_folder
from spacy_wsd.training.calibration.regression import Choice, fit_curve, fit_threshold, fit_weights


def test_weights_on_paper():
    # The option with the evidence is right three times in four, so its odds are 3.
    scores = SimpleNamespace(evidence={"a": np.array([1.0, 0.0])}, logits=np.array([0.5, 0.0]))
    choices = [Choice(scores, slice(2), np.array([n > 0, n == 0])) for n in range(4)]
    found = fit_weights(choices, {"a": 0.5, "b": 2}, ["a", "b"], pull=0)
    assert found == pytest.approx({"a": log(3), "b": 2}, abs=0.005)


def test_a_curve_on_paper():
    # Odds of 9 and 1/9 that are borne out as 3 and 1/3.
    right = np.tile([1, 1, 1, 0, 1, 0, 0, 0], 500) > 0
    probabilities = np.tile([0.9] * 4 + [0.1] * 4, 500)
    assert fit_curve(probabilities, right) == pytest.approx((0.5, 0), abs=0.01)


def test_a_threshold_on_paper():
    totals, gains = np.repeat([0.42, 0.52], 50), np.repeat([-1, 1], 50)
    assert fit_threshold(totals, gains, 0.35) == 0.45
    assert fit_threshold(totals, abs(gains), 0.65) == 0.65


@pytest.mark.slow
def test_the_command_repairs_an_overlay(cli, root, tmp_path):
    spoiled = replace(load_model(None).settings, temperature=20.0, glossary_weights={})
    write_folder(tmp_path, {SETTINGS: spoiled.to_json()})
    gold = root / "tests/data/obvious.jsonl"
    done = cli("project", "calibrate", tmp_path, "--gold", gold, "--base", "default", cwd=root)
    settings = spoiled.from_json((tmp_path / SETTINGS).read_bytes())
    assert settings.temperature < 3 and settings.glossary_weights["example cosine"] > 3
    assert "held-out glossaries, calibration error" in done.stdout

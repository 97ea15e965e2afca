import json
from dataclasses import fields

import numpy as np
import pytest

from spacy_wsd import WSDError
from spacy_wsd.inventory import load_wordnet
from spacy_wsd.model import artifact
from spacy_wsd.model.artifact import SETTINGS, SYNSETS, Model, load_model
from spacy_wsd.model.settings import Settings
from spacy_wsd.storage import read_stored, unnest


@pytest.fixture(scope="module")
def old(root):
    files = read_stored(root / "tests/data/format1/context/wsd_knn")
    return unnest("ranker/context/model", files)


def test_the_bundled_model_states_every_setting():
    stated = json.loads(load_model(None).files[SETTINGS])
    assert set(stated) == {"format", *(field.name for field in fields(Settings))}


def test_format_1_gets_the_constants_of_its_release(old):
    settings = Model(old).settings
    assert (settings.temperature, settings.sentence_gap, settings.refuses) == (1.886, 2.5, False)
    assert Settings.from_json(settings.to_json()).to_json() == settings.to_json()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 3}, "Upgrade"), ({"speed": 1}, "speed"), ({"inventory": "de"}, "is for 'de'")],
)
def test_settings_that_do_not_fit(old, change, message):
    stated = json.loads(Model(old).settings.to_json()) | change
    with pytest.raises(WSDError, match=message):
        Model(old | {SETTINGS: json.dumps(stated).encode()})


def test_a_sense_has_its_row_or_else_its_definition():
    wordnet = load_wordnet(modern=True)
    named, other = map(wordnet.first, range(wordnet.n_princeton, wordnet.n_princeton + 2))
    files = load_model(None).files
    # The last added row is named for the first newer synset, and no row for any other.
    names = ["x"] * (len(json.loads(files[SYNSETS])) - 1) + [named.synset]
    model = Model(files | {SYNSETS: json.dumps(names).encode()})
    assert (model.row(wordnet.first(5)), model.row(named)) == (5, len(model.arrays["table"]) - 4)
    assert model.row(other) is None
    assert np.array_equal(model.vector(other), model.definition(other.lemma, other.definition)[0])


def test_an_unknown_model():
    with pytest.raises(WSDError, match="'quick' is none"):
        load_model("quick")


def test_a_named_model_whose_weights_are_absent_says_so(monkeypatch, tmp_path):
    monkeypatch.setitem(artifact.FOLDERS, "fast", [tmp_path / "none"])
    with pytest.raises(WSDError, match="no weights for the fast model"):
        artifact.bundled_files("fast")

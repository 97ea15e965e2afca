import json
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_wsd import WSDError
from spacy_wsd.errors import FormatError
from spacy_wsd.storage import pack_arrays, read_stored, unpack_arrays, write_folder


@pytest.fixture
def folder(tmp_path):
    write_folder(tmp_path / "saved", {"a/b.bin": b"12345"})
    return tmp_path / "saved"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a/b.bin", b"123", "b.bin is truncated or corrupt"),
        ("a/b.bin", None, "b.bin is missing"),
        ("manifest.json", b'{"form', "manifest.json is damaged"),
        (
            "manifest.json",
            json.dumps({"format": 2}).encode(),
            "manifest.json has format 2.*Upgrade",
        ),
        ("manifest.json", b'{"format": 1, "crc32": {"../x": 0}}', "outside its folder"),
    ],
)
def test_a_damaged_folder_is_refused(folder, name, data, message):
    (folder / name).write_bytes(data) if data else (folder / name).unlink()
    with pytest.raises(FormatError, match=message):
        read_stored(folder)


def test_a_failed_save_leaves_the_old_folder(folder, monkeypatch):
    def full(*_):
        raise OSError("disk full")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OSError, match="disk full"):
        write_folder(folder, {"a/b.bin": b"new"})
    assert read_stored(folder) == {"a/b.bin": b"12345"}
    assert list(folder.parent.iterdir()) == [folder]


def test_saving_never_replaces_other_files(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    (tmp_path / "manifest.json").write_text('{"name": "my app"}')
    with pytest.raises(WSDError, match="holds other files"):
        write_folder(tmp_path, {})
    assert (tmp_path / "thesis.txt").exists()


def test_pickled_arrays_are_refused():
    with pytest.raises(ValueError, match="allow_pickle"):
        unpack_arrays(pack_arrays({"a": np.array([{}])}))


def test_a_newer_record_is_refused(nlp):
    token = nlp("a river")[1]
    token._.wsd = (3, *token._.wsd[1:])
    with pytest.raises(FormatError, match="format 3"):
        token._.sense  # noqa: B018


def test_what_format_1_stored_still_opens(root):
    stored = root / "tests/data/format1"
    docs = spacy.tokens.DocBin().from_disk(stored / "docs.spacy").get_docs(spacy.blank("en").vocab)
    assert [(span.text, span.label_) for span in next(docs)._.sense_spans] == [
        ("looked it up", "look_up%2:32:00::"),
        ("cell", "jail"),
    ]
    nlp = spacy.load(stored / "pipeline")
    assert [nlp(text)[1]._.sense_id for text in ("The cell divided.", "The cell locked.")] == [
        "life",
        "jail",
    ]


def test_a_context_model_of_format_1_still_runs(root):
    nlp = spacy.load(root / "tests/data/format1/context")
    texts = ["We fished from the bank .", "The bank refused the money ."]
    assert [doc._.sense_spans[0].label_ for doc in nlp.pipe(texts)] == ["shore", "lender"]

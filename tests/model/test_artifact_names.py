import pytest

from spacy_wsd import WSDError
from spacy_wsd.model import artifact


def test_a_named_model_whose_weights_are_absent_says_so(monkeypatch, tmp_path):
    monkeypatch.setitem(artifact.FOLDERS, "fast", [tmp_path / "none"])
    with pytest.raises(WSDError, match="no weights for the fast model"):
        artifact.bundled_files("fast")

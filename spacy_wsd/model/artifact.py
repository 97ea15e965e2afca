"""An exported model as one object: its settings, its encoder, its sense table and its heads."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import WSDError
from ..storage import DATA, Files, read_stored, view_named
from .encoder import Encoder
from .options import NO_SENSE_ROWS
from .settings import Settings
from .vectors import unit

SETTINGS = "model.json"
SYNSETS = "synsets.json"
"""The synsets of the table's rows between its inventory's own and the rows for "no sense"."""

DIMENSIONS = 128

FOLDERS = {
    None: [DATA / "model"],
    "fast": [DATA / "model", DATA / "model-fast"],
    "large": [DATA / "model", DATA / "model-large"],
}
"""The named models. The files of a later folder replace those of an earlier one."""


class Model:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.settings = Settings.from_json(files[SETTINGS])
        self.arrays = view_named(files)
        self.encoder = Encoder(files, self.settings)
        added = json.loads(files.get(SYNSETS, b"[]"))
        self._n_inventory_rows = len(self.arrays["table"]) - len(added) - len(NO_SENSE_ROWS)
        self._added_rows = {name: row for row, name in enumerate(added, self._n_inventory_rows)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.files,)

    def senses(self, rows: np.ndarray) -> np.ndarray:
        """The unit vectors of these rows of the table."""
        return self.arrays["table"][rows] * self.arrays["scale"][rows, None]

    def bag(self, ids: np.ndarray) -> np.ndarray:
        """Pieces' embeddings, centred, each as long as the piece is rare."""
        centred = self.encoder.embed(ids) - self.arrays["embedding_mean"]
        return centred * self.arrays["bag_scale"][ids, None]

    def cosines(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Of each unit query with the row beside it."""
        products = np.einsum("ij,ij->i", queries, self.arrays["table"][rows].astype(np.float32))
        return products * self.arrays["scale"][rows]

    def define(self, hidden: np.ndarray) -> np.ndarray:
        """The definition head: from the mean hidden states of texts to unit sense vectors."""
        weight, bias = self.arrays["definition_weight"], self.arrays["definition_bias"]
        return unit(np.einsum("...j,kj->...k", hidden, weight) + bias)


def definition_text(lemma: str, definition: str | None) -> str:
    """What the definition head reads."""
    return f"{lemma}: {definition}" if definition else lemma


def load_model(name: str | None) -> Model:
    """One of `FOLDERS`, or the model in a folder that `export` or `adapt` wrote."""
    if not name or name in FOLDERS:
        return _named(name or None)
    if not Path(name).is_dir():
        raise WSDError(f'`model` is null, "fast", "large" or a folder, and {name!r} is none.')
    return Model(read_stored(Path(name)))


@cache
def _named(name: str | None) -> Model:
    return Model(
        {path: data for folder in FOLDERS[name] for path, data in read_stored(folder).items()}
    )

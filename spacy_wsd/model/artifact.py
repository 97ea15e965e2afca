"""An exported model as one object: its settings, its encoder, its sense table and its heads."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import MissingAssetError, WSDError
from ..inventory.base import Sense
from ..inventory.glossary import english
from ..inventory.wordnet import PRINCETON
from ..storage import DATA, Files, read_stored, view_named
from ..targets import words_of
from .encoder import Encoder
from .large import with_encoder
from .options import NO_SENSE_ROWS
from .settings import Settings
from .vectors import unit

SETTINGS = "model.json"
SYNSETS = "synsets.json"
"""The synsets of the table's rows between its inventory's own and the rows for "no sense"."""

DIMENSIONS = 128

FOLDERS = {
    "default": [DATA / "model"],
    "fast": [DATA / "model", DATA / "model-fast"],
    "large": [DATA / "model", DATA / "model-large"],
}
"""The named models. The files of a later folder replace those of an earlier one."""

_CACHE = 1 << 12


class Definition(NamedTuple):
    """What a model makes of a definition, as unit vectors."""

    vector: np.ndarray
    """In the space of the sense table."""
    bag: np.ndarray


class Model:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.settings = Settings.from_json(files[SETTINGS])
        if self.settings.inventory != PRINCETON:
            raise WSDError(f"The model is for {self.settings.inventory!r}, not {PRINCETON!r}.")
        self.arrays = view_named(files)
        self.encoder = Encoder(files, self.settings)
        added = json.loads(files.get(SYNSETS, b"[]"))
        self.n_shared_rows = len(self.arrays["table"]) - len(added) - len(NO_SENSE_ROWS)
        """How many of the table's first rows are the inventory's rows too."""
        self._added_rows = {name: row for row, name in enumerate(added, self.n_shared_rows)}
        self.vector = lru_cache(_CACHE)(self._vector)
        self.definition = lru_cache(_CACHE)(self._definition)

    def __copy__(self) -> "Model":
        """One that shares the arrays and the session, and may take other `settings`."""
        twin = object.__new__(Model)
        vars(twin).update(vars(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.files,)

    def senses(self, rows: np.ndarray) -> np.ndarray:
        """The unit vectors of these rows of the table."""
        return self.arrays["table"][rows] * self.arrays["scale"][rows, None]

    def row(self, sense: Sense) -> int | None:
        """Where the table has a sense's synset, if it does."""
        if 0 <= sense.row < self.n_shared_rows:
            return sense.row
        return self._added_rows.get(row_name(sense))

    def _vector(self, sense: Sense) -> np.ndarray:
        """A sense's unit vector: its row, or else the definition head's."""
        if (row := self.row(sense)) is None:
            return self.definition(sense.lemma, sense.definition).vector
        return self.senses(np.array(row))

    def _definition(self, lemma: str, definition: str | None) -> Definition:
        doc = english().make_doc(definition_text(lemma, definition))
        [encoded] = self.encoder.encode([(doc, words_of(doc))], 1, hidden=True)
        assert encoded.hidden is not None
        pieces = np.array(self.encoder.splitter.content(definition or ""), int)
        return Definition(self.define(encoded.hidden.mean(0)), unit(self.bag(pieces).sum(0)))

    def define(self, hidden: np.ndarray) -> np.ndarray:
        """The definition head: from the mean hidden states of texts to unit sense vectors."""
        weight, bias = self.arrays["definition_weight"], self.arrays["definition_bias"]
        return unit(np.einsum("...j,kj->...k", hidden, weight) + bias)

    def bag(self, ids: np.ndarray) -> np.ndarray:
        """Pieces' embeddings, centred, each as long as the piece is rare."""
        centred = self.encoder.embed(ids) - self.arrays["embedding_mean"]
        return centred * self.arrays["bag_scale"][ids, None]


def row_name(sense: Sense) -> str:
    """In `SYNSETS`. Two glossaries may well share an id, so the term is named too."""
    return f"{sense.lemma}|{sense.id}" if sense.in_glossary else sense.synset


def definition_text(lemma: str, definition: str | None) -> str:
    """What the definition head reads."""
    return f"{lemma}: {definition}" if definition else lemma


def load_model(name: str | None) -> Model:
    """One of `FOLDERS`, or the model in a folder that `export` or `adapt` wrote."""
    if not name or name in FOLDERS:
        return _named(name or "default")
    if not Path(name).is_dir():
        raise WSDError(
            f'`model` is null, "default", "fast", "large" or a folder, and {name!r} is none.'
        )
    return Model(read_stored(Path(name)))


def bundled_files(name: str) -> Files:
    if not FOLDERS[name][-1].is_dir():
        raise MissingAssetError(
            f"This installation has no weights for the {name} model. In a clone, "
            "`spacy project run all` trains it into a folder that `model` takes."
        )
    return {path: data for folder in FOLDERS[name] for path, data in read_stored(folder).items()}


@cache
def _named(name: str) -> Model:
    return Model(with_encoder(bundled_files(name)))

"""Relations between synsets from which topic signatures are built, as pairs of rows."""

import csv
import re
from pathlib import Path

import numpy as np

from ..errors import MissingAssetError, WSDError
from ..inventory import WordNet
from ..storage import DATA, Files, pack_arrays, read_stored, unpack_arrays
from ..textfiles import read_lines

DEFAULT_MCR = "assets/mcr"
PAIRS = "relations.npz"
MCR = "mcr.npz"

_MCR_ID = re.compile(r"[1-4][0-9]{8}")
"""A digit for the part of speech, in the order of `POS`, and then an offset of WordNet 3.0."""


def pack_pairs(pairs: np.ndarray) -> Files:
    """Distinct `(source, target)` rows. Sources are stored as steps, which compress well."""
    sources, targets = np.unique(pairs.astype(np.int32).reshape(-1, 2), axis=0).T
    arrays = {"steps": np.diff(sources, prepend=np.int32(0)), "targets": targets}
    return {PAIRS: pack_arrays(arrays, compress=True)}


def unpack_pairs(files: Files) -> np.ndarray:
    arrays = unpack_arrays(files[PAIRS])
    return np.stack([arrays["steps"].cumsum(), arrays["targets"]], 1)


def read_relations(glosses: Path | None, mcr: Path | None) -> Files:
    """Gloss relations, by default the bundled ones; and with `mcr`, the MCR's."""
    files = read_stored(glosses or DATA / "gloss_relations")
    return files | {MCR: pack_arrays({"ids": read_mcr(mcr)}, compress=True)} if mcr else files


def related_rows(files: Files, wordnet: WordNet) -> np.ndarray:
    """The pairs of `read_relations`. The MCR's come with WordNet's own."""
    parts = [unpack_pairs(files)]
    if MCR in files:
        ids = unpack_arrays(files[MCR])["ids"]
        known = (wordnet.pos[: wordnet.n_princeton].astype(int) + 1) * 10**8 + wordnet.offsets
        order = known.argsort()
        rows = order.take(known[order].searchsorted(ids), mode="clip")
        if not (found := (known[rows] == ids).all(1)).any():
            raise WSDError("`mcr` holds no relation between two synsets of WordNet 3.0.")
        parts += [np.stack(wordnet.links(), 1), rows[found]]
    return np.concatenate(parts)


def read_mcr(folder: Path) -> np.ndarray:
    """The two synsets' ids in each line of each `wn_*.csv`."""
    if not (paths := sorted(folder.glob("wn_*.csv"))):
        raise MissingAssetError(
            f"TS-MCR needs the MCR's relations, and {folder} has no wn_*.csv. Run `spacy project "
            f"assets --extra` in a clone of spacy-wsd and set `mcr` to its {DEFAULT_MCR}."
        )
    pairs = []
    for path in paths:
        lines = (line.replace(";", ",").replace("\t", ",") for line in read_lines(path))
        for cells in csv.reader(lines):
            if len(ids := list(filter(_MCR_ID.fullmatch, map(str.strip, cells)))) == 2:
                pairs.append(list(map(int, ids)))
    if not pairs:
        raise WSDError(f"{folder} holds no relation between two synsets of WordNet 3.0.")
    return np.array(pairs, np.int32)

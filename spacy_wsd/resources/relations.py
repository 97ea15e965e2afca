"""Relations between synsets from which topic signatures are built, as pairs of rows."""

import csv
from pathlib import Path

import numpy as np

from ..errors import MissingAssetError, WSDError
from ..inventory import load_wordnet
from ..storage import DATA, Files, pack_arrays, read_stored, unpack_arrays
from ..textfiles import read_lines

DEFAULT_MCR = "assets/mcr"
PAIRS = "relations.npz"

_MCR_POS = {"1": "n", "2": "v", "3": "a", "4": "r"}


def pack_pairs(pairs: np.ndarray) -> Files:
    """Distinct `(source, target)` rows. Sources are stored as steps, which compress well."""
    sources, targets = np.unique(pairs.astype(np.int32).reshape(-1, 2), axis=0).T
    arrays = {"steps": np.diff(sources, prepend=np.int32(0)), "targets": targets}
    return {PAIRS: pack_arrays(arrays, compress=True)}


def unpack_pairs(files: Files) -> np.ndarray:
    arrays = unpack_arrays(files[PAIRS])
    return np.stack([arrays["steps"].cumsum(), arrays["targets"]], 1)


def read_relations(glosses: Path | None, mcr: Path | None) -> Files:
    """Gloss relations, by default the bundled ones; with `mcr`, WordNet's and MCR's as well."""
    files = read_stored(glosses or DATA / "gloss_relations")
    if mcr is None:
        return files
    parts = [unpack_pairs(files), np.stack(load_wordnet().links(), 1), read_mcr(mcr)]
    return pack_pairs(np.concatenate(parts))


def read_mcr(folder: Path) -> np.ndarray:
    """The last two columns of each `wn_*.csv`: a digit for the part of speech, then the offset."""
    wordnet = load_wordnet()
    if not (paths := sorted(folder.glob("wn_*.csv"))):
        raise MissingAssetError(
            f"TS-MCR needs the MCR's relations, and {folder} has no wn_*.csv. Run `spacy project "
            f"assets --extra` in a clone of spacy-wsd and set `mcr` to its {DEFAULT_MCR}."
        )
    pairs = []
    for path in paths:
        lines = (line.replace(";", ",").replace("\t", ",") for line in read_lines(path))
        for cells in csv.reader(lines):
            ids = [cell for cell in map(str.strip, cells) if len(cell) == 9 and cell.isdigit()]
            rows = [wordnet.row_of(int(i[1:]), _MCR_POS[i[0]]) for i in ids if i[0] in _MCR_POS]
            if len(rows) == 2 and None not in rows:
                pairs.append(rows)
    if not pairs:
        raise WSDError(f"{folder} holds no relation between two synsets of WordNet 3.0.")
    return np.array(pairs)

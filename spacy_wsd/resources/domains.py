"""WordNet Domains: how relevant each domain is to a word."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import MissingAssetError, WSDError
from ..inventory import WordNet
from ..storage import pack_arrays, pack_lines, unpack_arrays, unpack_lines
from ..textfiles import read_fields

DEFAULT_FOLDER = "assets/wordnet-domains"
LABELS, MAPPING = "wn-domains-3.2-20070223", "ili-map-pwn20.tab"
_GENERAL = "factotum"


class Domains:
    def __init__(self, data: bytes) -> None:
        self.data = data
        arrays = unpack_arrays(data)
        self.names = unpack_lines(arrays["names"])
        self._rows, self._labels = arrays["rows"], arrays["labels"]
        self.of_word = lru_cache(1 << 15)(self._of_word)

    def __reduce__(self) -> tuple[Any, ...]:
        return Domains, (self.data,)

    def _of_word(self, wordnet: WordNet, lemma: str, pos: str | None) -> np.ndarray:
        """The mean over the word's senses. Each gives 1/n to its n domains, or to all."""
        senses = wordnet.senses(lemma, pos)
        vector = np.zeros(len(self.names), np.float32)
        for sense in senses:
            start, end = self._rows.searchsorted([sense.row, sense.row + 1])
            own = self._labels[start:end] if end > start else np.arange(len(vector))
            vector[own] += 1 / len(own) / len(senses)
        return vector


def read_domains(folder: Path) -> Domains:
    """From WordNet Domains 3.2, whose WordNet 2.0 offsets lead to 3.0 through interlingual ids."""
    for name in (LABELS, MAPPING):
        if not (folder / name).is_file():
            raise MissingAssetError(
                f"The domain features need WordNet Domains, and {folder / name} is missing. Run "
                "`spacy project assets --extra` in a clone of spacy-wsd and set `domains` to its "
                f"{DEFAULT_FOLDER}, or leave `domain` out of `features`."
            )
    try:
        rows = {
            offset.replace("s", "a"): int(ili[1:]) - 1
            for ili, offset, *_ in read_fields(folder / MAPPING)
        }
    except ValueError:
        raise WSDError(f"{folder / MAPPING} must have an ILI id and an offset a line.") from None
    pairs = sorted(
        (rows[offset], name)
        for offset, *names in read_fields(folder / LABELS)
        for name in names
        if offset in rows and name != _GENERAL
    )
    if not pairs:
        raise WSDError(f"{folder / LABELS} gives no domain to any synset of {MAPPING}.")
    names, labels = np.unique([name for _, name in pairs], return_inverse=True)
    arrays = {"names": pack_lines(names), "rows": [row for row, _ in pairs], "labels": labels}
    return Domains(pack_arrays(arrays, compress=True))

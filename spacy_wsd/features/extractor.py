"""Named features by group, and the same as hashed sparse vectors."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]

from ..lazy import Lazy
from ..registry import look_up, wsd_features
from ..resources.domains import Domains, read_domains
from ..storage import Files
from ..targets import Target, Task
from . import groups, syntax  # noqa: F401 (They register the groups.)
from .analysis import Analysis
from .settings import FeatureSettings

NO_ASSET = ("local", "syntax", "bag")
GROUPS = (*NO_ASSET, "domain")
IS_BIGRAM = 1 << 63
HALF = 31

_DOMAINS = "domains.npz"


class Vectors(NamedTuple):
    """Sparse vectors, joined end to end."""

    keys: np.ndarray
    values: np.ndarray
    groups: np.ndarray
    sizes: np.ndarray

    @property
    def owners(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @staticmethod
    def join(parts: Iterable["Vectors"]) -> "Vectors":
        return Vectors(*map(np.concatenate, zip(*parts, strict=True)))

    def select(self, chosen: np.ndarray) -> "Vectors":
        """The vectors for which a mask is true."""
        kept = np.repeat(chosen, self.sizes)
        return Vectors(self.keys[kept], self.values[kept], self.groups[kept], self.sizes[chosen])


class Extractor:
    def __init__(
        self,
        names: Sequence[str],
        sentences: int,
        domains: str,
        settings: FeatureSettings,
        scales: Mapping[str, float] | None = None,
    ) -> None:
        """`scales` multiplies the weights of a group's features."""
        self._scales = np.array([(scales or {}).get(name, 1.0) for name in names])
        self.names = list(names)
        self._groups = [look_up(wsd_features, name) for name in names]
        self._sentences, self.settings = sentences, settings
        self._domains = Lazy(read_domains, Path(domains).absolute())

    def analyse(self, task: Task) -> Analysis:
        return Analysis(task, self._sentences, self._domains, self.settings)

    def features(self, text: Analysis, target: Target) -> list[Mapping[str, float]]:
        """A mapping from names to weights for each group."""
        found = [group(text, target) for group in self._groups]
        return [own if isinstance(own, Mapping) else dict.fromkeys(own, 1.0) for own in found]

    def vectors(self, items: Sequence[tuple[Analysis, Target]]) -> Vectors:
        keys: list[int] = []
        values: list[float] = []
        counts = []
        for text, target in items:
            for features in self.features(text, target):
                keys += map(_key, features)
                values += features.values()
                counts.append(len(features))
        table = np.array(counts, np.int32).reshape(len(items), len(self.names))
        numbers = np.tile(np.arange(len(self.names), dtype=np.uint8), len(table)).repeat(table.flat)
        # Each group has its own keys, so two groups may use one name.
        hashed = np.array(keys, np.uint64) ^ numbers
        return Vectors(
            hashed,
            (self._scales[numbers] * values).astype(np.float16),
            numbers,
            table.sum(1, np.int32),
        )

    def dump(self) -> Files:
        return {_DOMAINS: self._domains.get().data} if "domain" in self.names else {}

    def load(self, files: Files) -> None:
        if _DOMAINS in files:
            self._domains.set(Domains(files[_DOMAINS]))


@lru_cache(maxsize=1 << 15)
def _key(name: str) -> int:
    """A bigram's key is a flag and a hash of each word, from which its salience is counted."""
    if not name.startswith(groups.BIGRAM):
        return hash_string(name) >> 1
    first, _, second = name.partition(" ")
    return IS_BIGRAM | hash_string(first) >> 64 - HALF << HALF | hash_string(second) >> 64 - HALF

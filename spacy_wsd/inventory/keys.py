"""Sense ids as annotated data gives them, some of which an inventory may lack."""

import warnings
from collections.abc import Iterable

from ..errors import WSDError
from .base import Inventory, Sense


class KeyResolver:
    """Finds the senses of a corpus's keys, and counts the keys that the inventory lacks."""

    def __init__(self, inventory: Inventory, source: object) -> None:
        self._inventory = inventory
        self._source = source
        self._seen: dict[str, Sense | None] = {}
        self.known = self.unknown = 0

    def __call__(self, keys: Iterable[str]) -> list[Sense]:
        senses = []
        for key in keys:
            if key not in self._seen:
                self._seen[key] = self._inventory.get(key)
            if (sense := self._seen[key]) is None:
                self.unknown += 1
            else:
                self.known += 1
                senses.append(sense)
        return senses

    def report(self) -> None:
        example = next((key for key, sense in self._seen.items() if sense is None), None)
        if not self.known:
            cause = f"the inventory lacks all {self.unknown}, such as {example!r}"
            raise WSDError(
                f"{self._source}: no usable sense key: {cause if example else 'none is given'}."
            )
        if self.unknown:
            warnings.warn(
                f"{self._source}: skipped {self.unknown} of {self.known + self.unknown} sense "
                f"keys, which the inventory lacks, such as {example!r}.",
                stacklevel=2,
            )

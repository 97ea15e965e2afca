"""The compact containers that hold a compiled wordnet."""

from collections.abc import Sequence
from copy import copy

import numpy as np


class Lines:
    """Strings that stay packed until they are asked for."""

    def __init__(self, array: np.ndarray) -> None:
        self._data = array.tobytes()
        self._bounds = np.append([-1], np.flatnonzero(array == ord("\n"))).astype(np.int32).data
        self._size = len(self._bounds) - 1
        self._more: Lines | None = None

    def __getitem__(self, i: int) -> str:
        if i >= self._size and self._more:
            return self._more[i - self._size]
        return self._data[self._bounds[i] + 1 : self._bounds[i + 1]].decode()

    def extended(self, array: np.ndarray) -> "Lines":
        """With more strings at the end. The memory of those before is shared."""
        longer = copy(self)
        longer._more = self._more.extended(array) if self._more else Lines(array)
        return longer


class Groups:
    """A list of integers for each owner, such as the senses of each synset."""

    def __init__(self, values: np.ndarray, sizes: np.ndarray) -> None:
        # Memory views give Python integers several times faster than arrays do.
        self._values = values.astype(np.int32, copy=False).data
        self._bounds = np.append([0], np.cumsum(sizes, dtype=np.int32)).astype(np.int32).data

    def __getitem__(self, owner: int) -> Sequence[int]:
        return self._values[self._bounds[owner] : self._bounds[owner + 1]]

    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """The owner of every value, and the values."""
        sizes = np.diff(self._bounds)
        return np.repeat(np.arange(len(sizes)), sizes), np.asarray(self._values)

    def extended(self, places: np.ndarray, pairs: np.ndarray) -> "Groups":
        """With new owners before these places, and then each `(owner, value)` appended."""
        sizes = np.insert(np.diff(self._bounds), places, 0)
        owners, values = pairs[np.argsort(pairs[:, 0], kind="stable")].T
        merged = np.insert(self._values, np.cumsum(sizes)[owners], values)
        return Groups(merged, sizes + np.bincount(owners, minlength=len(sizes)))

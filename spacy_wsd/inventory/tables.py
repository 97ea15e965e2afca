"""The compact containers that hold a compiled wordnet."""

from collections.abc import Sequence

import numpy as np


class Lines:
    """Strings that stay packed until they are asked for. Those of `before` come first."""

    def __init__(self, array: np.ndarray, before: "Lines | None" = None) -> None:
        self._data = array.data
        self._bounds = np.append([-1], np.flatnonzero(array == ord("\n"))).astype(np.int32).data
        self._before = before
        self._start = len(before) if before else 0

    def __len__(self) -> int:
        return self._start + len(self._bounds) - 1

    def __getitem__(self, i: int) -> str:
        if i < self._start and self._before:
            return self._before[i]
        i -= self._start
        return str(self._data[self._bounds[i] + 1 : self._bounds[i + 1]], "utf-8")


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

"""Data that is read at first use, because a factory runs before `from_disk` and must be cheap."""

import threading
from collections import UserDict
from collections.abc import Callable
from functools import partial
from typing import Any


class Lock:
    """A lock that pickles, as a new one."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[Any, ...]:
        return Lock, ()


class Lazy[T]:
    """A value that one thread makes, once. `make` must pickle, so it is no lambda."""

    def __init__(self, make: Callable[..., T], *arguments: Any) -> None:
        self._make, self._arguments = make, arguments
        self._value: list[T] = []
        self._lock = Lock()

    def get(self) -> T:
        if not self._value:
            with self._lock:
                if not self._value:
                    self._value.append(self._make(*self._arguments))
        return self._value[0]

    def set(self, value: T) -> None:
        self._value = [value]


class LazyValues[T](UserDict[str, T]):
    """A dictionary in which a `partial` is called, and replaced, when its key is first read."""

    data: dict[str, Any]

    def defer(self, key: str, make: partial[T]) -> None:
        self.data[key] = make

    def __getitem__(self, key: str) -> T:
        if isinstance(value := self.data[key], partial):
            value = self.data[key] = value()
        return value

    def clear(self) -> None:
        self.data.clear()


class LazyMap[T]:
    """A value for each key, made at its first use. It pickles without them."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make
        self._values: dict[Any, Lazy[T]] = {}

    def get(self, key: Any) -> T:
        return self._values.setdefault(key, Lazy(self._make, key)).get()

    def __reduce__(self) -> tuple[Any, ...]:
        return LazyMap, (self._make,)

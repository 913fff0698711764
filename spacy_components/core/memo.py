"""A function's results, remembered in a dict: `map` reads one faster than it calls an `lru_cache`."""

from collections.abc import Callable
from typing import TypeVar

REMEMBERED = 50_000

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self.compute = compute

    def __missing__(self, key: Key) -> Value:
        if len(self) > REMEMBERED:
            self.clear()
        value = self[key] = self.compute(key)
        return value

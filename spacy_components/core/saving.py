"""Saving a component's own data as versioned JSON."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from ..errors import InputError

FORMAT = 1


class SavedAsJson:
    """spaCy's serialization methods, for a component that can give and take its state as plain data."""

    def get_state(self) -> dict[str, Any]:
        raise NotImplementedError

    def set_state(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps({"format": FORMAT} | self.get_state(), indent=0, ensure_ascii=False).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.set_state(read_state(data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path).read_bytes())


def read_state(data: bytes) -> dict[str, Any]:
    state = json.loads(data)
    if (version := state.pop("format")) > FORMAT:
        raise InputError(f"This component was saved in format {version}; upgrade radspan to load it.")
    return state


@cache
def shipped_state(name: str) -> dict[str, Any]:
    """A trained component that installs with radspan."""
    return read_state((files("radspan_liver") / f"{name}.json").read_bytes())

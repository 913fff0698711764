"""What a table is made of."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

Rows = Iterable[Mapping[str, Any]]


class Column(NamedTuple):
    name: str
    type: Literal["text", "integer", "number", "boolean"]
    meaning: str


MADE_BY = [
    Column("radspan_version", "text", "The version of radspan that made the row"),
    Column("format_version", "integer", "The version of this format"),
    Column("settings", "text", "The settings that were not the defaults, as JSON; files by name and checksum"),
]

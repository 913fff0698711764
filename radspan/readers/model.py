"""What readers are told, and what they give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from radspan.errors import InputError


@dataclass(frozen=True)
class Layout:
    """How to read an export, where its column names do not say."""

    columns: Mapping[str, str] = field(default_factory=dict)  # role -> column name; "" means that there is none
    keep: Sequence[str] = ()
    timeline: Literal["skip", "find", "need"] = "skip"  # whether to read patient and date columns
    clinical: bool = True  # whether to read Child-Pugh, ECOG, AFP and the like
    date_order: str | None = None  # "dmy" or "mdy"
    encoding: str = "utf-8-sig"
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.date_order not in (None, "dmy", "mdy"):
            raise InputError(f"the date order is dmy or mdy, not {self.date_order!r}")


class Row(NamedTuple):
    """A record of any format, before its columns have roles."""

    cells: Mapping[str, Any]
    error: str | None = None
    progress: float = 0.0  # the share of the file that has been read, where that was measured
    continental: bool = False  # whether a point in a number typed as text may group thousands


@dataclass
class Report:
    """One report. One with an `error` cannot be processed, but keeps its place in the output."""

    id: str
    text: str
    patient: str | None = None
    date: str | None = None  # ISO 8601, with the local time of day if known
    clinical: dict[str, Any] = field(default_factory=dict)
    kept: dict[str, str | None] = field(default_factory=dict)
    error: str | None = None
    progress: float = field(default=0.0, compare=False)

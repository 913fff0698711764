"""Tables of figures as Markdown."""

import re
from collections.abc import Iterable, Sequence
from typing import Any


def table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    return "".join(f"| {' | '.join(map(cell, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else re.sub(r"[|<\[\\]", r"\\\g<0>", " ".join(str(value).split()))

"""Each patient's lesion sizes over time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from math import nan
from pathlib import Path
from typing import Any

from radspan.errors import InputError
from radspan.extras import require

from .timeline import Row

MAX_PANELS = 12
FORMATS = ("pdf", "png", "svg")
_RINGS = {"threshold growth": ("o", "#b3261e"), "new": ("D", "#1c2430"), "doubtful": ("s", "#d98200")}


@contextmanager
def plotting(name: Path, path: Path) -> Iterator[Callable[[list[Row]], None]]:
    """Gives a function to call with each patient's rows. By `name`, each gets a PDF page or a picture's panel."""
    file_format = name.suffix.lower().lstrip(".")
    if file_format not in FORMATS:
        raise InputError(f"{name}: a plot is one of {', '.join(FORMATS)}")
    figure_class = require("matplotlib.figure", "plot").Figure

    def figure(patients: list[list[Row]]) -> Any:
        made = figure_class(figsize=(9, 3.6 * max(len(patients), 1)), layout="constrained")
        for place, rows in enumerate(patients, 1):
            draw(made.add_subplot(len(patients), 1, place), rows)
        return made

    if file_format == "pdf":
        with require("matplotlib.backends.backend_pdf", "plot").PdfPages(path) as pages:
            yield lambda rows: pages.savefig(figure([rows]))
        return

    def add_panel(rows: list[Row]) -> None:
        if len(panels) == MAX_PANELS:
            raise InputError(f"{name}: a picture holds at most {MAX_PANELS} patients: name a .pdf, for a page each")
        panels.append(rows)

    panels: list[list[Row]] = []
    yield add_panel
    figure(panels).savefig(path, format=file_format, dpi=120)


def draw(axes: Any, rows: list[Row]) -> None:
    """Draw one patient's timeline on Matplotlib axes."""
    axes.set_title(f"Patient {rows[0]['patient']}", loc="left", parse_math=False)
    rows = [row | {"day": date.fromisoformat(row["date"])} for row in rows if not row["error"]]
    sized = [row for row in rows if row["size_mm"]]
    lesions = defaultdict(list)
    for row in sized:
        lesions[row["lesion"]].append(row)
    for number, points in lesions.items():
        _draw_lesion(axes, number, points)
    if viable := [row for row in sized if row["treatment"] and row["class"] != "treated"]:
        axes.plot(*_xy(viable), "x", color="#1c2430", markersize=10, label="treated")
    if sites := [row for row in sized if row["class"] == "treated"]:
        axes.plot(*_xy(sites), "o", color="grey", markerfacecolor="white", label="treatment site, not viable")
    for name, (marker, colour) in _RINGS.items():
        if marked := [row for row in sized if name in (row["status"], row["threshold_growth"] and "threshold growth")]:
            axes.plot(*_xy(marked), marker, color=colour, fillstyle="none", markersize=12, label=name)
    for day, change in {(row["day"], row["milan_change"]) for row in rows if row["milan_change"]}:
        axes.axvline(day, color="grey", linestyle="--", linewidth=1, zorder=0)
        where = {
            "xy": (day, 0.03),
            "xycoords": ("data", "axes fraction"),
            "xytext": (-3, 0),
            "textcoords": "offset points",
        }
        axes.annotate(f"{change} Milan", ha="right", color="#5d6877", **where)
    days = sorted({row["day"] for row in rows})
    axes.set_xticks(days, [day.isoformat() for day in days], rotation=30, ha="right")
    axes.set(ylabel="Largest diameter, mm", ylim=(0, 1.15 * max((row["size_mm"] for row in sized), default=10)))
    axes.spines[["top", "right"]].set_visible(False)
    if sized:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, labelspacing=0.8)


def _draw_lesion(axes: Any, number: int, points: list[Row]) -> None:
    """The line to a treatment site is dotted, since its size is not a tumor's."""
    place = f", segment {points[-1]['segments']}" if points[-1]["segments"] else ""
    days, sizes = _xy(points)
    tumor = [nan if point["class"] == "treated" else size for point, size in zip(points, sizes, strict=True)]
    [line] = axes.plot(days, tumor, "o-", label=f"Lesion {number}{place}, {points[-1]['class']}")
    axes.plot(days, sizes, ":", color=line.get_color())


def _xy(rows: list[Row]) -> tuple[list[date], list[float]]:
    return [row["day"] for row in rows], [row["size_mm"] for row in rows]

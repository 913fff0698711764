"""The output of `radspan generate`."""

import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from radspan.writers.files import text_output
from radspan.writers.tables import CONTROL, Column, write_jsonl, write_table
from spacy_components.chest.classes import DISPLAY_NAMES

FORMAT_VERSION = 1
NOTICE = "RESEARCH DRAFT, written by a model. Not for diagnosis."


def write_drafts(
    records: Iterable[dict], findings: list[str], path: Path | None, format: str, made_by: Mapping[str, Any]
) -> None:
    marked = ({**record, "notice": NOTICE} for record in records)
    if format == "jsonl":
        write_jsonl(marked, path, made_by)
    elif format == "table":
        with text_output(path) as file:
            file.writelines(readable(record) + "\n\n" for record in records)
    else:
        write_table(
            (record | record.get("findings", {}) for record in marked), columns(findings), path, format, made_by
        )


def columns(findings: list[str]) -> list[Column]:
    return [
        Column("id", "text", "The study"),
        Column("report", "text", "The draft"),
        *(Column(name, "number", f"The probability of: {DISPLAY_NAMES.get(name, name)}") for name in findings),
        Column("note", "text", "Whether views were swapped or left out"),
        Column("error", "text", "Why the study has no draft"),
        Column("notice", "text", "What the draft is fit for"),
    ]


def readable(record: dict) -> str:
    study = CONTROL.sub(" ", record["id"])
    if "error" in record:
        return f"{study}: no draft: {CONTROL.sub(' ', record['error'])}"
    ranked = sorted(record["findings"].items(), key=lambda finding: -finding[1])
    cells = [f"{percent(chance):>4}  {DISPLAY_NAMES.get(name, name):<40}" for name, chance in ranked]
    half = (len(cells) + 1) // 2
    rows = ["".join(cells[row::half]).rstrip() for row in range(half)]
    heading = "\n".join([f"{study}: {NOTICE}", *filter(None, [record.get("note")])])
    return "\n\n".join([heading, textwrap.fill(record["report"], 88), "\n".join(rows)])


def percent(chance: float) -> str:
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"

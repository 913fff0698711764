"""From rows to checked reports."""

import codecs
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from radspan.errors import InputError
from radspan.readers.cells import as_text, filled, is_decoded, wrong_encoding
from radspan.readers.clinical import read_clinical
from radspan.readers.columns import CLINICAL_NAMES, TEXT_ROLES, check_columns, find_columns, name_and_unit, named
from radspan.readers.dates import order_of, read_date
from radspan.readers.model import Layout, Report, Row
from radspan.readers.numbered import joined_rows
from radspan.readers.sources import STDIN, file_rows, input_files
from radspan.readers.texts import whole_text

LOOKAHEAD = 1000  # rows that show which columns there are, and whether dates have the day first


def read_reports(paths: Iterable[str | Path], layout: Layout | None = None) -> Iterator[Report]:
    """Stream the reports of files, folders or "-" for standard input, in order."""
    layout = layout or Layout()
    try:
        codecs.lookup(layout.encoding)
    except LookupError:
        raise InputError(f"no encoding is called {layout.encoding!r}") from None
    return reports_of_files(input_files(map(Path, paths)), layout)


def reports_of_files(files: list[tuple[Path, str]], layout: Layout) -> Iterator[Report]:
    for number, (path, name) in enumerate(files):
        count = 0
        try:
            for report in reports_of_rows(file_rows(path, name, layout), layout, f"{name}:" if files[1:] else ""):
                report.progress = (number + report.progress) / len(files)
                count += 1
                yield report
        except InputError as error:
            if count or len(files) == 1 or path.suffix.lower() != ".txt":
                raise InputError(f"{'standard input' if path == STDIN else path}: {error}") from None
            bad = Report(name, "", kept=dict.fromkeys(layout.keep), error=str(error))  # one report among many
            yield decoded(bad, layout.encoding)


def reports_of_rows(rows: Iterator[Row], layout: Layout, id_prefix: str = "") -> Iterator[Report]:
    """Rows with no id are numbered from 1."""
    head = list(islice(rows, LOOKAHEAD))
    if not head:
        raise InputError("empty: there is no report in it")
    if not any(row.cells for row in head):
        raise InputError(head[0].error or "the rows have no columns")
    check_columns(list(dict.fromkeys(name for row in head for name in row.cells)), layout)

    @lru_cache(maxsize=64)  # JSON objects need not all have the same keys
    def columns_of(headers: tuple[str, ...]) -> dict[str, str]:
        return find_columns(headers, layout)

    found = [columns_of(tuple(row.cells)) for row in head]
    dates = (filled(row.cells.get(roles.get("date", ""))) for row, roles in zip(head, found, strict=True))
    layout = replace(layout, date_order=layout.date_order or order_of(filter(None, dates)))
    rows = chain(head, rows)
    if numbered := next((roles for roles in found if "line" in roles), None):
        rows = joined_rows(rows, numbered)
    for number, row in enumerate(rows, 1):
        yield report_of(row, columns_of(tuple(row.cells)), layout, f"{id_prefix}{number}")


def report_of(row: Row, columns: Mapping[str, str], layout: Layout, default_id: str) -> Report:
    cells = {role: row.cells[name] for role, name in columns.items()}
    report = Report(
        id=(as_text(cells.get("id")) or "").strip() or default_id,
        text="",
        patient=filled(cells.get("patient")),
        kept={name: kept_value(name, row.cells) for name in layout.keep},
        error=row.error,
        progress=row.progress,
    )
    try:
        if date := filled(cells.get("date")):
            report.date = read_date(date, layout.date_order)
        report.text = whole_text(*map(cells.get, TEXT_ROLES))
        values = {role: (cells[role], name_and_unit(columns[role])[1]) for role in cells if role in CLINICAL_NAMES}
        report.clinical = read_clinical(values, row.continental) if values else {}
        if not report.text:
            raise ValueError("no report text")
        if layout.timeline == "need" and not (report.patient and report.date):
            raise ValueError("no date" if report.patient else "no patient")
    except InputError:
        raise
    except ValueError as error:
        report.error = report.error or str(error)
    return decoded(report, layout.encoding)


def kept_value(name: str, cells: Mapping[str, Any]) -> str | None:
    header = name if name in cells else next(iter(named(name, cells)), name)
    return as_text(cells.get(header)) or None


def decoded(report: Report, encoding: str) -> Report:
    """Bytes that were not in the encoding make this report an error, and must not reach an output."""
    if is_decoded("".join(filter(None, (report.id, report.text, report.patient, *report.kept.values())))):
        return report

    def shown(text: str | None) -> Any:
        return text and text.encode(errors="replace").decode()

    kept = {name: shown(text) for name, text in report.kept.items()}
    error = wrong_encoding(encoding)
    return replace(report, id=shown(report.id), text="", patient=shown(report.patient), kept=kept, error=error)

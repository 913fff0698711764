"""What the commands that read reports have in common."""

from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from radspan.errors import InputError

if TYPE_CHECKING:
    from radspan.cohort.files import Tally
    from radspan.readers import Layout

SOME_ERRORS = 3  # the exit status when the output is complete but some of its rows are errors
TABLE_FORMATS = ("table", "jsonl", "csv", "xlsx", "parquet")
FORMAT_OF_SUFFIX = {".txt": "table", ".jsonl": "jsonl", ".csv": "csv", ".xlsx": "xlsx", ".parquet": "parquet"}
FORMAT_OF_SUFFIX |= {".html": "html", ".ndjson": "fhir"}


class Order(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


Inputs = Annotated[
    list[Path],
    typer.Argument(
        help="CSV, TSV, xlsx, Parquet, JSONL, HL7 v2, FHIR, .txt, a folder of .txt, or - for standard input.",
    ),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write. [default: standard output]")]
Format = Annotated[str | None, typer.Option(help=f"{', '.join(TABLE_FORMATS)}. [default: by -o, else table]")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=NAME",
        help="Name a column that is not found by itself, as in text=Narrative or id=Accession. May be repeated.",
    ),
]
Keep = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Carry an input column through. May be repeated.")]
DateOrder = Annotated[Order | None, typer.Option(help="Whether 01/02/2024 has the day or the month first.")]
Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252 or utf-16.")]
Sheet = Annotated[str | None, typer.Option(help="The sheet to read, if a workbook has reports in several.")]
Terms = Annotated[Path | None, typer.Option(help="A file of the site's own terms and headers.")]
Pipeline = Annotated[str | None, typer.Option(help="The name or folder of a saved spaCy pipeline.")]
Corrections = Annotated[Path | None, typer.Option(help="A file saved from the review page.")]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, help="How many processes to use.")]
Resume = Annotated[bool, typer.Option(help="Reuse the work of an interrupted run with the same output file.")]


def layout(
    column: list[str] | None,
    keep: list[str] | None,
    date_order: str | None,
    encoding: str,
    sheet: str | None,
    timeline: Literal["skip", "find", "need"] = "skip",
    clinical: bool = True,
) -> "Layout":
    from radspan.readers import Layout

    if any("=" not in pair for pair in column or ()):
        raise InputError("--column takes ROLE=NAME, as in --column text=Narrative")
    columns = {role.strip().lower(): name for role, _, name in (pair.partition("=") for pair in column or ())}
    if len(columns) < len(column or ()):
        raise InputError("--column names one column for each role; sections have the roles findings and impression")
    encoding = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
    return Layout(columns, tuple(keep or ()), timeline, clinical, date_order, encoding, sheet)


def output_format(format: str | None, output: Path | None, known: Collection[str] = TABLE_FORMATS) -> str:
    """As asked, or else by the extension of the output, or else a readable table."""
    chosen = format.lower() if format else FORMAT_OF_SUFFIX.get(output.suffix.lower()) if output else "table"
    if chosen is None or chosen not in known:
        cause = f"no format is called {format!r}" if format else f"{output}: the extension does not name a format"
        raise InputError(f"{cause}; --format takes {', '.join(known)}")
    if not output and chosen in ("xlsx", "parquet", "html"):
        raise InputError(f"{chosen} needs a file: give -o")
    return chosen


def conclude(tally: "Tally", corrections: Path | None = None) -> None:
    """End with the counts, on standard error."""
    counts = {"from the interrupted run": tally.resumed, "to review": tally.flagged, "with an error": tally.errors}
    parts = [f"{tally.reports:,} report{'s' * (tally.reports != 1)}"]
    if corrections:  # also when it is 0, which means that the ids or texts have changed
        parts.append(f"{tally.corrected:,} corrected")
    typer.echo(", ".join(parts + [f"{count:,} {words}" for words, count in counts.items() if count]), err=True)
    if tally.repeated_ids:
        hint = "if a report is spread over rows, name the column that numbers them with --column line=NAME"
        typer.echo(f"{tally.repeated_ids:,} repeat the id of the report before: {hint}", err=True)
    if tally.errors:
        typer.echo(f"First error: {tally.first_error}", err=True)
        raise typer.Exit(SOME_ERRORS)

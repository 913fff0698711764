"""From paths to rows: which files to read, and in which format."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from radspan.errors import InputError
from radspan.readers.fhir import fhir_rows
from radspan.readers.hl7 import hl7_rows
from radspan.readers.model import Layout, Row
from radspan.readers.tables import LONGEST_CELL, TITLE_ROWS, best_header, csv_rows, parquet_rows, xlsx_rows

STDIN = Path("-")
FOLDER_SUFFIXES = (".txt", ".hl7")


def json_value_rows(value: Any, where: str) -> Iterator[Row]:
    if not isinstance(value, dict):
        yield Row({}, f"{where} is not a JSON object")
    elif "resourceType" in value:
        try:
            yield from fhir_rows(value)
        except (AttributeError, TypeError):
            yield Row({}, f"{where} is not a valid FHIR resource")
    else:
        yield Row(value)


def jsonl_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                value = json.loads(line, strict=False)
            except (ValueError, RecursionError):
                yield Row({}, f"line {number} is not valid JSON")
            else:
                yield from json_value_rows(value, f"line {number}")


def json_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    """JSON lines, or one document: a report, a list of reports or a FHIR resource."""
    top = list(islice(filter(str.strip, lines), 2))
    if not top or (top[0].lstrip().startswith("{") and top[-1].startswith("{")):
        return (yield from jsonl_rows(chain(top, lines), layout))
    try:
        value = json.loads("".join(chain(top, lines)), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield from json_value_rows(item, f"item {number}")


TextReader = Callable[[Iterator[str], Layout], Iterator[Row]]
TEXT_READERS: dict[str, TextReader] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), csv_rows),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), json_rows),
    ".hl7": hl7_rows,
}
BINARY_READERS = {".xlsx": xlsx_rows, ".xlsm": xlsx_rows, ".parquet": parquet_rows}


def reader_by_content(top: list[str], layout: Layout) -> TextReader | None:
    """For .txt and standard input, which may hold an export. None means that the text is one report."""
    start = "".join(top[:5]).lstrip()
    if start.startswith(("MSH|", "FHS|", "BHS|")):
        return hl7_rows
    if "".join(start[:200].split()).startswith(('{"', '[{"')):
        return json_rows
    wide = [line for line in top if len(line) < 2000 and any(separator in line for separator in ",;\t|")]
    (roles, _), separator = best_header(wide, layout) if wide else ((0, 0), "")
    is_table = roles > 1 and not any(":" in line for line in wide[:1]) or roles > 2
    return csv_rows if is_table else None


@contextmanager
def opened(path: Path, encoding: str) -> Iterator[TextIO]:
    if path != STDIN:
        with path.open(encoding=encoding, newline="") as file:
            yield file
    else:
        yield (stream := io.TextIOWrapper(sys.stdin.buffer, encoding=encoding, newline=""))
        stream.detach()


def text_rows(path: Path, name: str, layout: Layout) -> Iterator[Row]:
    with opened(path, layout.encoding) as file:
        top = list(islice(file, TITLE_ROWS))
        if top and "\0" in top[0][:8]:
            raise InputError("not text in this encoding: for Excel's Unicode text, give --encoding utf-16")
        reader = TEXT_READERS.get(path.suffix.lower()) or reader_by_content(top, layout)
        if reader is None:
            text = "".join(top) + file.read(LONGEST_CELL)
            yield from [Row({"id": name, "text": text})] if text.strip() else []
            return
        size = path.stat().st_size if path.is_file() else 0
        for row in reader(chain(top, file), layout):
            yield row._replace(progress=file.buffer.tell() / size) if size else row


def file_rows(path: Path, name: str, layout: Layout) -> Iterator[Row]:
    """The rows of one file. `name` is the id that it gets if it is one report."""
    try:
        if reader := BINARY_READERS.get(path.suffix.lower()):
            yield from reader(path, layout)
        else:
            yield from text_rows(path, name, layout)
    except UnicodeError:
        encoding = layout.encoding.removesuffix("-sig")
        raise InputError(f"not {encoding} text: give its --encoding (Excel writes cp1252 or utf-16)") from None
    except OSError as error:
        raise InputError(error.strerror or "cannot be read") from None


def input_files(paths: Iterable[Path]) -> list[tuple[Path, str]]:
    """Every file to read, with its name as a report. A path that cannot be an input is refused before any work."""
    files = []
    for path in paths:
        if path.is_dir():
            inside = sorted(folder_files(path))
            if not inside:
                raise InputError(f"{path}: the folder holds no {' or '.join(FOLDER_SUFFIXES)} files")
            files += [(file, file.relative_to(path).with_suffix("").as_posix()) for file in inside]
        elif path != STDIN and not path.exists():
            raise InputError(f"{path}: no such file or folder")
        elif path.suffix.lower() in ("", ".txt", *TEXT_READERS, *BINARY_READERS):
            files.append((path, "stdin" if path == STDIN else path.stem))
        else:
            known = ", ".join((".txt", *TEXT_READERS, *BINARY_READERS))
            raise InputError(f"{path}: cannot read {path.suffix} files; save it as one of {known}")
    return files


def folder_files(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, n) for n in names if n.lower().endswith(FOLDER_SUFFIXES) and not n.startswith("."))

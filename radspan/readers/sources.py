"""From paths to rows: which files to read, and in which format."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from radspan.errors import InputError
from radspan.readers.cells import is_decoded, wrong_encoding
from radspan.readers.delimited import LONGEST_CELL, csv_rows, is_table
from radspan.readers.hl7 import hl7_rows
from radspan.readers.jsons import json_rows
from radspan.readers.model import Layout, Row
from radspan.readers.tables import TITLE_ROWS, parquet_rows, xlsx_rows

STDIN = Path("-")
FOLDER_SUFFIXES = (".txt", ".hl7")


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
    return csv_rows if is_table(top, layout) else None


@contextmanager
def opened(path: Path, encoding: str) -> Iterator[TextIO]:
    if path != STDIN:
        with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
            yield file
    else:
        yield (stream := io.TextIOWrapper(sys.stdin.buffer, encoding=encoding, errors="surrogateescape", newline=""))
        stream.detach()


def text_rows(path: Path, name: str, layout: Layout) -> Iterator[Row]:
    with opened(path, layout.encoding) as file:
        top = list(islice(file, TITLE_ROWS))
        if top and "\0" in top[0][:8]:
            raise UnicodeError
        reader = TEXT_READERS.get(path.suffix.lower()) or reader_by_content(top, layout)
        if reader is None:
            text = "".join(top) + file.read(LONGEST_CELL)
            if not is_decoded(text):
                raise UnicodeError
            yield from [Row({"id": name, "text": text})] if text.strip() else []
            return
        size = path.stat().st_size if path.is_file() else 0
        for number, row in enumerate(reader(chain(top, file), layout)):
            yield row._replace(progress=file.buffer.tell() / size) if size and number % 64 == 0 else row


def file_rows(path: Path, name: str, layout: Layout) -> Iterator[Row]:
    """The rows of one file. `name` is the id that it gets if it is one report."""
    try:
        if reader := BINARY_READERS.get(path.suffix.lower()):
            yield from reader(path, layout)
        else:
            yield from text_rows(path, name, layout)
    except UnicodeError:
        raise InputError(wrong_encoding(layout.encoding)) from None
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

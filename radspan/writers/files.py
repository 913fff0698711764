"""Output files that are either complete or not there."""

import io
import json
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TextIO

from radspan.errors import InputError

JSON_FORMAT = 1
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # what a terminal would obey, not show


def is_stream(path: Path) -> bool:
    """A pipe or a device, which can be written to but not replaced."""
    return path.is_fifo() or path.is_char_device()


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    if path.is_dir():
        raise InputError(f"{path}: is a folder; name a file for the output")
    if not path.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist")
    for source in inputs:
        with suppress(OSError):
            read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
            if path.is_file() and os.path.samestat(read, path.stat()):
                raise InputError(f"{path}: is an input, so it cannot be the output")
        if source.is_dir() and path.suffix.lower() == ".txt" and path.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{path}: is among the input reports, so it cannot be the output")


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Give a scratch file that takes the place of `path` only if the block ends well."""
    check_output(path, inputs)
    try:
        with nullcontext(path) if is_stream(path) else scratch_for(path.resolve()) as scratch:
            yield scratch
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None


@contextmanager
def scratch_for(target: Path) -> Iterator[Path]:
    scratch = target.with_name(target.name + ".partial")
    try:
        scratch.unlink(missing_ok=True)
        # A file that was private stays private.
        scratch.touch(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR if target.exists() else 0o666)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(target)
    finally:
        with suppress(OSError):
            scratch.unlink()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be a folder: {error.strerror}") from None


def write_json(content: dict[str, Any], path: Path | None, inputs: Iterable[Path | None] = ()) -> None:
    """Scores and the like, to a file that is none of the `inputs`, or to standard output."""
    with replacing(path, filter(None, inputs)) if path else nullcontext() as scratch, text_output(scratch) as file:
        file.write(json.dumps({"format_version": JSON_FORMAT} | content, indent=1) + "\n")


@contextmanager
def text_output(path: Path | None) -> Iterator[TextIO]:
    """UTF-8 text to a file, or to standard output whatever the locale."""
    if path:
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    stream = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="", line_buffering=sys.stdout.isatty())
    try:
        try:
            yield stream
        finally:
            stream.detach()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"standard output cannot be written: {error.strerror}") from None

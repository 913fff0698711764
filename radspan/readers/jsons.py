"""Rows of JSON and JSON Lines files."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from radspan.errors import InputError
from radspan.readers.fhir import fhir_rows
from radspan.readers.model import Layout, Row


def json_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    """One value a line, or one document: a report, a list of reports or a FHIR resource."""
    top = list(islice(lines, 10))
    first, second = [*filter(None, map(str.strip, top)), "", ""][:2]
    spans_lines = first.startswith("{") and not first.endswith("}") and second.startswith('"')
    return (document_rows if first.startswith("[") or spans_lines else line_rows)(chain(top, lines))


def line_rows(lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                value = json.loads(line, strict=False)
            except (ValueError, RecursionError):
                yield Row({}, f"line {number} is not valid JSON")
            else:
                yield from value_rows(value, f"line {number}")


def document_rows(lines: Iterator[str]) -> Iterator[Row]:
    try:
        value = json.loads("".join(lines), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise InputError("its JSON is nested too deeply, or has too long a number") from None
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield from value_rows(item, f"item {number}")


def value_rows(value: Any, where: str) -> Iterator[Row]:
    if not isinstance(value, dict):
        yield Row({}, f"{where} is not a JSON object")
    elif "resourceType" not in value:
        yield Row(value)
    else:
        try:
            yield from fhir_rows(value)
        except (AttributeError, TypeError):
            yield Row({}, f"{where} is not a valid FHIR resource")

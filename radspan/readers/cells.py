"""Cell values as text, whatever type the format gave them."""

import re
from datetime import date, datetime, time
from decimal import Decimal
from math import isnan
from typing import Any

BLANKS = {"", "-", "null", "\\n", "na", "n/a", "#n/a", "nan", "nat", "<na>"}
LONGEST_VALUE = 24


def as_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, float):
        return None if isnan(value) else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, Decimal):  # databases export whole numbers as 7.0000000000
        return str(int(value)) if value.is_finite() and value == int(value) else f"{value:f}"
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return value.isoformat() if isinstance(value, date) else str(value)


def filled(value: Any) -> str | None:
    """The trimmed text of a cell, or None where it is empty or holds a database's word for empty."""
    text = (as_text(value) or "").strip()
    return None if len(text) <= 4 and text.lower() in BLANKS else text


def quoted(value: str) -> str:
    """A bad value for an error message. A long one may be report text in the wrong column, so it is not shown."""
    return repr(value) if len(value) <= LONGEST_VALUE else f"a value of {len(value):,} characters"


def is_decoded(text: str) -> bool:
    """Files are read with Python's "surrogateescape", so that a bad byte spoils one report and not the run."""
    return text.isascii() or not re.search("[\ud800-\udfff]", text)


def wrong_encoding(encoding: str) -> str:
    return f"not {encoding.removesuffix('-sig')} text: give its --encoding (Excel writes cp1252 or utf-16)"

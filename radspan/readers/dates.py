"""Examination dates, as exports spell them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from dateutil import parser

from radspan.errors import InputError
from radspan.readers.cells import as_text, quoted

WEEKDAY_OR_TIME = r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\d\d?:[\d:]+(?: ?[ap]m)?)[., ]+"
YEAR_LAST = re.compile(rf"(?:{WEEKDAY_OR_TIME})*(\d\d?)[-/., ]+(\d\d?)[-/., ]+\d\d(\d\d)?(?!\d)")
COMPACT = re.compile(r"((?:19|20)\d{6})((?:\d\d){0,3})")  # as HL7 and DICOM write it
EXCEL_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")
EXCEL_EPOCH = datetime(1899, 12, 30)


def order_shown(text: str) -> str | None:
    """The order of day and month, if this date can be read in one way only."""
    match = YEAR_LAST.match(text)
    if not match or (int(match[1]) > 12) == (int(match[2]) > 12):
        return None
    return "dmy" if int(match[1]) > 12 else "mdy"


def order_of(dates: Iterable[str]) -> str | None:
    orders = {order_shown(text) for text in dates} - {None}
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=4096)
def read_date(text: str, order: str | None) -> str:
    """ISO 8601. A bad date raises ValueError; one that needs the file's order, when that is unknown, InputError."""
    match = YEAR_LAST.match(text)
    shown = order_shown(text)
    if match and not (order or shown) and int(match[1]) != int(match[2]) and int(match[1]) <= 12:
        raise InputError(f"the date {quoted(text)} may have the day or the month first: give --date-order dmy or mdy")
    if order and shown and shown != order:
        raise ValueError(f"date: {quoted(text)} is not in the {order} order of the other dates")
    try:
        moment = parsed(text, day_first=bool(match) and (order or shown) == "dmy")
    except (ValueError, OverflowError):
        raise ValueError(f"date: {quoted(text)} is not a whole date") from None
    return str(as_text(moment.replace(tzinfo=None, microsecond=0)))


def parsed(text: str, day_first: bool) -> datetime:
    if EXCEL_SERIAL.fullmatch(text):
        return EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86400))
    if compact := COMPACT.fullmatch(text):
        return datetime.fromisoformat(f"{compact[1]}T{compact[2] or '00'}")
    if len(text) > 40 or text.isdigit():
        raise ValueError
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # dateutil fills missing parts from a default, so a whole date is one that two defaults agree on.
    one, other = (parser.parse(text, default=datetime(n, n, n), dayfirst=day_first, ignoretz=True) for n in (1, 3))
    if one != other:
        raise ValueError
    return one

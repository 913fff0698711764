"""Rows of HL7 v2 ORU messages: one for each order (OBR), with the text of its observations (OBX)."""

import re
from collections.abc import Iterator
from typing import Any

from radspan.extras import require
from radspan.readers.model import Layout, Row

FRAMING = "\x0b\x1c\r\n"  # MLLP's markers, and the segment terminator
TEXT_TYPES = {"TX", "FT", "ST", ""}
WITHDRAWN = {"D", "W", "X"}  # OBX-11: deleted, wrong patient, cannot be obtained
LAST_FIELD = 25  # a segment may end before its last fields
HEADING = re.compile(r"^[ \t]*impression|impressions?\s*:", re.IGNORECASE | re.MULTILINE)
KNOWN_ESCAPE = r"[FSTREHN]|X(?:[0-9A-Fa-f]{2})+|\.(?:br|fi|nf|ce)|\.(?:sp|in|ti|sk) ?(?:[+-]?\d\d?)?"


def hl7_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    hl7 = require("hl7", "hl7")
    for segments in messages(lines):
        try:
            # The library gives the message's own separators and escapes. Its tree of every OBX would be slow to build.
            message = hl7.parse(segments[0])
            is_result = message["MSH.9"] in ("ORU", "")
            rows = list(orders(message, segments)) if is_result else []
        except (hl7.HL7Exception, AssertionError, LookupError, ValueError):
            rows = [Row({"text": None}, "not a valid HL7 v2 message")]
        yield from rows


def messages(lines: Iterator[str]) -> Iterator[list[str]]:
    segments: list[str] = []
    for line in lines:
        segment = line.strip(FRAMING)
        if segment.startswith("MSH") and segments:
            yield segments
            segments = []
        if segments and segment and not re.match(r"[A-Z][A-Z0-9]{2}($|" + re.escape(segments[0][3:4]) + ")", segment):
            segments[-1] += "\n" + segment  # a raw line break inside a field
        elif segment.strip() and not segment.startswith(("FHS", "BHS", "BTS", "FTS")):
            segments.append(segment)
    if segments:
        yield segments


def orders(message: Any, segments: list[str]) -> Iterator[Row]:
    patient = ""
    groups: list[tuple[str, list[str], list[list[str]]]] = []
    for segment in segments:
        fields = segment.split(message.separators[1]) + [""] * LAST_FIELD
        if fields[0] == "PID":
            patient = first(message, fields[3] or fields[2])
        elif fields[0] == "OBR":
            groups.append((patient, fields, []))
        elif fields[0] == "OBX" and groups and fields[2] in TEXT_TYPES and fields[11] not in WITHDRAWN:
            groups[-1][2].append(fields)
    if not groups:
        yield Row({"id": message["MSH.10"], "text": None}, "the message has no OBR segment")
    for patient, order, observations in groups:
        cells = {
            "id": first(message, order[3]) or first(message, order[2]) or message["MSH.10"],
            "patient": patient,
            "date": re.split(r"[.+-]", first(message, order[7]))[0],
            "status": order[25],
            "text": report_text(message, observations),
        }
        yield Row(cells, "the order was cancelled" if cells["status"] == "X" else None)


def report_text(message: Any, observations: list[list[str]]) -> str:
    lines: list[str] = []
    headed = False
    for fields in observations:
        line = unescaped(message, fields[5].replace(message.separators[2], "\n"))
        headed = headed or bool(HEADING.search(line))
        if not headed and re.search(r"\bIMP\b|IMPRESSION|19005-8", fields[3].upper()):
            lines.append("\nIMPRESSION:")
            headed = True
        lines.append(line)
    return "\n".join(lines)


def unescaped(message: Any, value: str) -> str:
    """The library drops what follows a stray backslash and logs the text, so those are escaped for it first."""
    if message.esc not in value:
        return value
    mark = re.escape(message.esc)
    stray = message.esc + "E" + message.esc
    value = re.sub(f"({mark}(?:{KNOWN_ESCAPE}){mark})|{mark}", lambda match: match[1] or stray, value)
    return re.sub(r"\r\n?", "\n", message.unescape(value, {"H": "", "N": ""}))


def first(message: Any, field: str) -> str:
    """The first component of a field's first repetition."""
    repetition, component = message.separators[2:4]
    return unescaped(message, field.partition(repetition)[0].partition(component)[0]).strip()

"""Rows of HL7 v2 ORU messages: one for each order (OBR), with the text of its observations (OBX)."""

import re
from collections.abc import Iterator
from typing import Any

from radspan.extras import require
from radspan.readers.model import Layout, Row

FRAMING = "\x0b\x1c\r\n"  # MLLP's markers, and the segment terminator
TEXT_TYPES = {"TX", "FT", "ST", ""}
WITHDRAWN = {"D", "W", "X"}  # OBX-11: deleted, wrong patient, cannot be obtained
KNOWN_ESCAPE = r"[FSTREHN]|X(?:[0-9A-Fa-f]{2})+|\.(?:br|fi|nf|ce)|\.(?:sp|in|ti|sk) ?(?:[+-]?\d\d?)?"


def hl7_rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    hl7 = require("hl7", "hl7")
    for segments in messages(lines):
        try:
            message = hl7.parse("\r".join(segments))
            rows = list(orders(message)) if first(message[0], 9) in ("ORU", "") else []
        except (hl7.HL7Exception, AssertionError, IndexError, ValueError):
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


def orders(message: Any) -> Iterator[Row]:
    patient = ""
    groups: list[tuple[str, Any, list[Any]]] = []
    for segment in message:
        kind = str(segment[0])
        if kind == "PID":
            patient = first(segment, 3) or first(segment, 2)
        elif kind == "OBR":
            groups.append((patient, segment, []))
        elif kind == "OBX" and groups and first(segment, 11) not in WITHDRAWN:
            groups[-1][2].append(segment)
    if not groups:
        yield Row({"id": first(message[0], 10), "text": None}, "the message has no OBR segment")
    for patient, order, observations in groups:
        cells = {
            "id": first(order, 3) or first(order, 2) or first(message[0], 10),
            "patient": patient,
            "date": re.split(r"[.+-]", first(order, 7))[0],
            "status": first(order, 25),
            "text": report_text(message, observations),
        }
        yield Row(cells, "the order was cancelled" if cells["status"] == "X" else None)


def report_text(message: Any, observations: list[Any]) -> str:
    lines: list[str] = []
    for observation in observations:
        if first(observation, 2) not in TEXT_TYPES or len(observation) <= 5:
            continue
        value = str(observation[5]).replace(message.separators[2], "\n")
        is_impression = re.search(r"\bIMP\b|IMPRESSION|19005-8", str(observation[3]).upper())
        if is_impression and not any("IMPRESSION" in line.upper() for line in (*lines, value)):
            lines.append("\nIMPRESSION:")
        lines.append(unescaped(message, value))
    return "\n".join(lines)


def unescaped(message: Any, value: str) -> str:
    """The library drops what follows a stray backslash and logs the text, so those are escaped for it first."""
    mark = re.escape(message.esc)
    stray = message.esc + "E" + message.esc
    value = re.sub(f"({mark}(?:{KNOWN_ESCAPE}){mark})|{mark}", lambda match: match[1] or stray, value)
    return re.sub(r"\r\n?", "\n", message.unescape(value, {"H": "", "N": ""}))


def first(segment: Any, number: int) -> str:
    """The first component of a field, or "" if the segment ends before it."""
    value = segment[number] if number < len(segment) else ""
    while isinstance(value, list):
        value = value[0]
    return value.strip()

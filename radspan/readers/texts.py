"""The text of a report, from the cells that hold it."""

import re
from html import unescape
from typing import Any

from radspan.readers.cells import filled

HTML = re.compile(r"</(?:p|div|span|b|td|li|html)>|<br ?/?>", re.IGNORECASE)
UNSEEN = re.compile(r"<(style|script|title)\b[^<>]*>[^<]*", re.IGNORECASE)
BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)
CELL_TAG = re.compile(r"</t[dh]>", re.IGNORECASE)
TAG = re.compile(r"</?[a-z][a-z0-9:]*(?:\s[^<>=]*=[^<>]*)? ?/?>|<![^<>]*>", re.IGNORECASE)


def whole_text(text: Any, findings: Any, impression: Any) -> str:
    """The text cell as it stands, so that offsets hold, or else the sections under their headings."""
    text, findings, impression = map(cell_text, (text, findings, impression))
    if text and (not impression or " ".join(impression.split()) in " ".join(text.split())):
        return text
    return "\n\n".join(filter(None, (text or headed("FINDINGS", findings), headed("IMPRESSION", impression))))


def cell_text(cell: Any) -> str:
    if isinstance(cell, bytes):
        cell = cell.decode(errors="surrogateescape")
    if not isinstance(cell, str) or not filled(cell):
        return ""
    if cell.startswith(("{\\rtf", "%PDF")):
        raise ValueError("the report is RTF or PDF: export it as plain text")
    return from_html(cell) if "<" in cell and HTML.search(cell) else cell.rstrip("\0")


def headed(heading: str, section: str) -> str:
    return f"{heading}:\n{section}" if section and not section.lstrip().upper().startswith(heading) else section


def from_html(html: str) -> str:
    return unescape(TAG.sub("", CELL_TAG.sub(" ", BLOCK_TAG.sub("\n", UNSEEN.sub("", html))))).strip()

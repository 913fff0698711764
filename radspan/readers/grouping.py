"""Grouping that does not hold the data in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

from radspan.errors import InputError
from radspan.readers.cells import as_text

IN_FIRST_SEEN_ORDER = """
    SELECT key, value FROM (SELECT key, MIN(rowid) AS first FROM items GROUP BY key) JOIN items USING (key)
    ORDER BY first, items.rowid
"""


def grouped(pairs: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Each key with its values (JSON data), in the order in which the keys first appear."""
    try:
        with closing(sqlite3.connect("")) as database:  # a private temporary file, which SQLite removes itself
            database.execute("CREATE TABLE items (key TEXT, value TEXT)")
            database.executemany(
                "INSERT INTO items VALUES (?, ?)",
                ((json.dumps(key), json.dumps(item, default=as_text)) for key, item in pairs),
            )
            for key, rows in groupby(database.execute(IN_FIRST_SEEN_ORDER), key=lambda row: row[0]):
                yield json.loads(key), [json.loads(value) for _, value in rows]
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot sort rows in the temporary folder (TMPDIR): {error}") from None

"""Grouping that does not hold the data in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from radspan.errors import InputError
from radspan.readers.cells import as_text


def grouped(pairs: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Each key with its values (JSON data), in the order in which the keys first appear."""
    encode = json.JSONEncoder(default=as_text).encode
    try:
        with closing(sqlite3.connect("")) as database:  # a private temporary file, which SQLite removes itself
            database.execute("CREATE TABLE items (key TEXT, value TEXT)")
            database.executemany(
                "INSERT INTO items VALUES (?, ?)",
                ((json.dumps(key), encode(item)) for key, item in pairs),
            )
            database.execute("CREATE INDEX by_key ON items (key)")
            for (key,) in database.execute("SELECT key FROM items GROUP BY key ORDER BY MIN(rowid)"):
                rows = database.execute("SELECT value FROM items WHERE key = ? ORDER BY rowid", (key,))
                yield json.loads(key), [json.loads(value) for (value,) in rows]
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot sort rows in the temporary folder (TMPDIR): {error}") from None

"""Batching and grouping that do not hold the data in memory."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar

from radspan.errors import InputError

T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    stream = iter(items)
    return iter(lambda: list(islice(stream, size)), [])


def grouped(
    pairs: Iterable[tuple[str, Any]], as_json: Callable[[Any], Any] | None = None
) -> Iterator[tuple[str, list[Any]]]:
    """Each key with its values, in the order in which the keys first appear. `as_json` converts what JSON lacks."""
    encode = json.JSONEncoder(default=as_json).encode
    try:
        with closing(sqlite3.connect("")) as database:  # a private temporary file, which SQLite removes itself
            database.execute("CREATE TABLE items (key TEXT, value TEXT)")
            database.executemany("INSERT INTO items VALUES (?, ?)", ((encode(k), encode(v)) for k, v in pairs))
            database.execute("CREATE INDEX by_key ON items (key)")
            for (key,) in database.execute("SELECT key FROM items GROUP BY key ORDER BY MIN(rowid)"):
                rows = database.execute("SELECT value FROM items WHERE key = ? ORDER BY rowid", (key,))
                yield json.loads(key), [json.loads(value) for (value,) in rows]
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot sort rows in the temporary folder (TMPDIR): {error}") from None

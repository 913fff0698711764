"""Finished work, kept beside the output until the run ends, so that the same command can go on after a kill."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic_core import from_json, to_json

from radspan.cohort.tasks import Record, Task
from radspan.errors import InputError, check_format
from radspan.readers import Report

FORMAT_VERSION = 1
LOCK = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    COMMIT;
"""
SETUP = f"""
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE IF NOT EXISTS batches (digest BLOB PRIMARY KEY, records BLOB);
"""


class Journal:
    """Records by a digest of their reports, the settings and the version: whatever changed is done again."""

    def __init__(self, database: sqlite3.Connection, task: Task) -> None:
        self.database = database
        self.task = json.dumps([type(task).__name__, task.made_by()])
        self.earlier = database.execute("SELECT IFNULL(MAX(rowid), 0) FROM batches").fetchone()[0]
        self.reused = 0

    def digest(self, reports: list[Report]) -> bytes:
        return hashlib.sha256(to_json([self.task, [(r.id, r.clinical, r.error, r.text) for r in reports]])).digest()

    def get(self, reports: list[Report]) -> list[Record] | None:
        query = "SELECT records FROM batches WHERE digest = ? AND rowid <= ?"
        if self.earlier and (row := self.database.execute(query, (self.digest(reports), self.earlier)).fetchone()):
            self.reused += len(reports)
            return list(map(with_words, from_json(row[0]), reports))
        return None

    def put(self, reports: list[Report], records: list[Record]) -> None:
        kept = to_json(list(map(without_words, records)))
        self.database.execute("INSERT OR IGNORE INTO batches VALUES (?, ?)", (self.digest(reports), kept))


def without_words(record: Record) -> Record:
    """A flag quotes its report, and a journal may be left lying about."""
    flags = record.get("review")
    return record | {"review": [flag | {"words": []} for flag in flags]} if flags else record


def with_words(record: Record, report: Report) -> Record:
    for flag in record.get("review", ()):
        flag["words"] = [report.text[start:end] for start, end in flag["spans"]]
    return record


@contextmanager
def journal_for(output: Path, task: Task, resume: bool = True) -> Iterator[Journal]:
    """The journal is also the lock that keeps two runs off one output. It stays only if unfinished work is in it."""
    path = output.with_name(output.name + ".resume")
    unwanted = False
    try:
        path.touch(0o600)
    except OSError as error:
        raise InputError(f"{output}: cannot be written: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(path, timeout=0.5, isolation_level=None)) as database:
            database.executescript(LOCK)
            check_format(database.execute("PRAGMA user_version").fetchone()[0], FORMAT_VERSION, path)
            database.executescript(SETUP if resume else SETUP + "DELETE FROM batches;")
            try:
                yield Journal(database, task)
                unwanted = True
            finally:
                unwanted = unwanted or not database.execute("SELECT 1 FROM batches").fetchone()
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(f"{output}: another run is writing it") from None
        unwanted = not path.stat().st_size
        raise InputError(f"{path}: {error}; make room and run again, or delete it to start over") from None
    finally:
        if unwanted:
            path.unlink(missing_ok=True)

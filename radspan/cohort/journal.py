"""Finished work, kept beside the output until the run ends, so that the same command can go on after a kill."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from radspan.cohort.tasks import Record, Task
from radspan.errors import InputError
from radspan.readers import Report

SETUP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS batches (digest BLOB PRIMARY KEY, records TEXT);
    COMMIT;
"""


class Journal:
    """Records by a digest of their reports, the settings and the version: whatever changed is done again."""

    def __init__(self, database: sqlite3.Connection, task: Task) -> None:
        self.database = database
        self.task = json.dumps([type(task).__name__, task.made_by()])
        self.earlier = database.execute("SELECT IFNULL(MAX(rowid), 0) FROM batches").fetchone()[0]
        self.reused = 0

    def digest(self, reports: list[Report]) -> bytes:
        digest = hashlib.sha256(self.task.encode())
        for report in reports:
            digest.update(f"{(report.id, report.clinical, report.error, len(report.text))}{report.text}".encode())
        return digest.digest()

    def get(self, reports: list[Report]) -> list[Record] | None:
        query = "SELECT records FROM batches WHERE digest = ? AND rowid <= ?"
        if self.earlier and (row := self.database.execute(query, (self.digest(reports), self.earlier)).fetchone()):
            self.reused += len(reports)
            return json.loads(row[0])
        return None

    def put(self, reports: list[Report], records: list[Record]) -> None:
        self.database.execute(
            "INSERT OR IGNORE INTO batches VALUES (?, ?)", (self.digest(reports), json.dumps(records))
        )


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

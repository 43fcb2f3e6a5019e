"""The log in one SQLite file: rollback journal, and every commit synced to the disk."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from attrs import astuple

from questlog.events.errors import Damaged, FileProblem, NotAGame
from questlog.events.store import schema
from questlog.events.store.drafts import new_file
from questlog.events.store.log import Checkpoint, Log, Row

WAIT_SECONDS = 10
PAGE = 250  # Rows per query, so that a long read neither blocks writers nor fills memory.

_HEAD = """SELECT head.number, head.hash, last.number, last.hash FROM head
    LEFT JOIN entries AS last ON last.number = (SELECT max(number) FROM entries)"""
_TRIGGERS = f"""SELECT name FROM sqlite_master
    WHERE type = 'trigger' AND lower(tbl_name) IN {schema.TABLES}"""

_PROBLEMS = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check the permissions of it and its folder",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
}


def connect(path: Path, shown: Path) -> sqlite3.Connection:
    try:
        # Not `as_uri`, which gives a Windows network path a host that SQLite refuses.
        uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=rw"
        return sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True, isolation_level=None)
    except sqlite3.Error as error:
        raise _problem(shown, error) from None


def _problem(path: Path, error: Exception) -> FileProblem:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, sqlite3.ProgrammingError):
        return FileProblem(f"{path} cannot be used: {error}")
    if code == sqlite3.SQLITE_NOTADB:
        return NotAGame(f"{path} is not a Questlog game.")
    if code in _PROBLEMS:
        return FileProblem(f"{path} {_PROBLEMS[code]}. Nothing was changed.")
    return Damaged(0, f"cannot be read ({error})")


class FileLog(Log):
    def __init__(self, path: Path, shown: Path | None = None) -> None:
        """Connect to an existing file. Errors call it `shown`, if that is given."""
        self.path = shown or path
        self._sql = connect(path, self.path)
        self._tip: tuple[int, bytes] | None = None
        self._outdated = False
        self._syncing: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> Self:
        """Open a game. `salvage` accepts a file that was cut short, to read what is left."""
        try:
            if not path.is_file():
                raise NotAGame(f"There is no game file at {path}. `questlog new` starts a game.")
        except OSError as error:
            raise FileProblem(f"{path} cannot be read: {error.strerror}.") from None
        log = cls(path)
        try:
            if salvage:
                log._run("PRAGMA writable_schema = ON")
            if log._run("PRAGMA application_id") != [(schema.APPLICATION_ID,)]:
                raise NotAGame(f"{path} is not a Questlog game.")
            log._format()
        except FileProblem:
            log.close()
            raise
        return log

    @staticmethod
    @contextmanager
    def create(path: Path) -> Iterator["FileLog"]:
        """A new log to fill, in one transaction. It appears at `path` whole, or not at all."""
        # Private, because a game holds its dice secret.
        with new_file(path, private=True, database=True) as draft, FileLog(draft, path) as log:
            log._lock()
            log._migrate()
            yield log
            log.commit()

    def _run(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._sql.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _problem(self.path, error) from None

    def _format(self) -> int:
        found: int = self._run("PRAGMA user_version")[0][0]
        if found > schema.FORMAT:
            raise FileProblem(
                f"{self.path} is in format {found}, and this Questlog reads up to format "
                f"{schema.FORMAT}. Upgrade Questlog to open it."
            )
        return found

    def _migrate(self) -> None:
        from questlog.events.store.migrations import migrate

        try:
            migrate(self._sql)
        except sqlite3.Error as error:
            raise _problem(self.path, error) from None
        self._outdated = False

    def head(self) -> tuple[int, bytes]:
        if self._tip:
            return self._tip
        match self._run(_HEAD):
            case [(int(number), bytes(digest), last, stored)] if number >= (last or 0):
                if number == last and stored != digest:
                    raise Damaged(number, "is not the entry that the file ended with")
                return number, digest  # If entries are missing, reading them will say which.
        raise Damaged(0, "has lost track of its last entry")

    def last_stored(self) -> int:
        """The highest number among the rows, whatever the head says."""
        return int(self._run("SELECT max(number) FROM entries")[0][0] or 0)

    def begin(self) -> tuple[int, bytes]:
        self._lock()
        try:
            # Another program may have changed either since the file was opened.
            self._outdated = self._format() < schema.FORMAT
            self._refuse_triggers()
            return self.head()
        except BaseException:
            self.rollback()
            raise

    def _lock(self) -> None:
        if self._syncing is not self._sql:
            self._sync_commits()
        self._run("BEGIN IMMEDIATE")

    def _sync_commits(self) -> None:
        """Once for each connection, since it makes SQLite compile every statement again."""
        self._run("PRAGMA synchronous = EXTRA")  # Syncs the folder too, once the journal is gone.
        self._run("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
        self._syncing = self._sql

    def _refuse_triggers(self) -> None:
        if triggers := self._run(_TRIGGERS):
            names = ", ".join(repr(name) for (name,) in triggers)
            raise FileProblem(
                f"{self.path} has an SQL trigger that Questlog did not make, and that could undo "
                f"what is saved: {names}. Remove it with DROP TRIGGER. Nothing was changed."
            )

    def append(self, number: int, body: bytes, digest: bytes, kind: str, id: str) -> None:
        if self._outdated:
            self._migrate()
        # OR ABORT, here and below, overrides any ON CONFLICT IGNORE that the table was given.
        query = "INSERT OR ABORT INTO entries VALUES (?, CAST(? AS TEXT), ?)"
        self._run(query, (number, body, digest))
        self._tip = number, digest

    def commit(self) -> None:
        if self._tip:
            self._run("UPDATE OR ABORT head SET number = ?, hash = ?", self._tip)
        self._run("COMMIT")
        self._tip = None

    def rollback(self) -> None:
        self._tip = None
        with suppress(sqlite3.Error):  # SQLite finishes the job when the file is next read.
            self._sql.rollback()

    def unchecked(self, first: int, last: int) -> Iterable[Row]:
        query = """SELECT number, ifnull(CAST(body AS BLOB), x''), ifnull(CAST(hash AS BLOB), x'')
            FROM entries WHERE number BETWEEN ? AND ? ORDER BY number"""
        for start in range(first, last + 1, PAGE):
            end = min(last, start + PAGE - 1)
            try:
                yield from self._run(query, (start, end))
            except Damaged:  # Row by row, to reach the last good one.
                for number in range(start, end + 1):
                    try:
                        yield from self._run(query, (number, number))
                    except Damaged as damage:
                        raise Damaged(number, damage.problem) from None

    def skim(self, last: int, texts: Sequence[bytes] = (), first: int = 1) -> int:
        holds = " AND ".join("instr(CAST(body AS BLOB), ?)" for _ in texts) or "0"
        query = f"""SELECT number FROM entries WHERE number BETWEEN ? AND ?
            AND (body NOT GLOB '?' || number || ',' || (number - 1) || ',*' OR {holds})
            ORDER BY number DESC LIMIT 1"""
        return next((number for (number,) in self._run(query, (first, last, *texts))), first)

    def find_id(self, id: str) -> list[int]:
        return self._find(f"{schema.HAS_ID} AND {schema.ID} = ?", id)

    def find_kind(self, kind: str) -> list[int]:
        return self._find(f"{schema.IS_INDEXED} AND {schema.KIND} = ?", kind)

    def _find(self, condition: str, value: str) -> list[int]:
        rows = self._run(f"SELECT number FROM entries WHERE {condition}", (value,))
        return sorted(number for (number,) in rows)

    def checkpoint(self, entry: int) -> Checkpoint | None:
        query = "SELECT * FROM checkpoints WHERE entry <= ? ORDER BY entry DESC LIMIT 1"
        try:
            match self._run(query, (entry,)):
                case [(int(found), *rest)] if 0 < found <= entry and len(rest) == 4:
                    return Checkpoint(found, *rest)
        except Damaged:
            pass  # A cache that cannot be read costs only time.
        return None

    def since_checkpoint(self, entry: int, most: int) -> tuple[Checkpoint | None, list[Row]]:
        if self._sql.in_transaction:
            return super().since_checkpoint(entry, most)
        self._run("BEGIN")  # Locking the file takes longer than either query, so do it once.
        try:
            self._must_be_the_same_game()
            return super().since_checkpoint(entry, most)
        finally:
            self._sql.rollback()

    def _must_be_the_same_game(self) -> None:
        """For a log that stays open for long enough to be overwritten."""

    def save_checkpoint(self, checkpoint: Checkpoint) -> None:
        with suppress(Damaged):
            query = "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)"
            self._run(query, astuple(checkpoint))

    def faults(self) -> Sequence[str]:
        try:
            self._run("PRAGMA writable_schema = RESET")  # Salvaging overlooks what we now look for.
            return [text for (text,) in self._run("PRAGMA integrity_check(3)") if text != "ok"]
        except Damaged as damage:
            return [damage.problem]

    def close(self) -> None:
        self._sql.close()

"""The log in one SQLite file: rollback journal, full sync."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any

from attrs import astuple

from questlog.events import schema
from questlog.events.errors import Damaged, FileProblem
from questlog.events.log import Checkpoint, Log, Row

WAIT_SECONDS = 10
PAGE = 250  # Rows per query, so that a long read neither blocks writers nor fills memory.

_HEAD = """SELECT head.number, head.hash, last.number, last.hash FROM head
    LEFT JOIN entries AS last ON last.number = (SELECT max(number) FROM entries)"""

_PROBLEMS = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_NOTADB: "is not a Questlog game",
}


class FileLog(Log):
    def __init__(self, path: Path, shown: Path | None = None) -> None:
        """Connect to an existing file. Errors call it `shown`, if that is given."""
        self.path = shown or path
        self._tip: tuple[int, bytes] | None = None
        try:
            self._sql = sqlite3.connect(
                f"{path.absolute().as_uri()}?mode=rw",
                timeout=WAIT_SECONDS,
                uri=True,
                isolation_level=None,
            )
        except sqlite3.Error as error:
            raise self._problem(error) from None

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "FileLog":
        """Open a game. `salvage` accepts a file that was cut short, to read what is left."""
        if not path.is_file():
            raise FileProblem(f"There is no game file at {path}. `questlog new` starts a game.")
        log = cls(path)
        try:
            if salvage:
                log._run("PRAGMA writable_schema = ON")
            if log._run("PRAGMA application_id") != [(schema.APPLICATION_ID,)]:
                raise FileProblem(f"{path} is not a Questlog game.")
            ((found,),) = log._run("PRAGMA user_version")
            if found > schema.FORMAT:
                raise FileProblem(
                    f"{path} is in format {found}, and this Questlog reads up to format "
                    f"{schema.FORMAT}. Upgrade Questlog to open it."
                )
        except FileProblem:
            log.close()
            raise
        return log

    @classmethod
    @contextmanager
    def create(cls, path: Path) -> Iterator["FileLog"]:
        """A new log to fill, in one transaction. It appears at `path` whole, or not at all."""
        with new_file(path) as draft:
            log = cls(draft, path)
            try:
                log.begin()
                try:
                    schema.create(log._sql)
                except sqlite3.Error as error:
                    raise log._problem(error) from None
                yield log
                log.commit()
            finally:
                log.close()

    def _problem(self, error: Exception) -> FileProblem:
        if isinstance(error, sqlite3.ProgrammingError):
            return FileProblem(f"{self.path} cannot be used: {error}")
        if problem := _PROBLEMS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            return FileProblem(f"{self.path} {problem}. Nothing was changed.")
        return Damaged(0, f"cannot be read ({error})")

    def _run(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._sql.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._problem(error) from None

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

    def begin(self) -> None:
        self._run("PRAGMA synchronous = FULL")  # Some builds of SQLite default to less.
        self._run("BEGIN IMMEDIATE")

    def append(self, number: int, body: bytes, digest: bytes, kind: str, id: str) -> None:
        self._run("INSERT INTO entries VALUES (?, CAST(? AS TEXT), ?)", (number, body, digest))
        self._tip = number, digest

    def commit(self) -> None:
        if self._tip:
            self._run("UPDATE head SET number = ?, hash = ?", self._tip)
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


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """An empty draft that becomes `path` when the block ends well. Never overwrites."""
    taken = FileProblem(f"{path} already exists, and Questlog never overwrites a file.")
    if os.path.lexists(path):
        raise taken
    draft = path.with_name(f".{token_hex(8)}.draft")
    try:
        draft.touch()
        yield draft
        path.touch(exist_ok=False)  # Claims the name, should two programs race for it.
        draft.replace(path)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise FileProblem(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()

"""A game file that stays open while people, or a synced folder, may do anything to it."""

import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NoReturn

from questlog.events.errors import Damaged, Displaced, FileProblem, NotAGame
from questlog.events.store.codec import GENESIS
from questlog.events.store.file import FileLog, connect
from questlog.events.store.log import Row

HELD_AT_ONCE = 200  # Earlier entries read on opening and at each write, which must stay quick.
MOST_HELD = 10_000


class WatchedLog(FileLog):
    """Goes on for as long as the file at its path holds every entry that it has seen.

    Otherwise it writes nothing there, saves its own history beside it, and raises Displaced.
    A file that was overwritten in place is gone from the disk, so the latest rows are held here.
    """

    def __init__(self, path: Path, shown: Path | None = None) -> None:
        self._identity = _identity(path)  # Before connecting, so that no change goes unseen.
        super().__init__(path, shown)
        self._location = path.absolute()
        self._seen = 0, GENESIS
        self._held: deque[Row] = deque(maxlen=MOST_HELD)
        self._appended: deque[Row] = deque(maxlen=MOST_HELD)
        self._rescue_told = ""
        self._displaced = False

    def hold_most(self) -> None:
        """For a long sitting: hold as much of the earlier history as the limit allows."""
        self.head()
        self._hold_earlier(MOST_HELD)

    def _hold_earlier(self, most: int) -> None:
        last = self._seen[0] - len(self._held)
        first = max(1, last - most + 1, self._seen[0] - MOST_HELD + 1)
        with suppress(Damaged):  # It is reported if play ever reaches it.
            self._held.extendleft(reversed(list(self.unchecked(first, last))))

    def head(self) -> tuple[int, bytes]:
        if self._tip:
            return self._tip
        if not self._sql.in_transaction:
            self._follow_path()
            # SQLite trusts its cache while the count of commits is the same, as a copy's may be.
            self._run("PRAGMA shrink_memory")
        try:
            head = super().head()
        except (Damaged, NotAGame):
            if not self._held:
                raise
            self._give_up("was damaged, or overwritten by something that is not a whole game,")
        if head != self._seen:
            if not _holds(self, self._seen):
                self._give_up(f"was overwritten by {self._describe(head)}")
            self._catch_up(head)
        self._displaced = False
        return head

    def _must_be_the_same_game(self) -> None:
        """A quick look, since reading a past entry does not ask for the head."""
        number, digest = self._seen
        if self._run("SELECT hash FROM entries WHERE number = ?", (number,)) != [(digest,)]:
            self.head()

    def begin(self) -> tuple[int, bytes]:
        self.head()
        self._appended.clear()
        return super().begin()

    def append(self, number: int, body: bytes, digest: bytes, kind: str, id: str) -> None:
        super().append(number, body, digest, kind, id)
        # A copy, because each result of orjson holds on to kilobytes.
        self._appended.append((number, memoryview(body).tobytes(), digest))

    def commit(self) -> None:
        tip = self._tip
        self._hold_earlier(HELD_AT_ONCE)
        super().commit()
        if tip:
            self._held += self._appended
            self._seen, self._rescue_told = tip, ""

    def close(self) -> None:
        """This is the last chance to notice a loss, and so may raise Displaced."""
        try:
            if self._held and not self._displaced:
                self.head()
        except Displaced:
            raise
        except FileProblem:
            pass  # A file that is only locked has lost nothing.
        finally:
            self._held.clear()
            super().close()

    def _catch_up(self, head: tuple[int, bytes]) -> None:
        """Hold what was there at first, or what other programs have added since."""
        wanted = MOST_HELD if self._seen[0] else HELD_AT_ONCE
        first = max(self._seen[0], head[0] - wanted) + 1
        try:
            self._held += list(self.unchecked(first, head[0]))
        except Damaged:  # It is reported if play ever reaches it. What is held must have no gap.
            self._held.clear()
        self._seen, self._rescue_told = head, ""

    def _follow_path(self) -> None:
        """If another file has taken the name and continues our history, go on in that."""
        identity = _identity(self._location)
        if identity == self._identity or not self._held:
            return
        if identity is None:
            if renamed := self._new_name():
                self._displaced = True
                raise Displaced(
                    f"{self.path} was renamed to {renamed} while it was open. "
                    "The whole game is there: open that to go on."
                )
            self._give_up("was deleted or moved away")
        try:
            with FileLog.open(self._location) as other:
                head, continues = other.head(), _holds(other, self._seen)
        except (Damaged, NotAGame):
            self._give_up("was replaced by something that is not a whole game")
        if not continues:
            self._give_up(f"was replaced by {self._describe(head)}")
        successor = connect(self._location, self.path)
        self._sql.close()
        self._sql, self._identity = successor, identity

    def _new_name(self) -> Path | None:
        with suppress(OSError):
            for sibling in self._location.parent.iterdir():
                if _identity(sibling) == self._identity:
                    return self.path.with_name(sibling.name)
        return None

    def _describe(self, head: tuple[int, bytes]) -> str:
        if any((number, digest) == head for number, _, digest in self._held):
            return f"an older copy, which ends at entry {head[0]},"
        return "a copy with another history"

    def _give_up(self, what_happened: str) -> NoReturn:
        self._displaced = True
        try:
            self._rescue_told = outcome = self._rescue_told or self._rescue()
        except FileProblem as problem:
            outcome = f"The game as it was played here could not be saved: {problem}"
        raise Displaced(f"{self.path} {what_happened} while it was open. {outcome}") from None

    def _rescue(self) -> str:
        """Save the history that was seen here to a new file. Returns what to tell of that."""
        first, last, path = self._held[0][0], self._seen[0], self._free_name()
        with suppress(Damaged, NotAGame):
            # What is not held comes from the connected file, if the hashes show it to be ours.
            with FileLog.create(path) as copy:
                _fill(copy, chain(self.unchecked(1, first - 1), self._held))
                deque(copy.rows(1, last), maxlen=0)
            return (
                f"The game as it was played here, up to entry {last}, is saved as {path}. "
                "Open the file that you want to go on with."
            )
        with FileLog.create(path) as copy:
            _fill(copy, self._held)
        return (
            f"Only entries {first} to {last} of the game played here were still at hand. They "
            f"are saved in {path}, which cannot be played; SQLite shows them in its `history` view."
        )

    def _free_name(self) -> Path:
        """Beside the game, or in the nearest folder that is left."""
        folder = next(filter(os.path.isdir, self._location.parents))
        stem, suffix = self.path.stem[:40], self.path.suffix[:10]
        names = (folder / f"{stem}.rescued-{n}{suffix}" for n in count(1))
        return next(name for name in names if not os.path.lexists(name))


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _holds(log: FileLog, entry: tuple[int, bytes]) -> bool:
    """Whether a log has this very entry, and so, by its hash, all before it."""
    number, digest = entry
    try:
        return not number or any(row[2] == digest for row in log.unchecked(number, number))
    except Damaged:
        return False


def _fill(log: FileLog, rows: Iterable[Row]) -> None:
    for number, body, digest in rows:
        log.append(number, body, digest, kind="", id="")  # A file indexes these from the body.

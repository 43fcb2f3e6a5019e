"""The append-only log: a hash chain of entries, and the checkpoints cached beside it."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from questlog.events.classes import frozen
from questlog.events.entry import DISPUTE, NOTE, PLAY, RULING, SECRET, Entry
from questlog.events.errors import Damaged
from questlog.events.store.codec import GENESIS, MALFORMED, unpack_entry

Row = tuple[int, bytes, bytes]  # number, body, hash
INDEXED_KINDS = (NOTE, DISPUTE, RULING, SECRET)


@frozen
class Checkpoint:
    """A packed state, or in memory the state itself.

    `checksum` covers the packed state, its entry's hash and the projection's version.
    """

    entry: int
    version: int
    entry_hash: bytes
    checksum: bytes
    state: Any


class Log(ABC):
    """Writes happen between `begin` and `commit`. Every row read is checked against its hash."""

    in_memory = False

    @abstractmethod
    def head(self) -> tuple[int, bytes]:
        """The number and hash of the last entry."""

    @abstractmethod
    def begin(self) -> tuple[int, bytes]:
        """Wait for other writers, and keep them out. Returns the head that they left."""

    @abstractmethod
    def append(self, number: int, body: bytes, digest: bytes, kind: str, id: str) -> None: ...

    @abstractmethod
    def commit(self) -> None: ...

    @abstractmethod
    def rollback(self) -> None: ...

    @abstractmethod
    def unchecked(self, first: int, last: int) -> Iterable[Row]:
        """The rows in a range as they are stored."""

    @abstractmethod
    def find_id(self, id: str) -> list[int]:
        """The entries that were written under a retry ID."""

    @abstractmethod
    def find_kind(self, kind: str) -> list[int]:
        """The entries of one of the INDEXED_KINDS."""

    @abstractmethod
    def checkpoint(self, entry: int) -> Checkpoint | None:
        """The last checkpoint at or before an entry, on any line."""

    @abstractmethod
    def save_checkpoint(self, checkpoint: Checkpoint) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def hold_most(self) -> None:  # noqa: B027
        """Keep as many entries as may be in memory, where the storage could lose them."""

    def since_checkpoint(self, entry: int, most: int) -> tuple[Checkpoint | None, list[Row]]:
        """The last checkpoint, and the rows from it up to an entry unless they are over `most`."""
        saved = self.checkpoint(entry)
        first = saved.entry if saved else 1
        return saved, list(self.rows(first, entry)) if entry - first < most else []

    def skim(self, last: int, texts: Sequence[bytes] = (), first: int = 1) -> int:
        """The latest entry up to `last` that starts a run of play, or holds all of some texts.

        A run starts where an entry's parent is not the one before it, and at `first`.
        """
        for number in range(last, first, -1):
            for _, body, _ in self.unchecked(number, number):
                follows = body.startswith(b"[%d,%d," % (number, number - 1))
                if not follows or (texts and all(text in body for text in texts)):
                    return number
        return first

    def faults(self) -> Sequence[str]:
        """What is wrong with the storage itself."""
        return ()

    def rows(self, first: int, last: int) -> Iterator[Row]:
        """The rows from `first` to `last`, both included."""
        expected, previous = (first - 1, None) if first > 1 else (1, GENESIS)
        for row in self.unchecked(expected, last):
            number, body, digest = row
            if number != expected:
                break
            if previous is not None:
                if sha256(previous + body).digest() != digest:
                    raise Damaged(number, "does not match its hash")
                yield row
            expected, previous = number + 1, digest
        if expected <= last:
            raise Damaged(expected, "is missing")

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        for number, body, digest in self.rows(first, last):
            try:
                entry = unpack_entry(body, digest)
                if not 0 <= entry.parent < entry.number == number:
                    raise ValueError
            except MALFORMED:
                raise Damaged(number, "cannot be read") from None
            yield entry

    def entry(self, number: int) -> Entry:
        (entry,) = self.entries(number, number)
        return entry


class MemoryLog(Log):
    """A log that lasts as long as the process."""

    in_memory = True

    def __init__(self) -> None:
        # One buffer, because each result of orjson holds on to kilobytes.
        self._bodies = bytearray()
        self._ends = [0]
        self._hashes = [GENESIS]
        self._index: dict[tuple[str, str], list[int]] = {}
        self._checkpoints: list[Checkpoint] = []
        self._committed = 1

    def head(self) -> tuple[int, bytes]:
        return len(self._hashes) - 1, self._hashes[-1]

    def begin(self) -> tuple[int, bytes]:
        self._committed = len(self._hashes)
        return self._committed - 1, self._hashes[-1]

    def append(self, number: int, body: bytes, digest: bytes, kind: str, id: str) -> None:
        self._bodies += body
        self._ends.append(len(self._bodies))
        self._hashes.append(digest)
        if id:
            self._index.setdefault(("id", id), []).append(number)
        if kind not in PLAY and kind in INDEXED_KINDS:
            self._index.setdefault(("kind", kind), []).append(number)

    def commit(self) -> None:
        pass

    def rollback(self) -> None:
        kept = self._committed
        if kept == len(self._hashes):
            return
        del self._hashes[kept:], self._ends[kept:], self._bodies[self._ends[-1] :]
        self._checkpoints = [saved for saved in self._checkpoints if saved.entry < kept]
        self._index = {key: [n for n in found if n < kept] for key, found in self._index.items()}

    def unchecked(self, first: int, last: int) -> Iterable[Row]:
        for n in range(first, min(last + 1, len(self._hashes))):
            yield n, bytes(self._bodies[self._ends[n - 1] : self._ends[n]]), self._hashes[n]

    def find_id(self, id: str) -> list[int]:
        return list(self._index.get(("id", id), ()))

    def find_kind(self, kind: str) -> list[int]:
        return list(self._index.get(("kind", kind), ()))

    def checkpoint(self, entry: int) -> Checkpoint | None:
        after = bisect_right(self._checkpoints, entry, key=lambda saved: saved.entry)
        return self._checkpoints[after - 1] if after else None

    def save_checkpoint(self, checkpoint: Checkpoint) -> None:
        self._checkpoints.append(checkpoint)

    def close(self) -> None:
        pass

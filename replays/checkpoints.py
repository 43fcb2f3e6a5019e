"""Packing a state into a checkpoint, and trusting one only if it is whole and current."""

import zlib
from collections import deque
from functools import lru_cache
from hashlib import sha256
from operator import attrgetter, call
from typing import TYPE_CHECKING

import attrs

from questlog.events.store.codec import MALFORMED, pack, unpacker
from questlog.events.store.log import Checkpoint, Log
from questlog.projections.state import VERSION, State

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

SPACING = 8  # Actions between checkpoints along a line.
SPACING_IN_MEMORY = 64  # Here each is many small objects, which slow the garbage collector.
LARGEST = 64 << 20
MOST_WAITING = 8

_PARTS = {field.name: field.type for field in attrs.fields(State) if field.name != "paused"}
_values_of = attrgetter(*_PARTS)


class Packer:
    """Packs one state after another, and of each only the parts that are not the last one's."""

    def __init__(self) -> None:
        self._values: tuple[object, ...] = (object(),) * len(_PARTS)
        self._lines = [b""] * len(_PARTS)

    def __call__(self, state: State) -> bytes:
        """One line of JSON for each part of the state."""
        values = _values_of(state)
        self._lines = [
            line if value is last else pack(value)
            for value, last, line in zip(values, self._values, self._lines, strict=True)
        ]
        self._values = values
        return b"\n".join(self._lines)


def packed(state: State) -> bytes:
    return Packer()(state)


def _checksum(entry_hash: bytes, stored: bytes) -> bytes:
    return sha256(b"%d|%b%b" % (VERSION, entry_hash, stored)).digest()[:16]


def _compressed(entry: int, entry_hash: bytes, text: bytes) -> Checkpoint:
    stored = zlib.compress(text)
    return Checkpoint(entry, VERSION, entry_hash, _checksum(entry_hash, stored), stored)


class Keeper:
    """Saves the checkpoints of one log."""

    def __init__(self, log: Log) -> None:
        self.log, self._pack = log, Packer()

    def keep(self, state: State, entry_hash: bytes) -> None:
        if self.log.in_memory:
            self.log.save_checkpoint(Checkpoint(state.entry, VERSION, entry_hash, b"", state))
        else:
            self._store(state.entry, entry_hash, self._pack(state))

    def _store(self, entry: int, entry_hash: bytes, text: bytes) -> None:
        self.log.save_checkpoint(_compressed(entry, entry_hash, text))


class BulkKeeper(Keeper):
    """For copying a whole game, of which compressing is a third: `executor` does that meanwhile."""

    def __init__(self, log: Log, executor: "Executor") -> None:
        super().__init__(log)
        self._executor = executor
        self._waiting: deque[Future[Checkpoint]] = deque()

    def _store(self, entry: int, entry_hash: bytes, text: bytes) -> None:
        self._waiting.append(self._executor.submit(_compressed, entry, entry_hash, text))
        self.flush(MOST_WAITING)

    def flush(self, leaving: int = 0) -> None:
        while len(self._waiting) > leaving:
            self.log.save_checkpoint(self._waiting.popleft().result())


# Parts never change, so neighbouring checkpoints share those that they have in common.
_UNPACKERS = [lru_cache(maxsize=4)(unpacker(kind)) for kind in _PARTS.values()]


def contents(saved: Checkpoint, entry_hash: bytes) -> bytes | None:
    """The packed state of a checkpoint from a file, if that is whole and current."""
    if saved.entry_hash != entry_hash or saved.version != VERSION:
        return None
    try:
        if saved.checksum != _checksum(entry_hash, saved.state):
            return None
        return zlib.decompressobj().decompress(saved.state, LARGEST)
    except (*MALFORMED, zlib.error):
        return None


def restore(saved: Checkpoint, entry_hash: bytes) -> State | None:
    if isinstance(saved.state, State):
        return saved.state.copy() if saved.entry_hash == entry_hash else None
    if (text := contents(saved, entry_hash)) is None:
        return None
    try:
        state = State(*map(call, _UNPACKERS, text.split(b"\n")))
    except MALFORMED:
        return None
    return state if state.entry == saved.entry else None

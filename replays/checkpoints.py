"""Packing a state into a checkpoint, and trusting one only if it is whole and current.

States differ little from one checkpoint to the next, so most are compressed with the text of an
earlier one, their base, as the dictionary. A stored state starts with a reference to its base.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from hashlib import sha256
from operator import attrgetter, call

import attrs
import zstandard

from questlog.events.store.codec import MALFORMED, pack, unpacker
from questlog.events.store.log import Checkpoint, Log
from questlog.projections.state import VERSION, State

# Actions between checkpoints along a line. After a large one, a near one would save little time.
SPACING, WIDE_SPACING = 5, 40
LARGE = 600  # Bytes, as stored.
SPACING_IN_MEMORY = 256  # Here each is many small objects, which slow the garbage collector.
LARGEST = 64 << 20

_REFERENCE = 12  # Bytes: a base's entry, and the start of the hash of its text.
_NO_BASE = bytes(_REFERENCE)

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


def packs_as(state: State, text: bytes) -> bool:
    """A state from a forged checkpoint may hold anything, and so not pack at all."""
    try:
        return Packer()(state) == text
    except MALFORMED:
        return False


def _checksum(entry_hash: bytes, stored: bytes) -> bytes:
    return sha256(b"%d|%b%b" % (VERSION, entry_hash, stored)).digest()[:16]


def _reference(entry: int, text: bytes) -> bytes:
    return entry.to_bytes(4) + sha256(text).digest()[:8]


def is_outdated(saved: Checkpoint) -> bool:
    """Whether an earlier release wrote it, for a state of another shape."""
    return isinstance(saved.version, int) and 0 < saved.version < VERSION


def latest_first(log: Log, first: int, last: int) -> Iterator[Checkpoint]:
    while (saved := log.checkpoint(last)) and saved.entry >= first:
        yield saved
        last = saved.entry - 1


def _is_whole(saved: Checkpoint, entry_hash: bytes) -> bool:
    if saved.entry_hash != entry_hash or saved.version != VERSION:
        return False
    try:
        return saved.checksum == _checksum(entry_hash, saved.state)
    except MALFORMED:
        return False


class _Base:
    """A text to compress others with. `size` is what it takes as it is stored."""

    def __init__(self, reference: bytes = _NO_BASE, text: bytes = b"", size: int = 0) -> None:
        self.reference, self.size = reference, size
        self._dictionary = zstandard.ZstdCompressionDict(text, zstandard.DICT_TYPE_RAWCONTENT)

    @cached_property
    def _decompressor(self) -> zstandard.ZstdDecompressor:
        return zstandard.ZstdDecompressor(self._dictionary)

    @cached_property
    def _compressor(self) -> zstandard.ZstdCompressor:
        # Small states are kept often, so their bytes count. Large ones would take long.
        level = 6 if len(self._dictionary) < 8000 else 3
        return zstandard.ZstdCompressor(level, self._dictionary)

    def compress(self, text: bytes) -> bytes:
        return self.reference + self._compressor.compress(text)

    def expand(self, stored: bytes) -> bytes | None:
        frame = stored[_REFERENCE:]
        try:
            fits = 0 < zstandard.frame_content_size(frame) <= LARGEST
            return self._decompressor.decompress(frame) if fits else None
        except zstandard.ZstdError:
            return None


# Parts never change, so neighbouring checkpoints share those that they have in common.
_UNPACKERS = [lru_cache(maxsize=4)(unpacker(kind)) for kind in _PARTS.values()]


class Keeper:
    """Saves and restores the checkpoints of one log."""

    def __init__(self, log: Log) -> None:
        self.log, self._pack = log, Packer()
        self._no_base = self._last_base = _Base()
        self._last_size = 0  # Of the last that was saved here, which spares looking it up.
        self.met_outdated = False

    def keep(self, state: State, entry_hash: bytes) -> None:
        """Save a checkpoint, unless the last one is too near for its size."""
        if self.log.in_memory:
            self.log.save_checkpoint(Checkpoint(state.entry, VERSION, entry_hash, b"", state))
            return
        if self._last_size >= LARGE and state.depth % WIDE_SPACING:
            return
        last = self._last_before(state)
        if not last or len(last.state) < LARGE or not state.depth % WIDE_SPACING:
            self._save_after(last, state, entry_hash)

    def save(self, state: State, entry_hash: bytes) -> None:
        """Save a checkpoint, in place of any that the entry has."""
        self._save_after(self._last_before(state), state, entry_hash)

    def _last_before(self, state: State) -> Checkpoint | None:
        last = self.log.checkpoint(state.entry - 1)
        return last if last and _is_whole(last, last.entry_hash) else None

    def _save_after(self, last: Checkpoint | None, state: State, entry_hash: bytes) -> None:
        base = self._base_after(last) if last else None
        stored = (base or self._no_base).compress(self._pack(state))
        checksum, self._last_size = _checksum(entry_hash, stored), len(stored)
        self.log.save_checkpoint(Checkpoint(state.entry, VERSION, entry_hash, checksum, stored))

    def _base_after(self, last: Checkpoint) -> _Base | None:
        """The last checkpoint's base, for as long as that saves a third."""
        if last.state.startswith(_NO_BASE):
            return self._as_base(last)
        base = self._base(last.state[:_REFERENCE])
        return base if base and len(last.state) * 3 < base.size * 2 else None

    def _base(self, reference: bytes) -> _Base | None:
        if reference == _NO_BASE:
            return self._no_base
        if reference == self._last_base.reference:
            return self._last_base
        entry = int.from_bytes(reference[:4])
        saved = self.log.checkpoint(entry)
        base = self._as_base(saved) if saved and _is_whole(saved, saved.entry_hash) else None
        return base if base and base.reference == reference else None

    def _as_base(self, saved: Checkpoint) -> _Base | None:
        if (text := self._no_base.expand(saved.state)) is None:
            return None
        self._last_base = _Base(_reference(saved.entry, text), text, len(saved.state))
        return self._last_base

    def contents(self, saved: Checkpoint, entry_hash: bytes) -> bytes | None:
        """The packed state of a checkpoint from a file, if that is whole and current."""
        if _is_whole(saved, entry_hash) and (base := self._base(saved.state[:_REFERENCE])):
            return base.expand(saved.state)
        return None

    def restore(self, saved: Checkpoint, entry_hash: bytes) -> State | None:
        if isinstance(saved.state, State):
            return saved.state.copy() if saved.entry_hash == entry_hash else None
        if (text := self.contents(saved, entry_hash)) is None:
            self.met_outdated |= is_outdated(saved)
            return None
        try:
            state = State(*map(call, _UNPACKERS, text.split(b"\n")))
        except MALFORMED:
            return None
        return state if state.entry == saved.entry else None

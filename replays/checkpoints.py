"""Packing a state into a checkpoint, and trusting one only if it is whole and current."""

import zlib
from functools import lru_cache
from hashlib import sha256
from typing import Any

import attrs

from questlog.events.store.codec import MALFORMED, pack, unpack
from questlog.events.store.log import Checkpoint
from questlog.projections.state import VERSION, State

SPACING = 8  # Actions between checkpoints along a line.
SPACING_IN_MEMORY = 64  # Here each is many small objects, which slow the garbage collector.
LARGEST = 64 << 20

_PARTS = {field.name: field.type for field in attrs.fields(State) if field.name != "paused"}


def packed(state: State) -> bytes:
    """One line of JSON for each part of the state."""
    return b"\n".join([pack(getattr(state, name)) for name in _PARTS])


def _checksum(entry_hash: bytes, stored: bytes) -> bytes:
    return sha256(b"%d|%b%b" % (VERSION, entry_hash, stored)).digest()[:16]


def take(state: State, entry_hash: bytes, *, in_memory: bool) -> Checkpoint:
    if in_memory:
        return Checkpoint(state.entry, VERSION, entry_hash, b"", state)
    stored = zlib.compress(packed(state))
    return Checkpoint(state.entry, VERSION, entry_hash, _checksum(entry_hash, stored), stored)


@lru_cache(maxsize=128)
def _part(name: str, text: bytes) -> Any:
    """Parts never change, so neighbouring checkpoints share those that they have in common."""
    return unpack(text, _PARTS[name])


def restore(saved: Checkpoint, entry_hash: bytes) -> State | None:
    if saved.entry_hash != entry_hash or saved.version != VERSION:
        return None
    if isinstance(saved.state, State):
        return saved.state.copy()
    try:
        if saved.checksum != _checksum(entry_hash, saved.state):
            return None
        lines = zlib.decompressobj().decompress(saved.state, LARGEST).split(b"\n")
        state = State(*map(_part, _PARTS, lines))
    except (*MALFORMED, zlib.error):
        return None
    return state if state.entry == saved.entry else None

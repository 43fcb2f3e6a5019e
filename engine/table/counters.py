"""The numbers and the two-sided markers on a sheet."""

from collections.abc import Mapping

from questlog.engine.sorts import CounterName
from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.parts import Owner, id_of

_NONE: Mapping[str, int] = {}


def counter(table: Recorder, owner: Owner, name: CounterName) -> int:
    id = owner if isinstance(owner, str) else owner.id
    return table.state.counters.get(id, _NONE).get(name, 0)


def set_counter(table: Recorder, owner: Owner, name: CounterName, value: int) -> None:
    amount = value - counter(table, owner, name)
    if amount and table.action.pending:
        table.commit()  # What follows from the verb's trigger may change this counter.
        amount = value - counter(table, owner, name)
    if amount:
        table.record(ev.CounterChanged, id_of(owner), name, amount, value)


def add(table: Recorder, owner: Owner, name: CounterName, amount: int) -> int:
    """Change a counter, and return its new value."""
    if amount and table.action.pending:
        table.commit()  # What follows from the verb's trigger may change this counter.
    id = owner if isinstance(owner, str) else owner.id
    value = table.state.counters.get(id, _NONE).get(name, 0) + amount
    if amount:
        table.record(ev.CounterChanged, id, name, amount, value)
    return value


def markers(table: Recorder, owner: Owner) -> Mapping[str, str]:
    return table.state.markers.get(id_of(owner)) or {}


def mark(table: Recorder, owner: Owner, marker: str, side: str) -> None:
    """Put a marker down with this side up, or flip it to that side."""
    showing = markers(table, owner).get(marker)
    if showing != side:
        kind = ev.MarkerPlaced if showing is None else ev.MarkerFlipped
        table.record(kind, id_of(owner), marker, side)


def unmark(table: Recorder, owner: Owner, marker: str) -> None:
    if marker in markers(table, owner):
        table.record(ev.MarkerRemoved, id_of(owner), marker)

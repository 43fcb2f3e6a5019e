"""Reading the log as a seat sees it, with filters."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from questlog.events import vocabulary as ev
from questlog.events.entry import PLAY, Entry
from questlog.events.errors import unknown
from questlog.projections.view import entry_for
from questlog.replays.timeline import Timeline


@frozen
class Filter:
    """`rule` also matches the IDs below it. `tail` keeps only so many entries from the end."""

    figure: str = ""
    rule: str = ""
    by: str = ""
    event: str = ""
    first: int = 1
    last: int | None = None
    abandoned: bool = False
    tail: int | None = None

    def admits(self, entry: Entry) -> bool:
        return (
            (not self.by or entry.seat == self.by)
            and (not self.event or any(event.tag == self.event for event in entry.events))
            and (not self.figure or any(self.figure in figures_in(e) for e in entry.events))
            and (not self.rule or any(under(rule, self.rule) for rule in rules_in(entry)))
        )


@frozen
class Listed:
    """An entry as one seat sees it. It is `abandoned` if play has been taken back past it."""

    entry: Entry
    abandoned: bool


def under(rule: str, prefix: str) -> bool:
    return f"{rule}.".startswith(f"{prefix}.")


def figures_in(event: ev.Event) -> list[str]:
    if isinstance(event, ev.FigurePlaced):
        return [event.figure.id]
    return [getattr(event, name, "") for name in ("figure", "owner", "target")]


def cited(event: ev.Event) -> list[str]:
    return [event.rule, *(modifier.rule for modifier in getattr(event, "modifiers", ()))]


def rules_in(entry: Entry) -> list[str]:
    return [rule for event in entry.events for rule in cited(event) if rule]


def history(timeline: Timeline, seat: str, wanted: Filter) -> Iterator[Listed]:
    """The current line with the record, oldest first. Filters see only what the seat sees."""
    if wanted.event and wanted.event not in ev.VOCABULARY:
        raise unknown("event type", wanted.event, ev.VOCABULARY)
    last = timeline.last if wanted.last is None else min(wanted.last, timeline.last)
    first = max(wanted.first, 1)
    entries = (
        _forwards(timeline, first, last)
        if wanted.tail is None
        else _backwards(timeline, first, last)
    )
    seen = (Listed(entry_for(e, seat), off) for e, off in entries if wanted.abandoned or not off)
    found = (listed for listed in seen if wanted.admits(listed.entry))
    return found if wanted.tail is None else reversed(list(islice(found, wanted.tail)))


def _backwards(timeline: Timeline, first: int, last: int) -> Iterator[tuple[Entry, bool]]:
    point = timeline.state.entry
    for entry in timeline.backwards(timeline.last):
        if entry.number < first:
            return
        if entry.number <= last:
            yield entry, entry.kind in PLAY and entry.number != point
        if entry.number == point:
            point = entry.parent


def _forwards(timeline: Timeline, first: int, last: int) -> Iterator[tuple[Entry, bool]]:
    edges: list[int] = []  # Where each unbroken run of the current line ends and starts.
    for entry in timeline.line(timeline.state.entry):
        if entry.number < first:
            break
        if edges and edges[-1] == entry.number + 1:
            edges[-1] = entry.number
        else:
            edges += entry.number + 1, entry.number
    edges.reverse()
    for entry in timeline.log.entries(first, last) if first <= last else ():
        yield entry, entry.kind in PLAY and bisect_right(edges, entry.number) % 2 == 0

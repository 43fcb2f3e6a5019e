"""Undo and redo, which are entries that name the point to stand at."""

from collections.abc import Iterable
from itertools import takewhile

from questlog.engine.decide.referee import Decision
from questlog.events import vocabulary as ev
from questlog.events.entry import AMEND, AUTO, BOT, COMMAND, PLAY, REDO, UNDO, Entry
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM
from questlog.projections.view import entry_for
from questlog.replays.audit.tracing import newcomer_reminders, newcomers
from questlog.replays.timeline import Timeline

RULE = "core.undo"


def undo(timeline: Timeline, seat: str, to: int | None = None) -> Decision:
    here = timeline.state.entry
    point = _before_last_command(timeline) if to is None else timeline.entry(to).point
    if seat != GM:
        _must_be_own(takewhile(lambda e: e.number != point, timeline.line(here)), seat, point)
    top = _next_to_redo(timeline)
    return _rewind(timeline, UNDO, seat, f"undo to {point}", point, top.number if top else 0)


def cancel(timeline: Timeline, seat: str) -> Decision:
    """Give up the action that waits for an answer, and stand where it began."""
    if seat != GM:
        raise Refused("seat", "Only the GM may cancel an action.", "core.seats")
    if not (paused := timeline.state.paused):
        raise Refused("unasked", "No question is waiting for an answer.", "core.prompt")
    return undo(timeline, seat, paused.before.entry)


def redo(timeline: Timeline, seat: str) -> Decision:
    if (top := _next_to_redo(timeline)) is None:
        raise Refused("nothing-to-redo", "There is nothing to redo.", RULE)
    if seat not in (GM, top.seat):
        raise Refused("seat", f"That undo was given by {top.seat}.", RULE)
    rewound = _rewound(top)
    return _rewind(timeline, REDO, seat, "redo", rewound.left, rewound.below)


def _rewind(
    timeline: Timeline, kind: str, seat: str, line: str, point: int, below: int
) -> Decision:
    rewound = ev.Rewound(RULE, EVERYONE, EVERYONE, timeline.state.entry, below)
    here, there = timeline.state, timeline.state_at(point)
    named = newcomers(timeline, here, there) + newcomers(timeline, there, here)
    reminders = newcomer_reminders(RULE, named)
    return Decision(there.entry, kind, seat, line, EVERYONE, [rewound, *reminders], there)


def _rewound(entry: Entry) -> ev.Rewound:
    return next(event for event in entry.events if isinstance(event, ev.Rewound))


def _next_to_redo(timeline: Timeline) -> Entry | None:
    for entry in timeline.backwards(timeline.last):
        if entry.kind in PLAY:
            break
        if entry.kind == UNDO:
            return entry
        if entry.kind == REDO:
            return timeline.entry(below) if (below := _rewound(entry).below) else None
    return None


def _before_last_command(timeline: Timeline) -> int:
    for entry in timeline.line(timeline.state.entry):
        if entry.kind == AMEND:
            return next(event.left for event in entry.events if isinstance(event, ev.Amended))
        if entry.kind == COMMAND:
            return entry.parent
    raise Refused("nothing-to-undo", "There is nothing to undo.", RULE)


def _must_be_own(entries: Iterable[Entry], seat: str, point: int) -> None:
    """Judged on what the player can see, so that a refusal gives no secret away."""
    for entry in entries:
        if entry.number < point:
            raise Refused("seat", "Only the GM may move play to another line.", RULE)
        if entry.kind != AUTO and (entry.seat != seat or entry.kind == BOT or entry.origin):
            raise Refused("seat", f"Entry {entry.number} is not yours. Ask the GM.", RULE)
        if any(event.reveals for event in entry_for(entry, seat).events):
            reason = f"Entry {entry.number} rolled or revealed something. Ask the GM."
            raise Refused("revealed", reason, RULE)

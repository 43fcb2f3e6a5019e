"""Stretches of play: an evening, a quest, or the time between two dates."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.entry import AMEND, Entry
from questlog.events.errors import Refused
from questlog.projections.view import entry_for
from questlog.replays.timeline import Timeline

EVENING_GAP = 4 * 3600  # Seconds without play that end an evening.
RULE = "core.record"

Date = date | str  # A day, a datetime, or either in ISO form. With no zone, it is local.


@frozen
class Quest:
    """Quests count from 1. `entry` is where it was first started, whatever was amended since."""

    number: int
    title: str
    entry: int


def as_played(timeline: Timeline, entry: Entry) -> Entry:
    """The entry that amends have made this one of, which tells when it really happened."""
    while 0 < entry.origin < entry.number and entry.kind != AMEND:
        entry = timeline.entry(entry.origin)
    return entry


def last_evening(timeline: Timeline) -> datetime:
    """A time before the last evening's play, and nearer to it than to the evening before."""
    line = (entry for entry in timeline.line(timeline.state.entry) if entry.kind != AMEND)
    times = (as_played(timeline, entry).time for entry in line)
    began = next(times)
    for earlier in times:
        if began - earlier >= EVENING_GAP:
            break
        began = min(began, earlier)
    return datetime.fromtimestamp(began - EVENING_GAP // 2).astimezone()


def first_written_since(timeline: Timeline, since: int) -> int:
    """No earlier entry can have been played at or after this time."""
    written = timeline.backwards(timeline.state.entry)
    older = (entry.number for entry in written if entry.time < since)
    return next(older, 0) + 1


def _quest_starts(timeline: Timeline) -> Iterator[int]:
    """The entry at which each quest of the line of play starts, latest first."""
    row_start = f'["{ev.QuestStarted.tag}",'.encode()
    point = timeline.state.entry
    while point:
        entry = timeline.entry(timeline.log.skim(point, [row_start]))
        yield from (entry.number for event in entry.events if isinstance(event, ev.QuestStarted))
        point = entry.parent


def quests(timeline: Timeline, seat: str) -> list[Quest]:
    found: list[Quest] = []
    for entry in map(timeline.entry, sorted(set(_quest_starts(timeline)))):
        for event in entry_for(entry, seat).events:
            if isinstance(event, ev.QuestStarted):
                found.append(Quest(len(found) + 1, event.title, as_played(timeline, entry).number))
    return found


def quest_bounds(timeline: Timeline, number: int) -> tuple[Entry, Entry | None]:
    """Where a quest starts, and where the next does. What comes between belongs to the earlier."""
    starts = sorted(_quest_starts(timeline))
    if type(number) is not int or not 1 <= number <= len(starts):
        known = f"they run from 1 to {len(starts)}" if starts else "none has started"
        raise Refused("unknown", f"There is no quest {number!r}: {known}.", RULE)
    first = timeline.entry(starts[number - 1] if number > 1 else 1)
    return first, timeline.entry(starts[number]) if number < len(starts) else None


def seconds(given: Date, *, end: bool = False) -> int:
    """A date as Unix seconds: its first, or with `end` the first that is past it."""
    try:
        moment = _parsed(given) if isinstance(given, str) else given
        if isinstance(moment, datetime):
            return int(moment.timestamp()) + (1 if end else 0)
        day = moment + timedelta(days=1) if end else moment
        return int(datetime.combine(day, time()).timestamp())
    except (ValueError, TypeError, OverflowError, OSError):
        reason = f"{str(given)[:40]!r} is not a date. Write it as 2027-01-31 or 2027-01-31T19:30."
        raise Refused("malformed", reason, RULE) from None


def _parsed(text: str) -> date:
    if len(text) <= len("2027-01-31"):
        return date.fromisoformat(text)
    return datetime.fromisoformat(text)

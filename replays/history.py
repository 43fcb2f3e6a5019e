"""Reading the log as a seat sees it, with filters."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from heapq import merge
from itertools import islice
from math import inf

from attrs import Factory, field, frozen

from questlog.engine.notation import plain
from questlog.events import vocabulary as ev
from questlog.events.entry import DISPUTE, NOTE, PLAY, RULING, Entry
from questlog.events.errors import Refused, unknown
from questlog.projections.narration import Cast, story
from questlog.projections.view import entry_for
from questlog.replays import spans
from questlog.replays.timeline import Timeline

Progress = Callable[[int, int], None]  # So many done, of so many.
Walk = Iterator[tuple[Entry, bool]]  # Entries, each with whether it is abandoned.


@frozen
class Filter:
    """`rule` also matches the IDs below it. `tail` keeps only so many entries from the end.

    Every word of `search` must be in an entry's command or story. `until` includes its whole day.
    """

    figure: str = ""
    rule: str = ""
    by: str = ""
    event: str = ""
    first: int = 1
    last: int | None = None
    abandoned: bool = False
    tail: int | None = None
    search: str = ""
    quest: int | None = None
    since: spans.Date | None = None
    until: spans.Date | None = None

    def admits(self, entry: Entry, cast: Cast) -> bool:
        return (
            (not self.by or entry.seat == self.by)
            and (not self.event or any(event.tag == self.event for event in entry.events))
            and (not self.figure or any(self.figure in figures_in(e) for e in entry.events))
            and (not self.rule or any(under(rule, self.rule) for rule in rules_in(entry)))
            and (not self.search or has_words(searched_text(entry, cast), self.search))
        )


@frozen
class Listed:
    """An entry as one seat sees it. It is `abandoned` if play has been taken back past it.

    It was played as the entry `played_as`, at `time`: its own, unless an amend has made it anew.
    """

    entry: Entry
    abandoned: bool
    played_as: int = field(default=Factory(lambda self: self.entry.number, takes_self=True))
    time: int = field(default=Factory(lambda self: self.entry.time, takes_self=True))


@frozen
class _Span:
    """The entries to read, and among those, the places in play and the times that are wanted."""

    first: int
    last: int
    places: range
    since: float
    until: float

    def __contains__(self, listed: Listed) -> bool:
        return listed.played_as in self.places and self.since <= listed.time < self.until


def searched_text(entry: Entry, cast: Cast) -> str:
    return " ".join([entry.line, *story(entry.events, cast)])


def has_words(text: str, search: str) -> bool:
    text = _searchable(text)
    return all(word in text for word in _searchable(search).split())


def _searchable(text: str) -> str:
    return plain(text).replace("\u2019", "'")


def under(rule: str, prefix: str) -> bool:
    return f"{rule}.".startswith(f"{prefix}.")


def figures_in(event: ev.Event) -> list[str]:
    if isinstance(event, ev.FigurePlaced):
        return [event.figure.id]
    roles = (getattr(event, name, "") for name in ("figure", "owner", "target", "by", "giver"))
    return [id for id in roles if isinstance(id, str)]


def cited(event: ev.Event) -> list[str]:
    if modifiers := getattr(event, "modifiers", ()):
        return [event.rule, *(modifier.rule for modifier in modifiers)]
    return [event.rule]


def rules_in(entry: Entry) -> list[str]:
    return [rule for event in entry.events for rule in cited(event) if rule]


def history(
    timeline: Timeline, seat: str, wanted: Filter, progress: Progress | None = None
) -> Iterator[Listed]:
    """The current line with the record, oldest first. Filters see only what the seat sees."""
    return _history(timeline, seat, wanted, _span(timeline, wanted), progress)


def line_of_play(
    timeline: Timeline, seat: str, wanted: Filter, progress: Progress | None = None
) -> Iterator[Listed]:
    """What stands as played, with notes, disputes and rulings where they were made.

    That differs from the order of writing once an amend has played earlier commands again.
    """
    span = _span(timeline, wanted)
    written = _history(timeline, seat, wanted, span, progress)
    play = (listed for listed in written if listed.entry.kind in PLAY)
    kept = merge(*(timeline.log.find_kind(kind) for kind in (NOTE, DISPUTE, RULING)))
    within = (timeline.entry(number) for number in kept if span.first <= number <= span.last)
    record = _wanted(timeline, seat, wanted, span, ((entry, False) for entry in within))
    return merge(play, record, key=lambda listed: listed.played_as)


def _span(timeline: Timeline, wanted: Filter) -> _Span:
    first = max(wanted.first, 1)
    last = timeline.last if wanted.last is None else min(wanted.last, timeline.last)
    places = range(1, timeline.last + 1)
    since = -inf if wanted.since is None else spans.seconds(wanted.since)
    until = inf if wanted.until is None else spans.seconds(wanted.until, end=True)
    if since >= until:
        raise Refused("malformed", f"{wanted.since} is later than {wanted.until}.", spans.RULE)
    if wanted.since is not None:
        first = max(first, spans.first_written_since(timeline, int(since)))
    if wanted.quest is not None:
        start, following = spans.quest_bounds(timeline, wanted.quest)
        places = range(spans.as_played(timeline, start).number, places.stop)
        first = max(first, places.start)
        if following:
            last = min(last, following.number - 1)
            places = range(places.start, spans.as_played(timeline, following).number)
    return _Span(first, last, places, since, until)


def _history(
    timeline: Timeline, seat: str, wanted: Filter, span: _Span, progress: Progress | None
) -> Iterator[Listed]:
    if wanted.event and wanted.event not in ev.VOCABULARY:
        raise unknown("event type", wanted.event, ev.VOCABULARY)
    walk = _forwards if wanted.tail is None else _backwards
    entries = walk(timeline, span.first, span.last)
    if progress:
        entries = _reported(entries, span.last - span.first + 1, progress)
    found = _wanted(timeline, seat, wanted, span, entries)
    return found if wanted.tail is None else reversed(list(islice(found, wanted.tail)))


def _reported(entries: Walk, total: int, progress: Progress) -> Walk:
    for done, each in enumerate(entries, 1):
        yield each
        progress(done, total)


def _wanted(
    timeline: Timeline, seat: str, wanted: Filter, span: _Span, entries: Walk
) -> Iterator[Listed]:
    cast = timeline.state.figures
    for entry, abandoned in entries:
        if abandoned and not wanted.abandoned:
            continue
        played = spans.as_played(timeline, entry)
        listed = Listed(entry_for(entry, seat), abandoned, played.number, played.time)
        if listed in span and wanted.admits(listed.entry, cast):
            yield listed


def _backwards(timeline: Timeline, first: int, last: int) -> Walk:
    point = timeline.state.entry
    for entry in timeline.backwards(timeline.last):
        if entry.number < first:
            return
        if entry.number <= last:
            yield entry, entry.kind in PLAY and entry.number != point
        if entry.number == point:
            point = entry.parent


def _forwards(timeline: Timeline, first: int, last: int) -> Walk:
    edges: list[int] = []  # Where each unbroken run of the current line ends and starts.
    point = timeline.state.entry
    while point >= first:
        start = timeline.entry(timeline.log.skim(point, first=first))
        edges += point + 1, start.number
        point = start.parent
    edges.reverse()
    for entry in timeline.log.entries(first, last) if first <= last else ():
        yield entry, entry.kind in PLAY and bisect_right(edges, entry.number) % 2 == 0

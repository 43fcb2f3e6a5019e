"""Tracing things back along a line of play: a name, a figure's arrival, an amended command."""

from collections.abc import Callable, Iterator
from itertools import groupby, takewhile

import orjson

from questlog.engine.decide.referee import Decision
from questlog.engine.notation import split
from questlog.events import vocabulary as ev
from questlog.events.entry import AMEND, AUTO, PLAY, Entry
from questlog.events.parts import EVERYONE, GM, HERO, Statement
from questlog.projections import provenance
from questlog.projections.state import State
from questlog.replays.timeline import Timeline, asks


def mentioning(timeline: Timeline, point: int, *names: str, first: int = 1) -> Iterator[Entry]:
    """The entries of a line, latest first, among which are all that hold each of these names.

    A name also matches those that start with it. The entries in between are never decoded.
    """
    texts = [orjson.dumps(name).removesuffix(b'"') for name in names]
    while point >= first:
        entry = timeline.entry(timeline.log.skim(point, texts, first))
        yield entry
        point = entry.parent


def changing(
    timeline: Timeline, point: int, owner: str, topic: str, *names: str
) -> Iterator[Entry]:
    """As `mentioning`, but it reads only the pages of the log on which an owner's topic changed."""
    while point:
        point = provenance.last_change(timeline.state_at(point), owner, topic)
        first = max(1, point - point % provenance.PAGE)
        for entry in mentioning(timeline, point, *names, first=first):
            yield entry
            point = entry.parent


def placings(timeline: Timeline, point: int, id: str) -> Iterator[tuple[Entry, ev.FigurePlaced]]:
    """Each time that a figure was brought into play, latest first."""
    for entry in changing(timeline, point, id, provenance.PLACED, ev.FigurePlaced.tag, id):
        for event in reversed(entry.events):
            if isinstance(event, ev.FigurePlaced) and event.figure.id == id:
                yield entry, event


def stated_by(timeline: Timeline, point: int, id: str, stat: str) -> Entry | None:
    """The command that gave a figure a number of its own, in place of that of its kind."""
    if found := _restated(timeline, point, id, stat):
        return found
    for entry, placed in placings(timeline, point, id):
        command = timeline.action(entry.number)[0]
        words = split(command.line)
        if words[:2] == [GM, "place"]:
            said = f" {' '.join(words)} ".replace("=", " ")
            if any(f" {stat}{sign}" in said for sign in " +-"):
                return command
        if words[:2] != [GM, "move"]:
            hidden = _stated_while_hidden(timeline, entry, placed, stat)
            return hidden or kind_stated_by(timeline, entry.number, placed.figure.kind, stat)
    return None


def _restated(timeline: Timeline, point: int, id: str, stat: str) -> Entry | None:
    now = timeline.state_at(point).figures.get(id)
    for entry in changing(timeline, point, id, provenance.restated(stat), ev.Restated.tag, id):
        for event in reversed(entry.events):
            if isinstance(event, ev.Restated) and (event.figure, event.stat) == (id, stat):
                # The figure may since have been placed again, with other numbers.
                still_so = now and now.profile.get(stat) == event.value
                return entry if still_so else None
    return None


def kind_stated_by(timeline: Timeline, point: int, kind: str, stat: str = "") -> Entry | None:
    """The entry that gave a kind of the table's own this number, or with no stat its model."""
    said = _statements(timeline, point, kind, is_figure=True)
    return _since_when(said, lambda each: (each.like, each.numbers.get(stat)))


def card_stated_by(timeline: Timeline, point: int, name: str) -> Entry | None:
    """The entry that gave an item or an effect of the table's own its present numbers."""
    said = _statements(timeline, point, name, is_figure=False)
    return _since_when(said, lambda each: (each.numbers, each.modifiers))


def _statements(
    timeline: Timeline, point: int, name: str, *, is_figure: bool
) -> Iterator[tuple[Entry, Statement]]:
    """All that was stated under a name, latest first."""

    def is_it(statement: Statement) -> bool:
        return (statement.name, statement.is_figure) == (name, is_figure)

    if any(map(is_it, timeline.state_at(point).stated)):
        for entry in changing(timeline, point, provenance.STATEMENTS, name, ev.Stated.tag, name):
            for event in reversed(entry.events):
                if isinstance(event, ev.Stated) and is_it(event.statement):
                    yield entry, event.statement


def _since_when(
    said: Iterator[tuple[Entry, Statement]], part: Callable[[Statement], object]
) -> Entry | None:
    """A statement is made again when it comes to light or is added to. The first has the credit."""
    for _, unchanged in groupby(said, lambda pair: part(pair[1])):
        return list(unchanged)[-1][0]
    return None


def _stated_while_hidden(
    timeline: Timeline, entry: Entry, placed: ev.FigurePlaced, stat: str
) -> Entry | None:
    """A monster that nobody has seen is a feature, which is removed as the figure is placed."""
    earlier = takewhile(lambda event: event is not placed, entry.events)
    on_the_board = [e for e in earlier if isinstance(e, ev.FeatureRemoved | ev.FigurePlaced)]
    if not on_the_board or not isinstance(removed := on_the_board[-1], ev.FeatureRemoved):
        return None
    for hiding in mentioning(timeline, entry.number, ev.FeaturePlaced.tag, removed.feature):
        for event in reversed(hiding.events):
            if isinstance(event, ev.FeaturePlaced) and event.feature.id == removed.feature:
                stated = event.feature.label == placed.figure.kind and stat in event.feature.details
                return timeline.action(hiding.number)[0] if stated else None
    return None


def newcomers(timeline: Timeline, state: State, without: State) -> list[str]:
    """The figures of a state that another has not heard of, although they were on the table.

    With no positions, Questlog first hears of a monster when a command names it.
    """
    found = []
    for id in unheard_of(state, without):
        entry, _ = next(placings(timeline, state.entry, id))
        if any(introduces(each.line, id) for each in timeline.action(entry.number)):
            found.append(id)
    return found


def unheard_of(state: State, without: State) -> list[str]:
    """With no positions, the figures of a state that another lacks. Heroes have to join."""
    if state.options.get("positions") != "table":
        return []
    lacking = (figure for id, figure in state.figures.items() if id not in without.figures)
    return [figure.id for figure in lacking if HERO not in figure.tags]


def introduces(line: str, id: str) -> bool:
    """Whether a command or an answer names a figure that already stands on the real table."""
    words = split(line)
    return id in words and words[:2] != [GM, "place"]


def newcomer_reminders(rule: str, ids: list[str]) -> list[ev.Reminded]:
    text = "{} was on the table before any command named it."
    return [ev.Reminded(rule, EVERYONE, EVERYONE, id, text.format(id.capitalize())) for id in ids]


def standing_for(timeline: Timeline, number: int) -> int | None:
    """The entry of the current line that is this one, or that an amend has made of it."""
    if timeline.entry(number).kind not in PLAY:
        return None
    command = timeline.action(number)[0].number
    for entry in timeline.line(timeline.state.entry):
        if entry.number <= number:
            return number if entry.number == number else None
        if _descends_from(timeline, entry, command):
            return entry.number
    return None


def _descends_from(timeline: Timeline, entry: Entry, command: int) -> bool:
    """An inserted command, an answer and a step have an origin too, but are not made of it."""
    while entry.origin >= command:
        origin = timeline.entry(entry.origin)
        if entry.kind in (AUTO, AMEND) or asks(timeline.entry(entry.parent)):
            return False
        if entry.line != origin.line and not _replaces_its_origin(timeline, entry):
            return False
        entry = origin
    return entry.number == command


def _replaces_its_origin(timeline: Timeline, entry: Entry) -> bool:
    later = timeline.log.entries(entry.number, timeline.last)
    closing = next((e for each in later for e in each.events if isinstance(e, ev.Amended)), None)
    return closing is not None and (closing.change, closing.target) == ("replace", entry.origin)


def narrowest(*audiences: str) -> str:
    """Who belongs to all of these audiences."""
    secret = set(audiences) - {EVERYONE}
    if len(secret) > 1:
        return GM
    return secret.pop() if secret else EVERYONE


def who_sees(entry: Entry | Decision) -> str:
    """An entry is a secret if its command is, or if all that it did is."""
    audiences = [event.audience for event in entry.events]
    if EVERYONE in audiences:
        return entry.audience
    return narrowest(entry.audience, *audiences)

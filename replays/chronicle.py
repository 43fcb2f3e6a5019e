"""Reading a stretch of play through the chronicle's folds."""

from collections.abc import Iterator
from itertools import chain

from attrs import evolve

from questlog.engine.notation import slug
from questlog.events import vocabulary as ev
from questlog.events.entry import AMEND, PLAY, Entry
from questlog.events.errors import Refused, unknown
from questlog.projections.chronicle.biography import Biographer
from questlog.projections.chronicle.company import Company, Step
from questlog.projections.chronicle.story import Chapter, Teller
from questlog.projections.chronicle.summary import Summary, title_of
from questlog.projections.chronicle.totals import Ledger, When
from questlog.projections.narration import one_line
from questlog.projections.sheets import sheet
from questlog.projections.state import State
from questlog.projections.view import state_for
from questlog.replays import spans
from questlog.replays.format1 import Reteller
from questlog.replays.history import Filter, Listed, Progress, line_of_play
from questlog.replays.timeline import Timeline, asks


class Reader:
    """Follows entries from a state on, and gives each event with its context.

    `old` counts the entries of format 1 among them.
    """

    def __init__(self, timeline: Timeline, state: State) -> None:
        self.company = Company(state)
        self.dice: dict[str, tuple[str, ...]] = {}
        self.old = 0
        self._reteller = Reteller(self.company)
        for recorded in timeline.pack_events(state):
            if isinstance(recorded, ev.PackAdded):
                self.dice |= recorded.dice
            if isinstance(recorded, ev.PackAdded | ev.Tracked):
                for event in self._reteller.retell(recorded):
                    self.company.follow(event)

    def steps(self, entry: Entry) -> Iterator[Step]:
        for recorded in entry.events:
            yield from map(self.company.follow, self._reteller.retell(recorded))
        if entry.kind in PLAY and self._reteller.in_force:
            self.old += 1
        if ends_an_action(entry):
            self.company.arriving.clear()
            self._reteller.end_action()


def ends_an_action(entry: Entry) -> bool:
    return entry.kind in PLAY and not asks(entry)


def summarise(
    timeline: Timeline, seat: str, span: Filter, figure: str = "", progress: Progress | None = None
) -> Summary:
    """The summary of a span, or of one figure in it."""
    start, entries = _opening(timeline, line_of_play(timeline, seat, span, progress))
    first = last = next(entries)
    state = state_for(start, seat)
    began = When(first.entry.number, first.time)
    reader = Reader(timeline, state)
    company = reader.company
    id = _figure_meant(timeline, figure)
    ledger = Ledger(company, began, reader.dice)
    teller = Teller(company, Chapter(one_line(state.quest), began.entry, began.time, state.outcome))
    biographer = Biographer(company, id, state.quest)
    point, ended = start.entry, began.time
    for last in chain([first], entries):
        entry, when = last.entry, When(last.entry.number, last.time)
        for step in reader.steps(entry):
            ledger.count(step, when)
            if id:
                biographer.tell(step, when)
            else:
                teller.tell(step, entry.seat, when)
        if ends_an_action(entry):
            teller.end_action()
        if entry.kind in PLAY:
            point = entry.number
            if entry.kind != AMEND:
                ended = max(ended, last.time)
    figures = ledger.figures()
    if id:
        if id not in figures:
            raise unknown("figure", figure, figures, spans.RULE)
        figures = {id: figures[id]}
    end = state_for(timeline.state_at(point), seat)
    return Summary(
        title=title_of(figures[id].name if id else "", began.time, ended),
        seat=seat,
        figure=id,
        first=first.entry.number,
        last=max(last.entry.number, point),
        began=began.time,
        ended=ended,
        life_name=company.life_counter,
        money_name=company.purse,
        chapters=teller.chapters(),
        milestones=biographer.milestones,
        figures=figures,
        uncredited=ledger.uncredited,
        lines=list(_own_lines(company, end, [id] if id else end.owners)),
        caveats=list(_caveats(reader, ledger)),
    )


def span_of(timeline: Timeline, wanted: Filter, *, whole: bool) -> Filter:
    """With no quest and no dates, a summary is of the last evening unless it is of the `whole`."""
    if whole or wanted != Filter():
        return wanted
    return evolve(wanted, since=spans.last_evening(timeline))


def _opening(timeline: Timeline, entries: Iterator[Listed]) -> tuple[State, Iterator[Listed]]:
    """The table before the first entry of play, and all of the entries again."""
    read = []
    for listed in entries:
        read.append(listed)
        if listed.entry.kind in PLAY:
            break
    if not read:
        raise Refused("unknown", "Nothing was played in that time.", spans.RULE)
    parent = read[-1].entry.parent
    return timeline.state_at(parent) if parent else State(), chain(read, entries)


def _figure_meant(timeline: Timeline, word: str) -> str:
    """A figure goes by its ID, or by the name that it has now."""
    figures, wanted = timeline.state.figures, slug(word) or word
    if wanted in figures:
        return wanted
    return next((f.id for f in figures.values() if slug(f.name) == wanted), wanted)


def _own_lines(company: Company, end: State, owners: list[str]) -> Iterator[str]:
    """How the counters and markers that packs want told stand at the end."""
    sheets = [sheet(end, owner) for owner in owners]
    for name, label in company.labels.items():
        held = []
        for each in sheets:
            kinds = (text.partition(" ") for text in each.markers)
            markers = (sides for kind, _, sides in kinds if kind == name)
            if value := each.counters.get(name) or next(markers, ""):
                held.append(f"{each.name} {value}")
        if held:
            yield one_line(f"{label.capitalize()}: {', '.join(held)}.")


def _caveats(reader: Reader, ledger: Ledger) -> Iterator[str]:
    if not reader.company.life_counter:
        yield "This game has not recorded which counter is life, so its totals may be short."
    if reader.old:
        lost = ledger.uncredited
        yield (
            f"{reader.old:,} of these entries are in format 1, which did not record who did harm, "
            "or which items were finds. Harm is credited there only to an attack or a spell aimed "
            f"at the victim. Credited to nobody: damage {lost.damage:,}, kills {lost.kills:,}."
        )

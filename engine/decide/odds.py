"""Exact chances, found by deciding a command once for each way that its dice could fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeVar

from attrs import evolve, frozen

from questlog.engine.decide.referee import Referee
from questlog.engine.decide.upgrading import as_upgraded
from questlog.engine.notation import split
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.projections.fold import counter_change
from questlog.projections.state import State
from questlog.projections.view import event_for, state_for

R = TypeVar("R")
Results = tuple[str, ...]

# Work is counted, not timed, so that every machine answers and refuses the same commands.
# The unit is one recorded event.
MOST_WORK = 50_000
WORK_OF_A_RUN = 15
WORK_OF_A_MERGE = 10
WORK_OF_A_SEARCH = 150


@frozen
class Odds:
    """`outcomes` maps each result, such as ("orc-1 body -1", "orc-1 dead"), to its chance.

    `rolls` are the dice as modified now, and `assumed` the answers taken for any questions.
    """

    line: str
    rolls: tuple[ev.DiceRolled, ...]
    outcomes: dict[Results, Fraction]
    assumed: tuple[str, ...]

    def chance(self, result: str) -> Fraction:
        """The chance of one result, whatever else happens."""
        return sum((p for found, p in self.outcomes.items() if result in found), Fraction())


class _Way(NamedTuple):
    """The outcomes picked so far, and their chance since the last junction, where ways merge."""

    picks: tuple[Any, ...] = ()
    junction: Hashable = None
    chance: Fraction = Fraction(1)


class _Merged(Exception):
    """This way has met another, whose future is also its own."""


class _TooMuchWork(Exception):
    """Not a Refused, which a rule might catch and play on from."""


class _Explorer:
    """The oracle. Each run repeats the picks of one way, and then takes first branches."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.rolls: dict[tuple[str, str, str], ev.DiceRolled] = {}
        self.assumed: dict[str, None] = {}
        self._work = 0
        self._unexplored = [_Way()]
        self._ways_into: dict[Hashable, list[_Way]] = {}
        self._found: dict[Hashable, Any] = {}
        self._way, self._picked, self._steps = _Way(), 0, 0

    def explore(self, play: Callable[[], Sequence[ev.Event]]) -> dict[Results, Fraction]:
        """The chance of each result, the likeliest first."""
        endings: list[tuple[Results, _Way]] = []
        while self._unexplored:
            self._way, self._picked, self._steps = self._unexplored.pop(), 0, 0
            with suppress(_Merged):
                events = play()
                self._spend(len(events))
                endings.append((self._results(events), self._way))

        @cache
        def reaching(junction: Hashable) -> Fraction:
            if junction is None:
                return Fraction(1)
            ways = self._ways_into[junction]
            return sum((reaching(way.junction) * way.chance for way in ways), Fraction())

        first_told: dict[Results, Results] = {}  # The same results in another order are the same.
        chances: defaultdict[Results, Fraction] = defaultdict(Fraction)
        for results, way in endings:
            told = first_told.setdefault(tuple(sorted(results)), results)
            chances[told] += reaching(way.junction) * way.chance
        return dict(sorted(chances.items(), key=lambda pair: -pair[1]))

    def __call__(self, branches: Iterable[tuple[R, Fraction]]) -> R:
        if self._picked == len(self._way.picks):
            picks, junction, so_far = self._way
            ways = []
            for outcome, chance in branches:
                self._spend(WORK_OF_A_RUN)  # Paid in advance, so a huge roll is refused at once.
                ways.append(_Way((*picks, outcome), junction, so_far * chance))
            self._unexplored += reversed(ways)
            self._way = self._unexplored.pop()
        picked: R = self._way.picks[self._picked]
        self._picked += 1
        return picked

    def answer(self, question: str, options: Sequence[str]) -> Sequence[str]:
        self.assumed[f"{question} {options[0]}"] = None
        return split(options[0])

    def merge(self, table: Table, run: Callable[[], R], arguments: object) -> R:
        """Ways merge only within one call of a step, so its callers cannot tell them apart."""
        call, picked_before = self._next_step(), self._picked
        result = run()
        repeating = self._picked < len(self._way.picks)
        if repeating or self._picked == picked_before:
            return result
        self._spend(WORK_OF_A_MERGE)
        results = tuple(sorted(self._results(table.events)))
        junction = call, repr((result, arguments)), results, table.state.digest()
        ways = self._ways_into.setdefault(junction, [])
        ways.append(self._way)
        if len(ways) > 1:
            self._spend(len(table.events))
            raise _Merged
        self._way = _Way(self._way.picks, junction)
        return result

    def search(self, table: Table, run: Callable[[], R]) -> R:
        call, recorded = self._next_step(), len(table.events)
        if call in self._found:
            result: R
            result, self._steps = self._found[call]
            return result
        self._spend(WORK_OF_A_SEARCH)
        result = run()
        if len(table.events) == recorded:
            self._found[call] = result, self._steps
        return result

    def _next_step(self) -> Hashable:
        """Names a call of a marked step. Runs with the same picks so far give it the same name."""
        self._steps += 1
        return self._way.picks[: self._picked], self._steps

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise _TooMuchWork

    def _results(self, events: Sequence[ev.Event]) -> Results:
        """What the seat would see come of these events. Their rolls are noted on the way."""
        seen = [known for event in events if (known := event_for(event, self.seat))]
        for event in seen:
            if isinstance(event, ev.DiceRolled):
                self.rolls.setdefault((event.figure, event.purpose, event.die), event)
        return _results(seen)


def odds(referee: Referee, state: State, seat: str, line: str) -> Odds:
    """Worked out from the seat's own view, and whoever's turn it is."""
    if not (words := split(line)):
        raise Refused("malformed", "Give the command whose odds you want.")
    view = state_for(as_upgraded(referee, state.paused.before if state.paused else state), seat)

    def explore(explorer: _Explorer, words: Sequence[str]) -> Odds:
        supposing = Referee(referee.library, evolve(referee.inputs, oracle=explorer))
        try:
            found = explorer.explore(
                lambda: supposing.decide(view, view.entry + 1, GM, words).events
            )
        except _TooMuchWork:
            reason = "That could go too many ways to work out exactly. Ask about a part of it."
            raise Refused("too-large", reason, "core.dice") from None
        return Odds(line, tuple(explorer.rolls.values()), found, tuple(explorer.assumed))

    try:
        return explore(_Explorer(seat), words)
    except Refused as refusal:
        if words[0] == GM or refusal.code not in ("phase", "rule"):
            raise
        explorer = _Explorer(seat)
        explorer.assumed[f"Allowed although: {refusal.reason}"] = None
    return explore(explorer, [GM, "allow", *words])


def _results(events: Sequence[ev.Event]) -> Results:
    changes: Counter[str] = Counter()
    others = []
    arriving = ""  # The counters that a figure starts with follow its placing, and change nothing.
    for event in events:
        if not (isinstance(event, ev.CounterChanged) and event.owner == arriving):
            arriving = event.figure.id if isinstance(event, ev.FigurePlaced) else ""
        if not arriving and (change := counter_change(event)) and change.counter[0] != "_":
            changes[f"{change.owner} {change.counter}"] += change.by
        match event:
            case ev.FigureRemoved():
                others.append(f"{event.figure} {event.status}")
            case ev.FigurePlaced():
                others.append(f"{event.figure.kind} appears")
            case ev.EffectGained(name=name) | ev.ItemGained(name=name) if name[0] != "_":
                others.append(f"{event.owner} gains {name}")
            case ev.MarkerFlipped(marker=name) if name[0] != "_":
                others.append(f"{event.owner} {name} {event.side}")
    return (*(f"{what} {by:+}" for what, by in changes.items() if by), *others)

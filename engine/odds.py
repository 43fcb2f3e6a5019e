"""Exact chances, found by deciding a command once for each way that its dice could fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from questlog.engine.notation import split
from questlog.engine.referee import Decision, Referee
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.projections.state import State
from questlog.projections.view import event_for, state_for

MOST_WAYS = 20_000


@frozen
class Odds:
    """`outcomes` maps each result, such as ("orc-1 body -1", "orc-1 dead"), to its chance.

    `rolls` are the dice as modified now, and `assumed` the answers taken for any questions.
    """

    line: str
    rolls: tuple[ev.DiceRolled, ...]
    outcomes: dict[tuple[str, ...], Fraction]
    assumed: tuple[str, ...]

    def chance(self, result: str) -> Fraction:
        """The chance of one result, whatever else happens."""
        return sum((p for found, p in self.outcomes.items() if result in found), Fraction())


class _Ways:
    """Walks the tree of chance depth first: each run follows `path`, then takes first branches."""

    def __init__(self) -> None:
        self.path: list[tuple[int, int]] = []  # The branch taken, and how many there are.
        self.picks: list[tuple[Any, Fraction]] = []

    def pick(self, branches: Sequence[tuple[Any, Fraction]]) -> Any:
        if len(self.picks) == len(self.path):
            self.path.append((0, len(branches)))
        self.picks.append(branches[self.path[len(self.picks)][0]])
        return self.picks[-1][0]

    def turn(self) -> bool:
        self.picks = []
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1] = self.path[-1][0] + 1, self.path[-1][1]
        return bool(self.path)


def odds(referee: Referee, state: State, seat: str, line: str) -> Odds:
    """Worked out from the seat's own view, and whoever's turn it is."""
    ways = _Ways()
    referee = Referee(referee.library, evolve(referee.inputs, oracle=ways.pick))
    view = state_for(state.paused.before if state.paused else state, seat)
    outcomes: Counter[tuple[str, ...]] = Counter()
    rolls: dict[tuple[str, str], ev.DiceRolled] = {}
    assumed: dict[str, None] = {}
    for _ in range(MOST_WAYS):
        made = list(_run(referee, view, split(line), assumed))
        seen = [e for decision in made for each in decision.events if (e := event_for(each, seat))]
        for roll in (event for event in seen if isinstance(event, ev.DiceRolled)):
            rolls.setdefault((roll.figure, roll.purpose), roll)
        chance: Any = Fraction(1)
        for _, p in ways.picks:
            chance *= p
        outcomes[_results(seen)] += chance
        if not ways.turn():
            ranked: Any = dict(outcomes.most_common())
            return Odds(line, tuple(rolls.values()), ranked, tuple(assumed))
    raise Refused("too-large", f"That could go more than {MOST_WAYS:,} ways.", "core.dice")


def _run(
    referee: Referee, state: State, words: list[str], assumed: dict[str, None]
) -> Iterator[Decision]:
    if not words:
        raise Refused("malformed", "Give the command whose odds you want.")
    try:
        decision = referee.decide(state, state.entry + 1, GM, words)
    except Refused as refusal:
        if words[0] == GM or refusal.code not in ("phase", "rule"):
            raise
        assumed[f"Allowed although: {refusal.reason}"] = None
        decision = referee.decide(state, state.entry + 1, GM, [GM, "allow", *words])
    yield decision
    while paused := decision.state.paused:
        question = paused.question
        assumed[f"{question.text} {question.options[0]}"] = None
        answer = [question.verb, *split(question.options[0])]
        yield (decision := referee.decide(decision.state, decision.state.entry + 1, GM, answer))


def _results(events: Sequence[ev.Event]) -> tuple[str, ...]:
    changes: Counter[str] = Counter()
    others = []
    for event in events:
        match event:
            case ev.CounterChanged(owner=owner, counter=name) if name[0] != "_":
                changes[f"{owner} {name}"] += event.by
            case ev.FigureRemoved():
                others.append(f"{event.figure} {event.status}")
            case ev.FigurePlaced():
                others.append(f"{event.figure.kind} appears")
            case ev.EffectGained(name=name) | ev.ItemGained(name=name) if name[0] != "_":
                others.append(f"{event.owner} gains {name}")
            case ev.MarkerFlipped(marker=name) if name[0] != "_":
                others.append(f"{event.owner} {name} {event.side}")
    return (*(f"{what} {by:+}" for what, by in changes.items() if by), *others)

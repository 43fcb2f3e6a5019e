"""Turns and rounds: whose turn it is, and what its beginning and end bring."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from questlog.engine.content.traits import Until
from questlog.engine.pack import Pack
from questlog.engine.phases import Machine
from questlog.engine.sorts import PhaseName
from questlog.engine.table import Table
from questlog.engine.table.effects import Gained
from questlog.engine.table.memo import memoised
from questlog.engine.tabletop.heroes import party
from questlog.engine.tabletop.moments import RoundEnded, TurnDue, TurnEnded, TurnStarted
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.parts import (
    DISTANCE,
    MISSED,
    MOVEMENT,
    QUEST,
    RESTING,
    ROUND_NUMBER,
    STANDING_BY,
    WAITING,
    Figure,
    Owner,
    Side,
)

UNCOUNTED = "_uncounted"  # The quest's effect, in a round whose first monster came by being named.
_RESTING = frozenset(RESTING)
_EVENTS = {
    "begin": ev.TurnBegun,
    "grant": ev.TurnBegun,
    "skip": ev.TurnEnded,
    "end": ev.TurnEnded,
    "interrupt": ev.TurnEnded,
}


@frozen
class Turns:
    """A game's two machines, and its order of play.

    The `turn` machine starts at "waiting", and has the triggers "begin", "skip", "act", "end" and
    "reset". A figure is to act in any phase but "waiting", "standing-by", "ended" and those that
    are `spent`. In a `fresh` phase it has not yet done anything.

    The `round` machine begins a round with "start" or "new-round", and ends one just before the
    trigger `round_ends`. In its `asides`, figures may be to act without having a turn.

    `order` gives the figures who have a turn in the present phase. They go one at a time, unless
    they are all up `together`. `keeper` owns the round's number.
    """

    round: Machine[Any]
    turn: Machine[Any]
    order: Callable[[Table], Sequence[Figure]]
    together: Callable[[Table], bool] = lambda table: False
    fresh: Collection[str] = ("ready",)
    spent: Collection[str] = ("done",)
    asides: Collection[str] = ()
    round_ends: str = "new-round"
    keeper: str = QUEST

    def install(self, pack: Pack) -> None:
        round, turn = self.round, self.turn
        pack.roles |= {"to_act": to_act, "round": round_number}
        pack.recorders |= {(turn.name, trigger): event for trigger, event in _EVENTS.items()}
        pack.before(turn, "begin", rule=turn.rule)(_turn_is_due)
        pack.after(turn, "begin", rule=turn.rule)(_turn_starts)
        pack.after(turn, "skip", rule=turn.rule)(partial(spend, what=MISSED))
        pack.after(turn, "end", rule=turn.rule)(_turn_ends)
        pack.on(Gained, "core.turn-order")(_miss_a_turn_not_yet_taken)
        pack.verb("end", turn.rule, step="end", order=5)(_end)
        pack.before(round, self.round_ends, rule=round.rule)(end_round)
        pack.after(round, "start", "new-round", rule=round.rule, order=-10)(begin_round)


# Whose turn it is


def in_phase(table: Table, *phases: PhaseName, side: Side | None = None) -> list[Figure]:
    """The figures in play whose turn is in one of these phases."""
    now = table.state.phases.get(table.book.part(Turns).turn.name, {})
    return [figure for figure in table.figures(side) if now.get(figure.id, WAITING) in phases]


def to_act(table: Table) -> list[Figure]:
    turns = table.book.part(Turns)
    now = table.state.phases.get(turns.turn.name, {})
    up = [id for id, phase in now.items() if phase not in RESTING and phase not in turns.spent]
    if len(up) > 1:
        return [figure for figure in table.figures() if figure.id in up]
    return [table.state.figures[id] for id in up]


@memoised
def to_come(table: Table) -> list[Figure]:
    """Those who have yet to take their turn in this phase, in order."""
    turns = table.book.part(Turns)
    now = table.state.phases.get(turns.turn.name, {})
    return [f for f in turns.order(table) if now.get(f.id, WAITING) in (WAITING, STANDING_BY)]


def has_begun(table: Table, figure: Figure) -> bool:
    """Whether a figure that is to act has done anything yet."""
    turns = table.book.part(Turns)
    return table.phase(turns.turn, figure) not in turns.fresh


# Guards for the machines


def nobody_acts(table: Table) -> bool:
    now = table.state.phases.get(table.book.part(Turns).turn.name, {})
    return _RESTING.issuperset(now.values())


def all_have_gone(table: Table) -> bool:
    return nobody_acts(table) and not to_come(table)


def all_that_there_are_have_gone(table: Table) -> bool:
    """Where monsters come in by being named, only the table knows when the last has acted."""
    return all_have_gone(table) and not table.effect(QUEST, UNCOUNTED)


def no_hero_is_left(table: Table) -> bool:
    return not party(table)


def is_next(table: Table, figure: Figure) -> bool:
    return figure.id in _next_up(table)


@memoised
def _next_up(table: Table) -> list[str]:
    if table.book.part(Turns).together(table):
        return [figure.id for figure in to_come(table)]
    return [figure.id for figure in to_come(table)[:1]] if nobody_acts(table) else []


# What a turn has used


@frozen
class Tally:
    """Has triggers of the turn machine `spend` something: `counts` says what, for each trigger."""

    turn: Machine[Any]
    rule: str
    counts: Mapping[str, str]

    def install(self, pack: Pack) -> None:
        for trigger, what in self.counts.items():
            pack.after(self.turn, trigger, rule=self.rule)(partial(spend, what=what))


def spent(table: Table, figure: Figure, what: str) -> int:
    """How much of something a figure has used in its turn of this round."""
    return table.state.spent.get(figure.id, {}).get(what, 0)


def has_spent(table: Table, figure: Figure) -> bool:
    """Whether a figure has walked, or used anything else, in its turn of this round."""
    return any(what != MISSED for what in table.state.spent.get(figure.id, ()))


def spend(table: Table, figure: Figure, what: str, amount: int = 1) -> None:
    """Count something of which a turn allows several, such as attacks."""
    table.record(ev.Spent, figure.id, what, amount)


def moved(table: Table, figure: Figure) -> int:
    return spent(table, figure, DISTANCE)


def walk(table: Table, figure: Figure, route: Sequence[str], distance: int, left: int = 0) -> None:
    """Move a figure by its own legs. With no positions, the route is empty."""
    to = route[-1] if route else ""
    table.record(ev.Walked, figure.id, to, " ".join(route[:-1]), distance, left)


# Beginning and ending


def cut_short(table: Table, figure: Figure) -> None:
    """Leave a figure nothing more to do in its turn. The machine has the trigger "finish"."""
    turns = table.book.part(Turns)
    if table.phase(turns.turn, figure) not in turns.spent:
        table.advance_if_allowed(turns.turn, "finish", figure)


def end_turn(table: Table, figure: Figure) -> None:
    """End a figure's turn, unless it has died, missed the turn or ended it already."""
    if table.in_play(figure):
        table.advance_if_allowed(table.book.part(Turns).turn, "end", figure)


def owes_a_turn(table: Table, figure: Figure) -> bool:
    """Whether an effect will cost a figure its next turn, whatever happens before then."""
    return any(effect.until == Until.MISSED_TURN for effect in table.effects(figure))


def misses_turn(table: Table, figure: Figure) -> bool:
    return owes_a_turn(table, figure) or table.objection(TurnDue(figure)) is not None


def _turn_is_due(table: Table, figure: Figure) -> None:
    if table.action.granted != figure.id:
        table.announce(TurnDue(figure))
        _miss_if_it_must(table, figure)


def _miss_if_it_must(table: Table, figure: Figure) -> None:
    if table.in_play(figure) and misses_turn(table, figure):
        table.say(figure, f"{figure} misses a turn.")
        table.expire(figure, Until.MISSED_TURN)
        table.advance_if_allowed(table.book.part(Turns).turn, "skip", figure)


def step_back(table: Table, figure: Figure) -> bool:
    """Have a figure that is up stand by, if it can. Returns whether it does, and so may skip.

    Someone is always up, but to the players a turn has not begun until something is done in it.
    """
    turns = table.book.part(Turns)
    has_rolled_to_move = table.counter(figure, MOVEMENT) > 0
    if table.phase(turns.round) not in turns.asides and not has_rolled_to_move:
        table.advance_if_allowed(turns.turn, "stand-by", figure)
    return bool(table.phase(turns.turn, figure) == STANDING_BY)


def _miss_a_turn_not_yet_taken(table: Table, figure: Figure, gained: Gained) -> None:
    effect = table.effect(figure, gained.effect)
    if effect and effect.until == Until.MISSED_TURN and step_back(table, figure):
        _miss_if_it_must(table, figure)


def _turn_starts(table: Table, figure: Figure) -> None:
    table.expire(figure, Until.TURN_START)
    table.announce(TurnStarted(figure))


def _turn_ends(table: Table, figure: Figure) -> None:
    turns = table.book.part(Turns)
    if table.phase(turns.round) not in turns.asides:
        table.announce(TurnEnded(figure))
        table.expire(figure, Until.TURN_END)


def _end(table: Table, figure: Figure) -> None:
    """End the turn."""


def in_a_quest(table: Table) -> bool:
    """Whether a quest is under way, as it is while the GM may "intervene"."""
    round = table.book.machine(table.book.part(Turns).round)
    return "intervene" in round.exits[table.phase(round)]


def round_number(table: Table) -> int:
    return table.counter(table.book.part(Turns).keeper, ROUND_NUMBER)


def begin_round(table: Table) -> None:
    turns = table.book.part(Turns)
    table.record(ev.RoundBegun, turns.turn.name, turns.keeper, round_number(table) + 1)
    for owner in _bearers(table):
        table.expire(owner, Until.ROUND_START)


def end_round(table: Table) -> None:
    for hero in party(table):
        table.announce(RoundEnded(hero))
    for owner in _bearers(table):
        table.expire(owner, Until.ROUND_END)
        for effect in table.effects(owner):
            if effect.until == Until.NEXT_ROUND_END:
                with table.secretly(effect.audience), table.citing(effect.rule):
                    table.gain(owner, effect.name, Until.ROUND_END, effect.value, effect.source)


def clear_turns(table: Table) -> None:
    """Put every figure back to waiting, as when a fight is over."""
    table.record(ev.TurnsCleared, table.book.part(Turns).turn.name)


def _bearers(table: Table) -> list[Owner]:
    """The figures in play, and whatever else has effects, such as the quest."""
    state = table.state
    return [*table.figures(), *sorted(id for id in state.effects if id not in state.figures)]

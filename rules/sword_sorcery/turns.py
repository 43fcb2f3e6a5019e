"""Turns, and the activities that a turn may hold."""

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.events.errors import Refused
from questlog.events.parts import GM, HEROES, QUEST, Figure, Side
from questlog.rules.sword_sorcery.body import KO, TURN_COUNTERS
from questlog.rules.sword_sorcery.box import BATTLE, ROUND, TURN, UP, pack
from questlog.rules.sword_sorcery.components import ACTION, COMBAT, FREE, MOVING
from questlog.rules.sword_sorcery.moments import Doing, TurnEnded, TurnStarted

ENEMY_TURN = "_enemy-turn"  # A counter of the quest: an Enemy Turn follows the turn under way.


def in_phase(table: Table, *phases: str, side: Side | None = None) -> list[Figure]:
    turns = table.state.phases.get(TURN.name, {})
    return [f for f in table.figures(side) if turns.get(f.id, TURN.initial) in phases]


@pack.to_act
def to_act(table: Table) -> list[Figure]:
    return in_phase(table, *UP)


def begin_turn(table: Table, figure: Figure) -> None:
    if table.phase(TURN, figure) == "active":
        return
    for other in in_phase(table, "active"):
        end_turn(table, other)
    with table.citing("ss.phase.battle"):
        for other in in_phase(table, "ready"):
            if other.id != figure.id:
                table.advance(TURN, "reset", other)
        table.advance(TURN, "begin", figure)
        table.set_counter(QUEST, ENEMY_TURN, int(figure.side == HEROES))
    table.expire(figure, "turn-start")
    table.announce(TurnStarted(figure))


def end_turn(table: Table, figure: Figure) -> None:
    if table.in_play(figure):
        table.advance(TURN, "end", figure)
        table.expire(figure, "turn-end")
        for counter in TURN_COUNTERS:
            table.set_counter(figure, counter, 0)
        table.announce(TurnEnded(figure))


def left(table: Table, figure: Figure, activity: str) -> int:
    allowed = 1 if activity in (MOVING, FREE) else table.stat(figure, activity)
    return allowed - table.counter(figure, f"_{activity}")


def can(table: Table, figure: Figure, activity: str) -> bool:
    return left(table, figure, activity) > 0 and not table.objection(Doing(figure, activity))


def must_be_able(table: Table, figure: Figure, activity: str) -> None:
    table.check(Doing(figure, activity))
    if left(table, figure, activity) <= 0:
        table.refuse(f"{figure} has no {activity.title()} left this turn.", "ss.activity.budget")


def spend(table: Table, figure: Figure, activity: str, *, halts: bool = True) -> None:
    """Refuse an activity, or pay for it. Outside the Battle Phase, all are free."""
    if table.phase(ROUND) != BATTLE:
        return
    must_be_able(table, figure, activity)
    begin_turn(table, figure)
    with table.citing("ss.activity.types"):
        if activity != FREE:
            table.add(figure, f"_{activity}", 1)
        if activity in (COMBAT, ACTION) and halts and table.counter(figure, "_moved"):
            table.set_counter(figure, f"_{MOVING}", 1)


@pack.veto(Doing, "ss.condition.ko.effect", having=KO)
def floored(table: Table, figure: Figure, doing: Doing) -> str | None:
    barred = doing.activity in (MOVING, COMBAT)
    return f"{figure} is K.O., and must first stand up with `dash`." if barred else None


@pack.veto(Doing, "ss.condition.stun", having="stun")
def stunned(table: Table, figure: Figure, doing: Doing) -> str | None:
    """A hero with a second Combat keeps it. An enemy keeps none."""
    barred = doing.activity == COMBAT and (figure.side != HEROES or table.stat(figure, COMBAT) < 1)
    return f"{figure} is Stunned, and cannot attack." if barred else None


@pack.modifier(f"move {ACTION}", "ss.condition.slow", having="slow")
def slowed(table: Table, figure: Figure, query: Query) -> Change | None:
    """An enemy has no Action to lose, so it is short of movement under either ruling."""
    idles = table.option("slow-effect") == "lose-action" and figure.side == HEROES
    return Change("add", -1) if query.stat == (ACTION if idles else "move") else None


@pack.verb("end", "ss.phase.battle.order", step="end", order=-1)
def end(table: Table, figure: Figure) -> None:
    """End the turn. In the Time Phase or on a Journey, do nothing more there."""
    if table.phase(ROUND) == BATTLE:
        begin_turn(table, figure)
        end_turn(table, figure)
    else:
        table.advance(TURN, "end", figure)


@pack.verb("turn", "core.override", params.FIGURE, by=GM)
def give_turn(table: Table, figure: Figure) -> None:
    """Give a figure a fresh turn now, ending the one under way."""
    if table.phase(ROUND) != BATTLE:
        raise Refused("phase", "Turns are taken in the Battle Phase.", "ss.phase.battle")
    for other in in_phase(table, "active"):
        end_turn(table, other)
    begin_turn(table, figure)

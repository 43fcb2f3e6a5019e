"""Whose turn it is, and what a turn may hold."""

from questlog.engine.commands import params
from questlog.engine.notation import Command
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import GM, HEROES, MONSTERS, MOVEMENT, QUEST, Figure
from questlog.rules.heroquest.box import ACTIVE, ROUND, TURN, pack
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.moments import (
    Barrier,
    MonstersComing,
    MoveEnded,
    Planning,
    TurnDue,
    TurnEnded,
    TurnStarted,
)

ACTED = "_acted"  # An effect: the action of this turn, or of the last, has been used.
FOLLOWS = "_follows"  # An effect: this figure's turn comes straight after that of its source.


def leader(table: Table, figure: Figure) -> Figure | None:
    follows = table.effect(figure, FOLLOWS)
    return table.state.figures.get(follows.source) if follows else None


def _in_order(table: Table) -> list[Figure]:
    """The figures of the side whose phase it is."""
    side = table.phase(ROUND)
    figures = [figure for figure in table.figures() if figure.side == side]
    if side == MONSTERS:
        return [monster for monster in figures if not table.effect(monster, "dormant")]
    seating = list(table.state.figures)
    return sorted(figures, key=lambda hero: seating.index((leader(table, hero) or hero).id))


def _with_phase(table: Table, *phases: str) -> list[Figure]:
    turns = table.state.phases.get(TURN.name, {})
    return [f for f in table.figures() if turns.get(f.id, TURN.initial) in phases]


@pack.to_act
def to_act(table: Table) -> list[Figure]:
    return _with_phase(table, *ACTIVE)


def _waiting(table: Table) -> list[Figure]:
    return [figure for figure in _in_order(table) if table.phase(TURN, figure) == "waiting"]


def _turn_is_due(table: Table) -> bool:
    side = table.phase(ROUND)
    if side == MONSTERS:
        # With no positions there may be monsters that we have not heard of, so the GM ends it.
        return bool(_waiting(table)) or (table.mapped and not to_act(table))
    return side == HEROES and not to_act(table)


@pack.step("next-turn", "hq.turn.order", _turn_is_due, order=20)
def next_turn(table: Table) -> None:
    if table.phase(ROUND) == HEROES and not _waiting(table):
        table.advance(ROUND, "monsters")
        for hero in table.figures(HEROES):
            table.announce(MonstersComing(hero))
    if table.phase(ROUND) == MONSTERS:
        for monster in _waiting(table):
            begin_turn(table, monster)
        if to_act(table) or not table.mapped:
            return
        new_round(table)
    for hero in _waiting(table)[:1]:
        begin_turn(table, hero)


def new_round(table: Table) -> None:
    table.advance(ROUND, "heroes")
    table.add(QUEST, "round", 1)
    table.space.forget()
    for figure in table.figures():
        table.advance(TURN, "reset", figure)


def begin_turn(table: Table, figure: Figure) -> None:
    if not table.in_play(figure):
        return
    if any(effect.until == "missed-turn" for effect in table.effects(figure)):
        table.say(figure, f"{figure} misses a turn.")
        table.expire(figure, "missed-turn")
        table.advance(TURN, "skip", figure)
        return
    table.announce(TurnDue(figure))
    if table.phase(TURN, figure) == "waiting":
        table.expire(figure, "turn-start")
        table.advance(TURN, "begin", figure)
        table.announce(TurnStarted(figure))
        for barrier in () if table.mapped else barriers(table, figure):
            with table.citing(barrier.rule):
                table.remind(figure, barrier.text)


def barriers(table: Table, figure: Figure) -> list[Barrier]:
    table.announce(planning := Planning(figure, []))
    return planning.barriers


def spend(table: Table, figure: Figure, trigger: str = "act") -> bool:
    """Use up the move or the action of a turn. Returns whether the figure lived to do it."""
    for other in to_act(table):
        if other.id != figure.id and other.side == figure.side:
            _end_if_begun(table, other)
    if trigger != "move" and table.phase(TURN, figure) == "moving":
        end_move(table, figure)
    if table.in_play(figure):
        with table.citing("hq.turn.structure" if trigger == "move" else "hq.turn.actions"):
            table.advance(TURN, trigger, figure)
            if trigger != "move" and figure.side == HEROES and edition(table).last_gasp:
                table.gain(figure, ACTED, "turn-start")
    return table.in_play(figure)


def _end_if_begun(table: Table, monster: Figure) -> None:
    """Monsters act one at a time, so one that has started cannot go on after another."""
    if table.phase(TURN, monster) != "ready":
        end_turn(table, monster)


def end_move(table: Table, figure: Figure) -> None:
    if table.mapped and not table.counter(figure, "_moved"):
        return
    if not table.effect(figure, "_move-over"):
        table.gain(figure, "_move-over", "turn-end")
        table.announce(MoveEnded(figure))
        table.expire(figure, "move")


def cut_short(table: Table, figure: Figure) -> None:
    """Leave a figure nothing more of its turn."""
    if table.phase(TURN, figure) in ACTIVE:
        end_move(table, figure)
        if table.in_play(figure):
            table.advance(TURN, "finish", figure)


def _finished(table: Table) -> Figure | None:
    return next(iter(_with_phase(table, "done")), None)


@pack.step("end-turn", "hq.turn.structure", _finished, order=10)
@pack.verb("end", "hq.turn.structure", step="end", order=5)
def end_turn(table: Table, figure: Figure) -> None:
    """End the turn."""
    with table.citing("hq.turn.structure"):
        table.advance(TURN, "end", figure)
        end_move(table, figure)
        if table.in_play(figure):
            table.announce(TurnEnded(figure))
        table.set_counter(figure, MOVEMENT, 0)
        table.set_counter(figure, "_moved", 0)
        table.expire(figure, "turn-end")


@pack.verb("end", "hq.turn.order", by=TABLE, step="end-monsters", order=5)
def end_monsters(table: Table) -> None:
    """End the turn of all the monsters."""
    if table.action.sender not in (GM, MONSTERS):
        raise Refused("seat", "Only the monsters' player ends their turn.", "core.seats")
    for monster in to_act(table):
        end_turn(table, monster)
    new_round(table)


@pack.hand_over
def hand_over(table: Table, figure: Figure) -> Command | None:
    """On a map, only the very next figure may take over, and only from one that has begun."""
    acting, side = to_act(table), table.phase(ROUND)
    if side not in (HEROES, MONSTERS) or table.phase(TURN, figure) not in ("waiting", "ended"):
        return None
    if side == MONSTERS:
        first = not table.mapped or table.figures(HEROES)[:1] == [figure]
        return Command("", "end") if figure.side == HEROES and first else None
    if not acting:
        return None
    waiting = _waiting(table)
    is_next = waiting[:1] == [figure] or (not waiting and figure.side == MONSTERS)
    if table.mapped and (table.phase(TURN, acting[0]) == "ready" or not is_next):
        return None
    return Command(acting[0].id, "end")


@pack.verb("turn", "core.override", params.FIGURE, by=GM)
def give_turn(table: Table, figure: Figure) -> None:
    """Give a figure a fresh turn now, cutting short the one under way."""
    if table.phase(ROUND) not in (HEROES, MONSTERS):
        raise Refused("phase", "There are no turns between quests.", "hq.turn.order")
    for other in (*to_act(table), figure):
        table.advance(TURN, "reset", other)
        table.set_counter(other, MOVEMENT, 0)
        table.set_counter(other, "_moved", 0)
        table.expire(other, "turn-end", "turn-start")
    if table.phase(ROUND) != figure.side:
        table.advance(ROUND, figure.side)
    table.advance(TURN, "begin", figure)

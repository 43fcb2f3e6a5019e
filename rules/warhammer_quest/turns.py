"""The four phases of a turn, and whose go it is within them."""

from questlog.engine.commands import params
from questlog.engine.commands.reading import Attempt
from questlog.engine.notation import Command
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import DEAD, GM, MONSTERS, MOVEMENT, QUEST, Figure, Side
from questlog.rules.warhammer_quest.body import DOWN
from questlog.rules.warhammer_quest.box import (
    ACTIVE,
    EXPLORATION,
    POWER,
    ROUND,
    TURN,
    WARRIORS,
    able,
    leader,
    pack,
    tagged,
    warriors,
)
from questlog.rules.warhammer_quest.moments import (
    PowerRolled,
    RoundEnded,
    TurnDue,
    TurnEnded,
    TurnStarted,
    WarriorsDone,
)

BLOWS, MOVED, BUSY = "_blows", "_moved", "_busy"
HAS_A_LAST_WORD = "last-word"  # A stat: above 0, the Exploration Phase waits for this warrior.


def by_hand(table: Table) -> bool:
    """Whether a person says what each monster does."""
    return not table.mapped or table.option("monsters") == "by-hand"


def in_phase(table: Table, *phases: str, side: Side | None = None) -> list[Figure]:
    turns = table.state.phases.get(TURN.name, {})
    return [f for f in table.figures(side) if turns.get(f.id, TURN.initial) in phases]


@pack.to_act
def to_act(table: Table) -> list[Figure]:
    return in_phase(table, *ACTIVE)


def _waiting_warriors(table: Table) -> list[Figure]:
    first, party = leader(table), warriors(table)
    waiting = [warrior for warrior in party if table.phase(TURN, warrior) == "waiting"]
    return sorted(waiting, key=lambda w: (w.id != first.id, -table.stat(w, "initiative")))


@pack.step("power-phase", "whq.phase.power", lambda table: table.phase(ROUND) == POWER, order=20)
def power_phase(table: Table) -> None:
    table.add(QUEST, "round", 1)
    table.announce(PowerRolled(leader(table), table.total(None, "power")))
    if table.phase(ROUND) == POWER:
        table.advance(ROUND, "warriors")


def _nobody_acts_in(table: Table, phase: str) -> bool:
    return table.phase(ROUND) == phase and not to_act(table)


@pack.step("next-warrior", "whq.phase.warriors", lambda t: _nobody_acts_in(t, WARRIORS), order=20)
def next_warrior(table: Table) -> None:
    if waiting := _waiting_warriors(table):
        begin_turn(table, waiting[0])
        return
    table.advance(ROUND, "monsters")
    table.announce(WarriorsDone(leader(table)))
    with table.citing("whq.phase.monsters"):
        for monster in in_phase(table, "waiting", side=MONSTERS) if by_hand(table) else ():
            begin_turn(table, monster)


def begin_turn(table: Table, figure: Figure) -> None:
    table.announce(TurnDue(figure))
    if not table.in_play(figure):
        return
    idle = [effect for effect in table.effects(figure) if effect.until == "missed-turn"]
    if idle or not able(table, figure):
        table.say(figure, f"{figure} misses the turn.")
        table.expire(figure, "missed-turn")
        table.advance(TURN, "skip", figure)
    elif table.phase(TURN, figure) == "waiting":
        table.advance(TURN, "begin", figure)
        table.announce(TurnStarted(figure))


def spend(table: Table, figure: Figure, trigger: str) -> None:
    """Use a part of the turn: "move", "attack", "act" in place of attacks, or "toil" for all."""
    table.advance(TURN, trigger, figure)
    if figure.side == WARRIORS:
        table.set_counter(figure, BUSY, 1)


def cut_short(table: Table, figure: Figure) -> None:
    if table.in_play(figure) and table.phase(TURN, figure) in ACTIVE:
        table.advance(TURN, "finish", figure)


def _finished(table: Table) -> Figure | None:
    turns = table.state.phases.get(TURN.name, {})
    for id, phase in turns.items():
        if phase == "done" or (phase in ACTIVE and not able(table, table.state.figures[id])):
            return table.state.figures[id]
    return None


@pack.step("end-turn", "whq.phase.warriors", _finished, order=10)
@pack.verb("end", "whq.phase.warriors", step="end", order=5)
def end_turn(table: Table, figure: Figure) -> None:
    """End this figure's turn."""
    closing = table.phase(TURN, figure) == "closing"
    table.advance(TURN, "end", figure)
    if not closing:
        for counter in (MOVEMENT, MOVED, BLOWS):
            table.set_counter(figure, counter, 0)
        table.announce(TurnEnded(figure))
        table.expire(figure, "own-turn")


@pack.verb("end", "whq.phase.monsters", by=TABLE, step="end-monsters", order=5)
def end_monsters(table: Table) -> None:
    """End the turn of all the monsters."""
    if table.action.sender not in (GM, MONSTERS):
        raise Refused("seat", "Only the monsters' player ends their turn.", "core.seats")
    for monster in to_act(table):
        end_turn(table, monster)


@pack.verb("next", "whq.turn", by=TABLE, step="next", order=6)
def next_phase(table: Table) -> None:
    """End the phase: whoever has yet to act in it does nothing."""
    waiting = _waiting_warriors(table) if table.phase(ROUND) == WARRIORS else []
    figures = [*to_act(table), *waiting]
    for figure in figures:
        table.action.must_control(figure)
    for figure in figures:
        if figure in waiting and table.in_play(figure):
            begin_turn(table, figure)
        if table.phase(TURN, figure) in (*ACTIVE, "done"):
            end_turn(table, figure)


@pack.step("exploration", "whq.phase.exploration", lambda t: _nobody_acts_in(t, MONSTERS), order=30)
def exploration_phase(table: Table) -> None:
    table.advance(ROUND, "exploration")
    for warrior in warriors(table):
        if able(table, warrior) and table.stat(warrior, HAS_A_LAST_WORD, base=0):
            table.advance(TURN, "close", warrior)


@pack.step("end-round", "whq.turn", lambda table: _nobody_acts_in(table, EXPLORATION), order=20)
def end_round(table: Table) -> None:
    with table.citing("whq.zero-wounds"):
        for warrior in warriors(table):
            if table.effect(warrior, DOWN):
                table.remove(warrior, DEAD)
    for warrior in warriors(table):
        table.announce(RoundEnded(warrior))
    owners: list[Figure | str] = [*table.figures(), QUEST]
    for owner in owners:
        table.expire(owner, "turn-end")
        for effect in table.effects(owner):
            if effect.until == "next-turn-end":
                table.gain(owner, effect.name, "turn-end", effect.value)
    for figure in table.figures():
        table.set_counter(figure, BUSY, 0)
        table.advance(TURN, "reset", figure)
    table.space.forget()
    table.advance(ROUND, "power")


@pack.veto(Attempt, "whq.zero-wounds")
def _helpless(table: Table, figure: Figure, attempt: Attempt) -> str | None:
    if attempt.verb != "end" and (why := tagged(table, figure, "helpless")):
        table.refuse(f"{figure} is {why}, and can do nothing.", table.book.traits[why].rule)
    return None


@pack.hand_over
def hand_over(table: Table, figure: Figure) -> Command | None:
    """On a map, only the very next warrior may take over, and only from one who has begun."""
    acting, phase = to_act(table), table.phase(ROUND)
    if not acting or (figure in acting and phase != EXPLORATION):
        return None
    if phase == MONSTERS:
        return Command("", "end") if figure.side == WARRIORS and not table.mapped else None
    if table.mapped:
        is_next = phase == WARRIORS and _waiting_warriors(table)[:1] == [figure]
        if not is_next or table.phase(TURN, acting[0]) == "ready":
            return None
    return Command(acting[0].id, "end")


@pack.verb("turn", "core.override", params.FIGURE, by=GM, step="next")
def give_turn(table: Table, figure: Figure) -> None:
    """Give a figure a fresh turn now. Whoever was acting starts again afterwards."""
    if table.phase(ROUND) == EXPLORATION:
        raise Refused("phase", "Nobody takes a turn in the Exploration Phase.", "whq.turn")
    for other in (*in_phase(table, *ACTIVE, side=WARRIORS), figure):
        table.advance(TURN, "reset", other)
        for counter in (MOVEMENT, MOVED, BLOWS):
            table.set_counter(other, counter, 0)
        table.expire(other, "own-turn")
    table.advance(TURN, "begin", figure)

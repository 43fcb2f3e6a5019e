"""Beginning and ending turns on someone's word, and not as the order of play has them."""

from questlog.engine.content.traits import Until
from questlog.engine.table import Table
from questlog.engine.tabletop.turns import Turns, end_turn, has_begun, to_act
from questlog.events.errors import Refused
from questlog.events.parts import GM, MONSTERS, STANDING_BY, WAITING, Figure


def take_turn(table: Table, figure: Figure) -> None:
    turn = table.book.part(Turns).turn
    if table.in_play(figure) and (phase := table.phase(turn, figure)) in (WAITING, STANDING_BY):
        table.advance(turn, "begin" if phase == WAITING else "resume", figure)


def end_monsters(table: Table) -> None:
    """End the turn of all the monsters."""
    if table.action.sender not in (GM, MONSTERS):
        raise Refused("seat", "Only the monsters' player ends their turn.", "core.seats")


def end_every_turn(table: Table) -> None:
    monsters = to_act(table)
    idle = monsters and not any(has_begun(table, monster) for monster in monsters)
    if idle and len(monsters) == len(table.book.part(Turns).order(table)):
        table.say(None, "The monsters do nothing.")
    for monster in monsters:
        end_turn(table, monster)


def give_turn(table: Table, figure: Figure) -> None:
    """Give a figure a fresh turn now, cutting short the one under way."""
    turn = table.book.machine(table.book.part(Turns).turn)
    acting = to_act(table)
    for other in acting:
        is_under_way = has_begun(table, other)
        if table.allows(turn, "interrupt", other):
            table.advance(turn, "interrupt", other)
            if is_under_way or len(acting) == 1:  # Of a side that is all up, the rest only waited.
                table.expire(other, Until.TURN_END)
        elif "interrupt" not in turn.triggers and is_under_way:
            end_turn(table, other)
    if not table.in_play(figure):
        return
    table.advance(turn, "reset", figure)
    if "grant" in turn.triggers:
        table.expire(figure, Until.TURN_START)
        table.advance(turn, "grant", figure)
    else:
        table.action.granted = figure.id
        table.advance(turn, "begin", figure)

"""What HeroQuest adds to the transitions of a turn."""

from questlog.engine.api import HEROES, Figure, Table, turns
from questlog.rules.heroquest import moments, routes
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import ROUND, TURN, Turn


@pack.after(ROUND, "monsters", rule="hq.turn.order")
def monsters_are_coming(table: Table) -> None:
    for hero in table.figures(HEROES):
        table.announce(moments.MonstersComing(hero))


@pack.after(TURN, "begin", rule="hq.turn.order", order=1)  # After the turn's own opening.
def remind_of_barriers(table: Table, figure: Figure) -> None:
    if not table.mapped:
        for barrier in routes.barriers(table, figure):
            table.remind(figure, barrier.text, barrier.rule)


@pack.before(TURN, "grant", rule="hq.turn.order")
def change_sides(table: Table, figure: Figure) -> None:
    if table.phase(ROUND) != figure.side:
        table.advance(ROUND, "change-sides")


@pack.before(TURN, "move", "act", "attack", rule="hq.turn.structure", order=-1)
def one_at_a_time(table: Table, figure: Figure) -> None:
    """Monsters are all up together, but one that has started cannot go on after another."""
    for other in table.to_act():
        if other.id != figure.id and other.side == figure.side and turns.has_begun(table, other):
            table.advance(TURN, "end", other)


@pack.before(TURN, "act", "attack", rule="hq.turn.structure")
def halt_to_act(table: Table, figure: Figure) -> None:
    if table.phase(TURN, figure) == Turn.MOVING:
        table.advance(TURN, "halt", figure)


@pack.before(TURN, "finish", "end", rule="hq.turn.structure")
def halt_for_the_turn(table: Table, figure: Figure) -> None:
    table.advance_if_allowed(TURN, "halt", figure)


@pack.after(TURN, "halt", rule="hq.turn.structure")
def end_the_move(table: Table, figure: Figure) -> None:
    if turns.moved(table, figure) or not table.mapped:
        table.announce(moments.MoveEnded(figure))
        table.expire(figure, moments.Lasts.MOVE)

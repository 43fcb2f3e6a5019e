"""What happens at 0 Wounds: a monster dies and pays its gold, and a warrior falls."""

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, inventory, life, turns
from questlog.rules.warhammer_quest.figures import DOWN, WARRIORS, WOUNDS, warriors
from questlog.rules.warhammer_quest.moments import Falling
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND

LOOT = "_loot"  # The gold that a warrior has earned in this dungeon or battle.
FELLED_BY = "_felled-by"  # A marker: the weapon, trap or spell that brought a warrior down.


def _fall(table: Table, figure: Figure, by: Figure | None, cause: str) -> None:
    if table.effect(figure, DOWN):
        return
    if ql.HERO in figure.tags:
        table.gain(figure, DOWN, source=by.id if by else "")
        if cause:
            table.mark(figure, FELLED_BY, cause)
    else:
        life.kill(table, figure, by, cause)
    table.announce(Falling(figure))


pack.use(ql.Life(WOUNDS, "whq.zero-wounds", fall=_fall))


@pack.on(ql.Healed, "whq.zero-wounds")
@pack.on(ql.Overruled, "whq.zero-wounds", order=-1)
def _get_up(table: Table, figure: Figure, _: ql.Healed | ql.Overruled) -> None:
    if life.left(table, figure) > 0:
        table.lose(figure, DOWN)
        table.unmark(figure, FELLED_BY)


@pack.before(ROUND, "new-round", rule="whq.zero-wounds", order=-10)
def _the_fallen_die(table: Table) -> None:
    for warrior in warriors(table):
        if down := table.effect(warrior, DOWN):
            life.kill(
                table,
                warrior,
                _killer(table, down.source),
                table.markers(warrior).get(FELLED_BY, ""),
            )


def _killer(table: Table, id: str) -> Figure | None:
    """A monster still has the credit when it has been slain and cleared away since."""
    if not id:
        return None
    cleared_away = Figure(id, id.capitalize(), "", ql.MONSTERS, ql.MONSTERS, "", status=ql.GONE)
    return table.state.figures.get(id, cleared_away)


@pack.on(ql.Died, "whq.reward")
def _pay_the_killer(table: Table, victim: Figure, death: ql.Died) -> None:
    if death.by and death.by.side == WARRIORS and victim.side != WARRIORS:
        earn(table, death.by, table.stat(victim, "bounty"))


def earn(table: Table, warrior: Figure, gold: int) -> None:
    inventory.find_money(table, warrior, gold)
    if turns.in_a_quest(table) and not table.state.outcome:
        table.add(warrior, LOOT, gold)

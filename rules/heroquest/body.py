"""Wounds, healing and death."""

from questlog.engine.table import Table
from questlog.engine.tabletop.moments import Overruled
from questlog.events import vocabulary as ev
from questlog.events.parts import DEAD, Figure
from questlog.rules.heroquest.box import pack
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.moments import Died, Dying, Felled, Wounded


def lose_body(table: Table, figure: Figure, amount: int) -> int:
    """Take Body with nothing following from it. Returns how much was there to lose."""
    lowest = table.stat(figure, "lowest-body", base=0)
    lost = max(0, min(amount, table.counter(figure, "body") - lowest))
    table.add(figure, "body", -lost)
    return lost


def wound(table: Table, figure: Figure, amount: int, by: Figure | None = None, *tags: str) -> int:
    """Returns the Body lost."""
    lost = lose_body(table, figure, amount) if table.in_play(figure) else 0
    if lost:
        table.expire(figure, "wounded")
        table.announce(Wounded(figure, [lost], by, tags))
        check_death(table, figure)
    return lost


def heal(table: Table, figure: Figure, amount: int, counter: str = "body") -> None:
    missing = figure.profile[counter] - table.counter(figure, counter)
    table.add(figure, counter, max(0, min(amount, missing)))


def check_death(table: Table, figure: Figure) -> None:
    if not table.in_play(figure):
        return
    mindless = figure.profile.get("mind", 0) > 0 >= table.counter(figure, "mind")
    if (mindless and edition(table).death_at_no_mind) or _is_broken(table, figure):
        with table.citing("hq.death"):
            kill(table, figure)


def _is_broken(table: Table, figure: Figure) -> bool:
    if table.counter(figure, "body") > 0 or table.prevented(Dying(figure)):
        return False
    table.announce(Felled(figure))
    return table.counter(figure, "body") <= 0


def kill(table: Table, figure: Figure) -> None:
    table.remove(figure, DEAD)
    table.announce(Died(figure))


@pack.on(Overruled, "hq.death")
def overruled(table: Table, figure: Figure, _: Overruled) -> None:
    # Changing the sheet of one who is dead already is no second death.
    if figure.status == DEAD and any(isinstance(e, ev.FigureRemoved) for e in table.events):
        table.announce(Died(figure))
    check_death(table, figure)

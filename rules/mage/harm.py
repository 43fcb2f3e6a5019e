"""Hits, morale, and leaving the battle."""

from questlog.engine.api import Died, Figure, Table, Wounded, counted, life
from questlog.rules.mage import battlefield, components, moments
from questlog.rules.mage.pack import pack


def d3(table: Table, figure: Figure, purpose: str) -> int:
    result = (table.total(figure, purpose) + 1) // 2
    table.say(figure, f"As a D3, that is {result}.", "mage.base.d3")
    return result


def left_to_the_table(table: Table, figure: Figure, text: str) -> bool:
    """With the table's own wargame, only report what befalls anyone but a mage."""
    if theirs := battlefield.own_wargame(table) and components.MAGE not in figure.tags:
        table.remind(figure, text, "mage.base.own-wargame")
    return theirs


def hit(table: Table, figure: Figure, by: Figure | None, cause: str = "", hits: int = 1) -> None:
    """Take 1 of a figure's strength for each hit."""
    if not left_to_the_table(table, figure, f"{figure} takes {counted(hits, 'hit')}."):
        life.wound(table, figure, hits, by, cause=cause)


@pack.on(Wounded, "mage.light.boost-morale", having="brittle")
def rout_again(table: Table, unit: Figure, _: Wounded) -> None:
    if life.left(table, unit) > 0:
        table.lose(unit, "brittle")
        table.lose(unit, "shaken")
        table.gain(unit, "routed")


def leave_the_battle(table: Table, figure: Figure, status: str) -> None:
    """Take off a figure that has not died."""
    table.remove(figure, status)
    table.announce(moments.Fallen(figure))


@pack.on(Died, "mage.base.unit")
def count_as_fallen(table: Table, figure: Figure, _: Died) -> None:
    table.announce(moments.Fallen(figure))


def check_morale(table: Table, figure: Figure) -> None:
    if "fearless" in figure.tags or not table.in_play(figure):
        return
    with table.citing("mage.base.morale"):
        change = table.stat(figure, "morale", base=0)
        check = f"a morale check at {change:+}" if change else "a morale check"
        if left_to_the_table(table, figure, f"{figure} takes {check}."):
            return
        if table.has(figure, "routed"):
            return
        if table.total(figure, "morale", stat="morale") < int(table.option("morale-target")):
            was_shaken = table.lose(figure, "shaken")
            table.gain(figure, "routed" if was_shaken else "shaken")


def wavering(table: Table, figure: Figure) -> bool:
    return table.has(figure, "shaken") or table.has(figure, "routed")

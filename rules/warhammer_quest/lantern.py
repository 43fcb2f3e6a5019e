"""The lantern, and those who stray from its light."""

from questlog.engine.chance.expressions import roll
from questlog.engine.commands import params
from questlog.engine.geometry.shoving import nearest_free
from questlog.engine.table import Table
from questlog.engine.tabletop import inventory, life
from questlog.engine.tabletop.moments import Died, RoundEnded
from questlog.events.parts import AWAY, GM, IN_PLAY, Figure
from questlog.rules.warhammer_quest.figures import LANTERN, WOUNDS, lantern_bearer, leader, warriors
from questlog.rules.warhammer_quest.geometry import apart, board, lit, on_squares, section_of
from questlog.rules.warhammer_quest.movement import going
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.settings import indoors

LAST_SEEN = "_lantern-at"
IN_THE_DARK = {1: "d6", 2: "d3", 3: "d3"}  # The Wounds for each roll.


def _dropped(table: Table) -> bool:
    return not lantern_bearer(table) and bool(indoors(table) and warriors(table))


@pack.step("take-lantern", "whq.lantern", _dropped, order=-5)
def take_lantern(table: Table) -> None:
    """The warrior nearest to where it fell takes it. A party with none is given one."""
    party, where = warriors(table), ""
    for figure in table.state.figures.values():
        if figure.status not in (IN_PLAY, AWAY) and (lantern := table.item(figure, LANTERN)):
            table.take(figure, lantern)
            where = table.markers(figure).get(LAST_SEEN, "")
    if where and on_squares(table):
        party.sort(key=lambda warrior: apart(table.place_of(warrior), where))
    table.give(party[0], LANTERN)


def note_place(table: Table, warrior: Figure) -> None:
    """Call before a warrior leaves the board."""
    if on_squares(table) and table.item(warrior, LANTERN):
        table.mark(warrior, LAST_SEEN, table.place_of(warrior))


@pack.on(Died, "whq.lantern")
def _where_it_fell(table: Table, figure: Figure, death: Died) -> None:
    if on_squares(table) and table.item(figure, LANTERN):
        table.mark(figure, LAST_SEEN, death.area)


@pack.on(RoundEnded, "whq.lantern.lost", order=10)
def _left_in_the_dark(table: Table, warrior: Figure, _: RoundEnded) -> None:
    if not on_squares(table):
        return
    if _dropped(table):
        take_lantern(table)
    if section_of(table, warrior) not in lit(table):
        with table.citing("whq.lantern"):
            table.say(warrior, f"{warrior} is lost in the dark.")
        stray(table, warrior)


@pack.verb("stray", "whq.lantern.lost", params.FIGURE, by=GM, step="intervene")
def stray(table: Table, warrior: Figure) -> None:
    """Roll for a warrior who has ended a turn outside the lantern's light."""
    die = table.total(warrior, "lost")
    hurt = roll(table, warrior, "wounds", IN_THE_DARK.get(die, "0"))
    life.wound(table, warrior, min(hurt, table.counter(warrior, WOUNDS) - 1), cause="the-dark")
    if die == 1:
        inventory.lose_money(table, warrior, roll(table, warrior, "gold", "d6x50"))
    table.gain(warrior, "shaken")
    if not on_squares(table):
        table.remind(warrior, f"Put {warrior} on the free dry square nearest the lantern.")
        return
    wet, lantern = going(table, warrior).wet, table.place_of(leader(table))
    if free := nearest_free(board(table), lantern, lambda place: place not in wet):
        table.move(warrior, table.choose(warrior, "square", f"Where does {warrior} turn up?", free))

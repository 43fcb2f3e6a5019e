"""The lantern, and those who stray from its light."""

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, inventory, life, shoving
from questlog.rules.warhammer_quest import geometry, movement, settings
from questlog.rules.warhammer_quest.figures import LANTERN, WOUNDS, lantern_bearer, leader, warriors
from questlog.rules.warhammer_quest.pack import pack

LAST_SEEN = "_lantern-at"
IN_THE_DARK = {1: "d6", 2: "d3", 3: "d3"}  # The Wounds for each roll.


def _dropped(table: Table) -> bool:
    return not lantern_bearer(table) and bool(settings.indoors(table) and warriors(table))


@pack.step("take-lantern", "whq.lantern", _dropped, order=-5)
def take_lantern(table: Table) -> None:
    """The warrior nearest to where it fell takes it. A party with none is given one."""
    party, where = warriors(table), ""
    for figure in table.state.figures.values():
        if figure.status != ql.IN_PLAY and (lantern := table.item(figure, LANTERN)):
            table.take(figure, lantern)
            where = table.markers(figure).get(LAST_SEEN, "")
    if where and geometry.on_squares(table):
        party.sort(key=lambda warrior: geometry.apart(table.place_of(warrior), where))
    table.give(party[0], LANTERN)


def note_place(table: Table, warrior: Figure) -> None:
    """Call before a warrior leaves the board."""
    if geometry.on_squares(table) and table.item(warrior, LANTERN):
        table.mark(warrior, LAST_SEEN, table.place_of(warrior))


@pack.on(ql.Died, "whq.lantern")
def _where_it_fell(table: Table, figure: Figure, death: ql.Died) -> None:
    if geometry.on_squares(table) and table.item(figure, LANTERN):
        table.mark(figure, LAST_SEEN, death.area)


@pack.on(ql.RoundEnded, "whq.lantern.lost", where=geometry.on_squares, order=10)
def _left_in_the_dark(table: Table, warrior: Figure, _: ql.RoundEnded) -> None:
    if _dropped(table):
        take_lantern(table)
    if geometry.section_of(table, warrior) not in geometry.lit(table):
        table.say(warrior, f"{warrior} is lost in the dark.", "whq.lantern")
        stray(table, warrior)


@pack.verb("stray", "whq.lantern.lost", ql.FIGURE, by=ql.GM, step="intervene")
def stray(table: Table, warrior: Figure) -> None:
    """Roll for a warrior who has ended a turn outside the lantern's light."""
    die = table.total(warrior, "lost")
    hurt = ql.roll(table, warrior, "wounds", IN_THE_DARK.get(die, "0"))
    life.wound(table, warrior, min(hurt, table.counter(warrior, WOUNDS) - 1), cause="the-dark")
    if die == 1:
        inventory.lose_money(table, warrior, ql.roll(table, warrior, "gold", "d6x50"))
    table.gain(warrior, "shaken")
    if not geometry.on_squares(table):
        table.remind(warrior, f"Put {warrior} on the free dry square nearest the lantern.")
        return
    wet, lantern = movement.going(table, warrior).wet, table.place_of(leader(table))
    if free := shoving.nearest_free(geometry.board(table), lantern, lambda place: place not in wet):
        table.move(warrior, table.choose(warrior, "square", f"Where does {warrior} turn up?", free))

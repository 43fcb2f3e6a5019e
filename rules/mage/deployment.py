"""Laying the field out, and bringing the armies on to it."""

import re
from collections.abc import Sequence

from attrs import evolve

from questlog.engine.api import HERO, Figure, Refused, Side, Table, bestiary, party, slug
from questlog.engine.geometry.api import Point, lay, lay_table, place, point
from questlog.engine.table.figures import add_seat
from questlog.engine.tabletop.overrides.settings import set_option
from questlog.rules.mage import armies, battlefield, troops
from questlog.rules.mage.battlefield import FIELD, FOES, FRIENDS, TO_THE_END, field_of, own_wargame
from questlog.rules.mage.components import COMPONENTS
from questlog.rules.mage.phases import DECK
from questlog.rules.mage.troops import COMMANDER, FORMATION

FRIENDS_SEAT = "army"


def set_up(table: Table, battle: armies.BattleFile) -> None:
    with table.citing("mage.base.turn"):
        if table.mapped and own_wargame(table):  # Their units move without a word to us.
            set_option(table, "positions", "table")
        if table.mapped:
            _lay_out(table, battle)
        _deploy_both_armies(table, battle)
    table.set_counter(FIELD, battlefield.LAST_TURN, battle.turns)
    if battlefield.units(table, FRIENDS) and battlefield.units(table, FOES):
        table.mark(FIELD, TO_THE_END, "yes")
    else:
        table.unmark(FIELD, TO_THE_END)


def _lay_out(table: Table, battle: armies.BattleFile) -> None:
    lay_table(table, point(battle.size))
    for piece in battle.terrain:
        kind = slug(piece.kind)
        lay(table, evolve(piece, kind=kind), COMPONENTS(table).terrain[kind])


def _rear(size: Point, side: Side) -> str:
    width, depth = size
    return place((width // 2, depth // 10 if side == FOES else depth - depth // 10))


def _deploy_both_armies(table: Table, battle: armies.BattleFile) -> None:
    their_rear = battle.foes.muster or _rear(point(battle.size), FOES)
    our_rear = battle.friends.muster or _rear(point(battle.size), FRIENDS)
    their_seat = slug(battle.foes.player) or FOES
    add_seat(table, their_seat, "bot" if table.mapped else "person")
    _deploy(table, battle.foes, FOES, their_seat, their_rear)
    _deploy(table, battle.friends, FRIENDS, slug(battle.friends.player) or FRIENDS_SEAT, our_rear)
    if table.mapped:
        for hero in party(table):
            table.move(hero, room_near(table, hero.kind, our_rear))


def _deploy(table: Table, army: armies.Army, side: Side, seat: str, rear: str) -> None:
    for entry in army.troops:
        _bring_on(table, entry, side, seat, entry.at or rear)


def room_near(table: Table, kind: str, near: str) -> str:
    if not (spot := field_of(table).free_spot(troops.base_for(table, kind), point(near))):
        raise Refused("occupied", f"There is no room for the {kind}.", "mage.base.unit")
    return place(spot)


def _bring_on(table: Table, entry: armies.Entry, side: Side, seat: str, near: str) -> Figure:
    there = room_near(table, entry.troop, near) if table.mapped else ""
    if (id := slug(entry.name)) in table.state.figures:
        raise Refused("rule", f"There is already a figure called {id}.", "core.content")
    tags = (COMMANDER,) if entry.commands else ()
    wanted = Figure("", entry.name, entry.troop, side, seat, "", entry.changes, tags)
    figure = bestiary.summon_like(table, wanted, there)
    with table.citing("mage.base.formation"):
        for marker, name in ((FORMATION, entry.formation), (COMMANDER, entry.commander)):
            if name:
                table.mark(figure, marker, slug(name))
    return figure


def reinforce(table: Table, entry: armies.Entry, side: Side, near: str = "") -> Figure:
    """Bring a figure on for whoever plays that army."""
    seats = (figure.seat for figure in table.figures(side) if HERO not in figure.tags)
    seat = next(seats, FOES if side == FOES else FRIENDS_SEAT)
    return _bring_on(table, entry, side, seat, near)


def arrive(table: Table, figures: Sequence[Figure]) -> None:
    """Those whom the GM gave no place stand at their army's rear, and have cards at once."""
    for figure in figures if table.mapped else ():
        table.move(figure, room_near(table, figure.kind, _rear(field_of(table).size, figure.side)))
    if not own_wargame(table):
        table.decks.shuffle_in(DECK, [figure.id for figure in figures])


def introduce(table: Table, word: str) -> Figure | None:
    """In the table's own wargame, unit-3 is a foe and our-unit-3 a friend, as soon as named."""
    match = re.fullmatch(rf"({battlefield.OURS})?([a-z-]+)-[0-9]{{1,3}}", word)
    if not match or match[2] not in bestiary.kinds(table) or not own_wargame(table):
        return None
    entry = armies.Entry(match[2], troops.shown(word))
    return reinforce(table, entry, FRIENDS if match[1] else FOES)

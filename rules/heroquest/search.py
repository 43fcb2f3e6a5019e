"""Searching for treasure, traps and secret doors."""

from collections.abc import Collection

from attrs import evolve

from questlog.engine.layout import CORRIDOR
from questlog.engine.params import one_of
from questlog.engine.party import HERO
from questlog.engine.space import BESIDE, ROOM
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.parts import Feature, Figure
from questlog.rules.heroquest import book, gear, sight, traps, treasure
from questlog.rules.heroquest.box import QUEST, board, pack
from questlog.rules.heroquest.moments import Finding
from questlog.rules.heroquest.turns import spend

TREASURE, TRAPS = "treasure", "traps"
SET_OUT = ("pit", "block")


def may_search(table: Table, hero: Figure) -> None:
    if HERO not in hero.tags:
        table.refuse(f"{hero} cannot search.", "hq.turn.actions")
    if ban := table.ban(hero, "search"):
        table.refuse(f"{hero} cannot search because of {ban[1]}.", ban[0])
    for monster in table.enemies(hero):
        if table.space.forbids(ROOM, hero, monster) or table.space.forbids(BESIDE, hero, monster):
            return table.refuse(
                f"{hero} cannot search with {monster} so near.", "hq.search.allowed"
            )
    return None


@pack.verb("search", "hq.turn.actions", one_of("what", (TREASURE, TRAPS)), step="act", order=4)
def search(table: Table, hero: Figure, *sought: str) -> None:
    """Search this room or corridor for treasure, or for traps and secret doors."""
    may_search(table, hero)
    spend(table, hero)
    for what in sought:
        if table.in_play(hero):
            with table.citing(f"hq.search.{what}"):
                _search(table, hero, what)


def searched(area: str, sought: str) -> str:
    """The quest's marker for a room that has been searched."""
    return f"_{sought}-{area}"


def _search(table: Table, hero: Figure, sought: str) -> None:
    table.record(ev.Searched, hero.id, sought)
    if table.prevented(Finding(hero, sought)):
        return
    squares: Collection[str] = ()
    if table.mapped:
        layout, place = board(table).layout, table.place_of(hero)
        squares = layout.room(place)
        if (area := layout.grid.area[place]) != CORRIDOR:
            table.mark(QUEST, searched(area, sought), "searched")
    found = (_treasure if sought == TREASURE else _traps)(table, hero, squares)
    if book.in_use(table):
        book.consult(table, hero, sought)
    elif not found and sought == TREASURE:
        treasure.draw(table, hero)
    elif not found:
        table.tell(hero, f"{hero} finds nothing.")


def _hidden(table: Table, squares: Collection[str], kind: str) -> list[Feature]:
    return sorted(table.features_at(squares, kind, hidden=True), key=lambda found: found.places)


def _treasure(table: Table, hero: Figure, squares: Collection[str]) -> bool:
    for trap in (*table.features_at(squares, "trap"), *_hidden(table, squares, "trap")):
        if trap.label == "chest" and table.in_play(hero):
            traps.spring(table, hero, trap)
    hoards = _hidden(table, squares, "treasure")
    for hoard in hoards if table.in_play(hero) else ():
        table.clear(hoard)
        table.tell(hero, hoard.details["text"] or f"{hero} finds the quest's treasure.")
        table.add(hero, "gold", int(hoard.details["gold"]))
        for name in hoard.details["items"].split():
            gear.receive(table, hero, name)
    return bool(hoards) or not table.in_play(hero)


def _traps(table: Table, hero: Figure, squares: Collection[str]) -> bool:
    spotted = [t for t in table.features_at(squares, "trap") if t.label not in SET_OUT]
    found, doors = spotted + _hidden(table, squares, "trap"), _hidden(table, squares, "secret-door")
    for trap in found:
        expose(table, hero, trap)
    with table.citing("hq.search.secret-door"):
        for door in doors:
            sight.open_door(table, hero, table.reveal(evolve(door, kind="door")))
    return bool(found or doors)


def expose(table: Table, hero: Figure, trap: Feature) -> None:
    """A trap that is found: a pit or block is set out, and any other is made harmless."""
    if trap.label in SET_OUT:
        table.reveal(trap)
    else:
        table.clear(trap)
        table.say(hero, f"{hero} finds a {trap.label} trap at {trap.places[0]}, now harmless.")

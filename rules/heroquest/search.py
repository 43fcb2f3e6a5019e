"""Searching for treasure, traps and secret doors."""

from collections.abc import Collection, Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Table, events, inventory, matching
from questlog.rules.heroquest import book, geometry, moments, sight, traps, treasure
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.pack import pack

TREASURE, TRAPS, DOORS = "treasure", "traps", "secret-doors"
RULES = {TREASURE: "hq.search.treasure", TRAPS: "hq.search.traps", DOORS: "hq.search.secret-door"}
MADE_HARMLESS = ("spear", *traps.FITTED)


def searches(table: Table, hero: Figure | None = None) -> tuple[str, ...]:
    return (TREASURE, TRAPS, DOORS) if edition(table).separate_searches else (TREASURE, TRAPS)


def may_search(table: Table, hero: Figure, sought: str = TREASURE) -> None:
    rules = edition(table)
    if ql.HERO not in hero.tags:
        table.refuse(f"{hero} cannot search.", "hq.turn.actions")
    ql.must_not_be_banned(table, hero, "search")
    if table.has(hero, "in-pit") and not rules.pits_are_rooms:
        table.refuse(f"{hero} cannot search in a pit.", "hq.trap.pit")
    near = [ql.ROOM, ql.BESIDE]
    if rules.separate_searches:
        near = [ql.ROOM] if sought == TREASURE else [ql.SIGHT]
    for monster in table.enemies(hero):
        if any(table.space.forbids(relation, hero, monster) for relation in near):
            table.refuse(f"{hero} cannot search with {monster} so near.", "hq.search.allowed")
            break
    if sought == TREASURE and rules.treasure_once_a_room and table.mapped:
        if _area(table, hero) == ql.CORRIDOR:
            table.refuse("Only a room can be searched for treasure.", RULES[TREASURE])
        if searched(_area(table, hero), hero.id) in table.markers(ql.QUEST):
            table.refuse(f"{hero} has searched here for treasure already.", RULES[TREASURE])


def _area(table: Table, hero: Figure) -> str:
    """A pit is a room of its own."""
    place = table.place_of(hero)
    return place if table.has(hero, "in-pit") else geometry.board(table).layout.grid.area[place]


def _match_sought(table: Table, hero: Figure, words: Sequence[str]) -> ql.Match:
    """Such as "for treasure", "doors" or "secret doors"."""
    spellings = {name: name for name in searches(table)} | {"doors": DOORS}
    skipped = 1 if words[0] == "for" and words[1:] else 0
    rest = words[skipped:]
    found = matching.whole(rest, spellings) or matching.beginning("search", rest, spellings)
    return ql.Match(found.name, found.length + skipped) if found else ql.Match(rest[0], skipped + 1)


SOUGHT = evolve(ql.one_of("search", searches), name="WHAT", label="For", match=_match_sought)


@pack.verb("search", "hq.turn.actions", SOUGHT, step="act", order=4)
def search(table: Table, hero: Figure, *sought: str) -> None:
    """Search this room or corridor for `treasure`, `traps` or, in the US, `doors`."""
    for what in sought:
        may_search(table, hero, what)
    for what in sought:
        if table.in_play(hero):
            with table.citing(RULES[what]):
                _search(table, hero, what)


def searched(area: str, sought: str) -> str:
    """The quest's marker for a room that has been searched for something, or by a hero."""
    return f"_{sought}-{area}"


def _search(table: Table, hero: Figure, sought: str) -> None:
    table.record(events.Searched, hero.id, sought)
    if table.prevented(moments.Finding(hero, sought)):
        return
    squares: Collection[str] = ()
    if table.mapped:
        layout, place = geometry.board(table).layout, table.place_of(hero)
        squares = (place,) if (area := _area(table, hero)) == place else layout.room(place)
        if area != ql.CORRIDOR:
            table.mark(ql.QUEST, searched(area, sought), "searched")
        if sought == TREASURE and edition(table).treasure_once_a_room:
            table.mark(ql.QUEST, searched(area, hero.id), "searched")
    if sought == TREASURE:
        found = _treasure(table, hero, squares)
    else:
        found = sought == TRAPS and _traps(table, hero, squares)
        if sought == DOORS or not edition(table).separate_searches:
            found = _doors(table, hero, squares) or found
    noted = sought == TREASURE and table.in_play(hero) and _hidden(table, squares, "note")
    if book.in_use(table) or noted:
        book.consult(table, hero, sought)
    elif not found and sought == TREASURE:
        treasure.draw(table, hero)
    elif not found:
        table.tell(hero, f"{hero} finds nothing.")


def _hidden(table: Table, squares: Collection[str], kind: str) -> list[Feature]:
    return sorted(table.features.at(squares, kind, hidden=True), key=lambda found: found.places)


def _treasure(table: Table, hero: Figure, squares: Collection[str]) -> bool:
    for trap in (*table.features.at(squares, "trap"), *_hidden(table, squares, "trap")):
        if trap.label == "chest" and table.in_play(hero):
            traps.spring(table, hero, trap)
    if not table.in_play(hero):
        return True
    hoards = _hidden(table, squares, "treasure")
    for hoard in hoards:
        table.features.remove(hoard)
        table.tell(hero, hoard.details["text"] or f"{hero} finds the quest's treasure.")
        inventory.find_money(table, hero, int(hoard.details["gold"]))
        for name in hoard.details["items"].split():
            inventory.find(table, hero, name)
    return bool(hoards)


def _traps(table: Table, hero: Figure, squares: Collection[str]) -> bool:
    spotted = [t for t in table.features.at(squares, "trap") if not _stays(table, t)]
    found = spotted + [t for t in _hidden(table, squares, "trap") if t.label != traps.AMBUSH]
    for trap in found:
        expose(table, hero, trap)
    return bool(found)


def _doors(table: Table, hero: Figure, squares: Collection[str]) -> bool:
    doors = _hidden(table, squares, "secret-door")
    with table.citing(RULES[DOORS]):
        for door in doors:
            sight.find_door(table, hero, table.features.reveal(evolve(door, kind="door")))
    return bool(doors)


def _stays(table: Table, trap: Feature) -> bool:
    return trap.label not in MADE_HARMLESS or edition(table).traps_stay_armed


def expose(table: Table, hero: Figure, trap: Feature) -> None:
    """A trap that is found is set out, or else made harmless."""
    if _stays(table, trap):
        traps.set_out(table, trap)
    else:
        table.features.remove(trap)
        table.say(hero, f"{hero} finds a {trap.label} trap at {trap.places[0]}, now harmless.")

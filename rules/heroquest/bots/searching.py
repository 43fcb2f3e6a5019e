"""How wary heroes search a room: traps first, which stay armed in the US until removed."""

from collections.abc import Collection, Iterator

from questlog.engine.api import CORRIDOR, HERO, QUEST, Figure, Idea, Table, ban_on
from questlog.rules.heroquest import geometry, moments
from questlog.rules.heroquest.bots import fighting, moves
from questlog.rules.heroquest.phases import TURN
from questlog.rules.heroquest.search import DOORS, TRAPS, TREASURE, searched

WORTH_THE_WALK = 8  # Steps to a trap.


def unsearched(table: Table, place: str, sought: str) -> bool:
    area = geometry.board(table).layout.grid.area[place]
    return area != CORRIDOR and searched(area, sought) not in table.markers(QUEST)


def can_search(table: Table, hero: Figure) -> bool:
    if HERO not in hero.tags or ban_on(table, hero, "search"):
        return False
    return not table.objection(moments.Finding(hero, TREASURE))


def ideas(table: Table, hero: Figure, party: list[Figure]) -> Iterator[Idea]:
    if not table.allows(TURN, "act", hero):
        return
    if _removes_traps(table, hero):
        yield from _remove_traps(table, hero)
    if can_search(table, hero) and not table.has(hero, "in-pit"):
        here = table.place_of(hero)
        yield from (("search", what) for what in (TRAPS, DOORS) if unsearched(table, here, what))
        is_fresh = unsearched(table, here, TREASURE)
        if is_fresh and hero in _looters(table, party, moves.room_of(table, hero)):
            yield "search", TREASURE


def _removes_traps(table: Table, hero: Figure) -> bool:
    return "trap-wise" in hero.tags or table.has(hero, "trap-kit")


def _remove_traps(table: Table, hero: Figure) -> Iterator[Idea]:
    space, steps = geometry.board(table), moves.distances(table, hero)
    for trap in table.features.of("trap"):
        place = trap.places[0]
        beside = [p for p in space.layout.steps(place) if p in steps and steps[p] <= WORTH_THE_WALK]
        if table.place_of(hero) in beside:
            yield "disarm", place
        elif beside and (trap.label == "chest" or space.free(place)):
            yield from moves.head_for(table, hero, beside)


def _looters(table: Table, party: list[Figure], room: Collection[str]) -> list[Figure]:
    """A search may spring a chest or bring a monster, so it is left to those who can cope."""
    able = [hero for hero in party if can_search(table, hero)]
    traps = table.features.at(room, "trap")
    experts = [hero for hero in able if _removes_traps(table, hero)]
    if experts and any(trap.label == "chest" for trap in traps):
        return experts
    return [hero for hero in able if fighting.is_fit(table, hero)] or able

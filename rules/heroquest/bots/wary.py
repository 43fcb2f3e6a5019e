"""Heroes who keep together, for the US edition: its monsters outlast a blow, and hit back."""

from collections.abc import Iterator

from questlog.engine.api import CORRIDOR, HERO, Figure, Idea, Table, ban_on
from questlog.rules.heroquest import geometry, goal
from questlog.rules.heroquest.bots import bold, casting, fighting, searching
from questlog.rules.heroquest.bots.moves import distances, head_for, room_of
from questlog.rules.heroquest.bots.searching import can_search, unsearched
from questlog.rules.heroquest.phases import TURN, Turn
from questlog.rules.heroquest.routes import barriers, wayfinder
from questlog.rules.heroquest.search import DOORS, TRAPS, TREASURE

BEHIND = 2  # Steps from the leader, which leave the leader room to back out of a doorway.
GATHERED = 4  # Steps from the leader, within which nobody is waited for.
STRAGGLING = 8  # Steps: more than the usual roll.


def ideas(table: Table, hero: Figure) -> Iterator[Idea]:
    steps = distances(table, hero)
    party = [friend for friend in table.figures(hero.side) if table.place_of(friend) in steps]
    foes = [foe for foe in table.enemies(hero) if table.place_of(foe) in steps]
    foes = [foe for foe in foes if not table.effect(foe, "dormant")]
    if foes:
        yield from fighting.ideas(table, hero, party, foes)
    elif goal.progress(table) == goal.MET:
        yield from head_for(table, hero, table.state.features["stairway"].places)
    else:
        yield from casting.heal(table, hero, party, dict.fromkeys(steps, 0), urgent_only=False)
        yield from searching.ideas(table, hero, party)
        if any(barriers(table, friend) for friend in party):  # A house rule keeps them apart.
            yield from bold.explore(table, hero)
        elif (leader := _leader(table, party)) == hero:
            yield from _lead(table, hero, party)
        else:
            yield from _follow(table, hero, leader, party)


def _leader(table: Table, party: list[Figure]) -> Figure:
    """The first to take a turn, so that the others act before whatever the leader finds."""
    able = (hero for hero in party if HERO in hero.tags and not ban_on(table, hero, "open"))
    return next(able, party[0])


def _has_work(table: Table, leader: Figure, party: list[Figure]) -> bool:
    """Whether the leader's room is still to be searched."""
    if not unsearched(table, table.place_of(leader), TREASURE):
        return False
    return any(can_search(table, hero) for hero in party)


def _follow(table: Table, hero: Figure, leader: Figure, party: list[Figure]) -> Iterator[Idea]:
    here, steps = table.place_of(hero), distances(table, leader)
    if _has_work(table, leader, party):
        if here not in room_of(table, leader):
            yield from head_for(table, hero, room_of(table, leader))
    elif steps[here] != BEHIND:
        finder = wayfinder(table, hero)
        free = [p for p in steps if steps[p] >= BEHIND and finder.can_stop(p)]
        least = min((steps[place] for place in free), default=BEHIND)
        if not BEHIND <= steps[here] <= least:
            yield from head_for(table, hero, (place for place in free if steps[place] == least))


def _awaits(table: Table, leader: Figure, party: list[Figure], within: int) -> bool:
    """Whether someone is more than so many steps away, and there is room to come nearer."""
    steps = distances(table, leader)
    if all(steps[table.place_of(hero)] <= within for hero in party):
        return False
    finder = wayfinder(table, leader)
    return any(finder.can_stop(place) for place in steps if BEHIND <= steps[place] <= within)


def _lead(table: Table, leader: Figure, party: list[Figure]) -> Iterator[Idea]:
    if _has_work(table, leader, party):
        return
    here, steps = table.place_of(leader), distances(table, leader)
    doors = [place for door in geometry.closed_doors(table) for place in door.places]
    is_ready = table.phase(TURN, leader) == Turn.READY
    if here in doors:
        if is_ready and not _awaits(table, leader, party, GATHERED):
            yield ("open",)
    elif not is_ready or not _awaits(table, leader, party, STRAGGLING):
        unseen = (place for place in steps if place not in table.state.seen)
        has_searcher = any(can_search(table, hero) for hero in party)
        loot = (place for place in steps if has_searcher and unsearched(table, place, TREASURE))
        yield from _scout(table, leader, [*doors, *unseen, *loot])


def _scout(table: Table, leader: Figure, goals: list[str]) -> Iterator[Idea]:
    """Stop on entering a corridor, and search it for traps before each move along it."""
    area, phase = geometry.board(table).layout.grid.area, table.phase(TURN, leader)
    route = wayfinder(table, leader).toward(goals)
    corridor = [place for place in route if area[place] == CORRIDOR]
    if not route:  # A dead end, or a block has fallen behind.
        yield "search", DOORS
    elif not corridor:
        yield from head_for(table, leader, route[-1:])
    elif area[table.place_of(leader)] != CORRIDOR:
        yield from head_for(table, leader, corridor[:1])
    elif phase != Turn.MOVING:
        if phase == Turn.READY:
            yield "search", TRAPS
        yield from head_for(table, leader, route[-1:])

"""Heroes who each make for the nearest monster or door. It serves while one wound kills."""

from collections.abc import Iterator

from questlog.engine.api import BESIDE, HERO, SIGHT, Figure, Idea, Table, ban_on, life
from questlog.rules.heroquest import gear, geometry, goal, routes, search, spells
from questlog.rules.heroquest.bots.moves import attacks, brave_a_pit, close_in, head_for
from questlog.rules.heroquest.bots.searching import unsearched
from questlog.rules.heroquest.phases import TURN, Turn

WORTH_A_SPELL = 3  # Defence dice.


def ideas(table: Table, hero: Figure) -> Iterator[Idea]:
    foes = [foe for foe in table.enemies(hero) if not table.effect(foe, "dormant")]
    yield from _first_aid(table, hero)
    if in_sight := table.space.who(SIGHT, hero, foes):
        yield from _fight(table, hero, in_sight)
    if goal.progress(table) == goal.MET:
        yield from head_for(table, hero, table.state.features["stairway"].places)
    if near := [foe for foe in foes if _can_get_to(table, hero, foe)]:
        yield from close_in(table, hero, near)
        yield from brave_a_pit(table, hero, near)
    elif HERO not in hero.tags:
        yield from close_in(table, hero, [f for f in table.figures(hero.side) if HERO in f.tags])
    elif goal.progress(table) != goal.MET:
        yield from explore(table, hero)


def _can_get_to(table: Table, hero: Figure, foe: Figure) -> bool:
    return routes.wayfinder(table, hero).routes().cost_to(table.place_of(foe)) is not None


def _first_aid(table: Table, hero: Figure) -> Iterator[Idea]:
    if life.missing(table, hero) >= 3 and table.item(hero, "healing-potion"):
        yield "drink", "healing-potion"
    for spell in spells.castable(table, hero):
        if gear.heals(table, spell):
            hurt = (f for f in table.figures(hero.side) if life.missing(table, f) >= 3)
            yield from (("cast", spell, friend.id) for friend in hurt)


def _fight(table: Table, hero: Figure, foes: list[Figure]) -> Iterator[Idea]:
    toughest = max(foes, key=lambda foe: foe.profile.get("defend", 0))
    hard = toughest.profile.get("defend", 0) >= WORTH_A_SPELL
    if hard and table.space.holds(BESIDE, hero, toughest):
        yield from (("drink", p.name) for p in table.items(hero, "potion") if "heal" not in p.name)
    if hard and table.has(hero, "holy-water"):
        yield "douse", toughest.id
    for spell in spells.castable(table, hero) if hard or "wizard" in hero.tags else ():
        if "hostile" in table.tags(spell):
            yield "cast", spell, toughest.id
        elif spell in ("courage", "rock-skin"):
            yield "cast", spell, table.figures(hero.side)[0].id
    yield from attacks(table, hero, foes)


def explore(table: Table, hero: Figure) -> Iterator[Idea]:
    grid, here = geometry.board(table).layout.grid, table.place_of(hero)
    if table.features.of("trap"):
        yield ("disarm",)
    yield from (("search", s) for s in search.searches(table)[::-1] if unsearched(table, here, s))
    # A door opened late in a turn lets the monsters go first.
    if table.phase(TURN, hero) == Turn.READY:
        yield ("open",)
    costs = routes.wayfinder(table, hero).routes().costs
    open_to_us = [place for place, cost in costs.items() if cost < routes.FORBIDDEN]
    doors = [place for door in geometry.closed_doors(table) for place in door.places]
    if here in doors and not ban_on(table, hero, "open"):
        return
    unseen = (place for place in open_to_us if place not in table.state.seen)
    elsewhere = (place for place in open_to_us if grid.area[place] != grid.area[here])
    loot = (place for place in elsewhere if unsearched(table, place, search.TREASURE))
    yield from head_for(table, hero, [*doors, *unseen, *loot])

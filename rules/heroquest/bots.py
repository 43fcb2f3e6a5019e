"""Bots for monsters and heroes. They yield ideas, best first; the first legal one is played."""

from collections.abc import Iterable, Iterator

from questlog.engine.geometry.layout import CORRIDOR
from questlog.engine.notation import Command
from questlog.engine.table import Table
from questlog.engine.table.holdings import ban_on
from questlog.engine.table.space import BESIDE, SIGHT
from questlog.engine.tabletop import bestiary, life, turns
from questlog.events.parts import GM, HERO, MONSTERS, QUEST, Figure
from questlog.rules.heroquest import book, goal
from questlog.rules.heroquest.gear import heals
from questlog.rules.heroquest.geometry import board
from questlog.rules.heroquest.movement import known_movement
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN, Turn
from questlog.rules.heroquest.routes import FORBIDDEN, Wayfinder
from questlog.rules.heroquest.search import TREASURE, searched, searches
from questlog.rules.heroquest.spells import castable

Idea = tuple[str, ...]
WORTH_A_SPELL = 3  # Defence dice.
DESPERATE, HOPELESS = 150, 250  # Rounds.


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Command]:
    plans = _monster if figure.side == MONSTERS else _hero
    if table.mapped:
        for verb, *args in plans(table, figure):
            yield Command(figure.id, verb, tuple(args))
    yield Command(figure.id, "end")


@pack.bot(by=GM)
def rulings(table: Table, _: None) -> Iterator[Command]:
    """With no person to say so, a quest without a goal is done when its monsters are."""
    monsters = table.figures(MONSTERS) or bestiary.lurkers(table)
    if not monsters and not goal.progress(table) and not book.in_use(table):
        yield Command(GM, "goal")
    if turns.round_number(table) > HOPELESS:
        yield Command(GM, "lost")


def _attacks(table: Table, figure: Figure, foes: Iterable[Figure]) -> Iterator[Idea]:
    if table.allows(TURN, "attack", figure):
        for foe in sorted(foes, key=lambda foe: table.counter(foe, "body")):
            yield "attack", foe.id


def _can_move(table: Table, figure: Figure) -> bool:
    return table.allows(TURN, "move", figure) and known_movement(table, figure) != 0


def _head_for(table: Table, figure: Figure, places: Iterable[str]) -> Iterator[Idea]:
    if _can_move(table, figure) and (route := Wayfinder.of(table, figure).toward(places)):
        # Rolling first leaves nothing to hope for, so a bot never repeats a move that goes nowhere.
        if known_movement(table, figure) is None:
            yield ("roll",)
        yield "move", "toward", route[-1]


def _close_in(table: Table, figure: Figure, foes: list[Figure]) -> Iterator[Idea]:
    if not table.space.who(BESIDE, figure, foes):
        finder = Wayfinder.of(table, figure)
        yield from _head_for(table, figure, (p for foe in foes for p in finder.beside(foe)))


def _monster(table: Table, monster: Figure) -> Iterator[Idea]:
    heroes = table.enemies(monster)
    yield from _attacks(table, monster, table.space.who(BESIDE, monster, heroes))
    if table.phase(TURN, monster) == Turn.READY:
        yield from _close_in(table, monster, heroes)


def _hero(table: Table, hero: Figure) -> Iterator[Idea]:
    foes = [foe for foe in table.enemies(hero) if not table.effect(foe, "dormant")]
    yield from _first_aid(table, hero)
    if in_sight := table.space.who(SIGHT, hero, foes):
        yield from _fight(table, hero, in_sight)
    if goal.progress(table) == goal.MET:
        yield from _head_for(table, hero, table.state.features["stairway"].places)
    costs = Wayfinder.of(table, hero).routes().costs if foes else {}
    if near := [foe for foe in foes if table.place_of(foe) in costs]:
        yield from _close_in(table, hero, near)
        yield from _brave_a_pit(table, hero, near)
    elif HERO not in hero.tags:
        yield from _close_in(table, hero, [f for f in table.figures(hero.side) if HERO in f.tags])
    elif goal.progress(table) != goal.MET:
        yield from _explore(table, hero)
    if turns.round_number(table) > DESPERATE:  # A lost party tempts fate, so that the game ends.
        yield "search", TREASURE


def _brave_a_pit(table: Table, hero: Figure, foes: list[Figure]) -> Iterator[Idea]:
    """Nobody can jump a pit with an enemy on its far side, so someone has to climb in."""
    if table.phase(TURN, hero) == Turn.READY:
        finder = Wayfinder.of(table, hero)
        for place in finder.beside(hero):
            if place in finder.traps and any(place in finder.beside(foe) for foe in foes):
                yield "move", place


def _first_aid(table: Table, hero: Figure) -> Iterator[Idea]:
    if life.missing(table, hero) >= 3 and table.item(hero, "healing-potion"):
        yield "drink", "healing-potion"
    for spell in castable(table, hero):
        if heals(table, spell):
            hurt = (f for f in table.figures(hero.side) if life.missing(table, f) >= 3)
            yield from (("cast", spell, friend.id) for friend in hurt)


def _fight(table: Table, hero: Figure, foes: list[Figure]) -> Iterator[Idea]:
    toughest = max(foes, key=lambda foe: foe.profile.get("defend", 0))
    hard = toughest.profile.get("defend", 0) >= WORTH_A_SPELL
    if hard and table.space.holds(BESIDE, hero, toughest):
        yield from (("drink", p.name) for p in table.items(hero, "potion") if "heal" not in p.name)
    if hard and table.has(hero, "holy-water"):
        yield "douse", toughest.id
    for spell in castable(table, hero) if hard or "wizard" in hero.tags else ():
        if "hostile" in table.tags(spell):
            yield "cast", spell, toughest.id
        elif spell in ("courage", "rock-skin"):
            yield "cast", spell, table.figures(hero.side)[0].id
    yield from _attacks(table, hero, foes)


def _explore(table: Table, hero: Figure) -> Iterator[Idea]:
    grid, here = board(table).layout.grid, table.place_of(hero)
    done = table.markers(QUEST)

    def unsearched(place: str, sought: str) -> bool:
        return grid.area[place] != CORRIDOR and searched(grid.area[place], sought) not in done

    if table.features.of("trap"):
        yield ("disarm",)
    yield from (("search", sought) for sought in searches(table)[::-1] if unsearched(here, sought))
    # A door opened late in a turn lets the monsters go first.
    if table.phase(TURN, hero) == Turn.READY:
        yield ("open",)
    costs = Wayfinder.of(table, hero).routes().costs
    open_to_us = [place for place, cost in costs.items() if cost < FORBIDDEN]
    doors = [p for door in table.features.of("door") if door.state == "closed" for p in door.places]
    if here in doors and not ban_on(table, hero, "open"):
        return
    unseen = (place for place in open_to_us if place not in table.state.seen)
    loot = (p for p in open_to_us if unsearched(p, TREASURE) and grid.area[p] != grid.area[here])
    yield from _head_for(table, hero, [*doors, *unseen, *loot])

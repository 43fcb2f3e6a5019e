"""Doors, chests, searches, and the other small activities."""

from collections.abc import Iterator

from questlog.engine import api as ql
from questlog.engine.api import Change, Feature, Figure, Query, Refused, Table, events
from questlog.engine.chance.symbol_dice import roll_symbols
from questlog.projections.geometry.areas import DOOR
from questlog.rules.sword_sorcery import board, combat, enemies, gear
from questlog.rules.sword_sorcery.components import BOX, RED, handful
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.terms import NAMED, TREASURE

AREA = ql.PLACE.optional()


def must_be_a_hero(table: Table, figure: Figure) -> None:
    if ql.HERO not in figure.tags:
        raise Refused("rule", f"Only a hero can do that, and {figure} is none.", table.rule)


def far_side(table: Table, figure: Figure, door: Feature) -> str:
    return next(area for area in door.places if area != table.place_of(figure))


def _doors(table: Table, hero: Figure) -> Iterator[list[str]]:
    yield from ([far_side(table, hero, door)] for door in board.pieces_at(table, hero, DOOR))


def _door(table: Table, hero: Figure, area: str | None, state: str) -> Feature:
    for door in board.pieces_at(table, hero, DOOR):
        if door.state == state and area in (None, far_side(table, hero, door)):
            return door
    raise Refused("rule", f"{hero} is at no such {state} door.", table.rule)


def _swing(table: Table, hero: Figure, door: Feature) -> None:
    table.features.open(door, hero)
    enemies.wake_lurkers(table)
    enemies.look_about(table, hero)


@pack.verb("open", "ss.activity.actions", AREA, step="free", offers=_doors, order=-2)
def open_door(table: Table, hero: Figure, area: str | None) -> None:
    """Open the ordinary door that leads to an area. It is free."""
    must_be_a_hero(table, hero)
    table.must_be_mapped("just open it on the table")
    door = _door(table, hero, area, "closed")
    _swing(table, hero, door)


def _to_be_bashed(table: Table, hero: Figure, area: str | None) -> Feature | None:
    if not area and (chests := board.pieces_at(table, hero, "chest")):
        return chests[0]
    return _door(table, hero, area, "locked") if table.mapped else None


def _chest_or_doors(table: Table, hero: Figure) -> Iterator[list[str]]:
    yield []
    yield from _doors(table, hero)


@pack.verb("bash", "ss.activity.actions", AREA, step="act", offers=_chest_or_doors)
def bash(table: Table, hero: Figure, area: str | None) -> None:
    """Spend an Action to try to break a chest, or the locked door that leads to an area."""
    must_be_a_hero(table, hero)
    thing = _to_be_bashed(table, hero, area)
    dice = handful(table, RED, BOX(table).numbers.bash_dice)
    if not roll_symbols(table, hero, "bash", [dice], ["hit"])["hit"]:
        table.say(hero, "It holds.")
    elif thing is None:
        table.say(hero, "It gives way.")
    elif thing.kind == DOOR:
        _swing(table, hero, thing)
    else:
        table.features.open(thing, hero)
        _loot(table, hero, thing)


@pack.verb("search", "ss.activity.actions", step="act", order=2)
def search(table: Table, hero: Figure) -> None:
    """Spend an Action on a cache in the area, with no foe there."""
    must_be_a_hero(table, hero)
    caches = board.pieces_at(table, hero, "cache")
    if table.mapped and not caches:
        raise Refused("rule", f"There is no cache in {table.place_of(hero)}.", table.rule)
    must_be_undisturbed(table, hero)
    table.record(events.Searched, hero.id, TREASURE)
    if caches:
        _loot(table, hero, caches[0])
    else:
        _draw_by_hand(table, hero)


def _draw_by_hand(table: Table, hero: Figure) -> None:
    if TREASURE in table.state.piles and not table.decks.size(TREASURE):
        table.say(hero, "There is no treasure left.")
    else:
        table.remind(hero, "Draw the treasure, and enter it with `gm deal`.")


def must_be_undisturbed(table: Table, hero: Figure) -> None:
    if any(table.space.forbids(ql.SAME_AREA, hero, foe) for foe in table.enemies(hero)):
        table.refuse(f"There is an enemy in {hero}'s area.")


def _loot(table: Table, hero: Figure, hoard: Feature) -> None:
    secret = table.state.features.get(f"{hoard.id}-contents")
    table.features.remove(hoard)
    if secret:
        table.features.remove(secret)
    found = secret.details["holds"].split() if secret else []
    if not found and table.decks.size(TREASURE):
        found = [table.draw(hero, TREASURE)]
    elif not found:
        _draw_by_hand(table, hero)
    for word in found:
        if table.in_play(hero):
            gear.reward(table, hero, word)


@pack.verb("focus", "ss.activity.budget", step="act", order=1)
def focus(table: Table, figure: Figure) -> None:
    """Spend an Action for one more hit on the next attack of this turn."""
    if table.has(figure, "focused"):
        table.refuse(f"{figure} is focused already.")
    table.gain(figure, "focused")


@pack.verb("provoke", "ss.activity.actions", ql.ENEMY, step="act", order=3)
def provoke(table: Table, hero: Figure, enemy: Figure) -> None:
    """Spend an Action to draw the next activation of a master enemy in sight."""
    must_be_a_hero(table, hero)
    if enemy.side == ql.HEROES or not {"master", NAMED} & set(enemy.tags):
        table.refuse(f"{enemy} is not a master enemy.")
    combat.must_reach(table, hero, table.place_of(enemy), board.FAR)
    table.gain(enemy, "provoked", source=hero.id)


@pack.modifier("armour", "ss.power.brace")
def braced(table: Table, figure: Figure, query: Query) -> Change | None:
    """It is left off the sheet, since it comes and goes as figures move."""
    if figure.side == ql.HEROES and "sheet" not in query.tags:
        for warden in (hero for hero in table.figures(ql.HEROES) if table.effect(hero, "bracing")):
            if warden == figure or table.space.holds(ql.SAME_AREA, warden, figure):
                return Change("add", 1, f"{warden.id}/bracing")
    return None

"""What a bot does with this expansion, before it plays as in the base game."""

from collections.abc import Iterator

from questlog.authoring import Figure, Idea, Table
from questlog.rules.northwind import components, fishing, weapons
from questlog.rules.northwind.pack import pack
from questlog.rules.northwind.phases import FISHING, Fishing
from questlog.rules.sword_sorcery import api as ss


@pack.bot()
def ideas(table: Table, hero: Figure) -> Iterator[Idea]:
    if table.phase(FISHING, hero) == Fishing.GUESSING:
        yield "guess", table.state.pools[components.FATE][0]
    elif ss.on_journey(table):
        yield from (("sell", name) for name in fishing.creel(table, hero))
        if table.counter(hero, ss.WOUNDS) >= 3:
            yield ("inn",)
        yield ("healer",)
    elif ss.in_battle(table):
        if ss.pieces_at(table, hero, fishing.SPOT):
            yield ("fish",)
        if 0 in ss.distances(table, hero).values() and ss.can(table, hero, ss.COMBAT):
            yield from (("enhance", name) for name in weapons.soul_weapons(table, hero))
            yield ("transform",)

"""What a bot does with this expansion, before it plays as in the base game."""

from collections.abc import Iterator

from questlog.engine.notation import Command
from questlog.engine.table import Table
from questlog.events.parts import Figure
from questlog.rules.northwind import fishing, weapons
from questlog.rules.northwind.box import FISHING, pack
from questlog.rules.northwind.decks import FATE
from questlog.rules.sword_sorcery import actions, enemies
from questlog.rules.sword_sorcery.bots import Idea
from questlog.rules.sword_sorcery.box import BATTLE, ROUND, WOUNDS, on_journey
from questlog.rules.sword_sorcery.components import COMBAT
from questlog.rules.sword_sorcery.turns import can


@pack.bot()
def play(table: Table, hero: Figure) -> Iterator[Command]:
    yield from (Command(hero.id, idea[0], idea[1:]) for idea in _ideas(table, hero))


def _ideas(table: Table, hero: Figure) -> Iterator[Idea]:
    hurt = table.counter(hero, WOUNDS) >= 3
    if table.phase(FISHING, hero) == "guessing":
        yield "guess", table.state.pools[FATE][0]
    elif on_journey(table):
        yield from (("sell", name) for name in fishing.creel(table, hero))
        yield from [("inn",)] * hurt
        yield ("healer",)
    elif table.phase(ROUND) == BATTLE:
        if actions.here(table, hero, fishing.SPOT):
            yield ("fish",)
        if 0 in enemies.distances(table, hero).values() and can(table, hero, COMBAT):
            yield from (("enhance", name) for name in weapons.soul_weapons(table, hero))
            yield ("transform",)

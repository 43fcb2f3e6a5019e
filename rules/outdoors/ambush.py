"""Goblins on spiders, and what it is to lose to them."""

from attrs import evolve

from questlog.engine.chance.expressions import roll
from questlog.engine.table import Table
from questlog.engine.table.effects import Gained
from questlog.engine.tabletop.markets import pay
from questlog.events.parts import Figure
from questlog.rules.outdoors.box import AMBUSH, battle, note, pack
from questlog.rules.warhammer_quest import combat
from questlog.rules.warhammer_quest.abilities import WEBBED
from questlog.rules.warhammer_quest.box import MELEE, able, bestiary, foes, warriors
from questlog.rules.warhammer_quest.happenings import lose_at_random
from questlog.rules.warhammer_quest.moments import Attacking, Blow, Closing
from questlog.rules.warhammer_quest.turns import BLOWS

WOLVES_UP_TO = 2  # Battle-level.


def riders(table: Table) -> str:
    force = table.option("ambush-force")
    green = all(table.stat(warrior, "level") <= WOLVES_UP_TO for warrior in warriors(table))
    return "wolf-rider" if force == "wolves" or (force == "by-level" and green) else "spider-rider"


def overcome(table: Table) -> bool:
    return battle(table) == AMBUSH and not any(able(table, w) for w in warriors(table))


@pack.veto(Attacking, "outdoors.ambush.defeat")
def _play_stops(table: Table, _: Figure, __: Attacking) -> str | None:
    return "No warrior can act, and the battle is over." if overcome(table) else None


def rob(table: Table, warrior: Figure) -> None:
    with table.citing("outdoors.ambush.robbed"):
        lose_at_random(table, warrior, "arms")
        pay(table, warrior, roll(table, warrior, "gold", "2d6x100"))


def _goblin_strikes(table: Table, rider: Figure, target: Figure) -> None:
    """The one figure, seen for a moment as the Goblin on its back."""
    profile = {**bestiary(table)["goblin"].profile, "ws": rider.profile["ws"]}
    table.say(rider, "The Goblin strikes first.")
    combat.strike(
        table, Blow(evolve(rider, kind="goblin", profile=profile, tags=()), target, MELEE)
    )


@pack.on(Closing, "outdoors.ambush.attacks", order=10)
def _before_the_spider(table: Table, rider: Figure, closing: Closing) -> None:
    for foe in (closing.target, *foes(table, rider)) if "goblin-rider" in rider.tags else ():
        barred = table.objection(Attacking(rider, foe, "", MELEE))
        if combat.in_reach(table, rider, foe) and not barred:
            _goblin_strikes(table, rider, foe)
            return


@pack.on(Attacking, "outdoors.ambush.attacks")
def _when_played_by_hand(table: Table, rider: Figure, attack: Attacking) -> None:
    if "goblin-rider" in rider.tags and not table.counter(rider, BLOWS):
        _goblin_strikes(table, rider, attack.target)


@pack.on(Gained, "outdoors.ambush.web")
def _easy_prey(table: Table, warrior: Figure, gained: Gained) -> None:
    if gained.effect == WEBBED and battle(table) == AMBUSH:
        note(table, warrior, table.rule, f"The Goblins now have +2 to hit {warrior}.")

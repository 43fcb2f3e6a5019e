"""Goblins on spiders, and what it is to lose to them."""

from attrs import evolve

from questlog.authoring import Change, Figure, Gained, Query, Table, inventory, roll, turns
from questlog.rules.outdoors import components, situation
from questlog.rules.outdoors.pack import pack
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

WOLVES_UP_TO = 2  # Battle-level.
GOBLIN = "goblin-blow"  # In the tally of a rider's turn.


def riders(table: Table) -> str:
    force = table.option("ambush-force")
    green = all(table.stat(warrior, "level") <= WOLVES_UP_TO for warrior in whq.warriors(table))
    return "wolf-rider" if force == "wolves" or (force == "by-level" and green) else "spider-rider"


@pack.veto(moments.Attacking, "outdoors.ambush.defeat")
def _play_stops(table: Table, _: Figure, __: moments.Attacking) -> str | None:
    return "No warrior can act, and the battle is over." if situation.overcome(table) else None


def rob(table: Table, warrior: Figure) -> None:
    with table.citing("outdoors.ambush.robbed"):
        whq.lose_at_random(table, warrior, "arms")
        inventory.lose_money(table, warrior, roll(table, warrior, "gold", "2d6x100"))


def _goblin_strikes(table: Table, rider: Figure, target: Figure) -> None:
    """The one figure, seen for a moment as the Goblin on its back."""
    profile = {**whq.monster_kinds(table)["goblin"].profile, "ws": rider.profile["ws"]}
    table.say(rider, "The Goblin strikes first.")
    goblin = evolve(rider, kind="goblin", profile=profile, tags=())
    whq.strike(table, moments.Blow(goblin, target, whq.MELEE))


@pack.on(moments.Closing, "outdoors.ambush.attacks", order=10)
def _before_the_spider(table: Table, rider: Figure, closing: moments.Closing) -> None:
    if "goblin-rider" not in rider.tags:
        return
    for foe in (closing.target, *whq.foes(table, rider)):
        barred = table.objection(moments.Attacking(rider, foe, "", whq.MELEE))
        if whq.in_reach(table, rider, foe) and not barred:
            _goblin_strikes(table, rider, foe)
            return


@pack.on(moments.Attacking, "outdoors.ambush.attacks")
def _when_played_by_hand(table: Table, rider: Figure, attack: moments.Attacking) -> None:
    if "goblin-rider" in rider.tags and not whq.attacks_made(table, rider):
        turns.spend(table, rider, GOBLIN)
        _goblin_strikes(table, rider, attack.target)


@pack.modifier("attacks", "outdoors.ambush.attacks", when=whq.MELEE)
def _when_entered_as_results(table: Table, rider: Figure, _: Query) -> Change | None:
    """Unless the Goblin's blow was rolled with the Spider's first, it is the first result."""
    if "goblin-rider" in rider.tags and turns.spent(table, rider, whq.RESULT):
        return None if turns.spent(table, rider, GOBLIN) else Change("add", 1)
    return None


@pack.on(Gained, "outdoors.ambush.web")
def _easy_prey(table: Table, warrior: Figure, gained: Gained) -> None:
    if gained.effect == whq.WEBBED and situation.battle(table) == components.AMBUSH:
        table.say(warrior, f"The Goblins now have +2 to hit {warrior}.", table.rule)

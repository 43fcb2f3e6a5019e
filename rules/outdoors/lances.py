"""Lances."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, inventory, shop, turns
from questlog.authoring.inches import INCH
from questlog.rules.outdoors import mounts, situation
from questlog.rules.outdoors.pack import pack
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

LANCE, DROPPED = "lance", "_lance-dropped"
CHARGING = "_charging"  # The effect of a Knight Panther, for the blow of a charge.
GRANTED = "_lance-granted"
RUN_UP = 2 * INCH


def _can_couch(table: Table, rider: Figure) -> bool:
    mount = mounts.mount_of(table, rider)
    return bool(mount and (mount.kind == "warhorse" or table.option("lance-mount") == "any-horse"))


def take_up_arms(table: Table, warrior: Figure) -> None:
    """A lance in the saddle, and another weapon on foot."""
    weapons, wanted = inventory.belongings(table, warrior, "weapon"), _can_couch(table, warrior)
    suited = [item for item in weapons if (item.name == LANCE) == wanted]
    if table.item(warrior, LANCE) and suited and all(item.state == ql.STOWED for item in suited):
        for item in weapons:
            table.turn(warrior, item, ql.STOWED)
        table.turn(warrior, suited[0], ql.READY)


@pack.veto(moments.Attacking, "outdoors.lance.mounted-only")
def _only_on_horseback(table: Table, figure: Figure, attack: moments.Attacking) -> str | None:
    useless = attack.weapon == LANCE and not _can_couch(table, figure)
    return f"{figure} has no mount from which to use a lance." if useless else None


def _charged(table: Table, rider: Figure) -> bool:
    if whq.attacks_made(table, rider):
        return False
    if table.mapped:
        return turns.moved(table, rider) >= RUN_UP
    return table.confirm(rider, "charge", f'Did {rider} move 2" or more into contact?')


@pack.on(moments.Aiming, "outdoors.lance.charge")
def _point_or_butt(table: Table, rider: Figure, aiming: moments.Aiming) -> None:
    blow = aiming.blow
    if blow.weapon != LANCE:
        return
    blow.sweeps = False
    if (mount := mounts.mount_of(table, rider)) and _charged(table, rider):
        blow.strength = table.stat(mount, "strength")
        if situation.is_a(table, rider, "knight-panther"):
            table.gain(rider, CHARGING)
    else:
        table.say(rider, f"{rider} strikes with the butt.", "outdoors.lance.butt")
        blow.dice = "d6"


@pack.modifier("to-hit", "outdoors.lance.panther-hit", having=CHARGING)
def _panther(table: Table, rider: Figure, _: Query) -> Change:
    return Change("add", 1, f"{rider.id}/knight-panther")


@pack.on(moments.Attacked, "outdoors.lance.charge")
def _after_the_blow(table: Table, rider: Figure, attacked: moments.Attacked) -> None:
    if attacked.blow.weapon != LANCE:
        return
    charged = attacked.blow.strength is not None
    if charged:
        last = ql.last_roll(table)
        if len(last.faces) == 2 and last.faces[0] == last.faces[1]:
            table.say(rider, "A double, so both dice counted.", "outdoors.lance.doubles")
        if table.option("lance-attacks") == "one":
            turns.cut_short(table, rider)
    if not table.in_play(attacked.blow.target):
        table.say(rider, "A lance makes no Killing Blow.", "outdoors.lance.no-killing-blow")


@pack.verb("drop-lance", "outdoors.lance.drop", step="prepare", having=LANCE, order=8)
def drop(table: Table, rider: Figure) -> None:
    """Drop the lance for the rest of the battle, and draw another weapon."""
    if not situation.battle(table):
        table.refuse("A lance is dropped in a battle, before attacking.")
    table.gain(rider, DROPPED)
    for lance in [item for item in table.items(rider, state=ql.READY) if item.name == LANCE]:
        table.take(rider, lance)
    for weapon in [i for i in inventory.belongings(table, rider, "weapon") if i.name != LANCE][:1]:
        table.turn(rider, weapon, ql.READY)


@pack.veto(ql.Handling, "outdoors.lance.drop")
def _no_hand_free(table: Table, rider: Figure, handling: ql.Handling) -> str | None:
    swaps = handling.deed in ("equip", "stow") and "weapon" in table.tags(handling.card)
    held = swaps and situation.battle(table) and table.has(rider, LANCE)
    return f"{rider} must first `drop-lance`." if held else None


@pack.on(ql.Gained, "outdoors.lance.panther-free")
def _with_the_warhorse(table: Table, knight: Figure, gained: ql.Gained) -> None:
    earned = gained.effect == "warhorse-skill" and situation.is_a(table, knight, "knight-panther")
    if earned and not table.effect(knight, GRANTED):
        table.gain(knight, GRANTED)
        inventory.receive(table, knight, LANCE)


@pack.modifier("price", "outdoors.lance.purchase", when=LANCE)
def _price(table: Table, _: Figure, __: Query) -> Change:
    return Change("set", int(table.option("lance-price")))


@pack.verb("sell-lance", "outdoors.lance.purchase", step="shop", order=8)
def sell(table: Table, warrior: Figure) -> None:
    """Sell a lance back to the Weaponsmith."""
    inventory.sell(table, warrior, inventory.held(table, warrior, LANCE), shop.offer(table, LANCE))

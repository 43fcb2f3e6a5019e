"""Twin weapons and Soul Weapons."""

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, inventory
from questlog.rules.northwind.components import BOX, SoulWeapon
from questlog.rules.northwind.decks import unclaimed
from questlog.rules.northwind.pack import pack
from questlog.rules.sword_sorcery import api as ss

FRONT, ENHANCED = "front", "enhanced"


def twin_of(table: Table, name: str) -> str:
    pairs = BOX(table).twins
    return pairs.get(name) or next((first for first in pairs if pairs[first] == name), "")


def _pair(table: Table, hero: Figure) -> list[str]:
    """The main hand and the off hand, if they hold a pair of Twins."""
    held = ss.hands(table, hero)[:2]
    return held if len(held) == 2 and twin_of(table, held[0]) == held[1] else []


@pack.on(ql.Received, "northwind.twin.acquire")
def bring_the_twin(table: Table, hero: Figure, got: ql.Received) -> None:
    if got.new and (twin := twin_of(table, got.card)) and unclaimed(table, [twin]):
        inventory.receive(table, hero, twin, new=False)


@pack.on(ss.Arming, "northwind.twin.combined", order=1)
def strike_as_one(table: Table, hero: Figure, arming: ss.Arming) -> None:
    if (pair := _pair(table, hero)) and arming.weapon == pair[0]:
        lead, twin = arming.attack, ss.card_named(table, pair[1])
        merged = evolve(
            lead,
            red=lead.red + twin.red,
            blue=lead.blue + twin.blue,
            bolts=lead.bolts + twin.bolts,
            inflicts=lead.inflicts + twin.inflicts,
            tags=lead.tags + tuple(tag for tag in twin.tags if tag not in ("ranged", ss.NAMED)),
        )
        arming.attacks.append((merged, table.rule))


@pack.modifier("defence", "northwind.twin.combined")
def parry_as_one(table: Table, hero: Figure, _: Query) -> Change | None:
    return ss.parry_with(table, hero, pair[1]) if (pair := _pair(table, hero)) else None


@pack.on(ss.Attacking, "northwind.twin.off-hand")
def alone(table: Table, hero: Figure, attack: ss.Attacking) -> None:
    if _pair(table, hero)[1:] == [attack.weapon]:
        table.say(hero, "The Twin in the off hand attacks alone.")


@pack.on(ql.Unequipped, "northwind.twin.separate")
def part_the_twins(table: Table, hero: Figure, going: ql.Unequipped) -> None:
    if going.card in _pair(table, hero):
        table.say(hero, f"{twin_of(table, going.card)} stays in {hero}'s hand, as a single weapon.")


def soul_weapon(table: Table, name: str) -> SoulWeapon | None:
    """One of the table's own has the tag "soul"."""
    by_name = SoulWeapon() if "soul" in ss.card_named(table, name).tags else None
    return BOX(table).soul_weapon_cards.get(name, by_name)


@pack.on(ql.Received, "northwind.soul-weapon.front")
def front_up(table: Table, hero: Figure, got: ql.Received) -> None:
    if soul_weapon(table, got.card):
        table.mark(hero, got.card, FRONT)


def soul_weapons(table: Table, hero: Figure) -> list[str]:
    return [item.name for item in table.items(hero) if soul_weapon(table, item.name)]


SOUL_WEAPON = ql.one_of("weapon", soul_weapons)


@pack.verb("enhance", "northwind.soul-weapon.enhance", SOUL_WEAPON, step="free", order=-3)
def enhance(table: Table, hero: Figure, name: str) -> None:
    """Pay Soul Points to flip an equipped Soul Weapon until the next Time Phase. It is free."""
    cost = (soul_weapon(table, name) or SoulWeapon()).cost
    table.check(ss.Using(hero, name))
    if name not in ss.hands(table, hero):
        table.refuse(f"{name} is not equipped.")
    if table.markers(hero).get(name) == ENHANCED:
        table.refuse(f"{name} is enhanced already.")
    ss.must_afford_souls(table, cost)
    ss.pay_souls(table, cost)
    table.mark(hero, name, ENHANCED)


@pack.on(ss.Arming, "northwind.soul-weapon.enhance")
def other_side(table: Table, hero: Figure, arming: ss.Arming) -> None:
    if table.markers(hero).get(arming.weapon) == ENHANCED:
        side = (soul_weapon(table, arming.weapon) or SoulWeapon()).enhanced
        arming.attacks.append((side, table.rule))


@pack.on(ss.TimePassed, "northwind.soul-weapon.expire")
@pack.on(ql.QuestOver, "northwind.soul-weapon.expire")
@pack.on(ql.Died, "northwind.soul-weapon.unequip")
@pack.on(ql.Unequipped, "northwind.soul-weapon.unequip")
def revert(table: Table, hero: Figure, moment: object) -> None:
    for name, side in table.markers(hero).items():
        if side == ENHANCED and (not isinstance(moment, ql.Unequipped) or moment.card == name):
            table.mark(hero, name, FRONT)


@pack.on(ss.Attacking, "northwind.soul-weapon.damage-type")
def pick_damage_type(table: Table, hero: Figure, attack: ss.Attacking) -> None:
    weapon = soul_weapon(table, attack.weapon)
    if weapon and weapon.damage_types and ss.ENTERED not in attack.tags:
        types = sorted(weapon.damage_types, key=lambda t: f"weak-to-{t}" not in attack.target.tags)
        chosen = table.choose(hero, "damage-type", "Which damage type?", types)
        attack.tags.append(f"{chosen}-damage")


@pack.modifier("hits", "northwind.soul-weapon.damage-type")
def weakness(table: Table, hero: Figure, query: Query) -> Change | None:
    tags = query.other.tags if query.other else ()
    weak = any(f"{tag.removeprefix('weak-to-')}-damage" in query.tags for tag in tags)
    return Change("add", 1) if weak else None


pack.use(ql.Marker("", "northwind.soul-weapon.front", lambda table: (FRONT, ENHANCED)))

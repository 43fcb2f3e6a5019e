"""Cards in a hero's hands, Inventory and sheet, and those that are known by name alone."""

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.geometry.areas import SAME_AREA
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.engine.tabletop.documents import vet_typed
from questlog.events.errors import Refused
from questlog.events.parts import GM, HERO, READY, STOWED, Figure, ItemState
from questlog.projections.state import Item
from questlog.rules.sword_sorcery import body
from questlog.rules.sword_sorcery.box import (
    BATTLE,
    BOX,
    CROWNS,
    NAMED,
    PARTY,
    ROUND,
    pack,
    party,
    stock,
)
from questlog.rules.sword_sorcery.components import (
    ACTION,
    ACTIVITIES,
    FREE,
    ITEM,
    KINDS,
    POWER,
    TALENT,
    WEAPON,
    Card,
    conditions,
    crowns_in,
)
from questlog.rules.sword_sorcery.moments import Received, Receiving, Unequipped, Using
from questlog.rules.sword_sorcery.turns import spend

CARRIED = (WEAPON, ITEM)
FACE_UP = "face-up"
GROUND = "ground"  # Owns what is dropped where there is no area.


def card(table: Table, name: str) -> Card:
    """A card's data or, for one known by name alone, the little that was said of it."""
    if known := stock(table).cards.get(name):
        return known
    said = table.markers(PARTY).get(f"_{name}", f"{ITEM} {ACTION} 0")
    kind, activity, cooldown, *tags = said.split()
    return Card(kind=kind, activity=activity, cooldown=int(cooldown), tags=(NAMED, *tags))


def describe(table: Table, name: str, said: Card) -> None:
    tags = (tag for tag in said.tags if tag != NAMED)
    table.mark(PARTY, f"_{name}", " ".join((said.kind, said.activity, str(said.cooldown), *tags)))


def hands(table: Table, hero: Figure) -> list[str]:
    """The equipped weapons, the main hand's first."""
    return [item.name for item in table.items(hero, WEAPON, READY)]


def _hands_are_full(table: Table, hero: Figure) -> bool:
    return len(hands(table, hero)) >= BOX(table).numbers.hands


@pack.unfit
def _objection(table: Table, hero: Figure, name: str) -> tuple[str, str] | None:
    if card(table, name).kind == WEAPON and _hands_are_full(table, hero):
        return "ss.activity.actions", f"{hero}'s hands are full."
    return None


def inventory(table: Table, hero: Figure) -> list[Item]:
    carried = (item for item in table.items(hero) if item.kind in CARRIED)
    return [item for item in carried if item.kind == ITEM or item.state != READY]


def ground(table: Table, hero: Figure) -> str:
    return table.place_of(hero) or GROUND


def receive(
    table: Table, hero: Figure, name: str, state: ItemState = READY, *, new: bool = True
) -> None:
    """A weapon goes to a free hand. With no room in the Inventory, something is dropped."""
    kind = card(table, name).kind
    if kind == WEAPON and _hands_are_full(table, hero):
        state = STOWED
    table.give(hero, name, state, kind)
    if kind == POWER:
        table.mark(hero, name, FACE_UP)
    table.announce(Received(hero, name, new))
    while len(bag := inventory(table, hero)) > BOX(table).numbers.inventory:
        text, names = f"{hero} has no room. What is dropped?", dict.fromkeys(i.name for i in bag)
        unwanted = table.choose(hero, "drop", text, list(names))
        _put_down(table, hero, next(item for item in bag if item.name == unwanted))


def reward(table: Table, hero: Figure, word: str) -> None:
    """Crowns, a condition, or else a card."""
    if crowns := crowns_in(word):
        table.add(hero, CROWNS, crowns)
    elif word in conditions(table.book.traits):
        body.inflict(table, hero, word)
    elif not table.prevented(Receiving(hero, word)):
        receive(table, hero, word)


@pack.veto(Receiving, "ss.soul.rank")
def gem_is_full(table: Table, hero: Figure, offered: Receiving) -> str | None:
    """Our limits are stand-ins, so they leave the cards of a real box alone."""
    known = stock(table).cards
    kind = known[offered.card].kind if offered.card in known else ""
    if kind not in (POWER, TALENT) or HERO not in hero.tags or table.item(hero, offered.card):
        return None
    limit = body.gem_limit(table, hero, kind)
    full = sum(item.name in known for item in table.items(hero, kind)) >= limit
    return f"{hero}'s Soul Gem allows {limit} {kind}{'s' * (limit != 1)}." if full else None


def part_with(table: Table, hero: Figure, item: Item) -> None:
    table.announce(Unequipped(hero, item.name))
    table.take(hero, item)
    if not table.item(hero, item.name):
        table.unmark(hero, item.name)


def _put_down(table: Table, hero: Figure, item: Item) -> None:
    part_with(table, hero, item)
    table.give(ground(table, hero), item.name, item.state, item.kind)


def _take_up(table: Table, hero: Figure, item: Item) -> None:
    receive(table, hero, item.name, READY if item.kind == WEAPON else item.state, new=False)


def held(table: Table, hero: Figure, name: str, state: ItemState | None = None) -> Item:
    if item := table.item(hero, name, state):
        return item
    raise Refused("rule", f"{hero} has no {state + ' ' if state else ''}{name}.", table.rule)


@pack.modifier("defence", "ss.defence")
def parry(table: Table, figure: Figure, _: Query) -> Change | None:
    main = next(iter(hands(table, figure)), "")
    return parry_with(table, figure, main) if main else None


def parry_with(table: Table, figure: Figure, weapon: str) -> Change | None:
    dice = card(table, weapon).defence
    usable = dice and not table.objection(Using(figure, weapon))
    return Change("add", dice, f"{figure.id}/{weapon}") if usable else None


def _weapons(state: ItemState) -> Param:
    return params.one_of("weapon", lambda t, hero: [i.name for i in t.items(hero, WEAPON, state)])


BELONGING = params.one_of("item", lambda t, f: [i.name for i in t.items(f) if i.kind in CARRIED])
LYING = params.one_of("item", lambda t, hero: [item.name for item in t.items(ground(t, hero))])
FRIEND = evolve(params.FIGURE, samples=lambda t, hero: [f.id for f in party(t) if f != hero])


def _reorganise(table: Table, hero: Figure) -> None:
    """One Action pays for all the changes of a turn."""
    if table.phase(ROUND) == BATTLE and not table.has(hero, "_reorganising"):
        spend(table, hero, ACTION)
        table.gain(hero, "_reorganising", "turn-end")


@pack.verb("equip", "ss.activity.actions", _weapons(STOWED), step="handle", order=5)
def equip(table: Table, hero: Figure, name: str) -> None:
    """Take a weapon from the Inventory into the main hand or, if that is full, the off hand."""
    if _hands_are_full(table, hero):
        table.refuse(f"{hero}'s hands are full.", allowed=[f"stow {w}" for w in hands(table, hero)])
    _reorganise(table, hero)
    table.take(hero, held(table, hero, name, STOWED))
    table.give(hero, name, READY, WEAPON)


@pack.verb("stow", "ss.activity.actions", _weapons(READY), step="handle", order=5)
def stow(table: Table, hero: Figure, name: str) -> None:
    """Put a weapon into the Inventory."""
    if len(inventory(table, hero)) >= BOX(table).numbers.inventory:
        table.refuse(f"{hero}'s Inventory is full.")
    _reorganise(table, hero)
    table.announce(Unequipped(hero, name))
    table.turn(hero, held(table, hero, name, READY), STOWED)


@pack.verb("give", "ss.activity.actions", BELONGING, FRIEND, step="handle", order=6)
def give(table: Table, hero: Figure, name: str, friend: Figure) -> None:
    """Hand a weapon or an item to a hero in the same area."""
    if HERO not in friend.tags or friend == hero:
        raise Refused("rule", "Things are given to another hero.", table.rule)
    if table.phase(ROUND) == BATTLE and not table.space.allows(SAME_AREA, hero, friend):
        table.refuse(f"{friend} is not in {hero}'s area.")
    spend(table, hero, ACTION)
    part_with(table, hero, item := held(table, hero, name))
    _take_up(table, friend, item)


@pack.verb("drop", "ss.activity.actions", BELONGING, step="handle", order=7)
def drop(table: Table, hero: Figure, name: str) -> None:
    """Leave a weapon or an item in the area."""
    spend(table, hero, FREE)
    _put_down(table, hero, held(table, hero, name))


@pack.verb("pick-up", "ss.activity.actions", LYING, step="handle", order=5)
def pick_up(table: Table, hero: Figure, name: str) -> None:
    """Take what lies in the area."""
    if HERO not in hero.tags:
        raise Refused("rule", "Only heroes carry things.", table.rule)
    spend(table, hero, FREE)
    item = next(item for item in table.items(ground(table, hero)) if item.name == name)
    table.take(ground(table, hero), item)
    _take_up(table, hero, item)


@pack.verb(
    "deal",
    "ss.stats",
    params.FIGURE,
    params.any_name("CARD", lambda table, _: stock(table).cards),
    params.one_of("kind", KINDS).optional(),
    params.one_of("activity", ACTIVITIES).optional("activity"),
    params.whole_number("N", 0, 9).optional("cooldown"),
    params.any_name("TAG").optional("tags", many=True),
    by=GM,
)
def deal(
    table: Table,
    hero: Figure,
    name: str,
    kind: str | None,
    activity: str | None,
    cooldown: int | None,
    tags: list[str],
) -> None:
    """Give a card, or a sum such as 20-crowns. With a kind, it is a card known by name alone."""
    if crowns_in(name):
        reward(table, hero, name)
        return
    vet_typed(table, "card-tag", tags)
    known = stock(table).cards
    if kind and name in known:
        raise Refused("rule", f"{name} has data already: leave its kind out.", table.rule)
    if kind:
        said = Card(kind=kind, activity=activity or ACTION, cooldown=cooldown or 0)
        describe(table, name, evolve(said, tags=tuple(tags)))
    elif name not in known and f"_{name}" not in table.markers(PARTY):
        reason = f"There is no card {name!r}. Add its kind to play it by name alone."
        raise Refused("unknown", reason, table.rule, KINDS)
    table.check(Receiving(hero, name))
    if card(table, name).kind not in CARRIED and table.item(hero, name):
        raise Refused("rule", f"{hero} has {name} already.", table.rule)
    receive(table, hero, name)

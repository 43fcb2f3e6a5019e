"""Gaining, handling and dropping cards."""

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Refused, Table, inventory, stating, turns
from questlog.engine.tabletop.documents import vet_typed
from questlog.rules.sword_sorcery import activities, cards, components, conditions, moments, souls
from questlog.rules.sword_sorcery.cards import CARRIED, card_named, described, in_the_bag
from questlog.rules.sword_sorcery.components import ACTION, BOX, FREE, KINDS, WEAPON, crowns_in
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import in_battle, used

GROUND = "ground"  # Owns what is dropped where there is no area.
REORGANISING = ("equip", "stow")
REORGANISED = "reorganised"  # In the tally of a turn.


def ground(table: Table, hero: Figure) -> str:
    return table.place_of(hero) or GROUND


@pack.on(ql.Received, "ss.activity.actions", order=-1)
def lay_the_card_out(table: Table, hero: Figure, got: ql.Received) -> None:
    if card_named(table, got.card).kind == components.POWER:
        table.mark(hero, got.card, cards.FACE_UP)
    for giver in ql.party(table):
        if not got.new and not table.item(giver, got.card):
            table.unmark(giver, got.card)


@pack.on(ql.Received, "ss.activity.actions", order=10)
def make_room(table: Table, hero: Figure, got: ql.Received) -> None:
    if got.brought:  # The GM may have allowed more than the Inventory holds.
        return
    while len(bag := in_the_bag(table, hero)) > BOX(table).numbers.inventory:
        text, names = f"{hero} has no room. What is dropped?", dict.fromkeys(i.name for i in bag)
        unwanted = table.choose(hero, "drop", text, list(names))
        _put_down(table, hero, next(item for item in bag if item.name == unwanted))


def reward(table: Table, hero: Figure, word: str) -> None:
    """Crowns, a condition, or else a card."""
    if crowns := crowns_in(word):
        inventory.find_money(table, hero, crowns)
    elif word in components.condition_names(table.book.traits):
        conditions.inflict(table, hero, word)
    elif not table.prevented(moments.Receiving(hero, word)):
        inventory.find(table, hero, word)


@pack.veto(moments.Receiving, "ss.soul.rank")
def gem_is_full(table: Table, hero: Figure, offered: moments.Receiving) -> str | None:
    """Our limits are stand-ins, so they leave the cards of a real box alone."""
    known = components.stock(table).cards.keys() - described(table)
    kind = card_named(table, offered.card).kind if offered.card in known else ""
    is_in_the_gem = kind in (components.POWER, components.TALENT)
    if not is_in_the_gem or ql.HERO not in hero.tags or table.item(hero, offered.card):
        return None
    limit = souls.gem_limit(table, hero, kind)
    full = sum(item.name in known for item in table.items(hero, kind)) >= limit
    return f"{hero}'s Soul Gem allows {ql.counted(limit, kind)}." if full else None


def part_with(table: Table, hero: Figure, item: ql.Item) -> None:
    table.announce(ql.Unequipped(hero, item.name))
    table.take(hero, item)
    if not table.item(hero, item.name):
        table.unmark(hero, item.name)


def _put_down(table: Table, hero: Figure, item: ql.Item) -> None:
    part_with(table, hero, item)
    table.give(ground(table, hero), item.name, item.state, item.kind)


@pack.modifier("defence", "ss.defence")
def parry(table: Table, figure: Figure, _: Query) -> Change | None:
    main = next(iter(cards.hands(table, figure)), "")
    return parry_with(table, figure, main) if main else None


def parry_with(table: Table, figure: Figure, weapon: str) -> Change | None:
    dice = card_named(table, weapon).defence
    usable = dice and not table.objection(moments.Using(figure, weapon))
    return Change("add", dice, f"{figure.id}/{weapon}") if usable else None


BELONGING = ql.one_of("item", lambda t, f: [i.name for i in t.items(f) if i.kind in CARRIED])
LYING = ql.one_of("item", lambda t, hero: [item.name for item in t.items(ground(t, hero))])


def _cost(table: Table, hero: Figure, deed: str) -> str:
    """One Action pays for all the equipping and stowing of a turn."""
    paid = deed in REORGANISING and used(table, hero, REORGANISED)
    return FREE if paid else ACTION


@pack.veto(ql.Attempt, "ss.activity.actions")
def only_to_a_hero(table: Table, hero: Figure, attempt: ql.Attempt) -> str | None:
    handing_over = attempt.verb in ("give", "pay")
    if handing_over and ql.HERO not in attempt.arguments[-1].tags:
        return "Things are given to another hero."
    return None


@pack.veto(ql.Handling, "ss.activity.actions")
def cannot_be_handled(table: Table, hero: Figure, handling: ql.Handling) -> str | None:
    kind = card_named(table, handling.card).kind
    if handling.deed == "give" and kind not in CARRIED:
        return f"A {kind} cannot be handed over."
    takes_a_slot = handling.deed == "stow" and kind == WEAPON
    if takes_a_slot and len(in_the_bag(table, hero)) >= BOX(table).numbers.inventory:
        return f"{hero}'s Inventory is full."
    activities.must_be_able(table, hero, _cost(table, hero, handling.deed))
    return None


@pack.on(ql.Handling, "ss.activity.actions")
def takes_an_action(table: Table, hero: Figure, handling: ql.Handling) -> None:
    if in_battle(table) and _cost(table, hero, handling.deed) == ACTION:
        activities.count_as(table, hero, ACTION)
        if handling.deed in REORGANISING:
            turns.spend(table, hero, REORGANISED)


@pack.on(ql.Handling, "ss.activity.actions", order=1)
def into_the_off_hand(table: Table, hero: Figure, handling: ql.Handling) -> None:
    """The first ready weapon on the sheet is the main hand's, so one taken up goes behind it."""
    if handling.deed != "equip" or card_named(table, handling.card).kind != WEAPON:
        return
    weapons = table.items(hero, WEAPON)
    taken_up = inventory.held(table, hero, handling.card, ql.STOWED)
    if any(item.state == ql.READY for item in weapons[weapons.index(taken_up) :]):
        table.take(hero, taken_up)
        table.give(hero, taken_up.name, ql.STOWED, WEAPON)


@pack.verb("drop", "ss.activity.actions", BELONGING, step="handle", order=7)
def drop(table: Table, hero: Figure, name: str) -> None:
    """Leave a weapon or an item in the area."""
    activities.perform(table, hero, FREE)
    _put_down(table, hero, inventory.held(table, hero, name))


@pack.verb("pick-up", "ss.activity.actions", LYING, step="handle", order=5)
def pick_up(table: Table, hero: Figure, name: str) -> None:
    """Take what lies in the area."""
    if ql.HERO not in hero.tags:
        raise Refused("rule", "Only heroes carry things.", table.rule)
    activities.perform(table, hero, FREE)
    item = next(item for item in table.items(ground(table, hero)) if item.name == name)
    table.take(ground(table, hero), item)
    state = None if item.kind == WEAPON else item.state
    inventory.receive(table, hero, name, state, new=False)


CARD = ql.any_name("CARD", lambda table, _: [*components.stock(table).cards, *described(table)])


@pack.verb(
    "deal",
    "ss.stats",
    ql.FIGURE,
    CARD,
    ql.one_of("kind", KINDS).optional(),
    ql.one_of("activity", components.ACTIVITIES).optional("activity"),
    stating.changes(stating.card_numbers),
    ql.any_name("TAG").optional("tags", many=True),
    by=ql.GM,
)
def deal(
    table: Table,
    hero: Figure,
    name: str,
    kind: str | None,
    activity: str | None,
    numbers: list[stating.StatChange],
    tags: list[str],
) -> None:
    """Give a card, or a sum such as 20-crowns. With a kind, it is a card of the table's own."""
    if crowns_in(name) and (kind or activity or numbers or tags):
        raise Refused("malformed", "A sum of crowns takes no more words.", table.rule)
    if kind:
        vet_typed(table, "card-tag", tags)
        stating.state_card(table, name, kind, numbers, tags=(activity or ACTION, *tags), owner=hero)
    elif activity or numbers or tags:
        raise Refused("malformed", f"Say what kind of card {name} is.", table.rule, KINDS)
    if crowns_in(name):
        reward(table, hero, name)
        return
    if name not in components.stock(table).cards and name not in described(table):
        reason = f"There is no card {name!r}. Add its kind to play it by name alone."
        raise Refused("unknown", reason, table.rule, KINDS)
    table.check(moments.Receiving(hero, name))
    if card_named(table, name).kind not in CARRIED and table.item(hero, name):
        raise Refused("rule", f"{hero} has {name} already.", table.rule)
    inventory.receive(table, hero, name)

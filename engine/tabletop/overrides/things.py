"""The GM gives and takes items and effects, the table's own among them."""

from collections.abc import Sequence

from attrs import evolve

from questlog.engine import matching
from questlog.engine.commands import params
from questlog.engine.commands.params import WORD, any_name, one_of
from questlog.engine.core import core
from questlog.engine.matching import Match
from questlog.engine.notation import slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.holdings import ban_on, holdings
from questlog.engine.table.triggers import Objection
from questlog.engine.tabletop import stating
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.overrides.numbers import UNTIL
from questlog.engine.tabletop.overrides.targets import OWNER, among, conceal_all, overruled
from questlog.engine.tabletop.stating import StatChange
from questlog.events.errors import unknown
from questlog.events.parts import (
    EVERYONE,
    GM,
    OVERRIDE,
    READY,
    SPENT,
    STOWED,
    Figure,
    ItemState,
    Owner,
)
from questlog.projections.state import Item


def _effects(table: Table, _: object) -> list[str]:
    return table.book.names_of("effect")


def _items(table: Table, _: object) -> list[str]:
    cards = {name: t.kind for name, t in table.book.traits.items() if t.kind != "effect"}
    if not table.book.parts(Inventory):
        return list(cards)
    bags = table.book.part(Inventory)
    things = dict.fromkeys(bags.things(table))
    held = (name for name, kind in cards.items() if name in things or kind in bags.bound)
    return list(dict.fromkeys([*held, *things]))


def _named(what: str, known: params.Names) -> Param:
    """A name that the rules know or, in quotes, any name at all."""

    def read(table: Table, _: object, word: str) -> str:
        name: str = any_name(what).read(table, None, word)
        if type(word) is str and name not in (valid := list(known(table, None))):
            refusal = unknown(what, word, valid, OVERRIDE)
            refusal.reason += " Put it in quotes to add it by name alone."
            raise refusal
        return name

    def match(table: Table, _: object, words: Sequence[str]) -> Match | None:
        return matching.find(what, words, known(table, None))

    return Param(what.upper(), read, known, match=match)


ITEM_STATE = one_of("state", (READY, STOWED, SPENT))
HELD = any_name("ITEM", lambda t, _: [i.name for held in t.state.items.values() for i in held])
BORNE = evolve(
    any_name("EFFECT", lambda t, _: [e.name for held in t.state.effects.values() for e in held]),
    read=WORD.read,
)
NUMBERS = stating.changes(stating.card_numbers)


@core.verb("give", OVERRIDE, OWNER, _named("item", _items), NUMBERS, ITEM_STATE.optional(), by=GM)
def give(
    table: Table, owner: Owner, name: str, numbers: list[StatChange], state: ItemState | None
) -> None:
    """Give an item or a card. One of your own, in quotes, may have numbers such as attack+1."""
    if numbers:
        before = stating.statement_of(table, name)
        stating.state_card(table, name, "item", numbers, owner=owner)
        _sort_again(table, name)
        # New numbers for something that is held describe it, and give no second one.
        if stating.statement_of(table, name) != before and (held := table.item(owner, name)):
            table.turn(owner, held, state or held.state)
            return
    if (state or READY) == READY:
        _own_up_to_readying(table, owner, name)
    kind = next((bags.kind_of(table, name) for bags in table.book.parts(Inventory)), "")
    table.give(owner, name, state or READY, kind)


def _sort_again(table: Table, name: str) -> None:
    """What was known by name alone may turn out to be a weapon or a potion."""
    kind = table.book.traits[name].kind
    for owner, held in list(table.state.items.items()):
        for item in held:
            if item.name == name and item.kind != kind:
                table.take(owner, item)
                table.give(owner, name, item.state)


def _objection(table: Table, figure: Figure, name: str) -> Objection | None:
    for bags in table.book.parts(Inventory):
        if objection := bags.unfit(table, figure, name):
            return objection
        if rivals := bags.in_the_way(table, figure, name):
            reason = f"{figure} cannot use the {name} with the {rivals[0].name}."
            return Objection(reason, bags.rule)
    return None


def _own_up_to_readying(table: Table, owner: Owner, name: str) -> None:
    """The GM may ready what the rules forbid, and the record then says so."""
    if not isinstance(owner, Figure):
        return
    audience = EVERYONE
    if ban := ban_on(table, owner, name, *table.tags(name)):
        rule, trait = ban
        reason = f"{owner} cannot use the {name} because of {trait}."
        audience = holdings(table, owner)[trait]
    elif objection := _objection(table, owner, name):
        reason, rule = objection
    else:
        return
    if table.in_force(rule):
        with table.secretly(audience), table.citing(rule):
            table.say(owner, f"Allowed although: {reason}")


def _held(table: Table, owner: Owner, name: str, unless: str = "") -> Item:
    held = sorted(table.items(owner), key=lambda item: item.state != unless)
    return {item.name: item for item in held}[among("item", name, (item.name for item in held))]


@core.verb("take", OVERRIDE, OWNER, HELD, by=GM)
def take(table: Table, owner: Owner, name: str) -> None:
    """Take an item or a card away."""
    table.take(owner, item := _held(table, owner, name))
    if not table.item(owner, item.name):
        table.unmark(owner, item.name)  # A card's marker shows which way up it lies.


@core.verb("make", OVERRIDE, OWNER, HELD, ITEM_STATE, by=GM)
def make(table: Table, owner: Owner, name: str, state: ItemState) -> None:
    """Make an item or a card ready, stowed or spent."""
    item = _held(table, owner, name, state)
    if state == READY and item.state != READY:
        _own_up_to_readying(table, owner, name)
    table.turn(owner, item, state)


HIDDEN = params.flag("hidden")


@core.verb("effect", OVERRIDE, OWNER, _named("effect", _effects), NUMBERS, UNTIL, HIDDEN, by=GM)
def effect(
    table: Table,
    owner: Owner,
    name: str,
    numbers: list[StatChange],
    until: str | None,
    hidden: bool,
) -> None:
    """Give an effect, or in quotes one of your own. A hidden one is known only to its owner."""
    audience = EVERYONE
    if hidden or "secret" in table.tags(name):
        audience = owner.seat if isinstance(owner, Figure) else GM
    conceal_all(table, audience)
    if numbers:
        stating.state_card(table, name, "effect", numbers, audience, owner=owner)
    elif (stated := stating.statement_of(table, name)) and stated.audience != EVERYONE:
        stating.state(table, evolve(stated, audience=audience))  # Its bearer must know it too.
    with table.secretly(audience):
        table.gain(owner, name, until)


@core.verb("clear", OVERRIDE, OWNER, BORNE, by=GM)
def clear(table: Table, owner: Owner, name: str) -> None:
    """End an effect."""
    held = {effect.name: effect for effect in table.effects(owner)}
    found = held[among("effect", name if name in held else slug(name), held)]
    conceal_all(table, found.audience)
    table.lose(owner, found.name)
    overruled(table, owner)

"""The GM's commands that work in every game. Each takes a reason in quotes at its end."""

from collections.abc import Iterable

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.commands.params import NUMBER, PLACE, WORD, any_name, one_of
from questlog.engine.core import core
from questlog.engine.notation import slug
from questlog.engine.rulebook.book import with_bases
from questlog.engine.rulebook.chapter import Chapter
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.holdings import ban_on, holdings
from questlog.engine.tabletop.documents import load
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life, kill
from questlog.engine.tabletop.moments import Overruled
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import (
    CONTENT,
    DEAD,
    EVERYONE,
    FIXED,
    GM,
    READY,
    SPENT,
    STOWED,
    Feature,
    Figure,
    ItemState,
    Owner,
    id_of,
)
from questlog.projections.state import Item


def conceal_all(table: Table, audience: str = GM) -> None:
    """Keep a GM command from everyone else, with its reason, which may give it away."""
    table.action.conceal(audience)
    for i, event in enumerate(table.events):
        if isinstance(event, ev.Overridden) and audience != EVERYONE:
            table.events[i] = evolve(event, audience=audience)


def _owner(table: Table, _: object, word: str) -> Owner:
    state = table.state
    if word not in state.figures and word in state.owners:
        return str(word)
    figure: Figure = params.ANY_FIGURE.read(table, None, word)
    return figure


def _traits(table: Table, *, effects: bool) -> list[str]:
    return [name for name, t in table.book.traits.items() if (t.kind == "effect") == effects]


def _named(what: str, *, effects: bool) -> Param:
    """A name that the rules know or, in quotes, any name at all."""

    def read(table: Table, _: object, word: str) -> str:
        name: str = any_name(what).read(table, None, word)
        if type(word) is str and name not in (valid := _traits(table, effects=effects)):
            refusal = unknown(what, word, valid, "core.override")
            refusal.reason += " Put it in quotes to add it by name alone."
            raise refusal
        return name

    return Param(what.upper(), read, lambda table, _: _traits(table, effects=effects))


OWNER = Param("FIGURE", _owner, params.ANY_FIGURE.samples)
ITEM_STATE = one_of("state", (READY, STOWED, SPENT))
SEATS = one_of("seat", lambda table, _: [*table.state.seats, "all"])
SOURCE = one_of("source", ("engine", "table"))
FEATURE = Param("FEATURE", WORD.read, lambda table, _: table.state.features)


def _overruled(table: Table, owner: Owner) -> None:
    if isinstance(owner, Figure):
        table.announce(Overruled(table.state.figures[owner.id]))


def _among(what: str, name: str, valid: Iterable[str]) -> str:
    if name not in (names := list(valid)):
        raise unknown(what, name, names, "core.override")
    return name


def _counter(table: Table, owner: Owner, word: str) -> str:
    """A counter that someone has or, in quotes, a new one."""
    known = (name for counters in table.state.counters.values() for name in counters)
    name: str = any_name("").read(table, None, word)
    return name if type(word) is not str else _among("counter", word, [*known, "gold"])


COUNTER = Param("COUNTER", lambda table, _, word: word)


@core.verb("set", "core.override", OWNER, COUNTER, NUMBER, by=GM)
def set_counter(table: Table, owner: Owner, counter: str, value: int) -> None:
    """Set a counter, such as body or gold."""
    table.set_counter(owner, _counter(table, owner, counter), value)
    _overruled(table, owner)


@core.verb("add", "core.override", OWNER, COUNTER, NUMBER, by=GM)
def add(table: Table, owner: Owner, counter: str, amount: int) -> None:
    """Add to a counter, or with a minus sign take from it."""
    table.add(owner, _counter(table, owner, counter), amount)
    _overruled(table, owner)


@core.verb("move", "core.override", params.ANY_FIGURE, PLACE.optional(), by=GM)
def move(table: Table, figure: Figure, place: str | None) -> None:
    """Put a figure anywhere, or bring one back into play."""
    if table.state.places and not table.state.outcome and not place:
        raise Refused("malformed", f"Say where {figure} goes.", "core.override")
    if place:
        table.space.must_be_free(place, figure)
    if not table.in_play(figure):
        figure = table.place(figure, place or "")
    elif place:
        table.move(figure, place)
    table.space.forget(figure)
    _overruled(table, figure)


@core.verb("remove", "core.override", FEATURE, by=GM)
def remove(table: Table, name: str) -> None:
    """Take a figure out of play as dead, or a feature off the board."""
    if figure := table.state.figures.get(slug(name)):
        if table.book.parts(Life):
            kill(table, params.must_be_in_play(figure))
        else:
            table.remove(params.must_be_in_play(figure), DEAD)
        _overruled(table, figure)
    else:
        feature = _feature(table, name, table.state.figures)
        if FIXED in feature.details:
            reason = f"The {feature} is part of the board. Only `undo` takes it up."
            raise Refused("rule", reason, "core.override")
        table.features.remove(feature)


def _feature(table: Table, name: str, also: Iterable[str] = ()) -> Feature:
    features = table.state.features
    here = [feature for feature in features.values() if name in feature.places]
    found = here[0] if len(here) == 1 else None
    valid = [feature.id for feature in here] or [*also, *features]
    feature = found or features[_among("piece", name, valid)]
    conceal_all(table, feature.audience)
    return feature


@core.verb("change", "core.override", FEATURE, any_name("STATE"), by=GM)
def change(table: Table, name: str, state: str) -> None:
    """Change the state of a door, trap or other feature, named by its ID or its square."""
    feature = _feature(table, name)
    table.features.change(
        feature, _among("state", state, ("open", "closed")) if feature.kind == "door" else state
    )
    for figure in table.figures():
        _overruled(table, figure)


@core.verb(
    "give", "core.override", OWNER, _named("item", effects=False), ITEM_STATE.optional(), by=GM
)
def give(table: Table, owner: Owner, name: str, state: ItemState | None) -> None:
    """Give an item or a card."""
    if (state or READY) == READY:
        _own_up_to_readying(table, owner, name)
    table.give(owner, name, state or READY)


def _objection(table: Table, figure: Figure, name: str) -> tuple[str, str] | None:
    for bags in table.book.parts(Inventory):
        if objection := bags.unfit(table, figure, name):
            return objection
        if rivals := bags.in_the_way(table, figure, name):
            return bags.rule, f"{figure} cannot use the {name} with the {rivals[0].name}."
    return None


def _own_up_to_readying(table: Table, owner: Owner, name: str) -> None:
    """The GM may ready what the rules forbid, and the record then says so."""
    if not isinstance(owner, Figure):
        return
    unfit, audience = table.book.roles.get("unfit", _objection), EVERYONE  # LEGACY: no role
    if ban := ban_on(table, owner, name, *table.tags(name)):
        rule, trait = ban
        reason = f"{owner} cannot use the {name} because of {trait}."
        audience = holdings(table, owner)[trait]
    elif objection := unfit(table, owner, name):
        rule, reason = objection
    else:
        return
    if table.in_force(rule):
        with table.secretly(audience), table.citing(rule):
            table.say(owner, f"Allowed although: {reason}")


def _held(table: Table, owner: Owner, name: str, unless: str = "") -> Item:
    held = sorted(table.items(owner), key=lambda item: item.state != unless)
    return {item.name: item for item in held}[_among("item", name, (item.name for item in held))]


@core.verb("take", "core.override", OWNER, any_name("ITEM"), by=GM)
def take(table: Table, owner: Owner, name: str) -> None:
    """Take an item or a card away."""
    table.take(owner, _held(table, owner, name))


@core.verb("make", "core.override", OWNER, any_name("ITEM"), ITEM_STATE, by=GM)
def make(table: Table, owner: Owner, name: str, state: ItemState) -> None:
    """Make an item or a card ready, stowed or spent."""
    item = _held(table, owner, name, state)
    if state == READY and item.state != READY:
        _own_up_to_readying(table, owner, name)
    table.turn(owner, item, state)


HIDDEN = one_of("word", ("hidden",)).optional()


@core.verb("effect", "core.override", OWNER, _named("effect", effects=True), HIDDEN, by=GM)
def effect(table: Table, owner: Owner, name: str, hidden: str | None) -> None:
    """Give an effect. A hidden one is known only to its owner."""
    secret = hidden or "secret" in table.tags(name)
    audience = (owner.seat if isinstance(owner, Figure) else GM) if secret else EVERYONE
    conceal_all(table, audience)
    with table.secretly(audience):
        table.gain(owner, name)


@core.verb("clear", "core.override", OWNER, WORD, by=GM)
def clear(table: Table, owner: Owner, name: str) -> None:
    """End an effect."""
    held = {effect.name: effect for effect in table.effects(owner)}
    found = held[_among("effect", name if name in held else slug(name), held)]
    conceal_all(table, found.audience)
    table.lose(owner, found.name)
    _overruled(table, owner)


@core.verb("flip", "core.override", OWNER, any_name("MARKER"), any_name("SIDE"), by=GM)
def flip(table: Table, owner: Owner, marker: str, side: str) -> None:
    """Put a marker down or flip it, with no further effect. The side "off" removes it."""
    if side == "off":
        table.unmark(owner, _among("marker", marker, table.markers(id_of(owner))))
    else:
        table.mark(owner, marker, side)


PILE = one_of("pile", lambda table, _: table.state.piles)


@core.verb("card", "core.override", PILE, one_of("way", ("in", "out")), any_name("CARD"), by=GM)
def card(table: Table, pile: str, way: str, name: str) -> None:
    """Shuffle a card into a pile, or take one out."""
    slots = table.state.piles[pile]
    pool = slots[0] if slots else pile
    if slots and pool not in table.state.pools:
        raise Refused("rule", f"The cards of {pile} belong to no one deck.", "core.override")
    if way == "in":
        table.decks.shuffle_in(pile, [name], pool)
    else:
        name = _among("card", name, table.state.pools[pool] if slots else ())
        table.record(ev.CardDrawn, "", pile, pile, name, "")


@core.verb("fresh-luck", "core.dice", by=GM)
def fresh_luck(table: Table) -> None:
    """Let rolls that were undone come out anew."""
    table.record(ev.LuckChanged, table.state.began)


def _change_seats(table: Table, name: str, **changes: str) -> None:
    for each, seat in table.state.seats.items():
        if name in (each, "all"):
            new = evolve(seat, **changes)
            table.record(ev.SeatSet, each, new.player, new.dice, new.cards)


@core.verb("seat", "core.seats", SEATS, one_of("player", ("person", "bot")), by=GM)
def seat(table: Table, name: str, player: str) -> None:
    """Hand a seat to a person or to the bot."""
    _change_seats(table, name, player=player)


@core.verb("dice", "core.entered", SEATS, SOURCE, by=GM)
def dice(table: Table, name: str, source: str) -> None:
    """Let the engine roll for a seat, or have real dice typed in."""
    _change_seats(table, name, dice=source)


@core.verb("cards", "core.entered", SEATS, SOURCE, by=GM)
def cards(table: Table, name: str, source: str) -> None:
    """Let the engine draw for a seat, or have real cards typed in."""
    _change_seats(table, name, cards=source)


def _new_rules(table: Table) -> None:
    table.book = table.shelf.book(table.state)
    for figure in table.figures():
        table.action.touch(figure)


def set_option(table: Table, name: str, value: str) -> None:
    if (option := table.book.options.get(slug(name))) is None:
        raise unknown("option", name, table.book.options, "core.house-rules")
    with table.citing(option.rule):
        table.record(ev.OptionSet, slug(name), option.accept(slug(name), value))


@core.verb("option", "core.house-rules", one_of("option", lambda t, _: t.book.options), WORD, by=GM)
def option(table: Table, name: str, value: str) -> None:
    """Change an option from here on."""
    if table.book.options[name].between_quests and not table.state.outcome:
        reason = f"{name} can change only after a quest, before the next is named."
        raise Refused("rule", reason, "core.house-rules")
    set_option(table, name, value)
    _new_rules(table)


RULE = one_of("rule", lambda table, _: table.book.rules)


@core.verb("rule", "core.house-rules", one_of("switch", ("on", "off")), RULE, by=GM)
def switch(table: Table, position: str, rule: str) -> None:
    """Switch one rule off, or on again, from here on."""
    if not table.book.rules[rule].switch:
        reason = f"Play cannot go on without {rule}; override its results instead."
        raise Refused("rule", reason, "core.house-rules")
    table.record(ev.RuleSwitched, rule, position == "on")
    _new_rules(table)
    for figure in table.figures():
        _overruled(table, figure)


def record_pack(table: Table, pack: Chapter) -> None:
    """Keep a pack's wording, dice and defaults in the game, so that the past needs no pack."""
    dice = {die.name: die.faces for die in pack.dice}
    table.record(ev.PackAdded, pack.name, pack.version, tuple(pack.rules.values()), dice)
    _new_rules(table)
    for name, option in pack.data.options.items():
        if name not in table.state.options:
            set_option(table, name, option.default)


@core.verb("pack", "core.house-rules", any_name("PACK"), by=GM)
def add_packs(table: Table, *names: str) -> None:
    """Add a pack of house rules from here on."""
    wanted = with_bases(table.shelf.library, names)
    if not (new := [pack for pack in wanted if pack.name not in table.state.packs]):
        raise Refused("rule", f"{names[0]} is already in use.", "core.house-rules")
    games = {pack.name for pack in (*table.book.packs, *new) if not pack.data.base} - {core.name}
    if len(games) > 1:
        reason = f"{' and '.join(sorted(games))} are different games."
        raise Refused("rule", reason, "core.house-rules")
    for pack in new:
        record_pack(table, pack)


@core.verb("content", "core.content", Param("FILE", WORD.read), by=GM)
def add_content(table: Table, name: str) -> None:
    """Add the table's own figures, items and cards from a file, from here on."""
    load(table, CONTENT, name)
    _new_rules(table)

"""The GM changes how the game is played: seats, dice, options, rules, packs and content."""

from attrs import evolve

from questlog.engine.commands.params import WORD, any_name, one_of
from questlog.engine.core import core
from questlog.engine.notation import slug
from questlog.engine.rulebook.book import with_bases
from questlog.engine.rulebook.chapter import Chapter
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop.documents import load
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life
from questlog.engine.tabletop.overrides.targets import overruled
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import (
    CONTENT,
    GM,
)

SEATS = one_of("seat", lambda table, _: [*table.state.seats, "all"])
SOURCE = one_of("source", ("engine", "table"))


@core.verb("fresh-luck", "core.dice", by=GM, anytime=True)
def fresh_luck(table: Table) -> None:
    """Let rolls that were undone come out anew."""
    table.record(ev.LuckChanged, table.state.began)


def _change_seats(table: Table, name: str, **changes: str) -> None:
    for each, seat in table.state.seats.items():
        if name in (each, "all"):
            new = evolve(seat, **changes)
            table.record(ev.SeatSet, each, new.player, new.dice, new.cards)


@core.verb("seat", "core.seats", SEATS, one_of("player", ("person", "bot")), by=GM, anytime=True)
def seat(table: Table, name: str, player: str) -> None:
    """Hand a seat to a person or to the bot."""
    _change_seats(table, name, player=player)


@core.verb("dice", "core.entered", SEATS, SOURCE, by=GM, anytime=True)
def dice(table: Table, name: str, source: str) -> None:
    """Let the engine roll for a seat, or have real dice typed in."""
    _change_seats(table, name, dice=source)


@core.verb("cards", "core.entered", SEATS, SOURCE, by=GM, anytime=True)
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


@core.verb(
    "option",
    "core.house-rules",
    one_of("option", lambda t, _: t.book.options),
    evolve(WORD, label="Value", samples_after=lambda t, name: t.book.options[name].values),
    by=GM,
    anytime=True,
)
def option(table: Table, name: str, value: str) -> None:
    """Change an option from here on."""
    if table.book.options[name].between_quests and not table.state.outcome:
        reason = f"{name} can change only after a quest, before the next is named."
        raise Refused("rule", reason, "core.house-rules")
    set_option(table, name, value)
    _new_rules(table)


RULE = one_of("rule", lambda table, _: table.book.rules)


@core.verb("rule", "core.house-rules", one_of("switch", ("on", "off")), RULE, by=GM, anytime=True)
def switch(table: Table, position: str, rule: str) -> None:
    """Switch one rule off, or on again, from here on."""
    if position == "off" and not table.book.rules[rule].switch:
        reason = f"Play cannot go on without {rule}; override its results instead."
        raise Refused("rule", reason, "core.house-rules")
    table.record(ev.RuleSwitched, rule, position == "on")
    _new_rules(table)
    for figure in table.figures():
        overruled(table, figure)


def record_pack(table: Table, pack: Chapter) -> None:
    """Keep a pack's wording, dice and defaults in the game, so that the past needs no pack."""
    dice = {die.name: die.faces for die in pack.dice}
    table.record(ev.PackAdded, pack.name, pack.version, tuple(pack.rules.values()), dice)
    _record_meanings(table, pack)
    _new_rules(table)
    for name, option in pack.data.options.items():
        if name not in table.state.options:
            set_option(table, name, option.default)


def _record_meanings(table: Table, pack: Chapter) -> None:
    for part in pack.parts:
        if isinstance(part, Life):
            limit = (part.maximum or part.counter) if part.counts_up else ""
            table.record(ev.Tracked, "life", part.counter, limit, "")
        elif isinstance(part, Inventory):
            table.record(ev.Tracked, "money", part.purse, "", "")
    for name, label in pack.data.summary.items():
        table.record(ev.Tracked, "own", name, "", label)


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

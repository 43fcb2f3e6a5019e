"""What the GM states in play: numbers such as attack=4, and items and effects that carry them."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from questlog.engine import matching
from questlog.engine.commands import params
from questlog.engine.matching import Match
from questlog.engine.notation import Text, number, slug
from questlog.engine.pack import Pack
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop.inventory import using
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused, unknown
from questlog.events.parts import (
    EVERYONE,
    HERO,
    OVERRIDE,
    Figure,
    Modifier,
    Owner,
    Statement,
    id_of,
)
from questlog.projections.narration import words as words_of

PRICE = "price"
MOST_STATEMENTS = 1_000
LARGEST_STAT = 9_999
_CHANGE = re.compile(r"([a-z][a-z -]*?) ?([=+-]| ) ?([0-9]+)")


class StatChange(NamedTuple):
    """`sign` is "=", "+" or "-"."""

    stat: str
    sign: str
    amount: int

    @property
    def signed(self) -> int:
        return -self.amount if self.sign == "-" else self.amount

    def applied_to(self, value: int) -> int:
        return self.amount if self.sign == "=" else value + self.signed

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.stat, "set" if self.sign == "=" else "add", self.signed, OVERRIDE)

    def __str__(self) -> str:
        return f"{self.stat}{self.sign}{self.amount}"


def read_change(text: str, valid: Iterable[str]) -> StatChange:
    if not (found := _CHANGE.fullmatch(text)):
        raise Refused("malformed", f"{text[:40]!r} is not a number such as attack=4 or defend+1.")
    names = list(valid)
    if not (stat := matching.find("stat", [slug(found[1])], names)):
        raise unknown("stat", slug(found[1]), names, OVERRIDE)
    return StatChange(stat.name, found[2].strip() or "=", number(found[3], 0, LARGEST_STAT))


def changes(valid: Callable[[Table], Collection[str]]) -> Param:
    """Any number of STAT=N, STAT+N and STAT-N. Spaces may stand around the sign, or for =."""

    def match(table: Table, _: object, words: Sequence[str]) -> Match | None:
        for length in range(1, min(len(words), 4) + 1):
            if type(words[length - 1]) is Text:
                break
            if found := _CHANGE.fullmatch(" ".join(words[:length])):
                stat, sign = slug(found[1]), found[2].strip()
                # With no sign, or with a hyphen, it might be a place or a figure.
                if (sign in ("=", "+") and " " not in found[1]) or stat in valid(table):
                    return Match(f"{stat}{sign or '='}{found[3]}", length)
        return None

    def read(table: Table, _: object, word: str) -> StatChange:
        return read_change(word, valid(table))

    return Param(
        "STAT=N",
        read,
        lambda table, _: valid(table),
        kind="stat",
        label="Numbers",
        match=match,
        only_if_matched=True,
    ).optional(many=True)


def each_once(stated: Sequence[StatChange]) -> Sequence[StatChange]:
    if len({change.stat for change in stated}) < len(stated):
        raise Refused("malformed", "Give each stat once.")
    return stated


@frozen
class Stats:
    """Gives stats that no figure on the table need have yet, such as those of a bestiary."""

    names: Callable[[Table], Iterable[str]]

    def install(self, pack: Pack) -> None:
        """Stats are looked for among the parts, so there is nothing to hook."""


def stats(table: Table) -> list[str]:
    """Every number that a sheet of this game may have."""
    on_sheets = (stat for figure in table.state.figures.values() for stat in figure.profile)
    printed = (stat for each in table.book.parts(Stats) for stat in each.names(table))
    found = dict.fromkeys([*table.book.sheet, *on_sheets, *printed])
    return [stat for stat in found if not stat.startswith("_")]


def state(table: Table, statement: Statement) -> None:
    """Make something of the table's own known from here on."""
    if statement in table.state.stated:
        return
    if len(table.state.stated) >= MOST_STATEMENTS:
        reason = f"A game holds at most {MOST_STATEMENTS:,} things of the table's own."
        raise Refused("too-large", reason, OVERRIDE)
    with table.citing(OVERRIDE), table.secretly(statement.audience):
        table.record(ev.Stated, statement)
    table.book = table.shelf.book(table.state)
    for figure in table.figures():
        if table.has(figure, statement.name):
            table.action.touch(figure)


def bearers(table: Table, name: str) -> list[Figure]:
    """The heroes, in play or not, and the others in play, that have an item or an effect."""
    figures = (f for f in table.state.figures.values() if HERO in f.tags or table.in_play(f))
    return [f for f in figures if table.item(f, name) or table.effect(f, name)]


def statement_of(table: Table, name: str, *, figure: bool = False) -> Statement | None:
    for statement in table.state.stated:
        if statement.name == name and statement.is_figure == figure:
            return statement
    return None


@frozen
class OwnCards:
    """Items, effects and spells that only the table has.

    A stated number changes the stat of its name, unless it is a price or one of the game's card
    `numbers`. `interpret` may then make a weapon or a potion of the item.
    `known` names the cards that the game's own verbs play. For the others, `check_use` may refuse
    an item, and `may_cast` is given the caster, the spell and its target, and may also ask.
    """

    numbers: Collection[str] = ()
    interpret: Callable[[Table, Statement], Statement] = lambda table, statement: statement
    known: Callable[[Table], Collection[str]] = lambda table: table.book.printed.traits
    cast_step: str = "act"
    use_step: str = "handle"
    check_use: Callable[[Table, Figure, str], None] = lambda table, figure, item: None
    may_cast: Callable[[Table, Figure, str, Figure], bool] = lambda *_: True

    def install(self, pack: Pack) -> None:
        target = params.FIGURE.optional()
        settings: dict[str, Any] = {"listed": False, "claims": _starts_with_one_by_name}
        spell, item = _by_name("SPELL"), _by_name("ITEM")
        pack.verb("cast", OVERRIDE, spell, target, step=self.cast_step, **settings)(_cast)
        pack.verb("use", OVERRIDE, item, target, step=self.use_step, **settings)(use_by_name)


def card_numbers(table: Table) -> list[str]:
    own = (name for each in table.book.parts(OwnCards) for name in each.numbers)
    return list(dict.fromkeys([*stats(table), *own, PRICE]))


def state_card(
    table: Table,
    name: str,
    sort: str,
    stated: Sequence[StatChange],
    audience: str = "",
    tags: Sequence[str] = (),
    *,
    owner: Owner | None = None,
) -> None:
    """Give an item or an effect of the table's own its numbers. It is meant for `owner`."""
    if name in table.book.printed.traits:
        reason = f"The rules give {name} its numbers. Give yours another name, in quotes."
        raise Refused("rule", reason, OVERRIDE)
    cards = table.book.parts(OwnCards)
    on_the_card = [PRICE, *(name for each in cards for name in each.numbers)]
    numbers = {c.stat: c.signed for c in each_once(stated) if c.stat in on_the_card}
    modifiers = tuple(change.modifier for change in stated if change.stat not in numbers)
    statement = Statement(name, sort, "", numbers, modifiers, tuple(tags), audience)
    for each in cards[-1:]:
        statement = each.interpret(table, statement)
    if owner and differs(table, statement):
        _must_spare_others(table, statement, owner)
    state(table, statement)


def differs(table: Table, new: Statement) -> bool:
    """Whether something of this name has been stated with other numbers."""
    old = statement_of(table, new.name, figure=new.is_figure)
    return old is not None and (old.numbers, old.modifiers) != (new.numbers, new.modifiers)


def _must_spare_others(table: Table, new: Statement, owner: Owner) -> None:
    """A name has one set of numbers. Only a correction, made to a bearer, changes them."""
    having = bearers(table, new.name)
    others = [figure for figure in having if figure.id != id_of(owner)]
    effects = filter(None, (table.effect(figure, new.name) for figure in others))
    would_show = new.audience != EVERYONE and any(e.audience == EVERYONE for e in effects)
    is_a_correction = len(others) < len(having) and not would_show
    if others and not is_a_correction:
        reason = f"{others[0]} has {words_of(new.name)} with other numbers, which would change."
        raise Refused("rule", f"{reason} Give this one another name.", OVERRIDE)


def _is_by_name(table: Table, figure: Figure, word: str) -> bool:
    """Whether no rule plays a card for this figure, so that the GM must state what it does."""
    name = slug(word)
    if table.item(figure, name):
        trait = table.book.traits.get(name)
        has_numbers = trait and set(trait.numbers) - {PRICE}
        return name not in table.book.part(OwnCards).known(table) and not has_numbers
    is_ours = HERO in figure.tags and name in table.book.part(OwnCards).known(table)
    return type(word) is Text and not is_ours


def _starts_with_one_by_name(table: Table, figure: Figure, words: Sequence[str]) -> bool:
    held = matching.whole(words, {item.name: item.name for item in table.items(figure)})
    return _is_by_name(table, figure, held.name if held else words[0])


def _by_name(what: str) -> Param:
    def held(table: Table, figure: Figure) -> list[str]:
        return [item.name for item in table.items(figure) if _is_by_name(table, figure, item.name)]

    named = params.any_name(what, held)

    def read(table: Table, figure: Figure, word: str) -> str:
        name: str = named.read(table, figure, word)
        if _is_by_name(table, figure, word):
            return name
        if type(word) is Text or table.item(figure, name):
            raise Refused("unknown", f"The {name.replace('-', ' ')} is not played like that.")
        refusal = unknown(what.lower(), word, held(table, figure))
        refusal.reason = refusal.reason.replace("There is", f"{figure} holds", 1)
        refusal.reason += " Put it in quotes to play it by name alone."
        raise refusal

    return Param(what, read, held, match=named.match)


def _cast(table: Table, caster: Figure, spell: str, target: Figure | None) -> None:
    """Cast a spell that is known by name alone. The GM then states what it does."""
    if not table.book.part(OwnCards).may_cast(table, caster, spell, target or caster):
        return
    table.record(ev.SpellCast, caster.id, spell, target.id if target else "")
    table.remind(caster, "The GM states what it does.")


def use_by_name(table: Table, figure: Figure, item: str, target: Figure | None) -> None:
    """Use an item that is known by name alone. The GM then states what it does."""
    table.book.part(OwnCards).check_use(table, figure, item)
    with using(table, figure, item, target):
        if item not in table.book.shipped_traits:  # A house rule plays its own.
            table.remind(figure, "The GM states what it does.")

"""The GM changes what a sheet says: a counter, a stat, a maximum or a name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from attrs import evolve

from questlog.engine import matching
from questlog.engine.commands import params
from questlog.engine.content.traits import Until
from questlog.engine.core import core
from questlog.engine.matching import Match
from questlog.engine.notation import Text, slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.modifiers import SHEET, Reckoning, apply
from questlog.engine.tabletop import stating
from questlog.engine.tabletop.bestiary import Bestiary, lacks
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life, known_maximum, open_maximum
from questlog.engine.tabletop.naming import is_command_word
from questlog.engine.tabletop.overrides.targets import OWNER, as_shown, overruled
from questlog.engine.tabletop.turns import in_a_quest
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import (
    AWAY,
    EVERYONE,
    GM,
    GOLD,
    IN_PLAY,
    OVERRIDE,
    Figure,
    Modifier,
    Op,
    Owner,
    Statement,
)

ADJUSTMENT = "adjustment"  # Tags an effect that does nothing but change one number.
LONGEST_NAME = 40
Counts = Callable[[Table, Modifier], bool]


def _counters(table: Table) -> list[str]:
    held = [name for counters in table.state.counters.values() for name in counters]
    held += [each.counter for each in table.book.parts(Life)]
    held += [name for bestiary in table.book.parts(Bestiary) for name in bestiary.counters]
    held += [bags.purse for bags in table.book.parts(Inventory)] or [GOLD]
    return [name for name in dict.fromkeys(held) if not name.startswith("_")]


def _numbers(table: Table, _: object) -> list[str]:
    return list(dict.fromkeys([*_counters(table), *stating.stats(table)]))


def _read_number(table: Table, _: object, word: str) -> str:
    """A number that some sheet has or, in quotes, a new counter."""
    name: str = params.any_name("").read(table, None, word)
    if type(word) is not Text and name not in (known := _numbers(table, None)):
        raise unknown("counter or stat", word, known, OVERRIDE)
    return name


def _match_number(table: Table, _: object, words: Sequence[str]) -> Match | None:
    return matching.find("number", words, _numbers(table, None))


def _durations(table: Table, _: object) -> list[str]:
    own = (trait.until for trait in table.book.traits.values() if trait.until)
    return list(dict.fromkeys([*map(str, Until), *own]))


WHICH = Param("NUMBER", _read_number, _numbers, kind="choice", match=_match_number)
MAXIMUM = params.flag("max", "maximum")
UNTIL = params.one_of("duration", _durations).optional("until")


@core.verb("set", OVERRIDE, OWNER, MAXIMUM, WHICH, params.NUMBER, UNTIL, by=GM)
def set_number(
    table: Table, owner: Owner, maximum: bool, name: str, value: int, until: str | None
) -> None:
    """Set any number on a sheet: a counter such as gold, a stat such as attack, or a maximum."""
    if stat := _stat_meant(table, owner, name, maximum=maximum, until=until):
        assert isinstance(owner, Figure)
        with _counter_following(table, owner, name):
            if until:
                adjust(table, owner, stat, "exactly", value, until)
            else:
                restate(table, owner, stat, value)
    else:
        _set_counter(table, owner, name, value)
    overruled(table, owner)


@core.verb("add", OVERRIDE, OWNER, MAXIMUM, WHICH, params.NUMBER, UNTIL, by=GM)
def add(
    table: Table, owner: Owner, maximum: bool, name: str, amount: int, until: str | None
) -> None:
    """Add to any number on a sheet, or with a minus sign take from it."""
    if stat := _stat_meant(table, owner, name, maximum=maximum, until=until):
        assert isinstance(owner, Figure)
        with _counter_following(table, owner, name):
            if until:
                adjust(table, owner, stat, "add", amount, until)
            else:
                lasting = _reckon(table, owner, stat, _lasts).value
                restate(table, owner, stat, lasting + amount, _lasts)
    else:
        _set_counter(table, owner, name, table.counter(owner, name) + amount)
    overruled(table, owner)


def _stat_meant(table: Table, owner: Owner, name: str, *, maximum: bool, until: str | None) -> str:
    """The stat that a command is about, or nothing if it is about a counter."""
    is_counter = name in _counters(table) or name not in stating.stats(table)
    if is_counter and not maximum:
        if until:
            reason = f"Only a stat or a maximum changes for a while, and {name} is a counter."
            raise Refused("malformed", reason, OVERRIDE)
        return ""
    if not isinstance(owner, Figure):
        raise Refused("malformed", f"Only a figure has a stat or a maximum, not {owner}.", OVERRIDE)
    for each in table.book.parts(Life):
        if name == each.counter:
            return each.maximum or name
    if name not in stating.stats(table):
        raise Refused("malformed", f"There is no maximum of {name}.", OVERRIDE)
    return name


def _has_a_maximum(table: Table, owner: Owner, counter: str) -> bool:
    return isinstance(owner, Figure) and counter in owner.profile and counter in _counters(table)


def _awaits_a_maximum(table: Table, owner: Owner, counter: str) -> bool:
    starts_at_a_stat = any(counter in each.counters for each in table.book.parts(Bestiary))
    return starts_at_a_stat and isinstance(owner, Figure) and lacks(table, owner, counter)


def _set_counter(table: Table, owner: Owner, name: str, value: int) -> None:
    """To put a counter above its maximum is to say that the maximum is higher."""
    if value < 0 and any(
        life.counts_up and life.counter == name for life in table.book.parts(Life)
    ):
        raise Refused("rule", f"{owner} cannot have fewer than 0 {name}.", OVERRIDE)
    if _has_a_maximum(table, owner, name) or _awaits_a_maximum(table, owner, name):
        assert isinstance(owner, Figure)
        if value > known_maximum(table, owner, name):
            restate(table, owner, name, value)
    table.set_counter(owner, name, value)


@contextmanager
def _counter_following(table: Table, figure: Figure, counter: str) -> Iterator[None]:
    """Keep a counter within a changing maximum. Between quests, one that was full stays full."""
    value = table.counter(figure, counter)
    had_a_maximum = _has_a_maximum(table, figure, counter)
    was_full = had_a_maximum and value == open_maximum(table, figure, counter)
    yield
    figure = table.state.figures[figure.id]
    if _has_a_maximum(table, figure, counter):
        if was_full and figure.status in (IN_PLAY, AWAY) and not in_a_quest(table):
            value = open_maximum(table, figure, counter)
        table.set_counter(figure, counter, min(value, known_maximum(table, figure, counter)))


def _is_public(table: Table, modifier: Modifier) -> bool:
    return modifier.audience == EVERYONE


def _lasts(table: Table, modifier: Modifier) -> bool:
    """An effect that is timed, or that masks a number as sleep does, is taken to pass."""
    owner, _, name = modifier.source.partition("/")
    if not (effect := table.effect(owner, name)):
        return True
    masks = modifier.op not in ("add", "set") and ADJUSTMENT not in table.tags(name)
    return _is_public(table, modifier) and not effect.until and not masks


def _reckon(table: Table, figure: Figure, stat: str, counts: Counts) -> Reckoning:
    modifiers = table.reckon(figure, stat, SHEET).modifiers
    return apply(0, (modifier for modifier in modifiers if counts(table, modifier)))


def restate(
    table: Table, figure: Figure, stat: str, value: int, counts: Counts = _is_public
) -> None:
    """Make a stat come to a number from here on, with each modifier that `counts`.

    That changes the figure's own stat line, unless a rule such as a weapon's would hide the change
    or the line would fall below 0.
    """
    for effect in table.effects(figure):
        if not effect.until and _adjusts(table, effect.name, stat):
            table.lose(figure, effect.name)
    shown, was = _reckon(table, figure, stat, counts), figure.profile.get(stat, 0)
    change = value - shown.value
    if stat not in figure.profile and all(m.op == "at-least" for m in shown.modifiers):
        change = value  # What was shown is only a floor under a number that nobody had given.
    tried = evolve(figure, profile={**figure.profile, stat: was + change})
    if was + change >= 0 and _reckon(table, tried, stat, counts).value == value:
        if change or stat not in figure.profile:
            table.record(ev.Restated, figure.id, stat, was, was + change)
            table.action.touch(figure)
    elif apply(0, [*shown.modifiers, Modifier(stat, "add", change, OVERRIDE)]).value == value:
        adjust(table, figure, stat, "add", change, "")
    else:
        adjust(table, figure, stat, "exactly", value, "")


def _adjusts(table: Table, name: str, stat: str) -> bool:
    return ADJUSTMENT in table.tags(name) and table.book.traits[name].modifiers[0].stat == stat


def adjust(table: Table, figure: Figure, stat: str, op: Op, amount: int, until: str) -> None:
    """Give an effect that changes one stat, and that is named for what it does."""
    sign = "minus" if amount < 0 else "plus"
    name = f"{stat}-{sign}-{abs(amount)}" if op == "add" else f"{stat}-is-{amount}"
    while table.effect(figure, name):
        name += "-again"
    modifiers = (Modifier(stat, op, amount, OVERRIDE),)
    stating.state(table, Statement(name, "effect", modifiers=modifiers, tags=(ADJUSTMENT,)))
    table.gain(figure, name, until)


def _match_name(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """Every word up to the reason, which is in quotes."""
    name = list(takewhile(lambda word: type(word) is str, words))
    return Match(Text(" ".join(name)), len(name)) if len(name) > 1 else None


NAME = Param("NAME", params.WORD.read, match=_match_name)


@core.verb("rename", OVERRIDE, params.ANY_FIGURE, NAME, by=GM, sides=False)
def rename(table: Table, figure: Figure, name: str) -> None:
    """Change the name that is shown. The new name and the old ID both find the figure."""
    id, others = slug(name), [f for f in table.state.figures.values() if f.id != figure.id]
    if not id or is_command_word(table, id) or len(name) > LONGEST_NAME:
        reason = f"The name {name[:40]!r} would be mistaken for part of a command, or is too long."
        raise Refused("malformed", reason, OVERRIDE)
    if any(id in (other.id, slug(other.name)) for other in others):
        raise Refused("rule", f"There is already a figure called {name}.", OVERRIDE)
    table.record(ev.Renamed, figure.id, figure.name, as_shown(name))

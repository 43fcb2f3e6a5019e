"""Wounding, healing and dying."""

from collections.abc import Callable

from questlog.engine.commands import params
from questlog.engine.content.traits import Until
from questlog.engine.pack import Pack
from questlog.engine.sorts import CounterName
from questlog.engine.table import Table
from questlog.engine.table.modifiers import SHEET, apply
from questlog.engine.tabletop.moments import (
    Died,
    Dying,
    Felled,
    Healed,
    Healing,
    Overruled,
    Recovering,
    Wounded,
)
from questlog.engine.tabletop.turns import in_a_quest
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.parts import DEAD, EVERYONE, GM, OVERRIDE, Figure


def kill(table: Table, figure: Figure, by: Figure | None = None, cause: str = "") -> None:
    """Take a figure out of play as dead, whatever life it has left."""
    area = table.place_of(figure)
    table.record(ev.Killed, figure.id, DEAD, by.id if by else "", _told(table, cause))
    table.announce(Died(figure, area, by))


@frozen
class Life:
    """Which counter is life. It falls to 0 or, if it `counts_up`, rises to the maximum.

    The maximum is the stat of the counter's name, unless another is named. A modifier to
    "lowest-COUNTER" lets life fall below 0. `fall` is what becomes of a figure with none left, and
    cites `rule`.
    """

    counter: str
    rule: str
    maximum: str = ""
    counts_up: bool = False
    fall: Callable[[Table, Figure, Figure | None, str], None] = kill

    def install(self, pack: Pack) -> None:
        pack.on(Overruled, self.rule)(_after_the_gms_word)
        pack.roles["follow_maxima"] = follow_maxima
        amount, culprit = params.whole_number("N", 1, 999), params.ANY_FIGURE.optional("by")
        pack.verb("wound", OVERRIDE, params.FIGURE, amount, culprit, by=GM)(_gm_wound)
        pack.verb("heal", OVERRIDE, params.FIGURE, amount, culprit, by=GM)(_gm_heal)


def most(table: Table, figure: Figure) -> int:
    life = table.book.part(Life)
    return table.stat(figure, life.maximum or life.counter)


def left(table: Table, figure: Figure) -> int:
    life = table.book.part(Life)
    value = table.counter(figure, life.counter)
    return most(table, figure) - value if life.counts_up else value


def missing(table: Table, figure: Figure, counter: CounterName = "") -> int:
    """How much could be healed: of life, or of another counter that has a stat as its maximum."""
    life = table.book.part(Life)
    if counter not in ("", life.counter):
        return max(0, table.stat(figure, counter) - table.counter(figure, counter))
    value = table.counter(figure, life.counter)
    return value if life.counts_up else max(0, most(table, figure) - value)


def start(table: Table, figure: Figure, wounds: int = 0) -> None:
    """Give a figure that has just been placed its life."""
    life = table.book.part(Life)
    if life.counts_up:
        table.set_counter(figure, life.counter, wounds)
        return
    # In two steps, so that a figure with none left still has the counter.
    table.set_counter(figure, life.counter, most(table, figure))
    table.add(figure, life.counter, -wounds)


def wound(
    table: Table, figure: Figure, amount: int, by: Figure | None = None, *tags: str, cause: str = ""
) -> int:
    """Wound a figure, with all that follows. Returns the life lost."""
    lost = lose_life(table, figure, amount, by, cause) if table.in_play(figure) else 0
    if lost:
        table.expire(figure, Until.WOUNDED)
        table.announce(Wounded(figure, [lost], by, tags))
    if lost or (amount > 0 and table.book.part(Life).counts_up):  # Its maximum may have fallen.
        check_death(table, figure, by, cause)
    return lost


def lose_life(
    table: Table, figure: Figure, amount: int, by: Figure | None = None, cause: str = ""
) -> int:
    """Take life with nothing following from it. Returns how much there was to lose."""
    if amount <= 0:
        return 0
    table.commit()
    life = table.book.part(Life)
    was = table.counter(figure, life.counter)
    lowest = 0 if life.counts_up else table.stat(figure, f"lowest-{life.counter}", base=0)
    amount = min(amount, left(table, figure) - lowest)
    if amount <= 0:
        return 0
    value = was + amount if life.counts_up else was - amount
    by_whom, cause = by.id if by else "", _told(table, cause)
    table.record(ev.Wounded, figure.id, amount, by_whom, cause, life.counter, was, value)
    return amount


def heal(
    table: Table,
    figure: Figure,
    amount: int | None = None,
    counter: CounterName = "",
    *,
    by: Figure | None = None,
    cause: str = "",
) -> int:
    """Heal life, or another `counter`; with no amount, all of it. Returns how much was healed."""
    table.commit()
    life = table.book.part(Life)
    counter, lacking = counter or life.counter, missing(table, figure, counter)
    amount = lacking if amount is None else min(amount, lacking)
    if amount <= 0 or (by and table.prevented(Healing(by, figure))):
        return 0
    was = table.counter(figure, counter)
    value = was - amount if life.counts_up and counter == life.counter else was + amount
    by_whom, cause = by.id if by else "", _told(table, cause)
    table.record(ev.Healed, figure.id, amount, by_whom, cause, counter, was, value)
    table.announce(Healed(figure))
    return amount


def recover(table: Table, figure: Figure, counter: CounterName = "") -> None:
    """Restore life, or another counter, after a quest."""
    counter = counter or table.book.part(Life).counter
    if missing(table, figure, counter) and not table.prevented(Recovering(figure, counter)):
        heal(table, figure, counter=counter)


def check_death(table: Table, figure: Figure, by: Figure | None = None, cause: str = "") -> None:
    if not table.in_play(figure) or left(table, figure) > 0 or table.prevented(Dying(figure)):
        return
    table.announce(Felled(figure))
    if table.in_play(figure) and left(table, figure) <= 0:
        life, cause = table.book.part(Life), _told(table, cause)
        with table.citing(life.rule):
            life.fall(table, figure, by, cause)


def follow_maxima(table: Table, figure: Figure) -> None:
    """When a sheet has changed, apply any maximum that an item or an effect has moved."""
    life, moved = table.book.part(Life), table.book.rows
    with table.citing(life.rule):
        for counter, value in table.state.counters.get(figure.id, {}).items():
            if counter not in moved or counter not in figure.profile:
                continue
            if value > (maximum := known_maximum(table, figure, counter)):
                table.set_counter(figure, counter, maximum)
                table.announce(Overruled(figure))
            elif _is_rested(table, figure, counter):
                table.set_counter(figure, counter, open_maximum(table, figure, counter))
        if life.counts_up and life.maximum in moved:
            wounds = table.counter(figure, life.counter)
            if wounds >= known_maximum(table, figure, life.maximum):
                check_death(table, figure)


def _is_rested(table: Table, figure: Figure, counter: str) -> bool:
    """Whether, between quests, a counter is at the maximum that the sheet still shows."""
    on_the_sheet = table.state.stats.get(figure.id, {}).get(counter)
    was = on_the_sheet.shown if on_the_sheet else figure.profile[counter]
    is_full = table.counter(figure, counter) == was
    return is_full and was < open_maximum(table, figure, counter) and not in_a_quest(table)


def open_maximum(table: Table, figure: Figure, stat: str) -> int:
    """A maximum as everyone knows it."""
    modifiers = table.reckon(figure, stat, SHEET).modifiers
    return apply(0, (modifier for modifier in modifiers if modifier.audience == EVERYONE)).value


def known_maximum(table: Table, figure: Figure, stat: str) -> int:
    """Counters are public, so what lowers a maximum in secret is left out."""
    return max(table.stat(figure, stat, SHEET), open_maximum(table, figure, stat), 0)


def _told(table: Table, cause: str) -> str:
    """A cause would give away the secret rule that it comes from."""
    return "" if table.rule_audience else cause


def _after_the_gms_word(table: Table, figure: Figure, _: Overruled) -> None:
    table.action.touch(figure)
    check_death(table, figure)


def _gm_wound(table: Table, figure: Figure, amount: int, by: Figure | None) -> None:
    """Inflict wounds, with no defence and with all that follows from them."""
    wound(table, figure, amount, by)


def _gm_heal(table: Table, figure: Figure, amount: int, by: Figure | None) -> None:
    """Heal wounds."""
    heal(table, figure, amount, by=by)

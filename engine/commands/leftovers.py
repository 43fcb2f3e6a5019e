"""Typed values that an action has not used: each is refused, kept for later, or reported."""

from collections.abc import Sequence

from questlog.engine.answers import CARD, DICE, RULE, TOTAL, Group, unasked
from questlog.engine.notation import is_number
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM

MOST_GROUPS = 200


def lay_out(table: Table, groups: list[Group], spoilt: Sequence[int]) -> None:
    """Give an action its typed values, less those that earlier tries found wrong.

    Values are told apart by their order, so the like ones that follow a wrong one go with it.
    """
    if len(groups) > MOST_GROUPS:
        raise Refused("too-large", f"An action takes at most {MOST_GROUPS} typed values.", RULE)
    for index in spoilt:
        wrong = groups[index]
        alike = [g for g in groups[index:] if (g.verb, g.noun) == (wrong.verb, wrong.noun)]
        table.action.set_aside = (*table.action.set_aside, *alike)
        groups = [group for group in groups if group not in alike]
    table.action.typed = groups


def to_blame(table: Table) -> int | None:
    """After a refusal, the index of a value to ask for again, or None if the refusal stands."""
    if not table.action.taken:
        return None
    last = table.action.taken[-1]
    if not last.carried and (table.action.strict or last is table.action.reply):
        return None
    return table.action.typed.index(last)


def _refusable(table: Table) -> list[Group]:
    if not table.action.strict:
        return []
    return [group for group in table.action.typed if group.words and not group.carried]


def at_the_end(table: Table) -> None:
    """Refuse what is left of this line. What it is too late to refuse goes on the record."""
    if left := _refusable(table):
        raise unasked(left[0])
    for group in (*table.action.set_aside, *table.action.typed):
        if group.words:
            with table.citing(RULE), table.secretly(group.seat):
                table.say(None, f"Typed ahead, and not used: {group.text[:200]}.")


def at_a_pause(table: Table) -> None:
    """Refuse what no later question of the action could use."""
    left = _refusable(table)
    for n, group in enumerate(left):
        _must_have_the_means(table, group)
        if group.verb != DICE:
            continue
        if not _is_a_throw(table, group) or _is_repeated(table, group, left[:n]):
            raise unasked(group)


def _must_have_the_means(table: Table, group: Group) -> None:
    if group.seat == GM:
        return
    seat = table.state.seats[group.seat]
    if group.verb == DICE and seat.dice != "table":
        raise Refused("seat", "The engine handles this seat's dice.", RULE)
    if group.verb == CARD and seat.cards != "table":
        raise Refused("seat", "The engine handles this seat's cards.", RULE)


def _is_a_throw(table: Table, group: Group) -> bool:
    """Whether some die of the game could show this."""
    dice = [die for pack in table.book.packs for die in pack.dice]
    faces = [name for die in dice for name in (*die.faces, *die.aliases)]
    if group.noun:
        return group.counts([*faces, *(noun for die in dice for noun in die.nouns)])
    return all(is_number(word) or word == TOTAL or word in faces for word in group.words)


def _is_repeated(table: Table, group: Group, earlier: Sequence[Group]) -> bool:
    """Whether a count was given twice, although the action now waits for another roll."""
    last = table.events[-1] if table.events else None
    if not group.noun or not isinstance(last, ev.Asked) or last.verb != DICE:
        return False
    noun = [group.noun.removesuffix("s")]
    return any(other.counts(noun) for other in (*table.action.taken, *earlier))

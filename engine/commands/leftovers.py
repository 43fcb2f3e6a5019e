"""Typed values that an action has not used: each is refused, kept for later, or reported."""

from collections.abc import Sequence
from operator import attrgetter

from questlog.engine.answers import (
    CARD,
    CHOOSE,
    DICE,
    FOUND,
    POOL,
    RULE,
    TOTAL,
    Group,
    groups,
    unasked,
)
from questlog.engine.commands.naming import figure_at
from questlog.engine.matching import Match, find
from questlog.engine.notation import is_number
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, OVERRIDE
from questlog.projections.narration import NUMBERS

MOST_GROUPS = 200
_words_left = attrgetter("words")


def read_values(table: Table, words: Sequence[str], seat: str, *, ahead: bool) -> list[Group]:
    """The groups in some words, with faces such as "black shield" and figures' names made one."""
    verb, *values = words
    if verb == DICE and "".join(values).isdecimal():
        return [Group(seat, DICE, values, "", ahead)]  # The usual case, and quick.
    tidy: list[str] = []
    at = 0
    while at < len(words) and words[at] not in (CARD, CHOOSE, FOUND):
        word, length = _next_word(table, words[at:], names=not ahead)
        if word == "+" and tidy and is_number(tidy[-1][-1:]) and words[at + 1 :]:
            tidy[-1] += f"+{words[at + 1]}"
            length = 2
        else:
            tidy.append(word)
        at += length
    return groups([*tidy, *words[at:]], seat, ahead=ahead)


def _next_word(table: Table, words: Sequence[str], *, names: bool) -> Match:
    word, nouns = words[0], table.book.nouns
    if len(words) > 1 and (face := f"{word}-{words[1]}").removesuffix("s") in nouns:
        return Match(face, 2)
    if word in ("and", "with") and len(words) > 1:
        return Match(",", 1)
    if word in NUMBERS and _is_counted(table, words[1:]):
        return Match(str(NUMBERS.index(word)), 1)
    if word.endswith(":"):
        word, names = word.removesuffix(":"), True
        words = [word]
    is_of_dice = word in (DICE, TOTAL, "die") or word.removesuffix("s") in nouns
    may_be_a_name = names and word[:1].isalpha() and not is_of_dice
    if may_be_a_name and (found := _whose(table, [word, *words[1:-1]])):
        return Match(f"{found.name}:", found.length)
    return Match(word, 1)


def _is_counted(table: Table, words: Sequence[str]) -> bool:
    """Whether the words begin with something that dice show, such as "skulls"."""
    names = ("-".join(words[:length]) for length in (1, 2))
    return any(name.removesuffix("s") in table.book.nouns for name in names)


def _whose(table: Table, words: Sequence[str]) -> Match | None:
    """A figure, or a hero who has yet to join the party that is being set up."""
    found = figure_at(table, words)
    if found and found.name in table.state.figures:
        return found
    return find("hero", words, table.book.roles["expected"](table))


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
    for group in groups:
        if group.verb == POOL:
            table.action.changes_dice = True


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


def check(table: Table) -> None:
    """Deal with what is left when an action ends, or stops at a question."""
    if table.action.waiting:
        at_a_pause(table)
    elif table.action.set_aside or any(map(_words_left, table.action.typed)):
        _at_the_end(table)


def _at_the_end(table: Table) -> None:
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
    if group.verb == POOL:
        raise Refused("seat", "Only the GM may change the dice of a roll.", OVERRIDE)
    seat = table.state.seats[group.seat]
    if group.verb == DICE and seat.dice != "table":
        raise Refused("seat", "The engine handles this seat's dice.", RULE)
    if group.verb == CARD and seat.cards != "table":
        raise Refused("seat", "The engine handles this seat's cards.", RULE)


def _is_a_throw(table: Table, group: Group) -> bool:
    """Whether some die of the game could show this."""
    if group.noun:
        return group.counts(table.book.nouns)
    words = (part for word in group.words for part in word.split("+"))
    return all(is_number(word) or word == TOTAL or word in table.book.faces for word in words)


def _is_repeated(table: Table, group: Group, earlier: Sequence[Group]) -> bool:
    """Whether a count was given twice, although the action now waits for another roll."""
    last = table.events[-1] if table.events else None
    if not group.noun or not isinstance(last, ev.Asked) or last.verb != DICE:
        return False
    noun = [group.noun.removesuffix("s")]
    others = (*table.action.taken, *earlier)
    return any(other.counts(noun) and other.figure == group.figure for other in others)

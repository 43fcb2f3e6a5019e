"""Listing what is legal, by running each verb up to its first effect."""

from collections.abc import Iterator, Sequence
from itertools import product

from questlog.engine.commands.reading import admit, prepare
from questlog.engine.notation import Command
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE, Verb
from questlog.engine.table import Table
from questlog.engine.table.questions import Waiting
from questlog.engine.table.recorder import Accepted
from questlog.events.errors import Refused
from questlog.events.parts import Figure


def legal(view: Table, figure: Figure | None, seat: str, only: str = "") -> Iterator[Command]:
    """What a figure, or the table, may do: with any verb, or `only` with one."""
    table = scratch(view, seat)
    for named in table.book.verbs.get(BY_FIGURE if figure else TABLE, {}).values():
        verb = named.at(table)
        if not verb.listed or only not in ("", verb.name) or not admits(table, figure, verb):
            continue
        for words in list(_offers(table, figure, verb)):
            if table.events:  # Reading the last arguments brought a newcomer in.
                table = scratch(view, seat)
            if _accepts(table, figure, verb, words):
                yield Command(figure.id if figure else "", verb.name, tuple(words))


def is_legal(view: Table, seat: str, name: str, words: Sequence[str]) -> bool:
    """Whether one of the table's commands would be accepted, even if it is never listed."""
    table = scratch(view, seat)
    if not (named := table.book.verbs.get(TABLE, {}).get(name)):
        return False
    verb = named.at(table)
    return admits(table, None, verb) and _accepts(table, None, verb, words)


def scratch(view: Table, seat: str) -> Table:
    table = view.scratch()
    table.action.sender = seat
    return table


def admits(table: Table, figure: Figure | None, verb: Verb) -> bool:
    table.action.probing = True
    try:
        admit(table, figure, verb)
    except Refused:
        return False
    finally:
        table.action.probing = False
    return True


def _accepts(table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]) -> bool:
    try:
        arguments, _ = prepare(table, figure, verb, words)
        table.action.probing = True
        verb.run(table, *arguments)
    except Refused:
        return False
    except (Accepted, Waiting):
        pass
    finally:
        table.action.probing, table.action.pending = False, None
    return True


def _offers(table: Table, figure: Figure | None, verb: Verb) -> Iterator[Sequence[str]]:
    if verb.offers:
        yield from verb.offers(table, figure)
    else:
        yield from product(*(p.samples(table, figure) for p in verb.params if p.required))

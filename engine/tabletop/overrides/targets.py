"""What the GM's commands share: whose sheet is meant, and who may know of the command."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.commands.naming import figure_at
from questlog.engine.matching import Match
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop.moments import Overruled
from questlog.events import vocabulary as ev
from questlog.events.errors import unknown
from questlog.events.parts import (
    EVERYONE,
    GM,
    OVERRIDE,
    Figure,
    Owner,
)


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


def as_shown(name: str) -> str:
    """A line keeps its capitals only in quotes, so a name with none is given them."""
    if not name.islower():
        return name
    first, *rest = name.split()
    return " ".join([first.title(), *(w if w in ("of", "the") else w.title() for w in rest)])


def overruled(table: Table, owner: Owner) -> None:
    if isinstance(owner, Figure):
        table.announce(Overruled(table.state.figures[owner.id]))


def among(what: str, name: str, valid: Iterable[str]) -> str:
    if name not in (names := list(valid)):
        raise unknown(what, name, names, OVERRIDE)
    return name


def _owners(table: Table, _: object) -> list[str]:
    return table.state.owners


def _match_owner(table: Table, _: object, words: Sequence[str]) -> Match | None:
    if words[0] in table.state.owners and words[0] not in table.state.figures:
        return None
    return figure_at(table, words)


OWNER = Param("FIGURE", _owner, _owners, kind="figure", match=_match_owner)

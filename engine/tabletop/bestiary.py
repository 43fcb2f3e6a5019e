"""Bringing monsters and other figures of a known kind into play."""

import re
from collections.abc import Callable, Mapping, Sequence

from attrs import evolve, field, frozen

from questlog.engine.commands import params
from questlog.engine.content.components import OWN_RULE
from questlog.engine.notation import slug
from questlog.engine.pack import Pack
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.table.machines import settle
from questlog.engine.tabletop import life
from questlog.engine.tabletop.moments import Spawned
from questlog.engine.tabletop.naming import is_command_word
from questlog.engine.tabletop.turns import Turns
from questlog.events.errors import Refused
from questlog.events.parts import GM, MONSTERS, Figure, Name, Side


@frozen
class StatLine:
    """The printed numbers of a kind of figure, the rule that gives them, and a hero's own kit."""

    profile: Mapping[Name, int] = field(factory=dict)
    tags: tuple[Name, ...] = ()
    rule: str = OWN_RULE
    gear: tuple[Name, ...] = ()


@frozen
class Bestiary:
    """The `kinds` of figure that can be placed. `counters` other than life start at their stats.

    With no positions, the GM brings one in just by naming it, as in `attack orc-2`. `introduce`
    gives the figure for such a name, in a game where it is not simply a monster of that kind.
    """

    kinds: Callable[[Table], Mapping[str, StatLine]]
    counters: Sequence[str] = ()
    introduce: Callable[[Table, str], Figure | None] | None = None

    def install(self, pack: Pack) -> None:
        pack.roles["newcomer"] = _newcomer
        kind = params.one_of("monster", lambda table, _: self.kinds(table))
        place = params.PLACE.optional()
        pack.verb("place", "core.override", kind, place, by=GM, step="intervene")(_gm_place)


def summon(
    table: Table,
    kind: str,
    place: str = "",
    *,
    name: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
    side: Side = MONSTERS,
    seat: str = MONSTERS,
) -> Figure:
    """Bring on a figure of a kind. It is numbered, unless it has a name that is free."""
    line, id = table.book.part(Bestiary).kinds(table)[kind], slug(name)
    if not id or id in table.state.figures or is_command_word(table, id):
        id = next_id(table, id if id[:1].isalpha() else kind)
    figure = Figure(id, name or id.capitalize(), kind, side, seat, "", changes or {}, tuple(tags))
    figure = bring_on(table, figure, line, place)
    table.announce(Spawned(figure))
    return figure


def bring_on(
    table: Table, figure: Figure, line: StatLine, place: str = "", wounds: int = 0
) -> Figure:
    """Place a figure with the numbers and tags of a stat line, and its own over those."""
    profile, tags = {**line.profile, **figure.profile}, (*figure.tags, *line.tags)
    with table.citing(line.rule):
        figure = table.place(evolve(figure, rule=line.rule, profile=profile, tags=tags), place)
        life.start(table, figure, wounds)
        for counter in table.book.part(Bestiary).counters:
            table.set_counter(figure, counter, profile.get(counter, 0))
    return figure


def _newcomer(table: Table, word: str) -> Figure | None:
    turns = table.book.part(Turns)
    if not table.allows(turns.round, "intervene"):
        return None
    introduce = table.book.part(Bestiary).introduce or _numbered_monster
    if figure := introduce(table, word):
        settle(table, turns.turn, figure)
    return figure


def _numbered_monster(table: Table, word: str) -> Figure | None:
    named = re.fullmatch(r"(.+)-[1-9][0-9]?", word)
    if named and named[1] in table.book.part(Bestiary).kinds(table):
        return summon(table, named[1], name=word.capitalize())
    return None


def _gm_place(table: Table, kind: str, place: str | None) -> None:
    """Put a monster on the table."""
    if table.mapped and not place:
        raise Refused("malformed", f"Say where the {kind} goes.", "core.override")
    if place:
        table.space.must_be_free(place)
    summon(table, kind, place or "")

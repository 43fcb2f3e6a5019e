"""The party as a whole: its file, and heroes joining, sitting out and retiring."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import field

from questlog.engine.commands import params
from questlog.engine.content.reader import Source, without_defaults
from questlog.engine.content.traits import ModifierRow
from questlog.engine.core import core
from questlog.engine.notation import slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop import stating
from questlog.engine.tabletop.bestiary import Bestiary
from questlog.engine.tabletop.documents import load, put_away
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.moments import Joined, Mustering
from questlog.engine.tabletop.roster import MOST_HEROES, enrol, row_for
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import (
    AWAY,
    DEAD,
    GM,
    GONE,
    HEROES,
    OVERRIDE,
    Figure,
    Modifier,
    Name,
    Statement,
)

LARGEST_COUNTER = 10**15  # Play adds up past what one line may give. Browsers still show this.


@frozen
class OwnRow:
    """Something that the GM has stated: a kind of "figure", an item or an effect.

    A kind of figure takes the place of ours of the same name.
    A secret one is known to the GM and its `seat`.
    """

    name: Name
    kind: Name
    like: Name = ""
    numbers: Mapping[Name, int] = field(factory=dict)
    modifiers: tuple[ModifierRow, ...] = ()
    tags: tuple[Name, ...] = ()
    seat: Name = ""


def _take_in(table: Table, source: Source, row: OwnRow) -> None:
    place, kinds = f"own {row.name[:40]}", table.book.part(Bestiary).kinds(table)
    if not row.name or (row.kind != "figure" and row.name in table.book.printed.traits):
        source.problem(place, "it needs a name that the rules do not have.")
    if row.like:
        source.known(place, "kind", row.like, kinds)
    for modifier in row.modifiers:
        source.known(place, "stat", modifier.stat, stating.stats(table))
    source.check()
    modifiers = tuple(Modifier(m.stat, m.change.op, m.amount, OVERRIDE) for m in row.modifiers)
    own = Statement(row.name, row.kind, row.like, row.numbers, modifiers, row.tags, row.seat)
    if stating.differs(table, own) and (others := stating.bearers(table, own.name)):
        source.problem(place, f"{others[0]} has one with other numbers. Rename it in this file.")
        source.check()
    stating.state(table, own)


def _own_rows(table: Table) -> Iterator[OwnRow]:
    """Every kind of figure and every item, and the effects that a hero keeps."""
    lasting = {e.name for hero in heroes(table) for e in table.effects(hero) if not e.until}
    for own in table.state.stated:
        if own.sort != "effect" or own.name in lasting:
            rows = tuple(ModifierRow(m.stat, m.op, m.amount) for m in own.modifiers)
            yield OwnRow(own.name, own.sort, own.like, own.numbers, rows, own.tags, own.audience)


@core.step("muster", "core.content", lambda table: "party" in table.state.documents, order=-20)
def muster(table: Table) -> None:
    document = put_away(table, "party")
    source = Source(document.name, document.text)
    data = source.parse(LARGEST_COUNTER)
    for key in data.keys() - {"hero", "own"}:
        source.problem("", f"unknown key {key!r}. Each hero starts with [[hero]].", key)
    rows = data.get("hero")
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows) or not rows:
        source.problem("", "a party needs at least one [[hero]].")
    source.check()
    for own in source.read(tuple[OwnRow, ...], data.get("own", []), "own"):
        _take_in(table, source, own)
    for n, row in enumerate(data["hero"][: MOST_HEROES + 1], 1):
        enrol(table, source, f"hero #{n}", row)
    source.check()


def write_party(table: Table) -> str:
    """The living heroes, as a party file."""
    import tomli_w

    from questlog.engine.checks.vetting import by_name

    rows = [row_for(table, hero) for hero in heroes(table)]
    for row in rows:
        if meant := by_name(table.book.printed, row):
            row["by_name"] = meant
    text = "\n".join(f"[[hero]]\n{_inline(tomli_w.dumps, row)}" for row in rows)
    for own in _own_rows(table):
        text += f"\n[[own]]\n{_inline(tomli_w.dumps, without_defaults(own), 'own')}"
    Source("The party", text).parse(LARGEST_COUNTER)  # Refuses what could not be read back.
    return text


def _inline(dumps: Callable[[Any], str], row: Mapping[str, Any], key: str = "hero") -> str:
    """Tables within a hero are written as [hero.key], which tomli_w does given the nesting."""
    return dumps({key: row}).removeprefix(f"[{key}]\n")


def _mustering(table: Table, figure: Figure) -> None:
    table.check(Mustering(figure))


def _expected(table: Table) -> list[str]:
    """The IDs in the party file, while a question holds up the muster."""
    paused = table.state.paused
    if not paused or not (document := paused.before.documents.get("party")):
        return []
    rows = Source(document.name, document.text).parse(LARGEST_COUNTER)["hero"]
    return [slug(str(row.get("name") or row.get("class", ""))) for row in rows]


core.roles["expected"] = _expected

NAME = Param("NAME", params.WORD.read)
PLAYER = params.any_name("PLAYER").optional("player")


@core.verb("join", "core.content", NAME, params.any_name("CLASS").optional(), PLAYER, by=GM)
def join(table: Table, name: str, kind: str | None, player: str | None) -> None:
    """Between quests, add a new hero, bring back one who sat out, or add those of a party file."""
    absent = table.state.figures.get(slug(name))
    _mustering(table, absent or Figure(slug(name), name, "", HEROES, GM, ""))
    if kind:
        source = Source("gm join", "")
        row = {"name": name.title() if name.islower() else name, "class": kind}
        enrol(table, source, "hero", row | ({"player": player} if player else {}))
        source.check()
    elif absent and absent.status == AWAY:
        table.announce(Joined(table.place(absent)))
    elif absent and absent.status == DEAD:
        reason = f"{absent} is dead. Add a class for a new hero, or revive with `gm move`."
        raise Refused("malformed", reason, "core.content", [f"gm move {absent.id}"])
    elif "." in name:
        load(table, "party", name)
        muster(table)
    else:
        reason = "Name a hero who sat out, a party file, or a new hero and a class."
        raise Refused("malformed", reason, "core.content")


@core.verb("sit-out", "core.content", params.FIGURE, by=GM)
def sit_out(table: Table, hero: Figure) -> None:
    """Between quests, let a hero stay behind until `gm join` names them."""
    _mustering(table, hero)
    table.remove(hero, AWAY)


@core.verb("retire", "core.content", params.ANY_FIGURE, by=GM)
def retire(table: Table, hero: Figure) -> None:
    """Between quests, take a hero out of the campaign."""
    _mustering(table, hero)
    table.say(hero, f"{hero} retires.")
    table.remove(hero, GONE)

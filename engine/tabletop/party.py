"""The party as a whole: its file, and heroes joining, sitting out and retiring."""

from collections.abc import Callable, Mapping
from typing import Any

from questlog.engine.commands import params
from questlog.engine.content.reader import Source
from questlog.engine.core import core
from questlog.engine.notation import slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop.documents import load, put_away
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.moments import Joined, Mustering
from questlog.engine.tabletop.roster import MOST_HEROES, enrol, row_for
from questlog.events.errors import Refused
from questlog.events.parts import AWAY, GM, GONE, HEROES, Figure

LARGEST_COUNTER = 10**15  # Play adds up past what one line may give. Browsers still show this.


@core.step("muster", "core.content", lambda table: "party" in table.state.documents, order=-20)
def muster(table: Table) -> None:
    document = put_away(table, "party")
    source = Source(document.name, document.text)
    data = source.parse(LARGEST_COUNTER)
    for key in data.keys() - {"hero"}:
        source.problem("", f"unknown key {key!r}. Each hero starts with [[hero]].", key)
    rows = data.get("hero")
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows) or not rows:
        source.problem("", "a party needs at least one [[hero]].")
    source.check()
    for n, row in enumerate(data["hero"][: MOST_HEROES + 1], 1):
        enrol(table, source, f"hero #{n}", row)
    source.check()


def write_party(table: Table) -> str:
    """The living heroes, as a party file."""
    import tomli_w

    from questlog.engine.checks.vetting import by_name

    rows = [row_for(table, hero) for hero in heroes(table)]
    for row in rows:
        if meant := by_name(table.book, row):
            row["by_name"] = meant
    text = "\n".join(f"[[hero]]\n{_inline(tomli_w.dumps, row)}" for row in rows)
    Source("The party", text).parse(LARGEST_COUNTER)  # Refuses what could not be read back.
    return text


def _inline(dumps: Callable[[Any], str], row: Mapping[str, Any]) -> str:
    """Tables within a hero are written as [hero.key], which tomli_w does given the nesting."""
    return dumps({"hero": row}).removeprefix("[hero]\n")


def _mustering(table: Table, figure: Figure) -> None:
    table.check(Mustering(figure))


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
    table.remove(hero, GONE)

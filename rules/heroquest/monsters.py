"""Bringing monsters into play."""

import re
from collections.abc import Mapping, Sequence

from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.tabletop.naming import is_command_word
from questlog.events.parts import GM, MONSTERS, Feature, Figure
from questlog.rules.heroquest.box import BOX, ROUND, figure_rule, pack
from questlog.rules.heroquest.components import STATS
from questlog.rules.heroquest.edition import monster_line
from questlog.rules.heroquest.turns import begin_turn

GOAL = "goal"
PROGRESS = "_goal"  # The quest's marker, whose side is "open" or "met".


def summon(
    table: Table,
    kind: str,
    place: str = "",
    *,
    name: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
) -> Figure:
    line, id = monster_line(table, kind), slug(name)
    if not id or id in table.state.figures or is_command_word(table, id):
        id = next_id(table, id if id[:1].isalpha() else kind)
    profile = {**line.profile, **(changes or {})}
    rule, tags = figure_rule(table, "monster", kind), (*line.tags, *tags)
    figure = Figure(id, name or id.capitalize(), kind, MONSTERS, MONSTERS, rule, profile, tags)
    with table.citing(rule):
        figure = table.place(figure, place)
        for counter in ("body", "mind"):
            table.set_counter(figure, counter, profile[counter])
    return figure


def lurker(
    kind: str,
    place: str,
    name: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
) -> Feature:
    """A monster that nobody has seen. It gets its number only when it appears."""
    details = {stat: str(value) for stat, value in (changes or {}).items()}
    details |= {"name": name, "tags": " ".join(tags)}
    return Feature(f"monster-{place}", "monster", kind, (place,), details=details, audience=GM)


def tags_of(table: Table, hidden: Feature) -> tuple[str, ...]:
    return (*BOX(table).monsters[hidden.label].tags, *hidden.details["tags"].split())


def emerge(table: Table, hidden: Feature, place: str = "") -> Figure:
    table.features.remove(hidden)
    details = hidden.details
    changes = {stat: int(details[stat]) for stat in STATS if stat in details}
    place, tags = place or hidden.places[0], details["tags"].split()
    return summon(table, hidden.label, place, name=details["name"], changes=changes, tags=tags)


@pack.newcomer
def newcomer(table: Table, word: str) -> Figure | None:
    named = re.fullmatch(r"(.+)-[1-9][0-9]?", word)
    if not named or named[1] not in BOX(table).monsters or table.state.outcome:
        return None
    monster = summon(table, named[1], name=word.capitalize())
    if table.phase(ROUND) == MONSTERS:
        begin_turn(table, monster)
    return monster

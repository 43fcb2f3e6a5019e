"""Who is in the party."""

from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import DEAD, HERO, Figure


def heroes(table: Table) -> list[Figure]:
    """The living heroes, those who sit out included."""
    return [f for f in table.state.figures.values() if HERO in f.tags and f.status != DEAD]


def party(table: Table) -> list[Figure]:
    """The heroes in play, without their companions."""
    return [figure for figure in table.figures() if HERO in figure.tags]


def must_have_a_party(table: Table) -> None:
    if not party(table):
        raise Refused("rule", "No hero is left to go. `gm join` adds one.", table.rule)

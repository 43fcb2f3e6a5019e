"""How things stand: which battle is being fought, on what, and by what sort of figure."""

from enum import StrEnum

from questlog.authoring import INCHES, QUEST, Figure, Refused, Table, holdings
from questlog.rules.outdoors.components import AMBUSH
from questlog.rules.warhammer_quest import api as whq

BATTLE = "_battle"  # The quest's marker that names the hazard being fought.
ROUTE = "_route"  # The quest's marker, in a quest that is a journey: the hazards still ahead.
MOUNTED, ALOFT = "mounted", "flying-high"
# Why a warrior is not on the table: he never fought, ran, or left with the prisoner safe.
ASIDE, FLED, CLEAR = "aside", "fled", "got-clear"


class Span(StrEnum):
    """The durations that these rules add."""

    BATTLE = "battle"
    BLOW = "blow"


def battle(table: Table) -> str:
    """The hazard that is being fought, if any."""
    return table.markers(QUEST).get(BATTLE, "")


def on_inches(table: Table) -> bool:
    return table.state.geometry == INCHES


def must_be_outdoors(table: Table) -> None:
    if not battle(table):
        raise Refused("rule", "That can be done only in a battle outdoors.", table.rule)


def is_a(table: Table, figure: Figure, *words: str) -> bool:
    """By class, by tag, or by a skill or item that it holds."""
    held = holdings(table, figure)
    return any(word == figure.kind or word in figure.tags or word in held for word in words)


def overcome(table: Table) -> bool:
    """Whether an Ambush has left no warrior able to act."""
    return battle(table) == AMBUSH and not any(whq.able(table, w) for w in whq.warriors(table))


def test(table: Table, figure: Figure, characteristic: str) -> bool:
    with table.citing("outdoors.base.test"):
        return whq.passes(table, figure, characteristic)

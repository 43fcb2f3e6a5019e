"""Who goes after whom."""

from questlog.engine.api import HEROES, MONSTERS, Figure, Table
from questlog.rules.heroquest.phases import ROUND, Round

FOLLOWS = "_follows"  # An effect: this figure's turn comes straight after that of its source.


def leader(table: Table, figure: Figure) -> Figure | None:
    follows = table.effect(figure, FOLLOWS)
    return table.state.figures.get(follows.source) if follows else None


def is_monsters_phase(table: Table) -> bool:
    return table.phase(ROUND) == Round.MONSTERS


def in_order(table: Table) -> list[Figure]:
    """The figures of the side whose phase it is."""
    phase = table.phase(ROUND)
    if phase == Round.MONSTERS:
        return [each for each in table.figures(MONSTERS) if not table.effect(each, "dormant")]
    if phase != Round.HEROES:
        return []
    seats = list(table.state.figures)
    return sorted(table.figures(HEROES), key=lambda f: seats.index((leader(table, f) or f).id))

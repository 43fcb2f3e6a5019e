"""The open table's answers to the questions that Warhammer Quest asks about space."""

from collections.abc import Sequence

from questlog.authoring import Figure, Relation, Space, Table
from questlog.rules.outdoors.citing import note
from questlog.rules.outdoors.obstacles import barrier_between, walled_off
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import ALOFT, on_inches
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import INCH

REACH, FIREBALL = 1 * INCH, 2 * INCH


class Field(whq.Inches):
    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        table = self.table
        if not (self.stands(figure) and self.stands(other)) or figure.id == other.id:
            together = table.effect(figure, ALOFT) and table.effect(other, ALOFT)
            return bool(together) and figure.id != other.id and relation.kind != "pins"
        match relation.kind:
            case "pins" | "beside":
                return self.gap(figure, other) <= 0
            case "touching":
                gap = self.gap(figure, other)
                return gap <= 0 or (gap <= REACH and bool(barrier_between(self, figure, other)))
            case "ranks":
                return self.gap(figure, other) <= REACH and self._clear_to_strike(figure, other)
            case "room":
                near = self.gap(figure, other) <= int(table.option("section-spell-range")) * INCH
                return near and not self.obstruction(figure, other)
            case "blast":
                return self.gap_to(other, whq.disc(self.at(figure), FIREBALL)) < 0
            case "clear-sight" if table.option("models-block-missiles") == "no":
                return not self.obstruction(figure, other)
        return super().holds(relation, figure, other)

    def _clear_to_strike(self, figure: Figure, other: Figure) -> bool:
        friends = all(f.side == figure.side for f in self.between(figure, other))
        return friends and not walled_off(self, figure, other)

    def who(self, relation: Relation, figure: Figure, among: Sequence[Figure]) -> list[Figure]:
        if relation == whq.BLAST:
            note(self.table, figure, "outdoors.spell.template", f'A 2" template lies on {figure}.')
        return super().who(relation, figure, among)


def _by_the_board(table: Table) -> Space:
    return Field(table) if on_inches(table) else whq.Dungeon(table)


pack.geometry = _by_the_board


def field_of(table: Table) -> Field:
    """The map, for rules that have found the battle to be `on_inches`."""
    assert isinstance(table.space, Field)
    return table.space

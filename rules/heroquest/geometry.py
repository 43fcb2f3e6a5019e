"""The board of squares, with sight as the edition in play has it."""

from questlog.engine.geometry.squares import Squares
from questlog.engine.table import Table
from questlog.engine.table.space import CLEAR_SIGHT, SIGHT, Relation
from questlog.events.parts import Figure
from questlog.rules.heroquest.edition import edition


class Board(Squares):
    def reaches(self, relation: Relation, figure: Figure, there: str, here: str = "") -> bool:
        if not super().reaches(relation, figure, there, here):
            return False
        if relation in (SIGHT, CLEAR_SIGHT) and edition(self.table).figures_cut_sight:
            others = [place for id, place in self.table.state.places.items() if id != figure.id]
            return self.layout.line(here or self.table.place_of(figure), there, others)
        return True


def board(table: Table) -> Squares:
    """The map, for rules that have found `table.mapped` to be true."""
    assert isinstance(table.space, Squares)
    return table.space

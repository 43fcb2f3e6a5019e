"""The board of squares, with large figures, and sight as the edition in play has it."""

from itertools import product

from questlog.engine.api import CLEAR_SIGHT, SIGHT, Feature, Figure, Relation, Squares, Table
from questlog.rules.heroquest.edition import edition

LARGE = "large"  # The tag of a figure that covers two squares.


def base_id(figure: Figure) -> str:
    """The ID of the feature that lies under both squares of a large figure."""
    return f"{figure.id}-base"


class Board(Squares):
    def squares_of(self, figure: Figure) -> tuple[str, ...]:
        place = self.table.place_of(figure)
        base = self.table.state.features.get(base_id(figure)) if LARGE in figure.tags else None
        return base.places if base and base.places[0] == place else (place,)

    def occupants(self) -> dict[str, Figure]:
        placed = super().occupants()
        large = (figure for figure in placed.values() if LARGE in figure.tags)
        return placed | {p: f for f in large for p in self.squares_of(f) if p not in placed}

    def others(self, figure: Figure) -> list[tuple[str, Figure]]:
        """Each square that another figure covers. In the US edition, some hold several."""
        state, covered = self.table.state, []
        for id, place in state.places.items():
            if id != figure.id:
                other = state.figures[id]
                if LARGE in other.tags:
                    covered += [(square, other) for square in self.squares_of(other)]
                else:
                    covered.append((place, other))
        return covered

    def free(self, place: str) -> bool:
        return super().free(place) and place not in self.occupants()

    def must_be_free(self, place: str, figure: Figure | None = None) -> None:
        if not (figure and place in self.squares_of(figure)):
            super().must_be_free(place, figure)

    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        if LARGE not in figure.tags and LARGE not in other.tags:
            return super().holds(relation, figure, other)
        pairs = product(self.squares_of(other), self.squares_of(figure))
        return figure.id != other.id and any(self.reaches(relation, figure, *p) for p in pairs)

    def reaches(self, relation: Relation, figure: Figure, there: str, here: str = "") -> bool:
        if not super().reaches(relation, figure, there, here):
            return False
        if relation in (SIGHT, CLEAR_SIGHT) and edition(self.table).figures_cut_sight:
            others = [place for place, _ in self.others(figure)]
            return self.layout.line(here or self.table.place_of(figure), there, others)
        return True


board = Board.of  # Only for a table that is `mapped`.


def closed_doors(table: Table) -> list[Feature]:
    return [door for door in table.features.of("door") if door.state == "closed"]

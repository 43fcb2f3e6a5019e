"""The geometry of squares, with walls and facing."""

from collections.abc import Mapping

from questlog.engine.geometry.layout import CORRIDOR, DIRECTIONS, Layout, distance, layout_of
from questlog.engine.table import Table
from questlog.engine.table.space import Relation, Space
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, Feature, Figure
from questlog.projections.derived import derived
from questlog.projections.geometry.grid import square, xy

FAR = 1000  # How far a figure sees when nothing modifies its "sight".
FACING = "facing"  # The marker whose side is one of the DIRECTIONS.


@derived
def _visible_layout(features: Mapping[str, Feature], rows: tuple[str, ...]) -> Layout:
    return layout_of(rows, [each for each in features.values() if each.audience == EVERYONE])


class Squares(Space):
    """Answers from what everyone can see, so that no answer gives a hidden thing away."""

    table: Table

    @property
    def layout(self) -> Layout:
        state = self.table.state
        return _visible_layout(state.features, state.board)

    def occupants(self) -> dict[str, Figure]:
        state = self.table.state
        return {place: state.figures[id] for id, place in state.places.items()}

    def free(self, place: str) -> bool:
        return place not in self.layout.solid and place not in self.table.state.places.values()

    def must_be_free(self, place: str, figure: Figure | None = None) -> None:
        if not self.free(place) and not (figure and self.table.place_of(figure) == place):
            there = self.occupants().get(place) or self.table.features.at([place])[0].label
            raise Refused("occupied", f"{place} is taken by {there}.", self.table.rule)

    def read_place(self, word: str) -> str:
        if word not in self.layout.grid.area:
            reason, rows = f"There is no square {word[:20]!r}.", self.table.state.board
            if rows and rows[0][:1].strip():  # A dungeon that grows has no corner at a1.
                reason += f" Squares run from a1 to {square(len(rows[0]) - 1, len(rows) - 1)}."
            raise Refused("unknown", reason)
        return str(word)

    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        return figure.id != other.id and self.reaches(relation, figure, self.table.place_of(other))

    def reaches(self, relation: Relation, figure: Figure, there: str, here: str = "") -> bool:
        """Whether a figure, where it stands or else at `here`, is so related to a square."""
        here, layout = here or self.table.place_of(figure), self.layout
        if not here or not there:
            return False
        apart, area = distance(here, there), layout.grid.area
        match relation.kind:
            case "beside":
                return apart == 1 and layout.joined(here, there)
            case "touching" if apart == 2:
                diagonal = xy(here)[0] != xy(there)[0] and xy(here)[1] != xy(there)[1]
                return diagonal and bool(layout.ways_round(here, there))
            case "touching":
                return apart == 1 and layout.joined(here, there)
            case "sight" | "clear-sight":
                blockers = self.table.state.places.values() if relation.kind != "sight" else ()
                same_room = area[here] == area[there] != CORRIDOR
                in_line = same_room or layout.line(here, there, blockers)
                return in_line and apart <= self.table.stat(figure, "sight", base=FAR)
            case "room":
                return there in layout.room(here)
            case "doorway":
                return area[here] != area[there] and layout.line(here, there)
            case "within":
                return apart <= relation.reach
            case "front":
                return self._in_front(figure, here, there)
        raise ValueError(f"squares know no relation {relation.kind!r}")

    def _in_front(self, figure: Figure, here: str, there: str) -> bool:
        """The forward quarter, diagonals included. With no facing, all round is the front."""
        if (facing := self.table.markers(figure).get(FACING)) not in DIRECTIONS:
            return True
        (fx, fy), (x, y), (tx, ty) = DIRECTIONS[facing], xy(here), xy(there)
        return (tx - x) * fx + (ty - y) * fy >= abs((tx - x) * fy - (ty - y) * fx)

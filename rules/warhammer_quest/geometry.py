"""The dungeon's squares and sections, as rules ask about them."""

from collections.abc import Iterable, Sequence

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Table
from questlog.rules.warhammer_quest.figures import BYSTANDERS, leader, warriors
from questlog.rules.warhammer_quest.pack import pack

SECTION, DOOR = "section", "door"
PARTY_IN = "_party-in"  # With no positions, the lantern's section, if not the newest one entered.
ENTERED = "entered"  # The state of a section in which a warrior has been.

PINS = ql.Relation("pins", "next to {}")
RANKS = ql.Relation("ranks", "two squares from {}, with no enemy between")
BLAST = ql.Relation("blast", "in the 2 by 2 area with {}")


def apart(a: str, b: str) -> int:
    """Steps, diagonals included, ignoring walls."""
    (ax, ay), (bx, by) = ql.xy(a), ql.xy(b)
    return max(abs(ax - bx), abs(ay - by))


@ql.memoised
def _occupants(table: Table) -> dict[str, Figure]:
    standing = ((place, table.state.figures[id]) for id, place in table.state.places.items())
    return {place: figure for place, figure in standing if figure.side != BYSTANDERS}


class Dungeon(ql.Squares):
    def occupants(self) -> dict[str, Figure]:
        return _occupants(self.table)

    def free(self, place: str) -> bool:
        return place not in self.layout.solid and place not in self.occupants()

    def touching(self, here: str, there: str) -> bool:
        """Neighbours, unless a wall or the corner of one lies between them."""
        if apart(here, there) != 1:
            return False
        if ql.distance(here, there) == 1:
            return self.layout.joined(here, there)
        return len(self.layout.ways_round(here, there)) == 2

    def reaches(self, relation: ql.Relation, figure: Figure, there: str, here: str = "") -> bool:
        here = here or self.table.place_of(figure)
        if not here or not there:
            return False
        match relation.kind:
            case "touching":
                return self.touching(here, there)
            case "pins" if ql.distance(here, there) == 2:
                return self.touching(here, there) and self.table.option("diagonal-pinning") == "yes"
            case "pins":
                return self.touching(here, there)
            case "ranks":
                return apart(here, there) == 2 and self._open_between(figure, here, there)
            case "clear-sight":
                return self.layout.line(here, there, self.occupants())
            case "within":
                return apart(here, there) <= relation.reach
        return super().reaches(relation, figure, there, here)

    def _open_between(self, figure: Figure, here: str, there: str) -> bool:
        friends = (p for p in self.layout.steps(here, True) if self.touching(p, there))
        direct = ql.distance(here, there)
        between = (p for p in friends if ql.distance(here, p) + ql.distance(p, there) == direct)
        return any(self.occupants().get(p, figure).side == figure.side for p in between)

    def who(self, relation: ql.Relation, figure: Figure, among: Sequence[Figure]) -> list[Figure]:
        if relation != BLAST:
            return super().who(relation, figure, among)
        near, place = super().who(ql.TOUCHING, figure, among), self.table.place_of(figure)
        blocks = (self.layout.grid.around(place, [(x, 0), (0, y), (x, y)]) for x, y in ql.DIAGONALS)
        return max(([f for f in near if self.table.place_of(f) in b] for b in blocks), key=len)


pack.geometry = Dungeon
board = Dungeon.of  # Only for a party that is `on_squares`.


def on_squares(table: Table) -> bool:
    return table.state.geometry == "squares"


def sections(table: Table) -> list[Feature]:
    return table.features.of(SECTION)


def visited(table: Table, section: Feature) -> bool:
    return table.state.features[section.id].state == ENTERED


def squares(table: Table, section: Feature) -> list[str]:
    return board(table).layout.grid.squares[section.details["area"]]


def section_at(table: Table, place: str) -> Feature:
    area = board(table).layout.grid.area[place]
    return next(section for section in sections(table) if section.details["area"] == area)


def section_of(table: Table, figure: Figure) -> Feature:
    """With no positions, this is the lantern's section. `those_in` asks who is really there."""
    if place := table.place_of(figure):
        return section_at(table, place)
    if named := table.state.features.get(table.markers(ql.QUEST).get(PARTY_IN, "")):
        return named
    entered = (section for section in reversed(sections(table)) if section.state == ENTERED)
    return next(entered, None) or sections(table)[0]


def standing_in(table: Table, section: Feature) -> list[Figure]:
    """The warriors in a section, and then the monsters."""
    figures = [*warriors(table), *table.figures(ql.MONSTERS)]
    if on_squares(table):
        return [f for f in figures if table.place_of(f) in squares(table, section)]
    return those_in(table, section, figures)


def those_in(table: Table, section: Feature, among: Sequence[Figure]) -> list[Figure]:
    """With no positions, ask who is with the lantern, and then where the others are.

    The answers last for the round. Nobody is taken to be beyond the lantern's light.
    """
    if on_squares(table):
        return [figure for figure in among if section_of(table, figure).id == section.id]
    bearer, (here, *adjoining) = leader(table), lit(table)
    if section not in (here, *adjoining):
        return []
    together = [bearer, *table.space.who(ql.ROOM, bearer, among)]
    if section == here:
        return [figure for figure in among if figure in together]
    inside = ql.Relation(f"in-{section.id}", f"in the {section}", lasting=True)
    return table.space.who(inside, bearer, [figure for figure in among if figure not in together])


def doors(table: Table, state: str = "", of: Feature | None = None) -> list[Feature]:
    found = (door for door in table.features.of(DOOR) if state in ("", door.state))
    return [d for d in found if not of or _opens_on(d, of)]


def _opens_on(door: Feature, section: Feature) -> bool:
    return door.details["from"] == section.id or section.details["entrance"] == door.id


def lit(table: Table) -> list[Feature]:
    """The lantern's section, and those that adjoin it."""
    here = section_of(table, leader(table))
    openings = doors(table, "open", here)
    others = (section for section in sections(table) if section is not here)
    return [here] + [s for s in others if any(_opens_on(door, s) for door in openings)]


def squares_of(table: Table, some: Iterable[Feature]) -> list[str]:
    return [place for section in some for place in squares(table, section)]


def lit_squares(table: Table) -> list[str]:
    return squares_of(table, lit(table))

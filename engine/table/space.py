"""Questions about space, in the players' terms, and the real table's way of answering them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

from questlog.engine.table.figures import enemies, figures
from questlog.engine.table.questions import ask_number, choose_several, confirm
from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.classes import frozen
from questlog.events.errors import Refused
from questlog.events.parts import DISTANCE, GM, Figure
from questlog.projections.view import sees


@frozen
class Relation:
    """How one figure stands to another. `phrase` completes "Who is ...?"; {} is the first figure.

    With no positions, an answer about a `lasting` relation holds until it is forgotten.
    """

    kind: str
    phrase: str
    reach: int = 0
    lasting: bool = False


BESIDE = Relation("beside", "beside {}")
TOUCHING = Relation("touching", "next to {}, diagonals included")
SIGHT = Relation("sight", "in sight of {}")
CLEAR_SIGHT = Relation("clear-sight", "in clear sight of {}")
ROOM = Relation("room", "in the room with {}", lasting=True)
DOORWAY = Relation("doorway", "across a doorway from {}")
FRONT = Relation("front", "in front of {}")


def within(reach: int, unit: str = "squares") -> Relation:
    """As the crow flies: walls do not count."""
    return Relation("within", f"within {reach} {unit} of {{}}", reach)


class Space(ABC):
    """One geometry's answers. A figure stands in no relation to itself."""

    mapped = True

    def __init__(self, table: Recorder) -> None:
        self.table = table

    @classmethod
    def of(cls, table: Any) -> Self:
        """The table's map, for rules that have found it to be of this kind."""
        space = table.space
        assert isinstance(space, cls)
        return space

    @abstractmethod
    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool: ...

    @abstractmethod
    def read_place(self, word: str) -> str:
        """The place that a word names. Raises Refused if there is none."""

    def must_be_free(self, place: str, figure: Figure | None = None) -> None:  # noqa: B027
        """Raise Refused if the figure, or a new one, could not be put there."""

    def allows(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        """As `holds`, for what a player declares: the real table takes that on trust."""
        return self.holds(relation, figure, other)

    def forbids(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        """As `holds`, for what would make a declared action illegal."""
        return self.holds(relation, figure, other)

    def who(self, relation: Relation, figure: Figure, among: Sequence[Figure]) -> list[Figure]:
        return [o for o in among if o.id != figure.id and self.holds(relation, figure, o)]

    def any_enemy(self, relation: Relation, figure: Figure) -> bool:
        return bool(self.who(relation, figure, enemies(self.table, figure)))

    def moved(self, figure: Figure) -> int:
        """How far a figure has moved this turn."""
        return self.table.state.spent.get(figure.id, {}).get(DISTANCE, 0)

    def forget(self, figure: Figure | None = None) -> None:  # noqa: B027
        """The figure, or anyone, may have moved without saying where."""


class RealTable(Space):
    """Holds no positions. It trusts what is declared, and asks the rest once per action."""

    mapped = False

    def __init__(self, table: Recorder) -> None:
        super().__init__(table)
        self._told: dict[str, dict[str, bool]] = {}

    def read_place(self, word: str) -> str:
        """A square or point of the real board is taken on trust, but no other word."""
        if not any(char.isdigit() for char in word):
            raise Refused("malformed", f"{word[:40]!r} is not a place.", "core.positions")
        return ""

    def allows(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        return True

    def forbids(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        return False

    def holds(self, relation: Relation, figure: Figure, other: Figure) -> bool:
        concerned = figures(self.table) if relation.lasting else [other]
        return self._find(relation, figure, [other], concerned).get(other.id, False)

    def who(self, relation: Relation, figure: Figure, among: Sequence[Figure]) -> list[Figure]:
        told = self._find(relation, figure, among, among)
        return [other for other in among if told.get(other.id)]

    def _find(
        self, relation: Relation, figure: Figure, needed: Sequence[Figure], ask: Sequence[Figure]
    ) -> dict[str, bool]:
        table, name = self.table, f"{relation.kind}{relation.reach or ''}"
        told = self._told.setdefault(f"{name} {figure.id}", {figure.id: False})
        told |= table.state.located.get(f"{name} {figure.id}", {})
        if all(other.id in told for other in needed):
            return told
        unknown = [other for other in ask if other.id not in told]
        where = relation.phrase.format(figure)
        if relation.lasting:
            where += " this round"
        if len(unknown) == 1:
            found = unknown if self._confirm(figure, name, f"Is {unknown[0]} {where}?") else []
        else:
            found = choose_several(table, figure, name, f"Who is {where}?", unknown, self._seat())
        told |= {other.id: other in found for other in unknown}
        if relation.lasting:
            asked, named = tuple(f.id for f in unknown), tuple(f.id for f in found)
            with table.uncommitted():
                table.record(ev.Located, figure.id, name, asked, named)
        return told

    def any_enemy(self, relation: Relation, figure: Figure) -> bool:
        # Not every monster on the real board has been named to us, so ask even if we know none.
        told = self._told.setdefault(f"enemy {figure.id}", {})
        if relation.phrase not in told:
            text = f"Is any enemy {relation.phrase.format(figure)}?"
            told[relation.phrase] = self._confirm(figure, f"enemy-{relation.kind}", text)
        return told[relation.phrase]

    def moved(self, figure: Figure) -> int:
        text = f"How far did {figure} move?"
        return ask_number(self.table, figure, "distance", text, 0, 100, self._seat())

    def forget(self, figure: Figure | None = None) -> None:
        if self.table.state.located:
            self.table.record(ev.LocationsForgotten, figure.id if figure else "")

    def _confirm(self, figure: Figure, purpose: str, text: str) -> bool:
        return confirm(self.table, figure, purpose, text, usually=False, seat=self._seat())

    def _seat(self) -> str:
        table = self.table
        person = table.state.seats[table.action.sender].player == "person"
        return (
            table.action.sender if person and sees(table.action.sender, table.rule_audience) else GM
        )

"""The table as a rule sees it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from questlog.engine.notation import slug
from questlog.engine.table.chance import Chance
from questlog.engine.table.space import RealTable, Space
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import CONTENT, EVERYONE, GM, Figure
from questlog.projections.state import Document, State

if TYPE_CHECKING:
    from questlog.engine.decide.referee import Referee


class Table(Chance):
    """One action in the making. If it is refused, the table is simply thrown away."""

    waiting = False
    spelt: Sequence[str] = ()  # The command's words, with its figure named.

    def __init__(self, referee: "Referee", state: State) -> None:
        self.referee = referee
        self.inputs = referee.inputs
        self.book = referee.book(state)
        self.state = state
        self.events = []
        self.memo = {}

    @cached_property
    def space(self) -> Space:
        geometry = self.book.geometry
        return geometry(self) if geometry and self.mapped else RealTable(self)

    @property
    def mapped(self) -> bool:
        """Whether Questlog keeps the positions. If not, the real board is the only map."""
        return self.option("positions") == "engine"

    def to_act(self) -> Sequence[Figure]:
        whose_turn = self.book.roles.get("to_act")
        return whose_turn(self) if whose_turn and not self.state.outcome else ()

    def must_control(self, figure: Figure) -> None:
        if self.sender not in (GM, figure.seat):
            reason = f"{figure} belongs to the seat {figure.seat}, not to {self.sender}."
            raise Refused("seat", reason, "core.seats")

    def load(self, kind: str, name: str = "") -> Document:
        """Record one of the samples, or else a file. A quest or party is the GM's secret."""
        samples = self.book.samples(kind)
        name = str(name) or next(iter(samples), "")
        before, _ = self._recall(ev.DocumentRead, kind, name)
        if before:
            text = before.text
        elif slug(name) in samples:
            text = samples[slug(name)]()
        elif not any(mark in name for mark in "./\\"):
            raise unknown(f"sample {kind}", name, samples, "core.content")
        else:
            from questlog.engine.checks.vetting import vet

            text = self.inputs.read_file(name)
            vet(self.book, self.state.content, kind, Document(name, text))
        audience = EVERYONE if kind == CONTENT else GM
        self.conceal(audience)
        with self.secretly(audience), self.citing("core.content"):
            self.record(ev.DocumentRead, kind, name, text)
        return Document(name, text)

    def vet(self, sort: str, words: Sequence[str]) -> None:
        """Refuse typed names that no rule reads, unless the command is already on record."""
        if words and not self.inputs.as_recorded and not self.so_far:
            from questlog.engine.checks.vetting import vet_words, vocabulary_of

            vet_words(vocabulary_of(self.book, self.state.content), sort, words)

    def put_away(self, kind: str) -> Document:
        """Take a loaded document, to set it up."""
        document = self.state.documents[kind]
        with self.secretly(), self.citing("core.content"):
            self.record(ev.DocumentRead, kind, "", "")
        return document

    def end_game(self, outcome: str) -> None:
        """`outcome` is "won" or "lost" for the party; an empty one lets play go on."""
        self.record(ev.QuestEnded, outcome)

"""What a game hands back: a position, and the result of a command."""

from collections.abc import Sequence

from attrs import field

from questlog.events.classes import define
from questlog.events.entry import AMEND, REDO, UNDO, Entry
from questlog.events.parts import GM
from questlog.events.store.codec import unpack_entry
from questlog.events.vocabulary import Asked
from questlog.projections import pieces, sheets
from questlog.projections.narration import Cast, story
from questlog.projections.state import State
from questlog.projections.view import entry_for, state_for


@define(weakref_slot=False)
class Position:
    """The table at one entry, as one seat sees it. It never changes."""

    state: State = field(repr=False)
    seat: str = GM

    @property
    def entry(self) -> int:
        return self.state.entry

    @property
    def digest(self) -> str | None:
        """For the GM alone, since it would let a player test guesses about what is hidden."""
        return self.state.digest() if self.seat == GM else None

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def over(self) -> bool:
        return bool(self.state.outcome)

    @property
    def outcome(self) -> str:
        return self.state.outcome

    @property
    def question(self) -> Asked | None:
        return self.state.paused.question if self.state.paused else None

    @property
    def sheets(self) -> dict[str, sheets.Sheet]:
        return {sheet.id: sheet for sheet in sheets.sheets(self.state)}


@define(weakref_slot=False)
class Result:
    """What one call wrote, as its sender sees it."""

    _written: Sequence[tuple[bytes, bytes]] = field(repr=False)
    _before: State = field(repr=False)
    _after: State = field(repr=False)
    seat: str

    @property
    def entries(self) -> list[Entry]:
        return [entry_for(unpack_entry(*row), self.seat) for row in self._written]

    @property
    def now(self) -> Position:
        return Position(state_for(self._after, self.seat), self.seat)

    @property
    def cast(self) -> Cast:
        return {**self._before.figures, **self._after.figures}

    @property
    def story(self) -> list[str]:
        return [line for entry in self.entries for line in story(entry.events, self.cast)]

    @property
    def rewound(self) -> bool:
        return any(entry.kind in (UNDO, REDO, AMEND) for entry in self.entries)

    @property
    def put_back(self) -> list[str]:
        """What to change on the real table, after an undo, a redo or an amend."""
        before, after = state_for(self._before, self.seat), self.now.state
        named = (id for entry in self.entries for id in pieces.newcomers_of(entry.events))
        return pieces.changes(before, after, list(dict.fromkeys(named)))

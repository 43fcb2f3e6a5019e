"""A helper for testing rules: stage a scene in the public notation, and look at the result."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from attrs import frozen

from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, IN_PLAY
from questlog.game import Game
from questlog.projections.sheets import sheet
from questlog.projections.state import State


@frozen
class Piece:
    """A figure, or another owner, as it is now. `piece["body"]` is a counter or a sheet stat."""

    state: State
    id: str

    def __getitem__(self, name: str) -> int:
        counters, stats = self.state.counters.get(self.id, {}), sheet(self.state, self.id).stats
        return counters[name] if name in counters else stats.get(name, 0)

    @property
    def in_play(self) -> bool:
        figure = self.state.figures.get(self.id)
        return figure is not None and figure.status == IN_PLAY

    @property
    def place(self) -> str:
        return self.state.places.get(self.id, "")

    @property
    def effects(self) -> set[str]:
        return {e.name for e in self.state.effects.get(self.id, ()) if e.name[0] != "_"}

    @property
    def markers(self) -> dict[str, str]:
        return dict(self.state.markers.get(self.id, {}))

    def items(self, state: str = "") -> list[str]:
        return [i.name for i in self.state.items.get(self.id, ()) if state in ("", i.state)]


class Scene:
    """A game in memory, with table dice unless told otherwise. Takes what `Game.create` takes.

    A `quest` or `party` of several lines, or `content` as one string, is the file's text. `events`
    and `story` are those of the last `play`.
    """

    def __init__(self, rules: str = "heroquest", **settings: Any) -> None:
        with TemporaryDirectory() as folder:
            for kind in ("quest", "party"):
                if "\n" in str(text := settings.get(kind, "")):
                    settings[kind] = path = Path(folder, f"{kind}.toml")
                    path.write_text(text, encoding="utf-8")
            if isinstance(text := settings.get("content"), str):
                settings["content"] = [path := Path(folder, "content.toml")]
                path.write_text(text, encoding="utf-8")
            self.game = Game.create(None, rules, **{"dice": "table", "seed": "scene", **settings})
        self.events: list[ev.Event] = []
        self.story: list[str] = []

    def play(self, lines: str, seat: str = GM) -> Self:
        """Apply lines, parted by line ends or semicolons."""
        result = self.game.script(lines.replace(";", "\n"), seat)
        self.events = [event for entry in result.entries for event in entry.events]
        self.story = result.story
        return self

    def refused(self, line: str, seat: str = GM) -> Refused:
        """The refusal of a line. Fails if the line is accepted."""
        try:
            self.game.do(line, seat)
        except Refused as refusal:
            return refusal
        raise AssertionError(f"{line!r} was accepted")

    def __getitem__(self, id: str) -> Piece:
        return Piece(self.game.now.state, id)

    @property
    def question(self) -> ev.Asked | None:
        return self.game.now.question

    @property
    def actions(self) -> list[str]:
        return [action.line for action in self.game.actions()]

    def rolls(self, purpose: str = "") -> list[ev.DiceRolled]:
        rolls = (event for event in self.events if isinstance(event, ev.DiceRolled))
        return [roll for roll in rolls if purpose in ("", roll.purpose)]

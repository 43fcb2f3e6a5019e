"""Skirmish on Questlog, with default settings. Usage: skirmish.py SCRIPT."""

from pathlib import Path

import harness
from script import FIGURES, MARKERS, PHASES, Command
from skirmish_pack import SQUARES, pack

from questlog import Game, Refused
from questlog.results import Position

NAMES = {cell: name for name, cell in SQUARES.items()}
SET_UP = 2  # The entries before the first command.


def line(c: Command) -> str:
    match c["cmd"]:
        case "attack":
            return "f{} attack f{} dice {} {} {}".format(c["fig"], c["target"], *c["dice"])
        case "move":
            return f"f{c['fig']} move {NAMES.get((c['x'], c['y']))}"
        case "search":
            return f"f{c['fig']} search dice {c['die']}"
        case "cast":
            return f"f{c['fig']} cast f{c['target']}"
        case "flip":
            return f"flip m{c['marker']}"
    return f"end {c['phase']}"


class Questlog:
    imports = "from questlog import Game"
    validates = True

    def __init__(self, path: Path | None, snapshots: bool) -> None:
        self.snapshots = snapshots
        if path and path.exists():
            self.game = Game.open(path, library=lambda name: pack)
        else:
            self.game = Game.create(path, "skirmish", dice="table", library=lambda name: pack)
        self.last = SET_UP  # Only a game that it has played from the start is undone.

    def execute(self, command: Command) -> None:
        try:
            self.game.do(line(command))
        except Refused as refusal:
            raise ValueError(refusal) from None
        self.last += 1

    def latest(self) -> Position:
        return self.game.now

    def seek(self, commands: int, events: int) -> Position:
        return (self.game.at if self.snapshots else self.game.replay)(commands + SET_UP)

    def undo(self) -> Position:
        return self.game.at(self.last - 1)

    def redo(self) -> None:
        pass

    def numbers(self, position: Position) -> list[int]:
        state = position.state
        table, figures = state.counters["table"], []
        for id in (f"f{n}" for n in range(FIGURES)):
            counters = state.counters[id]
            figures += SQUARES[state.places[id]]
            figures += (counters.get(name, 0) for name in ("hp", "gold", "deaths"))
            figures.append(int(counters.get("searched") == table["round"]))
        markers = [int(state.markers["table"][f"m{n}"] == "up") for n in range(MARKERS)]
        return [table["round"], PHASES.index(position.phase), table["power"], *figures, *markers]

    def close(self) -> None:
        self.game.close()


if __name__ == "__main__":
    harness.main(Questlog)

"""Laying a drawing's boards side by side as one map."""

from collections.abc import Iterator, Sequence

from questlog.engine.api import CORRIDOR, square, xy
from questlog.rules.heroquest.components import BOX, ROCK
from questlog.rules.heroquest.heroscribe.drawing import HIGH, WIDE, Bridge, Drawing

Cell = tuple[int, int]
_MORE_ROOMS = 0x100  # Rooms of further boards need symbols of their own, from here on.


def origin(drawing: Drawing, board: int) -> Cell:
    """A board's top left square. A line of rock parts it from the next, except at a bridge."""
    row, column = divmod(board, drawing.width)
    return column * (WIDE + 1), row * (HIGH + 1)


def _span(drawing: Drawing, bridge: Bridge) -> Cell | None:
    across = bridge.horizontal
    column, row = (bridge.column + 1, bridge.row) if across else (bridge.column, bridge.row + 1)
    is_drawn = column <= drawing.width and (row - 1) * drawing.width + column <= len(drawing.dark)
    joins = is_drawn and min(bridge.column, bridge.row) >= 1
    if not joins or not 1 <= bridge.position <= (HIGH if across else WIDE):
        return None
    x, y = origin(drawing, (bridge.row - 1) * drawing.width + bridge.column - 1)
    return (x + WIDE, y + bridge.position - 1) if across else (x + bridge.position - 1, y + HIGH)


def lay(drawing: Drawing) -> tuple[str, ...]:
    """HeroScribe draws on the standard board, whatever board the table's content has."""
    cells = {cell: CORRIDOR for bridge in drawing.bridges if (cell := _span(drawing, bridge))}
    for board, dark in enumerate(drawing.dark):
        left, top = origin(drawing, board)
        for y, row in enumerate(BOX.shipped.board):
            for x, area in enumerate(row):
                own = board and area != CORRIDOR
                symbol = chr(_MORE_ROOMS + 26 * board + ord(area) - ord("a")) if own else area
                cells[left + x, top + y] = ROCK if (x + 1, y + 1) in dark else symbol
    xs, ys = range(drawing.width * (WIDE + 1) - 1), range(drawing.height * (HIGH + 1) - 1)
    return tuple("".join(cells.get((x, y), ROCK) for x in xs) for y in ys)


def with_room(rows: Sequence[str], places: Sequence[str], symbol: str) -> tuple[str, ...]:
    """The map with these squares as a room of their own. Rock stays rock."""
    changed = list(rows)
    for x, y in map(xy, places):
        if rows[y][x] != ROCK:
            changed[y] = changed[y][:x] + symbol + changed[y][x + 1 :]
    return tuple(changed)


def remarks(drawing: Drawing) -> Iterator[str]:
    for board in range(1, len(drawing.dark)):
        yield f"Board {board + 1} has its top left square at {square(*origin(drawing, board))}."
    for number, bridge in enumerate(drawing.bridges, 1):
        if cell := _span(drawing, bridge):
            yield f"Assumed: bridge {number} is one square of corridor, at {square(*cell)}."
        else:
            yield f"Not used in play: bridge {number}, which joins no two boards."

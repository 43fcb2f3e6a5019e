"""The figures in play: finding them, bringing them on, moving them and taking them off."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, IN_PLAY, OVERRIDE, Figure, Side
from questlog.projections.derived import derived
from questlog.projections.state import Seat

MOST_FIGURES = 500


def figures(table: Recorder, side: Side | None = None) -> list[Figure]:
    """The figures in play, in the order in which they first came."""
    return those_in_play(table.state.figures, side, "").copy()


@derived
def those_in_play(everyone: Mapping[str, Figure], side: Side | None, tag: str) -> list[Figure]:
    """Of any side and with any tag, unless one is given. Callers share the list."""
    found = (f for f in everyone.values() if f.status == IN_PLAY and side in (None, f.side))
    return [figure for figure in found if not tag or tag in figure.tags]


def in_play(table: Recorder, figure: Figure) -> bool:
    current = table.state.figures.get(figure.id)
    return current is not None and current.status == IN_PLAY


def others(table: Recorder, figure: Figure) -> list[Figure]:
    return [other for other in figures(table) if other.id != figure.id]


def enemies(table: Recorder, figure: Figure) -> list[Figure]:
    return [other for other in figures(table) if other.side != figure.side]


def next_id(table: Recorder, kind: str) -> str:
    """Monsters are numbered as they appear, so a number gives no hidden one away."""
    ids = (f"{kind}-{n}" for n in range(1, len(table.state.figures) + 2))
    return next(id for id in ids if id not in table.state.figures)


def place_of(table: Recorder, figure: Figure) -> str:
    return table.state.places.get(figure.id, "")


def place(table: Recorder, figure: Figure, place: str = "") -> Figure:
    """Bring a figure into play, or back into it."""
    if len(table.state.figures) >= MOST_FIGURES:
        reason = f"A table holds at most {MOST_FIGURES} figures."
        raise Refused("too-large", reason, OVERRIDE)
    add_seat(table, figure.seat)
    table.action.touch(figure)
    return table.record(ev.FigurePlaced, evolve(figure, status=IN_PLAY), place).figure


def move(table: Recorder, figure: Figure, to: str, via: Sequence[str] = ()) -> None:
    table.record(ev.FigureMoved, figure.id, to, " ".join(via))


def remove(table: Recorder, figure: Figure, status: str) -> None:
    table.record(ev.FigureRemoved, figure.id, status)


def add_seat(table: Recorder, name: str, player: str = "person") -> None:
    """A new seat rolls and draws as the GM does, and is a bot if the GM is."""
    if name not in table.state.seats:
        gm = table.state.seats.get(GM, Seat())
        player = "bot" if gm.player == "bot" else player
        with table.citing("core.seats"):
            table.record(ev.SeatSet, name, player, gm.dice, gm.cards)

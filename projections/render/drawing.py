"""The board as text, whatever its geometry."""

from collections.abc import Collection, Iterable
from importlib import import_module

from questlog.projections.state import State

StyledText = tuple[str, str]  # Text, and the name of its style.
_DRAWN_BY = {"squares": "board", "inches": "field", "areas": "areas"}


def draw(state: State, marked: Collection[str] = ()) -> Iterable[list[StyledText]]:
    """Rows of styled pieces. `marked` are places to point out, such as those within a move."""
    if state.geometry not in _DRAWN_BY:
        return ()
    module = import_module(f"{__package__}.{_DRAWN_BY[state.geometry]}")
    rows: Iterable[list[StyledText]] = module.draw(state, marked)
    return rows

"""The board as shapes for SVG, whatever its geometry. One unit is a square, or an inch."""

from collections.abc import Collection, Mapping
from importlib import import_module

from attrs import field, frozen

from questlog.projections.state import State

Point = tuple[float, float]
GEOMETRIES = ("squares", "inches", "areas")


@frozen
class Shape:
    """An SVG element. `style` holds its class names, and `title` what hovering over it says."""

    tag: str
    style: str
    at: Mapping[str, float | str]
    text: str = ""
    title: str = ""


@frozen
class Token:
    """A miniature. `facing` is in degrees from the top; an `oblong` base has these half-sides."""

    figure: str
    badge: str
    x: float
    y: float
    radius: float
    facing: int | None = None
    oblong: Point | None = None


@frozen
class Picture:
    """`spots` locates the places that were asked about. On a `measured` table any point is one."""

    frame: tuple[float, float, float, float]
    shapes: list[Shape]
    tokens: list[Token]
    spots: Mapping[str, Point] = field(factory=dict)
    measured: bool = False


def picture(state: State, places: Collection[str] = ()) -> Picture | None:
    """`places` may hold any words; those that name a place get a spot."""
    if state.geometry not in GEOMETRIES:
        return None
    drawn: Picture | None = import_module(f"{__name__}.{state.geometry}").picture(state, places)
    return drawn


def label(text: str, x: float, y: float, style: str = "label") -> Shape:
    return Shape("text", style, {"x": x, "y": y}, text)

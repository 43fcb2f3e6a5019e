"""The board as shapes for SVG, whatever its geometry. One unit is a square, or an inch."""

from collections.abc import Collection, Mapping
from importlib import import_module

from attrs import field, frozen

from questlog.events.parts import NOBODY, Feature
from questlog.projections.state import State

Point = tuple[float, float]
Box = tuple[float, float, float, float]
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
    x: float
    y: float
    radius: float
    facing: int | None = None
    oblong: Point | None = None


@frozen
class Picture:
    """`frame` holds all that is drawn, and `focus` the part that the heroes know.

    `spots` locates the places that were asked about. Each square or area is `cell` units across;
    with a `cell` of 0, the table is open and any point is a place.
    """

    frame: Box
    focus: Box
    cell: int
    shapes: list[Shape]
    tokens: list[Token]
    spots: Mapping[str, Point] = field(factory=dict)


def picture(state: State, places: Collection[str] = ()) -> Picture | None:
    """`places` may hold any words; those that name a place get a spot.

    Hidden pieces are drawn with the style "hidden", so give it the state as one seat sees it.
    """
    if state.geometry not in GEOMETRIES:
        return None
    drawn: Picture | None = import_module(f"{__name__}.{state.geometry}").picture(state, places)
    return drawn


def pieces(state: State) -> list[Feature]:
    """The features that stand somewhere."""
    return [f for f in state.features.values() if f.places and f.audience != NOBODY]


def secrecy(feature: Feature) -> str:
    return "hidden" if feature.audience else ""


def title_of(feature: Feature) -> str:
    notes = ", ".join(filter(None, (feature.state, secrecy(feature))))
    return f"{feature} ({notes})" if notes else str(feature)


def label(text: str, x: float, y: float, style: str = "label") -> Shape:
    return Shape("text", style, {"x": x, "y": y}, text)


def emblem(icon: str, x: float, y: float, size: float, style: str = "") -> Shape:
    """An icon with its centre at a point."""
    corner = {"x": round(x - size / 2, 2), "y": round(y - size / 2, 2)}
    at: dict[str, float | str] = {"href": f"#icon-{icon}", **corner, "width": size, "height": size}
    return Shape("use", f"emblem {style}", at)

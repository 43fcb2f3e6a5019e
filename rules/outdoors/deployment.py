"""Where everyone stands when a battle begins."""

from collections.abc import Iterator

from questlog.authoring import Figure, Refused
from questlog.authoring.inches import INCH, Inches, Point, Shape, apart, moved, place, ring

NEAR_THE_CENTRE, ENEMY_DISTANCE, STAND_OFF = 4 * INCH, 12 * INCH, 4 * INCH
_SIX_ROUND = ((10, 0), (5, 9), (-5, 9), (-10, 0), (-5, -9), (5, -9))  # Each touches the middle.


def centre(field: Inches) -> Point:
    return field.size[0] // 2, field.size[1] // 2


def _found(spot: Point | None) -> str:
    if spot is None:
        raise Refused("occupied", "The table has no room left.", "outdoors.base.table")
    return place(spot)


def near(field: Inches, base: Shape, at: Point, figure: Figure | None = None) -> str:
    return _found(field.free_spot(base, at, figure))


def may_start_at(field: Inches, base: Shape, at: Point, guards: list[Figure]) -> bool:
    """Well clear of a prisoner's guards, or if there are none, near the centre."""
    if guards:
        return all(field.gap_to(guard, moved(base, at)) >= STAND_OFF for guard in guards)
    return apart(at, centre(field)) <= NEAR_THE_CENTRE


def for_a_warrior(field: Inches, base: Shape, guards: list[Figure]) -> str:
    x, y = centre(field)
    start = (x, y + 7 * INCH) if guards else (x, y)
    spot = field.free_spot(base, start, suits=lambda at: may_start_at(field, base, at, guards))
    return _found(spot or field.free_spot(base, start))


def for_an_attacker(field: Inches, base: Shape, nth: int, count: int) -> str:
    """Spread evenly round the party."""
    spots = list(ring(centre(field), ENEMY_DISTANCE))
    return near(field, base, spots[nth * len(spots) // count])


def _huddle(middle: Point) -> Iterator[Point]:
    """Rings of 1" bases round a point, each touching one of the ring before."""
    seen, last = {middle}, [middle]
    for _ in range(12):
        around = ((x + dx, y + dy) for x, y in last for dx, dy in _SIX_ROUND)
        last = [at for at in dict.fromkeys(around) if at not in seen]
        seen.update(last)
        yield from last


def for_a_guard(field: Inches, base: Shape) -> str:
    free = (at for at in _huddle(centre(field)) if not field.hindrance(base, at))
    return _found(next(free, None))

"""Monsters that cover two squares. The second trails behind, as a base that everyone can see."""

from collections.abc import Sequence

from questlog.engine.api import Died, Feature, Figure, Overruled, Spawned, Table, square, xy
from questlog.rules.heroquest import rock
from questlog.rules.heroquest.geometry import LARGE, base_id, board
from questlog.rules.heroquest.pack import pack

UPRIGHT = "_upright"  # The tag of one that is set out along a column, and not along a row.


def spread(table: Table, figure: Figure, rather: Sequence[str]) -> None:
    """Give a large figure a second square, from `rather` if it can. With no room it squeezes."""
    if LARGE not in figure.tags or not table.mapped:
        return
    space, place = board(table), table.place_of(figure)
    taken = {p for p, other in space.occupants().items() if other.id != figure.id}
    near = space.layout.steps(place) if place else []
    free = [p for p in (*rather, *near) if p in near and p not in taken]
    second = next((p for p in free if not rock.is_rock(table, p)), None)
    old = table.state.features.get(base_id(figure))
    if second and not (old and old.places == (place, second)):
        table.features.put(Feature(base_id(figure), "scenery", figure.kind, (place, second)))
    elif old and not second:
        table.features.remove(old)


@pack.on(Spawned, "hq.move.steps")
def set_out(table: Table, figure: Figure, _: Spawned) -> None:
    if place := table.place_of(figure):
        x, y = xy(place)
        spread(table, figure, [square(x, y + 1) if UPRIGHT in figure.tags else square(x + 1, y)])


@pack.on(Overruled, "hq.move.steps")
@pack.on(Died, "hq.move.steps")
def refit(table: Table, figure: Figure, _: Overruled | Died) -> None:
    old = table.state.features.get(base_id(figure))
    spread(table, figure, old.places if old else ())

"""Stairs, trap doors, tunnels and teleports, which lead to others of their family."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog.engine.api import EVERYONE, GM, HEROES, Feature, Figure, Refused, Table, turns
from questlog.rules.heroquest import moments, pieces, rock, sight
from questlog.rules.heroquest.pack import pack

STAIRS = "stairs"  # This family may as well lead out of the quest, so the GM is always asked.
NOWHERE = "nowhere"


def _underfoot(table: Table, figure: Figure) -> Feature | None:
    here = table.features.at([table.place_of(figure)]) if figure.side == HEROES else []
    return next((feature for feature in here if pieces.WAY in feature.details), None)


def _offers(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    """Whether there is a far end is a secret, so even a lone one is offered, but for the start."""
    end = _underfoot(table, figure)
    if end and (end.kind != "stairway" or pieces.other_ends(end, table.features.of())):
        yield ()


@pack.verb("travel", "hq.move.steps", step="open", offers=_offers, order=1)
def travel(table: Table, figure: Figure) -> None:
    """Take the stairs, trap door, tunnel or teleport underfoot. Arriving ends the turn."""
    if not (end := _underfoot(table, figure)):
        raise Refused("rule", f"{figure} stands on nothing that leads elsewhere.", table.rule)
    if _go_through(table, figure, end):
        turns.cut_short(table, figure)


def stumble_on(table: Table, figure: Figure, trap: Feature) -> None:
    """A teleport is a trap until it has been stepped on."""
    end = _lay_open(table, trap)
    if table.confirm(figure, "travel", f"Does {figure} go through the {end}?"):
        _go_through(table, figure, end)


def _lay_open(table: Table, trap: Feature) -> Feature:
    return table.features.put(evolve(trap, kind="scenery", audience=EVERYONE))


def _far_end(table: Table, figure: Figure, end: Feature) -> tuple[str, Feature] | None:
    """The square on which the figure comes out, and the piece that lies there."""
    ends = {}
    for other in pieces.other_ends(end, table.state.features.values()):
        if floor := [place for place in other.places if not rock.is_rock(table, place)]:
            ends[floor[0]] = other
    options = list(ends)
    if not ends or end.details[pieces.WAY] == STAIRS:
        options.append(NOWHERE)
    with table.secretly():
        place = table.choose(figure, "far-end", f"Where does the {end} lead?", options, GM)
    return (place, ends[place]) if place in ends else None


def _go_through(table: Table, figure: Figure, end: Feature) -> bool:
    """Returns whether the figure came out elsewhere."""
    if not (found := _far_end(table, figure, end)):
        table.tell(figure, f"The {end} leads nowhere.")
        return False
    place, far = found
    if far.kind == "trap":
        _lay_open(table, far)
    sight.uncover(table, figure, sight.in_view(table, figure, place))
    if not (free := sight.nearest_free(table, place)):
        table.say(figure, f"There is no room for {figure} at the far end.")
        return False
    table.expire(figure, moments.Lasts.STEP)
    table.move(figure, free)
    sight.look(table, figure)
    return True

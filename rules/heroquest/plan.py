"""A quest that has been read, and what in it the heroes could never get to."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog.engine.api import CORRIDOR, Feature, Routes, Statement, frozen, layout_of
from questlog.rules.heroquest.components import ROCK
from questlog.rules.heroquest.pieces import WAY, other_ends

CONTENTS = ("monster", "treasure", "furniture", "trap", "note")


@frozen
class Quest:
    """`notes` are told to the GM at the start. With `book`, the GM answers every search."""

    title: str
    briefing: str
    board: tuple[str, ...]
    features: tuple[Feature, ...]
    wandering: tuple[str, ...]  # A kind for each monster that comes.
    edition: str
    notes: tuple[str, ...] = ()
    book: bool = False
    printed: tuple[str, ...] = ()  # What players know of the board at first, if not all of it.
    kinds: tuple[Statement, ...] = ()  # Of figure, that the quest brings with it.


def out_of_reach(
    rows: tuple[str, ...], features: Sequence[Feature]
) -> Iterator[tuple[str, list[Feature]]]:
    """By area, a sentence and the pieces that are cut off even with every door open."""
    doors = [f for f in features if f.kind in ("door", "secret-door")]
    opened = [evolve(door, kind="door", state="open") for door in doors]
    layout = layout_of(rows, [*opened, *(f for f in features if f.blocks)])
    start = next(f for f in features if f.id == "stairway").places[0]
    ends = [f for f in features if WAY in f.details]
    beyond = {p: [far.places[0] for far in other_ends(f, ends)] for f in ends for p in f.places}

    def steps(place: str) -> list[str]:
        return layout.steps(place) + beyond.get(place, [])

    walked = Routes(start, steps).costs
    area = layout.grid.area
    rooms = {area[place] for place in walked} - {CORRIDOR}
    cut_off: dict[str, list[Feature]] = {}
    for feature in (f for f in features if f.kind in CONTENTS):
        place = feature.places[0]
        near = any(p in walked and layout.joined(place, p) for p in layout.grid.around(place))
        from_afar = feature.kind != "monster" and area[place] in rooms  # A search will do.
        if not (place in walked or near or from_afar or area[place] == ROCK):
            cut_off.setdefault(area[place], []).append(feature)
    for symbol, found in cut_off.items():
        where = "corridor" if symbol == CORRIDOR else "room"
        things = ", ".join(f"note {f}" if f.kind == "note" else str(f) for f in found)
        yield f"No way leads from the start to the {where} that holds: {things}.", found

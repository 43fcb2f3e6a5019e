"""Ideas that every bot has."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from questlog.engine.api import BESIDE, Figure, Idea, Table, steps_from
from questlog.rules.heroquest import geometry, movement, routes
from questlog.rules.heroquest.phases import TURN, Turn


def attacks(table: Table, figure: Figure, foes: Iterable[Figure]) -> Iterator[Idea]:
    if table.allows(TURN, "attack", figure):
        for foe in sorted(foes, key=lambda foe: table.counter(foe, "body")):
            yield "attack", foe.id


def can_move(table: Table, figure: Figure) -> bool:
    return table.allows(TURN, "move", figure) and movement.known_movement(table, figure) != 0


def head_for(table: Table, figure: Figure, places: Iterable[str]) -> Iterator[Idea]:
    if can_move(table, figure) and (route := routes.wayfinder(table, figure).toward(places)):
        # Rolling first leaves nothing to hope for, so a bot never repeats a move that goes nowhere.
        if movement.known_movement(table, figure) is None:
            yield ("roll",)
        yield "move", "toward", route[-1]


def close_in(table: Table, figure: Figure, foes: list[Figure]) -> Iterator[Idea]:
    if not table.space.who(BESIDE, figure, foes):
        finder = routes.wayfinder(table, figure)
        yield from head_for(table, figure, (p for foe in foes for p in finder.beside(foe)))


def brave_a_pit(table: Table, hero: Figure, foes: list[Figure]) -> Iterator[Idea]:
    """Nobody can jump a pit with an enemy on its far side, so someone has to climb in."""
    if table.phase(TURN, hero) == Turn.READY:
        finder = routes.wayfinder(table, hero)
        for place in finder.beside(hero):
            if place in finder.traps and any(place in finder.beside(foe) for foe in foes):
                yield "move", place


def distances(table: Table, figure: Figure) -> Mapping[str, int]:
    return steps_from(geometry.board(table).layout, table.place_of(figure))


def room_of(table: Table, figure: Figure) -> Collection[str]:
    return geometry.board(table).layout.room(table.place_of(figure))


def move_to_best(table: Table, figure: Figure, worth: Mapping[str, int]) -> Iterator[Idea]:
    """Go to the square of most worth that this move reaches, unless it is no better than here."""
    here = table.place_of(figure)
    better = {p for p in worth if here not in worth or worth[p] > worth[here]}
    if not better or not can_move(table, figure):
        return
    if (left := movement.known_movement(table, figure)) is None:
        yield ("roll",)
        return
    finder = routes.wayfinder(table, figure)
    costs = finder.routes().costs
    safe = [p for p in costs if p in better and costs[p] <= left and finder.can_stop(p)]
    if safe:
        yield "move", max(safe, key=lambda place: (worth[place], -costs[place]))

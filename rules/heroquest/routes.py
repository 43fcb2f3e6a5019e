"""Finding the way for a figure, from what everyone can see."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Routes, Table
from questlog.rules.heroquest import components, geometry, pieces
from questlog.rules.heroquest.edition import edition
from questlog.rules.heroquest.moments import Barrier, Planning

DETOUR = 40  # A route goes this many squares out of its way to avoid a known trap.
FORBIDDEN = 1000  # A way that the rules forbid is found last, so that the refusal can say why.
CONSENT, TRAIL = "consent", "_trail"
_NO_RETURN = "A move may not enter a square twice."


def barriers(table: Table, figure: Figure) -> list[Barrier]:
    """Those that house rules put in a figure's way."""
    table.consult(planning := Planning(figure, []))
    return planning.barriers


def obstacles(table: Table, figure: Figure) -> dict[str, Figure]:
    """The other figures by square, but for friends on a square that can be shared."""
    shared: Collection[str] = ()
    if edition(table).shared_squares:
        roomy = (f for f in table.features.of("stairway", "trap") if f.label in ("stairway", "pit"))
        shared = {place for feature in roomy for place in feature.places}
    others = geometry.board(table).others(figure)
    return {p: other for p, other in others if p not in shared or other.side != figure.side}


@ql.frozen
class _Steps:
    """The steps out of some squares and into others. None stands for any square."""

    out_of: frozenset[str] | None = None
    into: frozenset[str] | None = None

    def __call__(self, here: str, there: str) -> bool:
        if self.out_of is not None and here not in self.out_of:
            return False
        return self.into is None or there in self.into


@lru_cache(maxsize=16)
def _search(
    layout: ql.Layout,
    start: str,
    through_rock: bool,
    traps: frozenset[str],
    forbidden: tuple[Callable[[str, str], bool], ...],
) -> Routes:
    """Kept, because choosing a goal, rolling and moving all ask the same of the board."""

    def steps_through_rock(place: str) -> list[str]:
        return [near for near in layout.grid.around(place) if near not in layout.solid]

    def cost(here: str, there: str) -> int:
        for forbids in forbidden:
            if forbids(here, there):
                return FORBIDDEN
        return DETOUR if there in traps else 1

    return Routes(start, steps_through_rock if through_rock else layout.steps, cost)


class Wayfinder:
    def __init__(self, table: Table, figure: Figure, *, over_traps: bool = False) -> None:
        self.table, self.figure, self.start = table, figure, table.place_of(figure)
        self.layout = geometry.board(table).layout
        self.others = obstacles(table, figure)
        traps = () if over_traps else table.features.of("trap")
        self.traps = pieces.trapped_squares(traps)
        self.through_rock = table.has(figure, "passing-rock")
        self.barriers = [*self._in_the_way(), *barriers(table, figure)]

    def _in_the_way(self) -> Iterable[Barrier]:
        table, figure, others = self.table, self.figure, self.others
        if not table.has(figure, "misty"):
            shut = frozenset(place for place, other in others.items() if not self._lets_pass(other))
            text = "Another figure is in the way, and does not let it pass."
            yield Barrier("hq.move.through", text, _Steps(into=shut))
        any_trap = edition(table).traps_stay_armed and figure.side == ql.HEROES
        known = frozenset(p for p, trap in self.traps.items() if trap.label == "pit" or any_trap)
        if pits := known - {self.start}:
            if ban := ql.ban_on(table, figure, "jump"):
                yield Barrier(ban.rule, f"{figure} cannot jump a pit.", _Steps(out_of=pits))
            text = "A jump needs an empty pit and a free square to land on."
            # A long pit is jumped a square at a time.
            short = frozenset(p for p in pits if len(self.traps[p].places) == 1)
            yield Barrier("hq.trap.jump", text, _Steps(out_of=pits, into=short.union(others)))
            if occupied := pits.intersection(others):
                yield Barrier("hq.trap.jump", text, _Steps(out_of=occupied))
        if trail := table.effect(figure, TRAIL):
            yield Barrier.around("hq.move.revisit", _NO_RETURN, trail.source.split())

    def _lets_pass(self, other: Figure) -> bool:
        if edition(self.table).only_friends_pass:
            return other.side == self.figure.side
        consent = self.table.markers(other).get(CONSENT, "friends")
        return consent == "all" or (consent == "friends" and other.side == self.figure.side)

    def routes(self, start: str = "") -> Routes:
        forbidden = tuple(barrier.forbids for barrier in self.barriers)
        traps = frozenset(self.traps)
        return _search(self.layout, start or self.start, self.through_rock, traps, forbidden)

    def can_stop(self, place: str) -> bool:
        return place not in self.others and place not in self.traps and not self.in_rock(place)

    def in_rock(self, place: str) -> bool:
        return self.layout.grid.area[place] == components.ROCK

    def within(self, steps: int) -> list[str]:
        """The squares on which a move of so many steps can end."""
        routes = self.routes()
        costs = routes.costs.items()
        near = (place for place, cost in costs if 0 < cost % DETOUR <= steps or cost == steps)
        return [p for p in near if self.can_stop(p) and self._fits(routes, p, steps)]

    def _fits(self, routes: Routes, place: str, steps: int) -> bool:
        return routes.costs[place] < FORBIDDEN and 0 < len(routes.to(place)) <= steps

    def route(self, stops: Sequence[str]) -> list[str]:
        """The way through each of the stops in turn. Refuses one that breaks a rule."""
        route: list[str] = []
        for stop in stops:
            routes = self.routes(route[-1] if route else "")
            if routes.cost_to(stop) is None:
                raise self._no_way(stop)
            route += routes.to(stop)
        for barrier in self.barriers:
            if any(map(barrier.forbids, [self.start, *route], route)):
                self.table.refuse(barrier.text, barrier.rule)
        if self.table.option("revisit") == "forbidden" and len({self.start, *route}) <= len(route):
            self.table.refuse(_NO_RETURN, "hq.move.revisit")
        return route

    def _no_way(self, place: str) -> Refused:
        if furniture := self.table.features.at([place], "furniture"):
            return Refused("rule", f"The {furniture[0]} is in the way.", "hq.move.furniture")
        reason = f"Walls, closed doors or rubble lie between {self.start} and {place}."
        return Refused("rule", reason, "hq.move.steps")

    def toward(self, places: Iterable[str]) -> list[str]:
        """The way to the nearest of some squares, as far as it is open."""
        routes, wanted = self.routes(), list(places)
        goal = routes.nearest(p for p in wanted if self.can_stop(p)) or routes.nearest(wanted)
        route = routes.to(goal) if goal else []
        return [place for place in route if (routes.cost_to(place) or 0) < FORBIDDEN]

    def beside(self, figure: Figure) -> list[str]:
        own = geometry.board(self.table).squares_of(figure)
        return [near for place in own for near in self.layout.steps(place) if near not in own]

    def cut(self, route: Sequence[str], steps: int) -> list[str]:
        """As much of a route as so many steps cover, ending where one can stop."""
        part = list(route[:steps])
        while part and not self.can_stop(part[-1]):
            part.pop()
        return part


@ql.memoised
def wayfinder(table: Table, figure: Figure) -> Wayfinder:
    return Wayfinder(table, figure)

"""Bots for the heroes, and for enemies that the GM would run."""

from collections.abc import Iterator

from questlog.engine.api import DISTANCE, HEROES, MONSTERS, Command, Figure, Idea, Table, life
from questlog.engine.geometry.areas import routes_over
from questlog.projections.geometry.areas import DOOR, OPEN, links
from questlog.rules.sword_sorcery import actions, combat, movement, powers, souls
from questlog.rules.sword_sorcery.activities import can
from questlog.rules.sword_sorcery.board import board, distances, pieces_at
from questlog.rules.sword_sorcery.cards import card_named
from questlog.rules.sword_sorcery.components import ACTION, COMBAT
from questlog.rules.sword_sorcery.moments import Aiming
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import ROUND, Round, used
from questlog.rules.sword_sorcery.terms import KO, WOUNDS


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Idea | Command]:
    if table.phase(ROUND) == Round.TIME:
        yield from (Command("", "resurrect", (ghost.id,)) for ghost in souls.ghosts(table))
        yield ("rank-up",)
    elif table.phase(ROUND) == Round.BATTLE:
        yield from _turn(table, figure)
    yield ("end",)


def _turn(table: Table, figure: Figure) -> Iterator[Idea]:
    if table.has(figure, KO):
        yield ("dash",)
    names = [item.name for item in table.items(figure)]
    uses = {n: card_named(table, n).use for n in names if not powers.cooldown(table, figure, n)}
    for name in (name for name, use in uses.items() if use == "heal"):
        hurt = [friend for friend in table.figures(HEROES) if table.counter(friend, WOUNDS) >= 3]
        yield from (("use", name, friend.id) for friend in hurt)
    attack = combat.arm(table, figure).attack
    foes = [f for f in table.enemies(figure) if not table.objection(Aiming(figure, f, attack))]
    far = distances(table, figure)
    reach = combat.reach(table, figure, attack)
    near = [f for f in foes if not combat.out_of_reach(table, figure, table.place_of(f), reach)]
    if table.mapped and not near:
        yield from _advance(table, figure, _likeliest(table, foes, far))
    elif can(table, figure, COMBAT) and (target := _likeliest(table, near, far)):
        if can(table, figure, ACTION):
            yield from (("use", name) for name, use in uses.items() if use in ("ward", "self"))
            yield ("focus",)
        yield from (("use", name, target.id) for name, use in uses.items() if use in powers.ATTACKS)
        yield "attack", target.id


def _likeliest(table: Table, foes: list[Figure], far: dict[str, int]) -> Figure | None:
    """The nearest foe, or of those the closest to death."""
    least = min((far[foe.id] for foe in foes), default=0)
    nearest = [foe for foe in foes if far[foe.id] == least]
    return min(nearest, key=lambda foe: life.left(table, foe), default=None)


def _advance(table: Table, figure: Figure, foe: Figure | None) -> Iterator[Idea]:
    """One area toward a foe or, with none in play, toward loot and then a door."""
    here = table.place_of(figure)
    goals = [table.place_of(foe)] if foe else []
    routes = board(table).routes(here)
    if not table.figures(MONSTERS):
        if pieces_at(table, figure, "cache", "chest", DOOR) and can(table, figure, ACTION):
            yield from (("search",), ("bash",))
        goals = [f.places[0] for f in table.features.of("cache", "chest") if f.places[0] in routes]
    if not goals and not table.figures(MONSTERS):
        shut = [door for door in table.features.of(DOOR) if door.state != OPEN]
        waiting = any(table.place_of(friend) != here for friend in table.figures(HEROES))
        for door in (door for door in shut if here in door.places):
            if not waiting or not used(table, figure, DISTANCE):
                yield "open", actions.far_side(table, figure, door)
        goals = [area for door in shut for area in door.places if area in routes]
        routes = routes_over(links(table.state), here)
    open_routes = [routes[goal] for goal in goals if goal in routes]
    if route := min(open_routes, key=len, default=()):
        if movement.steps_left(table, figure) > 0:
            yield "move", route[0]
        elif can(table, figure, ACTION):
            yield "dash", route[0]

"""Bots for the heroes, and for enemies that the GM would run."""

from collections.abc import Iterator

from questlog.engine.geometry.areas import routes_over
from questlog.engine.notation import Command
from questlog.engine.table import Table
from questlog.engine.tabletop import life
from questlog.events.parts import DISTANCE, HEROES, MONSTERS, Figure
from questlog.projections.render.areas import DOOR, OPEN, links
from questlog.rules.sword_sorcery import actions, combat, movement, powers
from questlog.rules.sword_sorcery.activities import can
from questlog.rules.sword_sorcery.board import board, distances
from questlog.rules.sword_sorcery.cards import card_named
from questlog.rules.sword_sorcery.components import ACTION, COMBAT
from questlog.rules.sword_sorcery.moments import Aiming
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import ROUND, Round, used
from questlog.rules.sword_sorcery.souls import ghosts
from questlog.rules.sword_sorcery.terms import KO, WOUNDS

Idea = tuple[str, ...]


@pack.bot()
def play(table: Table, figure: Figure) -> Iterator[Command]:
    if table.phase(ROUND) == Round.TIME:
        yield from (Command("", "resurrect", (ghost.id,)) for ghost in ghosts(table))
        yield Command(figure.id, "rank-up")
    elif table.phase(ROUND) == Round.BATTLE:
        yield from (Command(figure.id, idea[0], idea[1:]) for idea in _turn(table, figure))
    yield Command(figure.id, "end")


def _turn(table: Table, figure: Figure) -> Iterator[Idea]:
    if table.has(figure, KO):
        yield ("dash",)
    cards = {item.name: card_named(table, item.name) for item in table.items(figure)}
    cards = {n: c for n, c in cards.items() if not powers.cooldown(table, figure, n)}
    hurt = [f for f in table.figures(HEROES) if table.counter(f, WOUNDS) >= 3]
    for name in (name for name, c in cards.items() if c.use == "heal"):
        yield from (("use", name, friend.id) for friend in hurt)
    attack, far = combat.arm(table, figure).attack, distances(table, figure)
    foes = sorted(
        (f for f in table.enemies(figure) if not table.objection(Aiming(figure, f, attack))),
        key=lambda foe: (far[foe.id], life.left(table, foe)),
    )
    near = [
        f for f in foes if not combat.out_of_reach(table, figure, table.place_of(f), attack.range)
    ]
    if near and can(table, figure, COMBAT):
        if can(table, figure, ACTION):
            yield from (("use", n) for n, c in cards.items() if c.use in ("ward", "self"))
            yield ("focus",)
        yield from (("use", n, near[0].id) for n, c in cards.items() if c.use in powers.ATTACKS)
        yield "attack", near[0].id
    if table.mapped and not near:
        yield from _advance(table, figure, foes)


def _advance(table: Table, figure: Figure, foes: list[Figure]) -> Iterator[Idea]:
    """One area toward the nearest foe or, with none in play, toward loot and then a door."""
    here = table.place_of(figure)
    goals = [table.place_of(foe) for foe in foes]
    routes = board(table).routes(here)
    if not table.figures(MONSTERS):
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
        yield ("move" if movement.steps_left(table, figure) > 0 else "dash"), route[0]

"""Our stand-in for the encounter cards that run the enemies."""

from questlog.engine.api import MONSTERS, Figure, Table, turns, until_refused
from questlog.rules.sword_sorcery import combat, movement
from questlog.rules.sword_sorcery.activities import can
from questlog.rules.sword_sorcery.board import FAR, board, distances
from questlog.rules.sword_sorcery.components import COMBAT
from questlog.rules.sword_sorcery.moments import Aiming
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import ROUND, TURN, Turn
from questlog.rules.sword_sorcery.terms import KO, WOUNDS


def victim(table: Table, enemy: Figure) -> Figure | None:
    far, provoked = distances(table, enemy), table.effect(enemy, "provoked")
    provoker = provoked.source if provoked else ""
    return min(
        table.enemies(enemy),
        key=lambda hero: (hero.id != provoker, far[hero.id], -table.counter(hero, WOUNDS)),
        default=None,
    )


def _next_to_activate(table: Table) -> Figure:
    prey = {table.place_of(figure) for figure in table.figures() if figure.side != MONSTERS}

    def nearness(enemy: Figure) -> int:
        routes = board(table).routes(table.place_of(enemy))
        return min((len(routes[area]) for area in prey if area in routes), default=FAR)

    return min(turns.in_phase(table, Turn.WAITING, side=MONSTERS), key=nearness)


@pack.after(ROUND, "enemy-turn", rule="ss.enemy.activation")
def play_the_script(table: Table) -> None:
    enemy = _next_to_activate(table)
    table.advance(TURN, "begin", enemy)
    if table.allows(TURN, "end", enemy):  # Unless it misses the turn.
        with table.citing("ss.enemy.behaviour"), until_refused(table, enemy):
            behave(table, enemy)
    turns.end_turn(table, enemy)


def behave(table: Table, enemy: Figure) -> None:
    """Close on the victim until it is in range and in sight, and attack it."""
    if table.has(enemy, KO):
        table.advance(TURN, "dash", enemy)
        table.lose(enemy, KO)
    if not (target := victim(table, enemy)):
        return
    arming, there = combat.arm(table, enemy), table.place_of(target)
    route = list(board(table).routes(table.place_of(enemy)).get(there, ()))
    while combat.out_of_reach(table, enemy, there, combat.reach(table, enemy, arming.attack)):
        if not route or not movement.take_step(table, enemy, route.pop(0)):
            return
    if can(table, enemy, COMBAT) and not table.objection(Aiming(enemy, target, arming.attack)):
        table.say(enemy, f"{enemy} turns on {target}.")
        combat.strike(table, arming, target)

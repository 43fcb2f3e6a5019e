"""Bringing enemies into play, and our stand-in for the encounter cards that run them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.content.components import OWN_RULE
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.tabletop.documents import vet_typed
from questlog.events.errors import Refused, unknown
from questlog.events.parts import GM, HEROES, Figure
from questlog.rules.sword_sorcery import body, combat, movement, turns
from questlog.rules.sword_sorcery.box import (
    BATTLE,
    COMPANION,
    ENEMIES,
    NAMED,
    PARTY,
    RANK,
    ROUND,
    TURN,
    WOUNDS,
    board,
    explained,
    ghosts,
    pack,
    party,
    rule_or_own,
    stock,
    under_way,
)
from questlog.rules.sword_sorcery.components import COMBAT, EnemyLine
from questlog.rules.sword_sorcery.moments import Aiming, Spawned

LURKER = "lurker"  # A hidden feature: an enemy that enters play once a way to it is open.
FAR = 999
USUAL = {"move": 2, "armour": 0, "defence": 0, "combat": 1}


def scripted(table: Table) -> bool:
    """Whether Questlog runs the enemies. If not, the GM does, from the real cards."""
    return table.mapped and table.option("enemy-turns") == "scripted"


def _line(table: Table, kind: str) -> EnemyLine | None:
    """An enemy's data or, for one known by name alone, what was last said of it."""
    if (said := table.markers(PARTY).get(f"_enemy-{kind}")) is None:
        return stock(table).enemies.get(kind)
    parts = [word.partition("=") for word in said.split()]
    profile = {stat: int(n) for stat, _, n in parts if n}
    souls, tags = profile.pop("souls", 0), tuple(tag for tag, _, n in parts if not n)
    return EnemyLine(profile, souls=souls, tags=tags)


def _describe(table: Table, kind: str, numbers: Mapping[str, int], tags: list[str]) -> None:
    said = (*(f"{stat}={n}" for stat, n in numbers.items()), *dict.fromkeys((NAMED, *tags)))
    table.mark(PARTY, f"_enemy-{kind}", " ".join(said))


def spawn(
    table: Table,
    kind: str,
    area: str = "",
    id: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
) -> Figure:
    line, id = _line(table, kind) or EnemyLine({}), id or next_id(table, kind)
    rule = OWN_RULE if NAMED in line.tags else rule_or_own(table, f"ss.enemy.{kind}")
    name, tags = id.replace("-", " ").capitalize(), tuple(dict.fromkeys((*line.tags, *tags)))
    figure = Figure(id, name, kind, ENEMIES, ENEMIES, rule, tags=tags)
    profile = {**USUAL, **line.profile, "souls": line.souls}
    if COMPANION in tags:
        figure = evolve(figure, side=HEROES, seat=next((h.seat for h in party(table)), GM))
        profile = {"action": 1, **profile}
    if line.hp_per_rank:
        rank = table.reckon(figure, "soulrank", base=top_rank(table))
        profile["hp"] += line.hp_per_rank * explained(table, figure, rank)
    with table.citing(rule):
        figure = table.place(evolve(figure, profile={**profile, **(changes or {})}), area)
    table.announce(Spawned(figure))
    for word in line.starts_with:
        body.inflict(table, figure, word)
    return figure


def top_rank(table: Table, *, dead: bool = True) -> int:
    heroes = (*party(table), *(ghosts(table) if dead else ()))
    return max((table.counter(hero, RANK) for hero in heroes), default=1)


def wake_lurkers(table: Table) -> None:
    if lurkers := table.features.of(LURKER, hidden=True):
        reached = {a for hero in party(table) for a in board(table).routes(table.place_of(hero))}
        for lurker in (each for each in lurkers if each.places[0] in reached):
            table.features.remove(lurker)
            spawn(table, lurker.label, lurker.places[0])


@pack.newcomer
def newcomer(table: Table, word: str) -> Figure | None:
    match = re.fullmatch(r"(.+)-[0-9]{1,3}", word)
    if not match or not _line(table, match[1]) or not under_way(table):
        return None
    figure = spawn(table, match[1], id=str(word))
    if table.phase(ROUND) == BATTLE and not turns.in_phase(table, "active"):
        table.advance(TURN, "offer", figure)
    return figure


STATS = ("hp", "move", "armour", "defence", "magic-shields", "souls")


@pack.verb(
    "place",
    "ss.stats",
    params.any_name("ENEMY", lambda table, _: stock(table).enemies),
    params.PLACE.optional(),
    *(params.whole_number("N", int(stat == "hp"), 999).optional(stat) for stat in STATS),
    params.any_name("TAG").optional("tags", many=True),
    by=GM,
)
def place(table: Table, kind: str, area: str | None, *more: Any) -> None:
    """Bring in an enemy or a companion. With its hp, it can be one known by name alone."""
    *numbers, tags = more
    vet_typed(table, "figure-tag", tags)
    given = {stat: n for stat, n in zip(STATS, numbers, strict=True) if n is not None}
    line = _line(table, kind)
    if not line and "hp" not in given:
        refusal = unknown("enemy", kind, stock(table).enemies, table.rule)
        refusal.reason += " Add `hp N` to play it by name alone."
        raise refusal
    if not under_way(table) or (table.mapped and not area):
        raise Refused("rule", "An enemy is placed during a quest, in an area.", table.rule)
    if NAMED in tags and "hp" not in given:
        raise Refused("malformed", "An enemy known by name alone needs `hp N`.", table.rule)
    if "hp" in given and (not line or NAMED in (*line.tags, *tags)):
        _describe(table, kind, given, tags)
    spawn(table, kind, area or "", changes=given, tags=tags)


def distances(table: Table, figure: Figure) -> dict[str, int]:
    """How far each foe is, by its ID."""
    routes = board(table).routes(table.place_of(figure)) if table.mapped else {}
    places = {foe.id: table.place_of(foe) for foe in table.enemies(figure)}
    return {id: len(routes[at]) if at in routes else FAR for id, at in places.items()}


def next_to_activate(table: Table) -> Figure | None:
    waiting = turns.in_phase(table, "waiting", side=ENEMIES)
    return min(waiting, key=lambda e: min(distances(table, e).values(), default=FAR), default=None)


def victim(table: Table, enemy: Figure) -> Figure | None:
    far, provoked = distances(table, enemy), table.effect(enemy, "provoked")
    provoker = provoked.source if provoked else ""
    return min(
        table.enemies(enemy),
        key=lambda hero: (hero.id != provoker, far[hero.id], -table.counter(hero, WOUNDS)),
        default=None,
    )


def behave(table: Table, enemy: Figure) -> None:
    """Close on the victim until it is in range and in sight, and attack it."""
    if table.has(enemy, body.KO):
        movement.stand(table, enemy)
    if not (target := victim(table, enemy)):
        return
    arming, there = combat.arm(table, enemy), table.place_of(target)
    route = list(board(table).routes(table.place_of(enemy)).get(there, ()))
    while combat.out_of_reach(table, enemy, there, arming.attack.range):
        if not route or not movement.take_step(table, enemy, route.pop(0)):
            return
    if turns.can(table, enemy, COMBAT) and not table.objection(
        Aiming(enemy, target, arming.attack)
    ):
        table.say(enemy, f"{enemy} turns on {target}.")
        combat.strike(table, arming, target)

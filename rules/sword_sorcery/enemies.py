"""Bringing enemies into play, and our stand-in for the encounter cards that run them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.content.components import OWN_RULE
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.table.questions import until_refused
from questlog.engine.tabletop import bestiary, turns
from questlog.engine.tabletop.bestiary import Bestiary, StatLine
from questlog.engine.tabletop.campaign import under_way
from questlog.engine.tabletop.documents import vet_typed
from questlog.engine.tabletop.heroes import party
from questlog.engine.tabletop.moments import Spawned
from questlog.events.errors import Refused, unknown
from questlog.events.parts import GM, HEROES, MONSTERS, Figure
from questlog.projections.narration import words
from questlog.rules.sword_sorcery import combat, conditions, movement
from questlog.rules.sword_sorcery.activities import can
from questlog.rules.sword_sorcery.board import FAR, board, distances
from questlog.rules.sword_sorcery.components import COMBAT, EnemyLine, rule_or_own, stock
from questlog.rules.sword_sorcery.explaining import explained
from questlog.rules.sword_sorcery.moments import Aiming
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import ROUND, TURN, Turn
from questlog.rules.sword_sorcery.souls import top_rank
from questlog.rules.sword_sorcery.terms import COMPANION, KO, LURKER, NAMED, PARTY, WOUNDS

DESCRIBED = "_enemy-"  # With a kind, the party's marker of what was said of it.
USUAL = {"move": 2, "armour": 0, "defence": 0, "combat": 1}


def _line(table: Table, kind: str) -> EnemyLine | None:
    """An enemy's data or, for one known by name alone, what was last said of it."""
    if (said := table.markers(PARTY).get(f"{DESCRIBED}{kind}")) is None:
        return stock(table).enemies.get(kind)
    parts = [word.partition("=") for word in said.split()]
    profile = {stat: int(n) for stat, _, n in parts if n}
    souls, tags = profile.pop("souls", 0), tuple(tag for tag, _, n in parts if not n)
    return EnemyLine(profile, souls=souls, tags=tags)


def _describe(table: Table, kind: str, numbers: Mapping[str, int], tags: list[str]) -> None:
    said = [f"{stat}={n}" for stat, n in numbers.items()]
    said += dict.fromkeys([NAMED, *tags])
    table.mark(PARTY, f"{DESCRIBED}{kind}", " ".join(said))


def _stat_line(table: Table, kind: str) -> StatLine:
    line = _line(table, kind) or EnemyLine({})
    rule = OWN_RULE if NAMED in line.tags else rule_or_own(table, f"ss.enemy.{kind}")
    return StatLine({**USUAL, **line.profile, "souls": line.souls}, line.tags, rule)


def _kinds(table: Table) -> dict[str, StatLine]:
    noted = [marker for marker in table.markers(PARTY) if marker.startswith(DESCRIBED)]
    kinds = list(stock(table).enemies) + [marker.removeprefix(DESCRIBED) for marker in noted]
    return {kind: _stat_line(table, kind) for kind in kinds}


def spawn(
    table: Table,
    kind: str,
    area: str = "",
    id: str = "",
    changes: Mapping[str, int] | None = None,
    tags: Sequence[str] = (),
) -> Figure:
    line, stats = _line(table, kind) or EnemyLine({}), _stat_line(table, kind)
    id, profile = id or next_id(table, kind), dict(stats.profile)
    more_tags = tuple(tag for tag in dict.fromkeys(tags) if tag not in line.tags)
    figure = Figure(
        id, words(id).capitalize(), kind, MONSTERS, MONSTERS, stats.rule, tags=more_tags
    )
    if COMPANION in line.tags + more_tags:
        figure = evolve(figure, side=HEROES, seat=next((h.seat for h in party(table)), GM))
        profile = {"action": 1} | profile
    if line.hp_per_rank:
        rank = table.reckon(figure, "soulrank", base=top_rank(table))
        profile["hp"] += line.hp_per_rank * explained(table, figure, rank)
    profile.update(changes or {})
    figure = bestiary.bring_on(table, figure, evolve(stats, profile=profile), area)
    table.announce(Spawned(figure))
    for word in line.starts_with:
        conditions.inflict(table, figure, word)
    return figure


def wake_lurkers(table: Table) -> None:
    if lurkers := table.features.of(LURKER, hidden=True):
        reached = {a for hero in party(table) for a in board(table).routes(table.place_of(hero))}
        for lurker in (each for each in lurkers if each.places[0] in reached):
            table.features.remove(lurker)
            spawn(table, lurker.label, lurker.places[0])


def _newcomer(table: Table, word: str) -> Figure | None:
    match = re.fullmatch(r"(.+)-[0-9]{1,3}", word)
    return spawn(table, match[1], id=str(word)) if match and _line(table, match[1]) else None


pack.use(Bestiary(_kinds, introduce=_newcomer))


LEAST = {"hp": 1, "move": 0, "armour": 0, "defence": 0, "magic-shields": 0, "souls": 0}


@pack.verb(
    "place",
    "ss.stats",
    params.any_name("ENEMY", lambda table, _: stock(table).enemies),
    params.PLACE.optional(),
    *(params.whole_number("N", least, 999).optional(stat) for stat, least in LEAST.items()),
    params.any_name("TAG").optional("tags", many=True),
    by=GM,
)
def place(table: Table, kind: str, area: str | None, *more: Any) -> None:
    """Bring in an enemy or a companion. With its hp, it can be one known by name alone."""
    *numbers, tags = more
    vet_typed(table, "figure-tag", tags)
    given = {stat: n for stat, n in zip(LEAST, numbers, strict=True) if n is not None}
    line = _line(table, kind)
    if not line and "hp" not in given:
        refusal = unknown("enemy", kind, stock(table).enemies, table.rule)
        refusal.reason += " Add `hp N` to play it by name alone."
        raise refusal
    if not under_way(table) or (table.mapped and not area):
        raise Refused("rule", "An enemy is placed during a quest, in an area.", table.rule)
    if NAMED in tags and "hp" not in given:
        raise Refused("malformed", "An enemy known by name alone needs `hp N`.", table.rule)
    if "hp" in given and (not line or NAMED in line.tags or NAMED in tags):
        _describe(table, kind, given, tags)
    spawn(table, kind, area or "", changes=given, tags=tags)


def victim(table: Table, enemy: Figure) -> Figure | None:
    far, provoked = distances(table, enemy), table.effect(enemy, "provoked")
    provoker = provoked.source if provoked else ""
    return min(
        table.enemies(enemy),
        key=lambda hero: (hero.id != provoker, far[hero.id], -table.counter(hero, WOUNDS)),
        default=None,
    )


def _next_to_activate(table: Table) -> Figure:
    def nearness(enemy: Figure) -> int:
        return min(distances(table, enemy).values(), default=FAR)

    return min(turns.in_phase(table, Turn.WAITING, side=MONSTERS), key=nearness)


@pack.after(ROUND, "enemy-turn", rule="ss.enemy.activation")
def play_the_script(table: Table) -> None:
    enemy = _next_to_activate(table)
    table.advance(TURN, "begin", enemy)
    if table.allows(TURN, "end", enemy):  # Unless it misses the turn.
        with table.citing("ss.enemy.behaviour"), until_refused(table, enemy):
            behave(table, enemy)
    if table.allows(TURN, "end", enemy):  # Unless it has died.
        table.advance(TURN, "end", enemy)


def behave(table: Table, enemy: Figure) -> None:
    """Close on the victim until it is in range and in sight, and attack it."""
    if table.has(enemy, KO):
        table.advance(TURN, "dash", enemy)
        table.lose(enemy, KO)
    if not (target := victim(table, enemy)):
        return
    arming, there = combat.arm(table, enemy), table.place_of(target)
    route = list(board(table).routes(table.place_of(enemy)).get(there, ()))
    while combat.out_of_reach(table, enemy, there, arming.attack.range):
        if not route or not movement.take_step(table, enemy, route.pop(0)):
            return
    if can(table, enemy, COMBAT) and not table.objection(Aiming(enemy, target, arming.attack)):
        table.say(enemy, f"{enemy} turns on {target}.")
        combat.strike(table, arming, target)

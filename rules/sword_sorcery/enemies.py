"""Bringing enemies and companions into play, the table's own among them."""

from collections.abc import Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Refused, StatChange, Table, bestiary
from questlog.rules.sword_sorcery import combat, components, conditions, moments, souls
from questlog.rules.sword_sorcery.board import FAR, board
from questlog.rules.sword_sorcery.components import rule_or_own, stock
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.terms import COMPANION, GOAL, NAMED, POSTED, RANK

USUAL = {"move": 2, "armour": 0, "defence": 0, "combat": 1, "souls": 0}


def _kinds(table: Table) -> dict[str, ql.StatLine]:
    kinds, top_rank = {}, souls.top_rank(table)
    for kind, line in stock(table).enemies.items():
        profile = {**USUAL, **line.profile, "souls": line.souls}
        if line.hp_per_rank:
            anyone = Figure("", "", kind, ql.MONSTERS, ql.MONSTERS, "")
            profile["hp"] += line.hp_per_rank * table.stat(anyone, RANK, base=top_rank)
        kinds[kind] = ql.StatLine(profile, line.tags, rule_or_own(table, f"ss.enemy.{kind}"))
    return kinds


def _take_sides(table: Table, figure: Figure) -> Figure:
    """The first hero's player has the companions. All who fight for the heroes have an Action."""
    if COMPANION in figure.tags:
        seat = next((hero.seat for hero in ql.party(table)), ql.GM)
        figure = evolve(figure, side=ql.HEROES, seat=seat)
    if figure.side == ql.HEROES:
        figure = evolve(figure, profile={components.ACTION: 1, **figure.profile})
    return figure


@pack.on(ql.Spawned, "ss.stats", order=1)
def lay_out_its_card(table: Table, figure: Figure, _: ql.Spawned) -> None:
    line = stock(table).enemies.get(bestiary.model_of(table, figure.kind))
    if not line or NAMED in figure.tags:
        return
    if line.hp_per_rank:
        combat.explained(table, figure, table.reckon(figure, RANK, base=souls.top_rank(table)))
    for word in line.starts_with:
        conditions.inflict(table, figure, word)
    _own_up_to_a_stand_in(table, figure)


def _own_up_to_a_stand_in(table: Table, figure: Figure) -> None:
    """Some of our names are on the published cards too, so the GM may mean one of those."""
    ours, kind = components.stand_in_attack(table, figure.kind), figure.kind
    if any((f.kind, f.profile) == (kind, figure.profile) for f in table.others(figure)):
        return
    as_shipped = figure.profile.items() <= _kinds(table).get(kind, ql.StatLine()).profile.items()
    if GOAL in table.markers(ql.QUEST) and as_shipped and not table.state.content:
        return
    if parts := [part for part in combat.arm(table, figure).attack.parts() if part in ours.parts()]:
        text = f"{figure} has our stand-in attack: {', '.join(parts)}. "
        table.remind(figure, f"{text}For your own card: `gm place {kind} hp=N tags named`.")


def post(table: Table, kind: str, area: str, id: str) -> None:
    """Hide one of the quest's enemies until a way to it is open."""
    hidden = bestiary.lurker(table, Figure("", "", kind, ql.MONSTERS, ql.MONSTERS, ""), area)
    table.features.put(evolve(hidden, id=id, state=POSTED))


def wake_lurkers(table: Table) -> None:
    if posted := [each for each in bestiary.lurkers(table) if each.state == POSTED]:
        reached = {a for hero in ql.party(table) for a in board(table).routes(table.place_of(hero))}
        for lurker in (each for each in posted if each.places[0] in reached):
            table.features.remove(lurker)
            bestiary.summon(table, lurker.label, lurker.places[0])


@pack.on(moments.Entered, "ss.los", order=1)
def look_about(table: Table, hero: Figure, _: object = None) -> None:
    """A figure that the GM has hidden appears when the heroes' side comes in sight of it."""
    for lurker in bestiary.lurkers(table) if hero.side == ql.HEROES else ():
        if table.in_play(hero) and _is_seen(table, hero, lurker):
            bestiary.emerge(table, lurker)


def _is_seen(table: Table, hero: Figure, lurker: Feature) -> bool:
    areas = lurker.places if lurker.state != POSTED else ()
    return any(not combat.out_of_reach(table, hero, area, FAR) for area in areas)


def _describes(table: Table, kind: str, stated: Sequence[StatChange], tags: Sequence[str]) -> bool:
    """Whether a line gives the table's own card, and not just other numbers for some figures."""
    stats = {change.stat for change in stated}
    if "hp" not in stats or any(change.sign != "=" for change in stated):
        if NAMED in tags:
            raise Refused("malformed", "An enemy known by name alone needs `hp=N`.", table.rule)
        return False
    if NAMED in (*tags, *bestiary.kinds(table)[kind].tags):
        return True
    return kind in stock(table).enemies and not stats.isdisjoint(("red", "blue"))


pack.use(
    ql.Bestiary(
        _kinds,
        blank=ql.StatLine(USUAL, (NAMED,)),
        shown=lambda id: ql.words(id).capitalize(),
        prepare=_take_sides,
    ),
    ql.Placing(describes=_describes),
    ql.Stats(lambda table: (*components.ATTACK_STATS, "magic-shields", "save", "presence")),
)

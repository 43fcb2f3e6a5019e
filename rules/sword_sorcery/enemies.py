"""Bringing enemies and companions into play, the table's own among them."""

import re
from collections.abc import Collection, Mapping, Sequence

from attrs import evolve

from questlog.engine.commands import params
from questlog.engine.matching import Match
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.tabletop import bestiary, placing, stating
from questlog.engine.tabletop.bestiary import Bestiary, StatLine
from questlog.engine.tabletop.documents import vet_typed
from questlog.engine.tabletop.heroes import party
from questlog.engine.tabletop.moments import Spawned
from questlog.events.errors import Refused
from questlog.events.parts import (
    EVERYONE,
    GM,
    HEROES,
    MONSTERS,
    NOBODY,
    OVERRIDE,
    QUEST,
    Feature,
    Figure,
    Statement,
)
from questlog.projections.narration import words
from questlog.rules.sword_sorcery import combat, conditions
from questlog.rules.sword_sorcery.board import FAR, board
from questlog.rules.sword_sorcery.components import (
    ACTION,
    ATTACK_STATS,
    rule_or_own,
    stand_in_attack,
    stock,
)
from questlog.rules.sword_sorcery.explaining import explained
from questlog.rules.sword_sorcery.moments import Entered
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.souls import top_rank
from questlog.rules.sword_sorcery.terms import COMPANION, GOAL, NAMED, POSTED, RANK

USUAL = {"move": 2, "armour": 0, "defence": 0, "combat": 1, "souls": 0}
# FOR THE LEAD: a party file cannot state a "figure" under a name of ours, so these have a sort.
NAMESAKE = "enemy"  # What is stated of the table's enemy, when one of ours has its name.


def _kinds(table: Table) -> dict[str, StatLine]:
    kinds = {}
    for kind, line in stock(table).enemies.items():
        profile = {**USUAL, **line.profile, "souls": line.souls}
        if line.hp_per_rank:
            anyone = Figure("", "", kind, MONSTERS, MONSTERS, "")
            profile["hp"] += line.hp_per_rank * table.stat(anyone, RANK, base=top_rank(table))
        kinds[kind] = StatLine(profile, line.tags, rule_or_own(table, f"ss.enemy.{kind}"))
    for said in table.state.stated:
        if said.sort == NAMESAKE:
            kinds[said.name] = StatLine({**USUAL, **said.numbers}, (NAMED, *said.tags), OVERRIDE)
    return kinds


def _tags_of(table: Table, kind: str) -> tuple[str, ...]:
    said = stating.statement_of(table, kind, figure=True)
    return (*bestiary.kinds(table)[kind].tags, *(said.tags if said else ()))


def spawn(table: Table, kind: str, area: str = "", id: str = "") -> Figure:
    """Bring on an enemy or, if its kind is one, a companion."""
    name = words(id or next_id(table, kind)).capitalize()
    if COMPANION in _tags_of(table, kind):
        return bestiary.summon(table, kind, area, name=name, side=HEROES, seat=_master(table))
    return bestiary.summon(table, kind, area, name=name)


def _master(table: Table) -> str:
    """The seat that plays a companion."""
    return next((hero.seat for hero in party(table)), GM)


def _newcomer(table: Table, word: str) -> Figure | None:
    match = re.fullmatch(r"(.+)-[0-9]{1,3}", word)
    return spawn(table, match[1], id=word) if match and match[1] in bestiary.kinds(table) else None


# FOR THE LEAD: `bestiary.summon` has no hook to prepare a figure, so it is placed a second time.
def _replace(table: Table, figure: Figure, tags: Sequence[str] = ()) -> None:
    all_tags = tuple(dict.fromkeys([*figure.tags, *_tags_of(table, figure.kind), *tags]))
    wanted = evolve(figure, tags=all_tags)
    if figure.name == figure.id.capitalize():
        wanted = evolve(wanted, name=words(figure.name))
    if figure.side == HEROES:
        seat = _master(table) if COMPANION in all_tags else figure.seat
        wanted = evolve(wanted, seat=seat, profile={ACTION: 1, **figure.profile})
    if wanted != figure:
        with table.secretly(NOBODY), table.citing(figure.rule):
            table.place(wanted, table.place_of(figure))


@pack.on(Spawned, "ss.stats", order=1)
def lay_out_its_card(table: Table, figure: Figure, _: Spawned) -> None:
    _replace(table, figure)
    figure = table.state.figures[figure.id]
    line = stock(table).enemies.get(bestiary.model_of(table, figure.kind))
    if not line or NAMED in figure.tags:
        return
    if line.hp_per_rank:
        explained(table, figure, table.reckon(figure, RANK, base=top_rank(table)))
    for word in line.starts_with:
        conditions.inflict(table, figure, word)
    _own_up_to_a_stand_in(table, figure)


def _own_up_to_a_stand_in(table: Table, figure: Figure) -> None:
    """Some of our names are on the published cards too, so the GM may mean one of those."""
    ours, kind = stand_in_attack(table, figure.kind), figure.kind
    if any((f.kind, f.profile) == (kind, figure.profile) for f in table.others(figure)):
        return
    as_shipped = figure.profile.items() <= _kinds(table).get(kind, StatLine()).profile.items()
    if GOAL in table.markers(QUEST) and as_shipped and not table.state.content:
        return
    if parts := [part for part in combat.arm(table, figure).attack.parts() if part in ours.parts()]:
        text = f"{figure} has our stand-in attack: {', '.join(parts)}. "
        table.remind(figure, f"{text}For your own card: `gm place {kind} hp=N tags named`.")


def post(table: Table, kind: str, area: str, id: str) -> None:
    """Hide one of the quest's enemies until a way to it is open."""
    hidden = bestiary.lurker(table, Figure("", "", kind, MONSTERS, MONSTERS, ""), area)
    table.features.put(evolve(hidden, id=id, state=POSTED))


def wake_lurkers(table: Table) -> None:
    if posted := [each for each in bestiary.lurkers(table) if each.state == POSTED]:
        reached = {a for hero in party(table) for a in board(table).routes(table.place_of(hero))}
        for lurker in (each for each in posted if each.places[0] in reached):
            table.features.remove(lurker)
            spawn(table, lurker.label, lurker.places[0])


@pack.on(Entered, "ss.los", order=1)
def look_about(table: Table, hero: Figure, _: object = None) -> None:
    """A figure that the GM has hidden appears when the heroes' side comes in sight of it."""
    for lurker in bestiary.lurkers(table) if hero.side == HEROES else ():
        if table.in_play(hero) and _is_seen(table, hero, lurker):
            bestiary.emerge(table, lurker)


def _is_seen(table: Table, hero: Figure, lurker: Feature) -> bool:
    areas = lurker.places if lurker.state != POSTED else ()
    return any(not combat.out_of_reach(table, hero, area, FAR) for area in areas)


# FOR THE LEAD: `bestiary.lurker` gives one ID to each place, and an area holds several figures.
def _make_room(table: Table, area: str) -> None:
    if hidden := table.state.features.get(f"{bestiary.LURKER}-{area}"):
        ids = (f"{hidden.id}-{n}" for n in range(1, len(table.state.features) + 1))
        table.features.remove(hidden)
        table.features.put(evolve(hidden, id=next(i for i in ids if i not in table.state.features)))


pack.use(
    Bestiary(_kinds, blank=StatLine(USUAL), introduce=_newcomer),
    placing.Placing(check_place=_make_room),
    stating.Stats(lambda table: (*ATTACK_STATS, "magic-shields", "save", "presence")),
)


def describe(
    table: Table, kind: str, numbers: Mapping[str, int], tags: Sequence[str], audience: str
) -> None:
    """Say afresh what the table's own card holds."""
    sort = NAMESAKE if kind in stock(table).enemies else "figure"
    stating.state(table, Statement(kind, sort, "", numbers, (), tuple(tags), audience))


def _is_described(table: Table, kind: str, stats: Collection[str], tags: Sequence[str]) -> bool:
    """Whether a line with hp gives a card of the table's own, where a new kind would not do."""
    if line := _kinds(table).get(kind):
        return NAMED in (*tags, *line.tags) or "red" in stats or "blue" in stats
    return not bestiary.model_of(table, kind) if kind in bestiary.kinds(table) else bool(tags)


_SHARED = next(verb for verb in pack.verbs if (verb.by, verb.name) == (GM, "place"))
_TAGS = params.any_name("TAG").optional("tags", many=True)


def _short_of_the_tags(param: Param) -> Param:
    """A name of several words ends where the tags begin."""
    if not (whole := param.match):
        return param

    def match(table: Table, figure: object, said: Sequence[str]) -> Match | None:
        return whole(table, figure, said[: said.index("tags", 1)] if "tags" in said[1:] else said)

    return evolve(param, match=match)


# FOR THE LEAD: with a parameter for tags in `Placing`, most of this verb could go.
@pack.verb(
    "place", OVERRIDE, *map(_short_of_the_tags, _SHARED.params), _TAGS, by=GM, step=_SHARED.step
)
def place(
    table: Table,
    count: int | None,
    kind: str,
    areas: list[str],
    name: str | None,
    like: str | None,
    ally: bool,
    stated: list[stating.StatChange],
    hidden: bool,
    tags: list[str],
) -> None:
    """Put enemies or companions on the table. A new kind is known from then on."""
    vet_typed(table, "figure-tag", tags)
    numbers = {change.stat: change.amount for change in stated if change.sign == "="}
    is_whole = "hp" in numbers and len(numbers) == len(stated) and not like
    if is_whole and (tags or not name) and _is_described(table, kind, numbers, tags):
        if count and kind not in bestiary.kinds(table):
            kind = placing._singular(kind)
        describe(table, kind, numbers, tags, GM if hidden else EVERYONE)
        stated = []
    elif NAMED in tags:
        raise Refused("malformed", "An enemy known by name alone needs `hp=N`.", table.rule)
    elif tags and hidden:
        raise Refused("malformed", "Only a new kind with `hp=N` is hidden with tags.", table.rule)
    if (model := like or kind) in bestiary.kinds(table):
        ally = ally or COMPANION in _tags_of(table, model)
    if count and len(areas) == 1:
        areas = areas * count
    before = set(table.state.figures)
    placing.place(table, count, kind, areas, name, like, ally or COMPANION in tags, stated, hidden)
    for figure in table.figures():
        if figure.id not in before:
            _replace(table, figure, tags)

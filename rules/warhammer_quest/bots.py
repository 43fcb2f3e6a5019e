"""Bots for every seat. They yield ideas, best first; the first legal one is played."""

from collections.abc import Iterator, Sequence

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, inventory, life, turns
from questlog.rules.warhammer_quest import combat, components, geometry, settings, spells
from questlog.rules.warhammer_quest.exploration import tile_of
from questlog.rules.warhammer_quest.figures import LANTERN, WOUNDS, able, foes, leader, warriors
from questlog.rules.warhammer_quest.geometry import board, sections, visited
from questlog.rules.warhammer_quest.movement import FAR, going, toward
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND, TURN, Round, Turn

HOPELESS = 300  # Rounds.
LOW, TOUGH, STRAGGLING = 4, 10, 5  # Wounds, Wounds, and squares behind the lantern.


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[ql.Idea | ql.Command]:
    if figure.side == ql.MONSTERS:
        yield ("act",)
    else:
        yield from warrior_ideas(table, figure)
    if not table.mapped and not all(visited(table, section) for section in sections(table)[-1:]):
        yield ql.Command("", "enter")
    yield ("end",)


@pack.bot(by=ql.GM)
def rulings(table: Table, _: None) -> Iterator[ql.Idea]:
    if turns.round_number(table) > HOPELESS:
        yield ("lost",)


def warrior_ideas(table: Table, figure: Figure) -> Iterator[ql.Idea]:
    enemies = sorted(foes(table, figure), key=lambda foe: table.counter(foe, WOUNDS))
    yield from _first_aid(table, figure)
    yield from _magic(table, figure, enemies)
    if table.phase(TURN, figure) == Turn.CLOSING:
        yield ("explore",)
        return
    near = [foe for foe in enemies if combat.in_reach(table, figure, foe)]
    yield from (("attack", foe.id) for foe in near)
    if combat.can_shoot(table, figure) and not near:
        yield from (("shoot", foe.id) for foe in enemies)
    if geometry.on_squares(table) and table.phase(TURN, figure) == Turn.READY and not near:
        goals = [table.place_of(foe) for foe in enemies] or next_goal(table)
        yield from _advance(table, figure, goals)


def _first_aid(table: Table, figure: Figure) -> Iterator[ql.Idea]:
    for patient in warriors(table):
        left = table.counter(patient, WOUNDS)
        if not left or (left <= LOW and patient.id == figure.id):
            things = inventory.belongings(table, figure)
            remedies = (item for item in things if table.number(item.name, "heal"))
            yield from (("use", item.name, patient.id) for item in remedies)


def _magic(table: Table, wizard: Figure, enemies: Sequence[Figure]) -> Iterator[ql.Idea]:
    if not (known := spells.known(table, wizard)):
        return
    power = table.counter(wizard, spells.POWER)
    weakest = min(warriors(table), key=lambda warrior: table.counter(warrior, WOUNDS))
    dying = not table.counter(weakest, WOUNDS)
    dead = [f for f in table.state.figures.values() if ql.HERO in f.tags and f.status == ql.DEAD]
    for name in sorted(known, key=lambda name: "healing" not in table.tags(name)):
        tags, cheap = table.tags(name), 0 < table.number(name, "cost") <= power
        if "raises" in tags:
            yield from (("cast", name, warrior.id) for warrior in dead)
        elif "cures" in tags and (dying or (cheap and life.missing(table, weakest))):
            yield ("cast", name, weakest.id) if table.number(name, "most", 1) else ("cast", name)
        elif "hostile" in tags and table.phase(ROUND) == Round.WARRIORS:
            worth_it = (f for f in enemies[::-1] if cheap or table.counter(f, WOUNDS) >= TOUGH)
            yield from (("cast", name, foe.id) for foe in worth_it)
        elif cheap and enemies and "cures" not in tags and "levitating" not in tags:
            yield "cast", name, weakest.id


def next_goal(table: Table) -> list[str]:
    """The objective room once it is on the table, and until then the newest unexplored doorway."""
    for section in sections(table):
        if tile_of(table, section).kind == components.OBJECTIVE:
            return geometry.squares(table, section)[-8:]
    places = [place for door in geometry.doors(table, "closed")[-1:] for place in door.places[::2]]
    return [place for place in places if place not in board(table).layout.solid] or places


def head_for(
    table: Table, figure: Figure, goals: Sequence[str], room: Sequence[str]
) -> Iterator[ql.Idea]:
    """Stop on dry ground, unless that makes no headway."""
    wet = going(table, figure).wet
    for among in ([place for place in room if place not in wet], room):
        if (place := toward(table, figure, goals, among)) != table.place_of(figure):
            yield "move", place


def _advance(table: Table, figure: Figure, goals: Sequence[str]) -> Iterator[ql.Idea]:
    """Everyone heads for the goal, and the lantern is passed to whoever is in front."""
    if not goals or not settings.indoors(table):
        return
    left, here = ql.steps_from(board(table).layout, *goals, diagonally=True), table.place_of(figure)
    lag = {w.id: left.get(table.place_of(w), FAR) - left.get(here, FAR) for w in warriors(table)}
    if figure.id != leader(table).id:
        room = [place for place in geometry.lit_squares(table) if place not in goals[:1]]
        yield from head_for(table, figure, goals, room)
    elif max(lag.values()) < STRAGGLING or turns.round_number(table) % 3 == 0:
        yield from head_for(table, figure, goals, geometry.squares_of(table, sections(table)))
        friends = table.space.who(ql.TOUCHING, figure, warriors(table))
        yield from (("give", LANTERN, f.id) for f in friends if lag[f.id] < 0 and able(table, f))

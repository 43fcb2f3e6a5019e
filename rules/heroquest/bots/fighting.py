"""How wary heroes fight: at a doorway if they are outmatched, and the weak at the back."""

from collections.abc import Iterator

from questlog.engine.api import BESIDE, Figure, Idea, Table, frozen, steps_from
from questlog.rules.heroquest import geometry, routes
from questlog.rules.heroquest.bots import casting, moves
from questlog.rules.heroquest.combat import weapons
from questlog.rules.heroquest.phases import TURN

FRAIL = 2  # Body that one blow may well take.
RUSHED = 3  # The most Body, of all the monsters together, that is worth charging.
OUT_OF_REACH = 4  # Steps from a monster. To go further would be to leave the party.


@frozen
class Ambush:
    """Monsters come through a door onto `gate` one at a time, and heroes on `posts` all strike."""

    gate: str
    posts: list[str]
    rear: list[str]


def is_fit(table: Table, hero: Figure) -> bool:
    return "wizard" not in hero.tags and table.counter(hero, "body") > FRAIL


def ideas(table: Table, hero: Figure, party: list[Figure], foes: list[Figure]) -> Iterator[Idea]:
    ranks = sorted(party, key=lambda f: (is_fit(table, f), table.counter(f, "body")), reverse=True)
    ambush = _ambush(table, party, foes)
    if ambush:
        in_front = hero in ranks[: len(ambush.posts)]
    else:
        in_front = is_fit(table, hero) or not is_fit(table, ranks[0])
    cover = {} if in_front else _cover(table, foes, ambush)
    yield from casting.heal(table, hero, party, cover, urgent_only=True)
    if not in_front or "wizard" in hero.tags:
        yield from casting.harm(table, hero, foes, cover)
    if not in_front:
        yield from casting.strengthen(table, hero, party, foes)
    yield from _strike(table, hero, foes)
    if not in_front:
        yield from moves.move_to_best(table, hero, cover)
    elif ambush:
        if table.place_of(hero) not in ambush.posts:
            yield from moves.head_for(table, hero, ambush.posts)
    elif table.allows(TURN, "attack", hero):
        yield from _charge(table, hero, foes)


def _cover(table: Table, foes: list[Figure], ambush: Ambush | None) -> casting.Cover:
    if ambush:  # Close behind the posts, ready to take one over.
        steps = steps_from(geometry.board(table).layout, ambush.gate)
        return {place: -steps[place] for place in ambush.rear}
    each = [moves.distances(table, foe) for foe in foes]
    gaps = {place: min(steps[place] for steps in each) for place in each[0]}
    return {place: min(gap, OUT_OF_REACH) for place, gap in gaps.items() if gap > 1}


def _ambush(table: Table, party: list[Figure], foes: list[Figure]) -> Ambush | None:
    """At the door between the two sides, if the monsters are strong and will come to it."""
    layout = geometry.board(table).layout
    traps = {trap.places[0] for trap in table.features.of("trap")}
    heroes_at, foes_at = ([table.place_of(f) for f in side] for side in (party, foes))
    is_strong = sum(table.counter(foe, "body") for foe in foes) > RUSHED
    found = []
    for gate, beyond in sorted(layout.doors):
        if gate in traps or beyond in layout.solid or gate not in moves.distances(table, party[0]):
            continue
        near, far = steps_from(layout, gate), steps_from(layout, beyond)
        if any(near[p] > far[p] for p in heroes_at) or any(0 < near[p] < far[p] for p in foes_at):
            continue
        coming = any(near[table.place_of(foe)] <= 2 * foe.profile.get("move", 0) for foe in foes)
        posts = [place for place in layout.steps(gate) if place != beyond and place not in traps]
        if coming and posts and (is_strong or gate in foes_at or beyond in foes_at):
            rear = [place for place, steps in near.items() if 1 < steps < far[place]]
            found.append((min(near[p] for p in foes_at), Ambush(gate, posts, rear)))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _strike(table: Table, hero: Figure, foes: list[Figure]) -> Iterator[Idea]:
    if not table.allows(TURN, "attack", hero):
        return
    beside = table.space.who(BESIDE, hero, foes)
    if any(table.counter(foe, "body") > 1 for foe in beside):
        yield from (("drink", p.name) for p in table.items(hero, "potion") if "heal" not in p.name)
    reaches_far = any({"ranged", "diagonal"} & set(table.tags(w)) for w in weapons(table, hero))
    yield from moves.attacks(table, hero, foes if reaches_far else beside)


def _charge(table: Table, hero: Figure, foes: list[Figure]) -> Iterator[Idea]:
    """Of the monsters within this move, the one nearest death."""
    finder = routes.wayfinder(table, hero)
    worth: dict[str, int] = {}
    for foe in sorted(foes, key=lambda foe: table.counter(foe, "body")):
        for place in finder.beside(foe):
            worth.setdefault(place, -table.counter(foe, "body"))
    yield from moves.move_to_best(table, hero, worth)
    yield from moves.close_in(table, hero, foes)
    yield from moves.brave_a_pit(table, hero, foes)

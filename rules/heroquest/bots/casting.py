"""When wary heroes cast spells. Healing potions are kept for the last gasp, which wastes none."""

from collections.abc import Iterator, Mapping

from questlog.engine.api import BESIDE, CLEAR_SIGHT, Figure, Idea, Table, life
from questlog.rules.heroquest import gear, geometry, spells
from questlog.rules.heroquest.bots.moves import distances, move_to_best
from questlog.rules.heroquest.edition import number
from questlog.rules.heroquest.phases import TURN

Cover = Mapping[str, int]  # The squares that a caster may move to, and how safe each is.
NEAR = 6  # Steps from a target, within which a view of it is sought.
DANGEROUS = 6  # Attack dice times Body.
IN_DANGER = 3  # Body.


def _spells(table: Table, hero: Figure) -> list[str]:
    return spells.castable(table, hero) if table.allows(TURN, "act", hero) else []


def _sees(table: Table, hero: Figure, target: Figure, standing_on: str = "") -> bool:
    there = table.place_of(target)
    return hero == target or geometry.board(table).reaches(CLEAR_SIGHT, hero, there, standing_on)


def _find_a_view(table: Table, hero: Figure, target: Figure, cover: Cover) -> Iterator[Idea]:
    near = (place for place, steps in distances(table, target).items() if steps <= NEAR)
    views = {p: cover[p] for p in near if p in cover and _sees(table, hero, target, p)}
    yield from move_to_best(table, hero, views)


def heal(
    table: Table, hero: Figure, party: list[Figure], cover: Cover, *, urgent_only: bool
) -> Iterator[Idea]:
    """In a fight, only those in danger; between fights, whoever can take the whole cure."""
    for spell in _spells(table, hero):
        if not gear.heals(table, spell):
            continue
        hurt = [f for f in party if life.missing(table, f) >= number(table, spell, "heal")]
        for friend in sorted(hurt, key=lambda friend: table.counter(friend, "body")):
            if urgent_only and table.counter(friend, "body") > IN_DANGER:
                continue
            if _sees(table, hero, friend):
                yield "cast", spell, friend.id
            else:
                yield from _find_a_view(table, hero, friend, cover)


def _danger(table: Table, foe: Figure) -> int:
    return foe.profile.get("attack", 0) * table.counter(foe, "body")


def _would_tell(table: Table, spell: str, foe: Figure) -> bool:
    if number(table, spell, "spares-undead") and "undead" in foe.tags:
        return False
    harms = number(table, spell, "attack") or number(table, spell, "wounds")
    return bool(harms) or not (table.has(foe, "asleep") or table.has(foe, "storm-bound"))


def harm(table: Table, hero: Figure, foes: list[Figure], cover: Cover) -> Iterator[Idea]:
    """Each card works once, so they are kept for the monsters that are worth one."""
    spells = [spell for spell in _spells(table, hero) if "hostile" in table.tags(spell)]
    spells.sort(key=lambda s: number(table, s, "attack") + number(table, s, "wounds"), reverse=True)
    worst = sorted(foes, key=lambda foe: _danger(table, foe), reverse=True)
    casts = [
        (spell, foe)
        for foe in worst
        for spell in spells
        if _danger(table, foe) >= DANGEROUS and _would_tell(table, spell, foe)
    ]
    yield from (("cast", spell, foe.id) for spell, foe in casts if _sees(table, hero, foe))
    for foe in worst:
        if any(foe == target for _, target in casts):
            yield from _find_a_view(table, hero, foe, cover)


def strengthen(
    table: Table, hero: Figure, party: list[Figure], foes: list[Figure]
) -> Iterator[Idea]:
    """Help whoever is fighting a dangerous monster, if the caster has nobody to strike."""
    spells = [spell for spell in _spells(table, hero) if spell in ("courage", "rock-skin")]
    if not spells or table.space.who(BESIDE, hero, foes):
        return
    dangerous = [foe for foe in foes if _danger(table, foe) >= DANGEROUS]
    for friend in party:
        if table.space.who(BESIDE, friend, dangerous) and _sees(table, hero, friend):
            yield from (("cast", spell, friend.id) for spell in spells)

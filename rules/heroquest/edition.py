"""The edition in play, and the components as it has them."""

from collections.abc import Mapping

from attrs import evolve

from questlog.engine.api import OWN_RULE, QUEST, StatLine, Table, Trait, TraitName
from questlog.rules.heroquest.components import BOX, Edition, TraitChange

UK, US, BY_QUEST = "uk", "us", "by-quest"
EDITION = "_edition"  # The quest's marker: the edition that it was written for.
_BLANK, _UNCHANGED = Trait(OWN_RULE), TraitChange()


def edition_name(table: Table) -> str:
    chosen = table.option("hq-edition")
    return table.markers(QUEST).get(EDITION, UK) if chosen == BY_QUEST else chosen


def edition(table: Table) -> Edition:
    return BOX(table).us if edition_name(table) == US else BOX(table).uk


def follow_quest(table: Table, name: str) -> None:
    """Note the edition that a quest was written for. It is played unless the GM has chosen."""
    if name != table.markers(QUEST).get(EDITION, UK):
        with table.citing("hq.edition"):
            table.mark(QUEST, EDITION, name)
        for figure in table.figures():
            table.action.touch(figure)


def _changed(
    ours: Mapping[str, int], shipped: Mapping[str, int], changes: Mapping[str, int]
) -> dict[str, int]:
    """A value that the table's own content has replaced holds in either edition."""
    return {**ours, **{key: n for key, n in changes.items() if ours.get(key) == shipped.get(key)}}


def hero_lines(table: Table) -> dict[str, StatLine]:
    """Our rule would misstate a stat line of the table's own, so that cites none of ours."""
    lines = {}
    for kind, card in BOX(table).heroes.items():
        rule = f"hq.hero.{kind}" if card == BOX.shipped.heroes.get(kind) else OWN_RULE
        weapon = edition(table).weapons.get(kind)
        lines[kind] = StatLine(card.profile, card.tags, rule, (weapon,) if weapon else ())
    return lines


def monster_lines(table: Table) -> dict[str, StatLine]:
    lines, changes = {}, edition(table).monsters
    for kind, card in BOX(table).monsters.items():
        shipped = BOX.shipped.monsters.get(kind)
        profile = _changed(card.profile, (shipped or card).profile, changes.get(kind, {}))
        rule = f"hq.monster.{kind}" if card == shipped else OWN_RULE
        lines[kind] = StatLine(profile, card.tags, rule)
    return lines


def deck(table: Table) -> list[str]:
    ours = {name: card.copies for name, card in BOX(table).treasure.items()}
    shipped = {name: card.copies for name, card in BOX.shipped.treasure.items()}
    copies = _changed(ours, ours | shipped, edition(table).copies)
    return [name for name, count in copies.items() for _ in range(count)]


def trait(table: Table, name: str) -> Trait:
    """An item, spell or effect. One that is known by name alone does nothing."""
    ours = table.book.traits.get(name, _BLANK)
    if (change := edition(table).traits.get(name, _UNCHANGED)) is _UNCHANGED:
        return ours
    shipped = table.book.shipped_traits.get(name, ours)
    return evolve(
        ours,
        numbers=_changed(ours.numbers, shipped.numbers, change.numbers),
        tags=tuple(t for t in ours.tags if t not in change.without or ours.tags != shipped.tags),
        until=change.until if change.until and ours.until == shipped.until else ours.until,
    )


def number(table: Table, name: TraitName, which: str) -> int:
    """One of the numbers of an item, spell or effect."""
    return trait(table, name).numbers.get(which, 0)

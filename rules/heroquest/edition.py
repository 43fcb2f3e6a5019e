"""The edition in play, and the components as it has them. The differences are in box.toml."""

from collections.abc import Mapping

from attrs import evolve

from questlog.engine.content.components import OWN_RULE
from questlog.engine.content.traits import Trait
from questlog.engine.table import Table
from questlog.events.parts import QUEST
from questlog.rules.heroquest.box import BOX, pack
from questlog.rules.heroquest.components import Edition, StatLine, TraitChange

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


def monster_line(table: Table, kind: str) -> StatLine:
    line = BOX(table).monsters[kind]
    shipped, changes = BOX.shipped.monsters.get(kind, line), edition(table).monsters.get(kind, {})
    return evolve(line, profile=_changed(line.profile, shipped.profile, changes))


def deck(table: Table) -> list[str]:
    ours, shipped = (
        {name: card.copies for name, card in box.treasure.items()}
        for box in (BOX(table), BOX.shipped)
    )
    copies = _changed(ours, ours | shipped, edition(table).copies)
    return [name for name, count in copies.items() for _ in range(count)]


def trait(table: Table, name: str) -> Trait:
    """An item, spell or effect. One that is known by name alone does nothing."""
    ours = table.book.traits.get(name, _BLANK)
    if (change := edition(table).traits.get(name, _UNCHANGED)) is _UNCHANGED:
        return ours
    shipped = pack.data.traits.get(name, ours)
    return evolve(
        ours,
        numbers=_changed(ours.numbers, shipped.numbers, change.numbers),
        tags=tuple(t for t in ours.tags if t not in change.without or ours.tags != shipped.tags),
        until=change.until if change.until and ours.until == shipped.until else ours.until,
    )

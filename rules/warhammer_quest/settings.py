"""The kinds of place to adventure in, and which of them the party is in."""

from collections.abc import Callable

from questlog.engine.api import QUEST, Figure, Pack, Table, bestiary, frozen
from questlog.rules.warhammer_quest.components import BOX, Monster, Setting

SETTING = "_setting"
BOOK = "_book"  # The quest's marker, when the table plays it from a printed book.


@frozen
class Backdrop:
    """Lets quests name a setting. Its monsters can be placed in any other, too."""

    name: str
    contents: Callable[[Table], Setting]

    def install(self, pack: Pack) -> None:
        """Settings are looked for among the parts, so there is nothing to hook."""


def settings(table: Table) -> dict[str, Setting]:
    return {each.name: each.contents(table) for each in table.book.parts(Backdrop)}


def indoors(table: Table) -> str:
    """The name of the setting, while the party is in one."""
    return table.markers(QUEST).get(SETTING, "")


def from_the_book(table: Table) -> bool:
    return BOOK in table.markers(QUEST)


def setting(table: Table) -> Setting:
    name = indoors(table)
    for each in reversed(table.book.parts(Backdrop)):
        if each.name == name:
            return each.contents(table)
    return BOX(table)


def monster_kinds(table: Table) -> dict[str, Monster]:
    return {kind: m for each in settings(table).values() for kind, m in each.monsters.items()}


def monster_of(table: Table, figure: Figure) -> Monster:
    """The entry with a figure's special dice: its kind's, that of what it is like, or a blank."""
    return monster_kinds(table).get(bestiary.model_of(table, figure.kind), Monster({}))

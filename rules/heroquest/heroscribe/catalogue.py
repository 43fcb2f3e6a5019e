"""What each of HeroScribe's pieces is in play. Icon packs add IDs, so the list is not closed."""

import re
from collections.abc import Mapping

from attrs import evolve, field, frozen

from questlog.engine.api import slug
from questlog.rules import source
from questlog.rules.heroquest.components import Components

FIGURES = ("monster", "ally")
_MARK = re.compile(r"letter-?([a-z])|number-?([0-9]+(?:-[0-9]+)?)")


@frozen
class Entry:
    """`role` is a heading of catalogue.toml, or "mark". The size is that before any rotation."""

    role: str = ""
    label: str = ""  # Its name in play.
    width: int = 1
    height: int = 1
    start: int | None = None  # The heroes start at the piece with the lowest.
    inward: bool = False  # A door that may be the start even if it is not in the outer wall.
    state: str = ""
    details: Mapping[str, str] = field(factory=dict)
    trap: str = ""  # The kind of trap that is hidden in it.
    same_as: str = ""  # The monster that this is a later name for.
    stand_in: str = "chaos-warrior"  # Offered to the GM for a figure with no stats.
    told: str = ""  # What the GM should know.
    known: bool = True


@frozen
class Words:
    monsters: tuple[str, ...]
    counts: Mapping[str, int]
    translations: Mapping[str, str]


def bare(name: str) -> str:
    """Names are compared without their letter case, spaces and hyphens."""
    return slug(name).replace("-", "")


def spelled(id: str) -> str:
    """ChaosWarrior is chaos-warrior."""
    return slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", id))


def _stock() -> dict[str, Entry]:
    entries = {}
    for role, rows in source(__file__, "catalogue.toml").read(dict[str, dict[str, Entry]]).items():
        for name, entry in rows.items():
            usual = role if role in ("door", "secret-door") else name
            entries[bare(name)] = evolve(entry, role=role, label=entry.label or usual)
    return entries


STOCK = _stock()
WORDS = source(__file__, "words.toml").read(Words)


def look_up(id: str, box: Components) -> Entry:
    """The table's own content may describe a new piece, or the size of a stock one."""
    name, stock = spelled(id), STOCK.get(bare(id))
    if mark := _MARK.fullmatch(name):
        return Entry("mark", (mark[1] or mark[2]).upper())
    wanted = bare(stock.label if stock else id)
    if not stock or stock.role in ("furniture", "scenery"):
        for kind, size in box.furniture.items():
            if bare(kind) == wanted:
                entry = evolve(stock or Entry(), role="furniture", label=kind)
                return evolve(entry, width=size.width, height=size.height)
    if not stock or stock.role in FIGURES:
        for kind in box.monsters:
            if bare(kind) == wanted:
                return evolve(stock or Entry("monster"), label=kind)
    if stock:
        return stock
    if name.endswith("-trap"):
        return Entry("trap", name.removesuffix("-trap"), known=False)
    is_monster = name[:1].isalpha() and name.rpartition("-")[2] in WORDS.monsters
    return Entry("monster" if is_monster else "secret", name, known=False)

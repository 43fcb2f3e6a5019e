"""A battle's file: the field and the two armies."""

from collections import Counter

from attrs import field

from questlog.engine.api import GM, Document, Source, Table, frozen, heroes, slug
from questlog.engine.geometry.api import INCH, Piece, point
from questlog.engine.tabletop.naming import RESERVED, is_command_word
from questlog.rules.mage.components import COMPONENTS

MOST_TROOPS = 100
SMALLEST, LARGEST = 12 * INCH, 144 * INCH


@frozen
class Entry:
    """One unit or individual of an army. A `commander` is named; one who `commands` rolls PIPs."""

    kind: str
    name: str = ""
    at: str = ""
    formation: str = ""
    commander: str = ""
    commands: bool = False
    strength: int | None = None
    charisma: int | None = None
    combat: int | None = None
    move: int | None = None

    @property
    def troop(self) -> str:
        return slug(self.kind)

    @property
    def changes(self) -> dict[str, int]:
        stats = {stat: getattr(self, stat) for stat in ("strength", "charisma", "combat", "move")}
        return {stat: value for stat, value in stats.items() if value is not None}

    def bad_name(self, table: Table) -> str:
        id = slug(self.name)
        if self.name and (not id or is_command_word(table, id)):
            return f"The name {self.name[:40]!r} would be mistaken for part of a command."
        return ""


@frozen
class Army:
    """`muster` is where those with no place of their own stand, the party among them."""

    player: str = ""
    muster: str = ""
    troops: tuple[Entry, ...] = ()


@frozen
class BattleFile:
    """With no `turns`, it goes on until an army is gone or the GM ends it."""

    title: str
    briefing: str = ""
    size: str = "36,30"
    turns: int = 0
    terrain: tuple[Piece, ...] = ()
    friends: Army = field(factory=Army)
    foes: Army = field(factory=Army)


def read_battle(table: Table, document: Document) -> BattleFile:
    """Raises Refused, with every problem in the file."""
    source = Source(document.name, document.text)
    battle = source.read(BattleFile)
    size = _point(source, "size", battle.size, (LARGEST, LARGEST))
    if min(size) < SMALLEST:
        source.problem("size", 'a table is at least 12" each way.')
    for n, piece in enumerate(battle.terrain, 1):
        piece.check(source, f"terrain #{n}", COMPONENTS(table).terrain)
    party = [hero.id for hero in heroes(table)]
    _check_army(table, source, "friends", battle.friends, size, party)
    _check_army(table, source, "foes", battle.foes, size, [])
    names = [slug(e.name) for e in (*battle.friends.troops, *battle.foes.troops) if e.name]
    for name in (name for name, n in Counter(names + party).items() if n > 1):
        source.problem("", f"more than one figure is called {name!r}.", name)
    source.check()
    return battle


def _point(source: Source, where: str, text: str, most: tuple[int, int]) -> tuple[int, int]:
    x, y = most
    with source.reading(where, text):
        x, y = point(text)
    if x > most[0] or y > most[1]:
        source.problem(where, f"{text} lies beyond {most[0] // INCH},{most[1] // INCH}.", text)
    return x, y


def _check_army(
    table: Table, source: Source, side: str, army: Army, size: tuple[int, int], party: list[str]
) -> None:
    kinds = COMPONENTS(table).troops
    if len(army.troops) > MOST_TROOPS:
        source.problem(side, f"an army has at most {MOST_TROOPS} troops.")
    if army.muster:
        _point(source, f"{side} muster", army.muster, size)
    if slug(army.player) in RESERVED and slug(army.player) not in (GM, "monsters"):
        source.problem(side, f"a player cannot be called {army.player!r}.")
    chiefs = [
        slug(entry.name)
        for entry in army.troops
        if entry.commands or (entry.troop in kinds and "commander" in kinds[entry.troop].tags)
    ]
    chiefs += [id for id in party if "commander" in table.state.figures[id].tags]
    for n, entry in enumerate(army.troops, 1):
        where = f"{side} troops #{n}"
        source.known(where, "troop", entry.kind, kinds)
        if entry.at:
            _point(source, where, entry.at, size)
        if entry.commander:
            source.known(where, "commander", entry.commander, filter(None, chiefs))
        if problem := entry.bad_name(table):
            source.problem(where, problem)
        if min(entry.changes.values(), default=0) < 0 or entry.strength == 0:
            source.problem(where, "strength is at least 1, and other numbers at least 0.")

"""The shapes of what is in the box: warriors, monsters, sections, events and hazards."""

from collections.abc import Mapping

from attrs import field

from questlog.engine import api as ql
from questlog.engine.api import OWN_RULE, Name, Source, Trait, check_dice, check_table, frozen
from questlog.rules import source

SIDES = ("left", "ahead", "right")  # Clockwise from the entrance.
ROOM, CORRIDOR, OBJECTIVE = "room", "corridor", "objective"
CHARACTERISTICS = (
    "move",
    "ws",
    "bs",
    "strength",
    "toughness",
    "initiative",
    "attacks",
    "willpower",
)
LONGEST_SIDE = 8
D6_SCORES = range(1, 7)


@frozen
class Warrior:
    """Starting Wounds are a die plus `wounds`. `spells` names a school for each random spell."""

    wounds: int
    profile: Mapping[Name, int]
    kit: tuple[Name, ...] = ()
    spells: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    rule: str = OWN_RULE


@frozen
class Monster:
    """Strength is added to `damage` unless it is tagged flat-damage. `web` is its bite."""

    profile: Mapping[Name, int]
    damage: str = "d6"
    web: str = ""
    tags: tuple[Name, ...] = ()
    rule: str = OWN_RULE

    def check(self, source: Source, place: str) -> None:
        check_dice(source, place, self.damage or "?", self.web)
        if self.profile.get("wounds", 0) < 1:
            source.problem(place, "its profile needs wounds of 1 or more.")


@frozen
class Outcome:
    """What befalls a warrior, unless he passes a `test`; and then what befalls the party.

    `who` is "each" warrior or a "random" one. A row of a card's roll follows the card by default.
    """

    text: str = ""
    who: Name = ""
    test: Name = ""
    wounds: str = ""
    gold: str = ""
    lose_gold: str = ""
    lose: Name = ""
    item: Name = ""
    effect: Name = ""
    monsters: Mapping[Name, str] = field(factory=dict)
    another: bool = False
    weeks: int = 0


@frozen
class Card(Outcome):
    """An event or a hazard.

    With a `roll`, one die picks a further outcome; with `each_rolls`, every warrior rolls his own.
    A `trap` is recorded as sprung by those whom it befalls.
    """

    name: Name = ""
    roll: Mapping[str, Outcome] = field(factory=dict)
    each_rolls: bool = False
    trap: bool = False
    copies: int = 1
    rule: str = OWN_RULE


@frozen
class Tile:
    """A board section, drawn with its entrance in the middle of the bottom row.

    Every character of `rows` is a square, and "." is plain floor. `guards` hold an objective.
    """

    rows: tuple[str, ...] = ("....",) * 4
    kind: Name = ROOM
    exits: tuple[Name, ...] = ("ahead",)
    tags: tuple[Name, ...] = ()
    guards: Mapping[Name, str] = field(factory=dict)
    copies: int = 1
    rule: str = "whq.sections"


@frozen
class Setting:
    """A kind of place to adventure in, with its own decks."""

    monsters: Mapping[Name, Monster]
    events: Mapping[Name, Card]
    sections: Mapping[Name, Tile]
    event_rule: str


@frozen
class Settlement:
    weeks: int
    stock_dice: int


@frozen
class Components(Setting):
    warriors: Mapping[Name, Warrior]
    to_hit: tuple[str, ...]
    treasure: Mapping[Name, int]
    hazards: Mapping[str, Card]
    settlements: Mapping[Name, Settlement]


def check_monsters(
    source: Source, place: str, numbers: Mapping[str, str], known: Mapping[str, Monster]
) -> None:
    for kind, dice in numbers.items():
        source.known(place, "monster", kind, known)
        check_dice(source, place, dice or "?")


def _check_card(
    source: Source,
    place: str,
    card: Card,
    known: Mapping[str, Monster],
    traits: Mapping[str, Trait],
) -> None:
    if card.roll:
        check_table(source, place, card.roll, D6_SCORES)
    for row in (card, *card.roll.values()):
        source.known(place, "choice of who", row.who or "each", ("each", "random"))
        check_dice(source, place, row.wounds, row.gold, row.lose_gold)
        check_monsters(source, place, row.monsters, known)
        for name in filter(None, (row.item, row.effect)):
            source.known(place, "item or effect", name, traits)
        if row.test:
            source.known(place, "characteristic", row.test, CHARACTERISTICS)


def check_setting(
    setting: Setting,
    source: Source,
    traits: Mapping[str, Trait],
    known: Mapping[str, Monster],
    special: str,
) -> None:
    """`special` is the kind of section that the setting has besides rooms and corridors."""
    for name, monster in setting.monsters.items():
        monster.check(source, f"monsters {name}")
    for name, card in setting.events.items():
        _check_card(source, f"events {name}", card, known, traits)
    if not any(card.copies > 0 and not card.another for card in setting.events.values()):
        source.problem("events", "the deck needs a card that draws no other.")
    for name, tile in setting.sections.items():
        place, sizes = f"sections {name}", {len(tile.rows), *map(len, tile.rows)}
        if len(set(map(len, tile.rows))) != 1 or sizes - set(range(2, LONGEST_SIDE + 1, 2)):
            source.problem(place, "rows must form a rectangle with sides of 2, 4, 6 or 8.")
        source.known(place, "kind of section", tile.kind, (ROOM, CORRIDOR, special))
        for side in tile.exits:
            source.known(place, "exit", side, SIDES)
        check_monsters(source, place, tile.guards, known)


def check(box: Components, source: Source, traits: Mapping[str, Trait]) -> None:
    check_setting(box, source, traits, box.monsters, OBJECTIVE)
    check_table(source, "hazards", box.hazards, ql.D66)
    for key, card in box.hazards.items():
        _check_card(source, f"hazards {key}", card, {}, traits)
    source.all_known("treasure", "item", box.treasure, traits)
    for name, warrior in box.warriors.items():
        source.all_known(f"warriors {name} kit", "item", warrior.kit, traits)
    if len(box.to_hit) != 10 or not all(len(row) == 10 and row.isdecimal() for row in box.to_hit):
        source.problem("to_hit", "the chart has ten rows of ten digits.")
    if not any(tile.kind == OBJECTIVE and tile.copies > 0 for tile in box.sections.values()):
        source.problem("sections", "at least one must be an objective.")


BOX = ql.Box(Components, source(__file__, "components.toml"), check)

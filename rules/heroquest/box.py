"""The pack and its components: board, dice, figures, cards and phase machines."""

from collections.abc import Mapping

from attrs import frozen

from questlog.engine.dice import Die
from questlog.engine.pack import Pack, PackData
from questlog.engine.phases import STAY, Machine
from questlog.engine.squares import Squares
from questlog.engine.table import Table
from questlog.rules import read_data, samples

HEROES, MONSTERS = "heroes", "monsters"
QUEST = "quest"  # Owns the counters and markers of the quest as a whole.
SKULL, WHITE, BLACK = "skull", "white-shield", "black-shield"

COMBAT_DIE = Die(
    "combat",
    (SKULL, SKULL, SKULL, WHITE, WHITE, BLACK),
    {"s": SKULL, "w": WHITE, "b": BLACK, "white": WHITE, "black": BLACK},
)

ROUND = Machine(
    "round",
    "hq.turn.order",
    ("mustering", HEROES, MONSTERS, "over", "town"),
    {
        "start": {"mustering": HEROES},
        "monsters": {HEROES: MONSTERS},
        "heroes": {MONSTERS: HEROES},
        "end-monsters": {MONSTERS: HEROES},
        "finish-quest": {(HEROES, MONSTERS): "over"},
        "next-quest": {"over": "town", "town": STAY},
        "shop": {"town": STAY},
        "depart": {"town": "mustering"},
    },
)

# "striking" phases lie between the two attacks of a Heroic Brew.
ACTIVE = ("ready", "moving", "acted", "leaving", "striking", "striking-moved")
TURN = Machine(
    "turn",
    "hq.turn.structure",
    ("waiting", *ACTIVE, "done", "ended"),
    {
        "begin": {"waiting": "ready"},
        "skip": {"waiting": "ended"},
        "move": {("ready", "moving"): "moving", ("acted", "leaving", "striking"): "leaving"},
        "act": {"ready": "acted", "moving": "done"},
        "attack": {("ready", "striking"): "acted", ("moving", "striking-moved"): "done"},
        "first-attack": {"ready": "striking", "moving": "striking-moved"},
        "free": {ACTIVE: STAY},
        "finish": {(*ACTIVE, "done"): "done"},
        "end": {(*ACTIVE, "done"): "ended"},
        "reset": {("waiting", *ACTIVE, "done", "ended"): "waiting"},
    },
    per_figure=True,
)


@frozen
class StatLine:
    profile: Mapping[str, int]
    tags: tuple[str, ...] = ()
    spell_sets: int = 0


@frozen
class TreasureCard:
    """With `gold_dice`, the gold is multiplied by their total."""

    copies: int = 1
    gold: int = 0
    gold_dice: int = 0
    item: str = ""
    effect: str = ""
    wounds: int = 0
    wandering: bool = False
    returns: bool = False


@frozen
class Box:
    board: tuple[str, ...]
    furniture: tuple[str, ...]
    heroes: Mapping[str, StatLine]
    monsters: Mapping[str, StatLine]
    treasure: Mapping[str, TreasureCard]


BOX = read_data(__file__, "box.toml", Box)

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[ROUND, TURN],
    dice=[COMBAT_DIE],
    sheet=["attack", "defend", "move-dice", "move"],
    geometry=Squares,
    samples={
        "quest": samples(__file__, "quests", "tallow-cellars", "drowned-bell", "printed"),
        "party": samples(__file__, "parties", "four-heroes"),
    },
)


def board(table: Table) -> Squares:
    """The map, for rules that have found `table.mapped` to be true."""
    assert isinstance(table.space, Squares)
    return table.space

"""The pack and its components: board, dice, figures, cards and phase machines."""

from questlog.engine.content.components import OWN_RULE, Box
from questlog.engine.dice import Die
from questlog.engine.geometry.squares import Squares
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.events.parts import HEROES, MONSTERS
from questlog.rules import read_data, samples, source
from questlog.rules.heroquest import components
from questlog.rules.heroquest.components import Components

SKULL, WHITE, BLACK = components.SKULL, components.WHITE, components.BLACK

BOX = Box(Components, source(__file__, "box.toml"), components.check)
COMBAT_DIE = Die(
    "combat",
    BOX.shipped.combat_die,
    {"s": SKULL, "w": WHITE, "b": BLACK, "white": WHITE, "black": BLACK},
    nouns=("hit", "block", "shield"),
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
    legacy=True,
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
    legacy=True,
)


pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[ROUND, TURN],
    dice=[COMBAT_DIE],
    sheet=["attack", "defend", "move-dice", "move"],
    boxes=[BOX],
    samples={
        "quest": samples(__file__, "quests", "tallow-cellars", "drowned-bell", "printed"),
        "party": samples(__file__, "parties", "four-heroes"),
    },
)
pack.file_checks.append(components.monsters_learn_no_spells)


def figure_rule(table: Table, what: str, kind: str) -> str:
    """The rule for a "hero" or a "monster". Ours would misstate a stat line of the table's own."""
    ours, shipped = (b.heroes if what == "hero" else b.monsters for b in (BOX(table), BOX.shipped))
    return f"hq.{what}.{kind}" if ours[kind] == shipped.get(kind) else OWN_RULE


def board(table: Table) -> Squares:
    """The map, for rules that have found `table.mapped` to be true."""
    assert isinstance(table.space, Squares)
    return table.space

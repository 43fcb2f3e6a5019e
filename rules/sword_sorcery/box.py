"""The pack, its phase machines, and the cards that a game has."""

from functools import lru_cache
from typing import Final

from questlog.engine.chance.symbols import Handful
from questlog.engine.content.components import OWN_RULE, Box
from questlog.engine.dice import Die
from questlog.engine.geometry.areas import Areas
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.book import Rulebook
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Reckoning
from questlog.events.parts import HERO, HEROES, Figure
from questlog.projections.narration import change_text, words
from questlog.rules import read_data, samples, source
from questlog.rules.sword_sorcery.components import Cards, Components, Expansion, check

ENEMIES: Final = "monsters"
PARTY = "party"  # Owns the Soul Points.
WOUNDS, RANK, SOULS, CROWNS = "wounds", "soulrank", "soul-points", "crowns"
GHOST, COMPANION, NAMED = "ghost", "companion", "named"
TIME, BATTLE, EVENT = IN_QUEST = ("time", "battle", "event")
JOURNEY = "journey"

SYMBOLS = ("hit", "bolt", "shield")
RED, BLUE = (Die(colour, Die.numbered(10).faces, nouns=SYMBOLS) for colour in ("red", "blue"))

ROUND = Machine(
    "round",
    "ss.round",
    ("mustering", *IN_QUEST, "over", JOURNEY),
    {
        "new-round": {("mustering", EVENT): TIME},
        "spend-souls": {(TIME, JOURNEY): STAY},
        "battle": {TIME: BATTLE},
        "act": {BATTLE: STAY},
        "handle": {(BATTLE, JOURNEY): STAY},
        "event": {BATTLE: EVENT},
        "finish-quest": {IN_QUEST: "over"},
        "next-quest": {"over": JOURNEY, JOURNEY: STAY},
        "trade": {JOURNEY: STAY},
        "depart": {JOURNEY: "mustering"},
    },
    legacy=True,
)

# Every figure that could take the next turn is "ready"; the first to act has it.
UP = ("ready", "active")
TURN = Machine(
    "turn",
    "ss.phase.battle",
    ("waiting", *UP, "ended"),
    {
        "offer": {"waiting": "ready"},
        "begin": {("waiting", *UP, "ended"): "active"},
        "act": {UP: STAY},
        "handle": {UP: STAY},
        "end": {UP: "ended"},
        "reset": {("waiting", *UP, "ended"): "waiting"},
    },
    per_figure=True,
    legacy=True,
)

BOX = Box(Components, source(__file__, "box.toml"), check)

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[ROUND, TURN],
    dice=[RED, BLUE],
    boxes=[BOX],
    sheet=["hp", "move", "armour", "defence", "combat"],
    geometry=Areas,
    samples={
        "quest": samples(__file__, "quests", "toll-of-the-crag", "printed"),
        "party": samples(__file__, "parties", "four-souls"),
    },
)


def stock(table: Table) -> Cards:
    """The cards and figures of the base game and of every expansion in use."""
    return _stock(table.book)


@lru_cache(maxsize=32)
def _stock(book: Rulebook) -> Cards:
    boxes = (book.boxes.get(box, box.shipped) for each in book.packs for box in each.boxes)
    sets: list[Cards] = [box.expansion for box in boxes if isinstance(box, Expansion)]
    sets.insert(0, book.boxes.get(BOX, BOX.shipped))
    return Cards(
        {name: row for each in sets for name, row in each.cards.items()},
        {name: row for each in sets for name, row in each.heroes.items()},
        {name: row for each in sets for name, row in each.enemies.items()},
        {name: row for each in sets for name, row in each.events.items()},
    )


def rule_or_own(table: Table, rule: str) -> str:
    return rule if rule in table.book.rules else OWN_RULE


def board(table: Table) -> Areas:
    """The map, for rules that have found `table.mapped` to be true."""
    assert isinstance(table.space, Areas)
    return table.space


def handful(table: Table, die: Die, dice: int) -> Handful:
    return Handful(die, dice, tuple(map(str.lower, BOX(table).faces[die.name])))


def party(table: Table) -> list[Figure]:
    """The living heroes on the quest, without their companions."""
    return [figure for figure in table.figures(HEROES) if HERO in figure.tags]


def ghosts(table: Table) -> list[Figure]:
    return [figure for figure in table.state.figures.values() if figure.status == GHOST]


def under_way(table: Table) -> bool:
    return table.phase(ROUND) in IN_QUEST


def on_journey(table: Table) -> bool:
    return table.phase(ROUND) == JOURNEY


def explained(table: Table, figure: Figure, reckoning: Reckoning) -> int:
    """The value of a number that no roll records, with each of its modifiers put on record."""
    for modifier in (m for m in reckoning.modifiers if m.op != "base"):
        with table.citing(modifier.rule), table.secretly(modifier.audience):
            table.say(figure, f"{figure}'s {words(modifier.stat)}: {change_text(modifier)}.")
    return reckoning.value

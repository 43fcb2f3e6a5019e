"""The pack, its phase machines, and the few questions that every rule asks of the table."""

from collections.abc import Callable

from attrs import frozen

from questlog.engine.content.components import Box
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.engine.table.holdings import holdings
from questlog.engine.table.space import Relation
from questlog.events.parts import HERO, MONSTERS, QUEST, Figure, Own
from questlog.rules import read_data, samples, source
from questlog.rules.warhammer_quest import components
from questlog.rules.warhammer_quest.components import CHARACTERISTICS, Components, Monster, Setting

POWER, EXPLORATION = "power", "exploration"
WARRIORS = Own("warriors")
PLAYING = (POWER, WARRIORS, MONSTERS, EXPLORATION)
BYSTANDERS = Own(
    "bystanders"  # The side of figures that neither fight nor stand in anyone's way.
)

SETTING, LANTERN, WOUNDS = "_setting", "lantern", "wounds"
MELEE, MISSILE = "melee", "missile"

PINS = Relation("pins", "next to {}")
RANKS = Relation("ranks", "two squares from {}, with no enemy between")
BLAST = Relation("blast", "in the 2 by 2 area with {}")

BOX = Box(Components, source(__file__, "box.toml"), components.check)

ROUND = Machine(
    "game",
    "whq.turn",
    ("mustering", *PLAYING, "over", "road", "journey", "settlement"),
    {
        "start": {("mustering", "journey"): POWER},
        "warriors": {POWER: WARRIORS},
        "monsters": {WARRIORS: MONSTERS},
        "exploration": {MONSTERS: EXPLORATION},
        "power": {EXPLORATION: POWER},
        "explore": {EXPLORATION: STAY},
        "enter": {WARRIORS: STAY},
        "end-monsters": {MONSTERS: STAY},
        **{deed: {(WARRIORS, MONSTERS): STAY} for deed in ("move", "attack", "act", "toil")},
        "cast": {PLAYING[1:]: STAY},
        "next": {PLAYING[1:]: STAY},
        "rummage": {(*PLAYING[1:], "road", "settlement"): STAY},
        "finish-quest": {PLAYING: "over"},
        "end-battle": {PLAYING: "journey"},
        "next-quest": {"over": "road", ("road", "settlement"): STAY},
        "travel": {"road": "journey"},
        "arrive": {"journey": "settlement"},
        "shop": {"settlement": STAY},
        "depart": {("road", "settlement"): "mustering"},
    },
    legacy=True,
)

# A warrior is "closing" while the Exploration Phase waits for him to explore or to heal.
ACTIVE = ("ready", "moving", "fighting", "closing")
TURN = Machine(
    "turn",
    "whq.phase.warriors",
    ("waiting", *ACTIVE, "done", "ended"),
    {
        "begin": {"waiting": "ready"},
        "skip": {("waiting", *ACTIVE): "ended"},
        "close": {("waiting", "ended"): "closing"},
        "move": {("ready", "moving"): "moving"},
        "attack": {("ready", "moving", "fighting"): "fighting"},
        "act": {("ready", "moving"): "done"},
        "toil": {"ready": "done"},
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
    sheet=[WOUNDS, *CHARACTERISTICS, "armour"],
    boxes=[BOX],
    samples={
        "quest": samples(__file__, "quests", "the-cold-stair"),
        "party": samples(__file__, "parties", "four-warriors"),
    },
)


@frozen
class Backdrop:
    """Lets quests name a setting. Its monsters can be placed in any other, too."""

    name: str
    contents: Callable[[Table], Setting]

    def install(self, pack: Pack) -> None:
        """Settings are looked for among the parts, so there is nothing to hook."""


pack.use(Backdrop("dungeon", BOX))


def settings(table: Table) -> dict[str, Setting]:
    return {each.name: each.contents(table) for each in table.book.parts(Backdrop)}


def indoors(table: Table) -> str:
    """The name of the setting, while the party is in one."""
    return table.markers(QUEST).get(SETTING, "")


def setting(table: Table) -> Setting:
    return settings(table).get(indoors(table)) or BOX(table)


def bestiary(table: Table) -> dict[str, Monster]:
    return {kind: m for each in settings(table).values() for kind, m in each.monsters.items()}


def under_way(table: Table) -> bool:
    return table.phase(ROUND) in PLAYING


def warriors(table: Table) -> list[Figure]:
    return [figure for figure in table.figures(WARRIORS) if HERO in figure.tags]


def foes(table: Table, figure: Figure) -> list[Figure]:
    """Monsters leave fallen warriors alone."""
    if figure.side != MONSTERS:
        return table.figures(MONSTERS)
    return [foe for foe in table.figures(WARRIORS) if table.counter(foe, WOUNDS) > 0]


def tagged(table: Table, figure: Figure, tag: str) -> str:
    """The first effect or ready item of a figure that has a tag."""
    return next((name for name in holdings(table, figure) if tag in table.tags(name)), "")


def able(table: Table, figure: Figure) -> bool:
    return table.in_play(figure) and not tagged(table, figure, "helpless")


def leader(table: Table) -> Figure:
    """The lantern bearer or, failing him, any warrior at all."""
    party = warriors(table) or [f for f in table.state.figures.values() if HERO in f.tags]
    return next((warrior for warrior in party if table.item(warrior, LANTERN)), party[0])

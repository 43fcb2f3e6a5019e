"""The pack, what is in its box, and the few questions that all its rules ask."""

from collections.abc import Mapping

from attrs import frozen

from questlog.engine.chance.expressions import check_dice
from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Trait
from questlog.engine.geometry import waypoints
from questlog.engine.geometry.inches import Piece
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.engine.table.holdings import holdings
from questlog.events.errors import Refused
from questlog.events.parts import INCHES, QUEST, Figure, Name
from questlog.projections.geometry.terrain import Ground
from questlog.rules import read_data, samples, source
from questlog.rules.warhammer_quest.body import passes
from questlog.rules.warhammer_quest.box import ROUND, Backdrop
from questlog.rules.warhammer_quest.components import Monster, Setting

OUTDOORS = "outdoors"
PRISONER, AMBUSH, BRIGANDS = HAZARDS = "prisoner", "ambush", "brigands"
BATTLE = "_battle"  # The quest's marker that names the hazard being fought.
MOUNTED, ALOFT = "mounted", "flying-high"


@frozen
class Contents:
    toll: str
    ranges: Mapping[Name, int]
    terrain: Mapping[Name, Ground]
    fields: Mapping[Name, tuple[Piece, ...]]
    barding: Mapping[Name, Name]
    creatures: Mapping[Name, Monster]


def _check(box: Contents, source: Source, traits: Mapping[str, Trait]) -> None:
    check_dice(source, "toll", box.toll or "?")
    for hazard, pieces in box.fields.items():
        source.known("fields", "hazard", hazard, HAZARDS)
        for piece in pieces:
            piece.check(source, f"fields {hazard}", box.terrain)
    for name in (*box.barding, *box.barding.values()):
        source.known("barding", "item", name, traits)
    for name, creature in box.creatures.items():
        check_dice(source, f"creatures {name}", creature.damage or "?", creature.web)
        if creature.profile.get("wounds", 0) < 1:
            source.problem(f"creatures {name}", "its profile needs wounds of 1 or more.")


BOX = Box(Contents, source(__file__, "box.toml"), _check)

# A quest can be nothing but a journey.
JOURNEY = ROUND.extended({"set-out": {"mustering": "journey"}, "end-journey": {"journey": "over"}})

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[JOURNEY],
    boxes=[BOX],
    reserved=waypoints.RESERVED,
    samples={
        "quest": samples(__file__, "quests", "the-long-road-home"),
        "party": samples(__file__, "parties", "four-travellers"),
    },
)
pack.use(
    Backdrop(OUTDOORS, lambda table: Setting(BOX(table).creatures, {}, {}, "outdoors.base.turn"))
)


def battle(table: Table) -> str:
    """The hazard that is being fought, if any."""
    return table.markers(QUEST).get(BATTLE, "")


def on_inches(table: Table) -> bool:
    return table.state.geometry == INCHES


def must_be_outdoors(table: Table) -> None:
    if not battle(table):
        raise Refused("rule", "That can be done only in a battle outdoors.", table.rule)


def is_a(table: Table, figure: Figure, *words: str) -> bool:
    """By class, by tag, or by a skill or item that it holds."""
    held = holdings(table, figure)
    return any(word == figure.kind or word in figure.tags or word in held for word in words)


def note(table: Table, figure: Figure | None, rule: str, text: str) -> None:
    with table.citing(rule):
        table.say(figure, text)


def test(table: Table, figure: Figure, characteristic: str) -> bool:
    with table.citing("outdoors.base.test"):
        return passes(table, figure, characteristic)

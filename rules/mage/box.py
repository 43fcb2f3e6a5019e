"""The pack, its phase machines, and the troops, terrain and spells in its box."""

from collections.abc import Mapping
from typing import Final

from attrs import field, frozen

from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Trait
from questlog.engine.dice import Die
from questlog.engine.geometry import waypoints
from questlog.engine.geometry.inches import Inches
from questlog.engine.notation import listed
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Machine
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.events.parts import Name
from questlog.projections.geometry.terrain import Ground, read_base
from questlog.rules import read_data, samples, source

FRIENDS: Final = "heroes"  # The side that the party fights for.
FOES: Final = "monsters"
FIELD = "battle"  # Owns the turn counter.
UNIT, INDIVIDUAL, MAGE, SUMMONED = "unit", "individual", "mage", "summoned"
_AIMING_WORDS = ("nothing", "table", "size", "rougher", "clearer", "north", "east", "south", "west")
STAGES = ("open", "light", "difficult")
ENERGY_DICE = {die.name: die for die in map(Die.numbered, (4, 6, 8, 10))}

BATTLE = Machine(
    "battle",
    "mage.base.turn",
    ["mustering", "cards", "turn-end", "over", "camp"],
    {
        "deal": {("mustering", "turn-end"): "cards"},
        "activate": {"cards": STAY},
        "end-turn": {"cards": "turn-end"},
        "end-battle": {("cards", "turn-end"): "over"},
        "next-battle": {"over": "camp"},
        "depart": {"camp": "mustering"},
    },
    legacy=True,
)
ACTIVE = ("ready", "moved")
ACTIVATION = Machine(
    "activation",
    "mage.base.turn",
    ["waiting", *ACTIVE, "ended"],
    {
        "begin": {"waiting": "ready"},
        "move": {"ready": "moved"},
        "act": {ACTIVE: "ended"},
        "end": {ACTIVE: "ended"},
        "stop": {("waiting", *ACTIVE, "ended"): "ended"},
        "reset": {("waiting", *ACTIVE, "ended"): "waiting"},
    },
    per_figure=True,
    legacy=True,
)
# A mage is "choosing" with no spell under way, and "casting" with one from an earlier card.
AT_WORK = ("accumulating", "choosing", "casting")
MAGES_TURN = Machine(
    "mage",
    "mage.turn.sequence",
    ["waiting", *AT_WORK, "ended"],
    {
        "accumulate": {"waiting": "accumulating"},
        "choose": {"accumulating": "choosing"},
        "carry-on": {"accumulating": "casting"},
        "start": {("choosing", "casting"): "ended"},
        "hold": {"casting": "ended"},
        "finish": {"casting": "ended"},
        "pass": {("choosing", "casting"): "ended"},
        # These are the activation's. Listing them here holds them back until he has acted.
        **{step: {("waiting", "ended"): STAY} for step in ("move", "act", "end")},
        "overload": {AT_WORK: "ended", ("waiting", "ended"): STAY},
        "lapse": {("waiting", *AT_WORK, "ended"): "ended"},
        "rest": {("waiting", *AT_WORK, "ended"): "waiting"},
    },
    per_figure=True,
    legacy=True,
)


@frozen
class Troop:
    """A kind of unit or individual. Strength and Charisma that are left out follow the options."""

    individual: bool = False
    school: Name = ""
    strength: int | None = None
    charisma: int | None = None
    combat: int = 3
    move: int = 8
    range: int = 0
    base: str = ""
    tags: tuple[Name, ...] = ()
    effects: tuple[Name, ...] = ()


@frozen
class Spell:
    """`does` names one of the WORKINGS, and `target` one of the TARGETS.

    Each step of size after the first, up to `most`, costs `extra`. `reaches` is the die for how
    many units it takes. It ends on a roll of `expires` or more, which `expiry_rule` asks for.
    `means` tells a table with its own wargame what a target of the spell has to do.
    """

    school: Name
    cost: int
    does: Name = "effect"
    target: Name = UNIT
    side: Name = "any"
    extra: int = 0
    most: int = 1
    reaches: Name = ""
    expires: int = 0
    summons: Name = ""
    started_as: Name = ""
    means: str = ""
    rule: str = "mage.school.restriction"
    expiry_rule: str = "mage.spell.first-turn"


TARGETS = (UNIT, INDIVIDUAL, "figure", "undead", "spirits", "formation", "wavering")
PLACES = ("spot", "bases", "beside", "none")
# What a spell can do, and what it must be aimed at to do that.
WORKINGS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("effect", "rally", "heal", "destroy", "corrupt", "doom"), TARGETS),
    **dict.fromkeys(("banish", "explosion", "confuse", "voices"), TARGETS),
    **dict.fromkeys(("change-terrain", "earthquake"), ("bases",)),
    **dict.fromkeys(("light", "weather"), ("none",)),
    "storm": ("spot",),
    "summon": ("beside",),
}


@frozen
class Contents:
    troops: Mapping[Name, Troop] = field(factory=dict)
    terrain: Mapping[Name, Ground] = field(factory=dict)
    spells: Mapping[Name, Spell] = field(factory=dict)


def _check(box: Contents, source: Source, traits: Mapping[str, Trait]) -> None:
    for name, troop in box.troops.items():
        where = f"troops {name}"
        if troop.school:
            source.known(where, "school", troop.school, (s.school for s in box.spells.values()))
        if min(troop.move, troop.range) < 0 or (troop.strength is not None and troop.strength < 1):
            source.problem(where, "strength is at least 1, and move and range at least 0.")
        for effect in troop.effects:
            source.known(where, "effect", effect, traits)
        try:
            read_base(troop.base or "1")
        except ValueError as error:
            source.problem(where, f"{error}.")
    for name, spell in box.spells.items():
        where = f"spells {name}"
        source.known(where, "working", spell.does, WORKINGS)
        if spell.target not in (aims := WORKINGS.get(spell.does, (*TARGETS, *PLACES))):
            source.problem(where, f"the target of {spell.does} must be {listed(aims, 'or')}.")
        if spell.started_as:
            source.known(where, "spell", spell.started_as, box.spells)
        source.known(where, "side", spell.side, ("any", "friend", "foe"))
        source.known(where, "die", spell.reaches or "d6", ("d3", "d6"))
        if spell.does == "summon":
            source.known(where, "troop", spell.summons, box.troops)
        elif spell.does == "effect":
            source.known(where, "trait", name, traits)
        if min(spell.cost, spell.extra, spell.most - 1) < 0 or not 0 <= spell.expires <= 6:
            source.problem(where, "costs are at least 0, most at least 1, and expires 0 to 6.")


BOX = Box(Contents, source(__file__, "box.toml"), _check)

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[BATTLE, MAGES_TURN, ACTIVATION],
    dice=list(ENERGY_DICE.values()),
    boxes=[BOX],
    sheet=["combat", "move"],
    reserved=[*waypoints.RESERVED, *_AIMING_WORDS, FIELD, "castings"],
    geometry=Inches,
    samples={
        "quest": samples(__file__, "quests", "harrow-ford", "open-table"),
        "party": samples(__file__, "parties", "three-mages"),
    },
)


def field_of(table: Table) -> Inches:
    """The map, for rules that have found `table.mapped` to be true."""
    assert isinstance(table.space, Inches)
    return table.space


def own_wargame(table: Table) -> bool:
    """Whether the table plays the battle by its own rules, and leaves us only the mages."""
    return table.option("wargame") == "own"


def turn_number(table: Table) -> int:
    return table.counter(FIELD, "round")

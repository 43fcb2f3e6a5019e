"""The troops, terrain and spells, which a table's content files may change."""

from collections.abc import Mapping

from attrs import field

from questlog.engine.api import Box, Die, Name, Reckoning, Source, Trait, frozen, listed
from questlog.engine.geometry.api import Ground, read_base
from questlog.rules import source

UNIT, INDIVIDUAL, MAGE, SUMMONED = "unit", "individual", "mage", "summoned"
ANY_SCHOOL = "mage.school.restriction"  # The rule of a spell that has none of its own.
STAGES = ("open", "light", "difficult")
ONE_DIE = Reckoning(1)  # For a roll that the GM may mean by "+1 die".
ENERGY_DICE = {die.name: die for die in map(Die.numbered, (4, 6, 8, 10))}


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

    @property
    def is_individual(self) -> bool:
        return self.individual or bool(self.school)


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
    rule: str = ANY_SCHOOL
    expiry_rule: str = "mage.spell.first-turn"

    @property
    def takes_figures(self) -> bool:
        return self.target not in ("beside", "none")

    @property
    def takes_a_point(self) -> bool:
        return self.target in ("spot", "bases", "beside")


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
class Components:
    troops: Mapping[Name, Troop] = field(factory=dict)
    terrain: Mapping[Name, Ground] = field(factory=dict)
    spells: Mapping[Name, Spell] = field(factory=dict)


def _check(components: Components, source: Source, traits: Mapping[str, Trait]) -> None:
    for name, troop in components.troops.items():
        where = f"troops {name}"
        if troop.school:
            schools = (spell.school for spell in components.spells.values())
            source.known(where, "school", troop.school, schools)
        if min(troop.move, troop.range) < 0 or (troop.strength is not None and troop.strength < 1):
            source.problem(where, "strength is at least 1, and move and range at least 0.")
        source.all_known(where, "effect", troop.effects, traits)
        with source.reading(where):
            read_base(troop.base or "1")
    for name, spell in components.spells.items():
        where = f"spells {name}"
        source.known(where, "working", spell.does, WORKINGS)
        if spell.target not in (aims := WORKINGS.get(spell.does, (*TARGETS, *PLACES))):
            source.problem(where, f"the target of {spell.does} must be {listed(aims, 'or')}.")
        if spell.started_as:
            source.known(where, "spell", spell.started_as, components.spells)
        source.known(where, "side", spell.side, ("any", "friend", "foe"))
        source.known(where, "die", spell.reaches or "d6", ("d3", "d6"))
        if spell.does == "summon":
            source.known(where, "troop", spell.summons, components.troops)
        elif spell.does == "effect":
            source.known(where, "trait", name, traits)
        if min(spell.cost, spell.extra, spell.most - 1) < 0 or not 0 <= spell.expires <= 6:
            source.problem(where, "costs are at least 0, most at least 1, and expires 0 to 6.")


COMPONENTS = Box(Components, source(__file__, "components.toml"), _check)

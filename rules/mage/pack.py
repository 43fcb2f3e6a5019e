"""The pack, and what it says of each part of the tabletop."""

from questlog.engine.geometry import waypoints
from questlog.engine.geometry.inches import Inches
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.tabletop.bestiary import Bestiary, StatLine
from questlog.engine.tabletop.campaign import Campaign
from questlog.engine.tabletop.handover import HandOver
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life
from questlog.engine.tabletop.placing import Placing
from questlog.engine.tabletop.roster import Roster
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.turns import Turns
from questlog.rules import read_data, samples
from questlog.rules.mage import deployment, party, troops
from questlog.rules.mage.armies import read_battle
from questlog.rules.mage.battlefield import FIELD
from questlog.rules.mage.components import COMPONENTS, ENERGY_DICE, UNIT
from questlog.rules.mage.energy import ENERGY
from questlog.rules.mage.phases import (
    ACTIVATION,
    AT_WORK,
    BATTLE,
    Activation,
    Battle,
    holders_of_cards,
    real_cards,
)

_AIMING_WORDS = ("nothing", "table", "size", "rougher", "clearer", "north", "east", "south", "west")

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[BATTLE, ACTIVATION],
    dice=list(ENERGY_DICE.values()),
    boxes=[COMPONENTS],
    sheet=["combat", "move"],
    reserved=[*waypoints.RESERVED, *_AIMING_WORDS, FIELD, "castings"],
    geometry=Inches,
    samples={
        "quest": samples(__file__, "quests", "harrow-ford", "open-table"),
        "party": samples(__file__, "parties", "three-mages"),
    },
)
TURNS = Turns(
    BATTLE,
    ACTIVATION,
    holders_of_cards,
    fresh=(*AT_WORK, Activation.READY),
    round_ends="roll-for-spells",
    keeper=FIELD,
)
pack.use(
    TURNS,
    HandOver(TURNS, {Battle.CARDS: "end-turn"}, any_order=real_cards, order_is_known=False),
    Life("strength", "mage.base.unit"),
    Bestiary(
        troops.stat_lines,
        (ENERGY, "pips"),
        StatLine(tags=(UNIT,)),
        troops.shown,
        deployment.introduce,
    ),
    Roster(party.classes, carries_wounds=False),
    party.FORM,
    Placing(arrive=deployment.arrive),
    Inventory("core.belongings"),
    Shop("core.belongings"),
    Campaign(
        BATTLE,
        "mage.base.victory",
        read_battle,
        deployment.set_up,
        rest=party.rest,
        lingers=True,
        automatic=None,
    ),
)

"""The pack, and what it says of each part of the tabletop."""

from questlog.engine import api as ql
from questlog.engine.geometry.api import Inches, waypoints
from questlog.rules import load_pack
from questlog.rules.mage import armies, battlefield, deployment, party, phases, troops
from questlog.rules.mage.components import COMPONENTS, ENERGY_DICE, UNIT
from questlog.rules.mage.energy import ENERGY
from questlog.rules.mage.phases import ACTIVATION, BATTLE, Activation, Battle

_AIMING_WORDS = ("nothing", "table", "size", "rougher", "clearer", "north", "east", "south", "west")

pack = load_pack(
    __file__,
    machines=[BATTLE, ACTIVATION],
    dice=list(ENERGY_DICE.values()),
    boxes=[COMPONENTS],
    sheet=["combat", "move"],
    reserved=[*waypoints.RESERVED, *_AIMING_WORDS, battlefield.FIELD, "castings"],
    geometry=Inches,
)
TURNS = ql.Turns(
    BATTLE,
    ACTIVATION,
    phases.holders_of_cards,
    fresh=(*phases.AT_WORK, Activation.READY),
    round_ends="roll-for-spells",
    keeper=battlefield.FIELD,
)
pack.use(
    TURNS,
    ql.HandOver(
        TURNS, {Battle.CARDS: "end-turn"}, any_order=phases.real_cards, order_is_known=False
    ),
    ql.Life("strength", "mage.base.unit"),
    ql.Bestiary(
        troops.stat_lines,
        (ENERGY, "pips"),
        ql.StatLine(tags=(UNIT,)),
        troops.shown,
        deployment.introduce,
    ),
    ql.Roster(party.classes, carries_wounds=False),
    party.FORM,
    ql.Placing(arrive=deployment.arrive),
    ql.Inventory("core.belongings"),
    ql.Shop("core.belongings"),
    ql.Campaign(
        BATTLE,
        "mage.base.victory",
        armies.read_battle,
        deployment.set_up,
        rest=party.rest,
        lingers=True,
        automatic=None,
    ),
)

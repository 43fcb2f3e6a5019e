"""The pack, and how it takes turns. Each other part of the tabletop is set up beside its rules."""

from questlog.engine.api import HandOver, Turns
from questlog.rules import load_pack
from questlog.rules.warhammer_quest.components import BOX, CHARACTERISTICS
from questlog.rules.warhammer_quest.figures import BYSTANDERS, WOUNDS
from questlog.rules.warhammer_quest.phases import ROUND, TURN, Round, Turn, all_go_at_once, in_order
from questlog.rules.warhammer_quest.settings import Backdrop

pack = load_pack(
    __file__,
    machines=[ROUND, TURN],
    sheet=[WOUNDS, *CHARACTERISTICS, "armour", "magic-resistance"],
    boxes=[BOX],
)
_TURNS = Turns(
    ROUND,
    TURN,
    in_order,
    together=all_go_at_once,
    fresh=(Turn.READY, Turn.CLOSING),
    asides=(Round.EXPLORATION,),
)
pack.use(
    _TURNS,
    HandOver(
        _TURNS,
        {Round.MONSTERS: "end"},
        end_monsters="exploration",
        idle_sides=[BYSTANDERS],
        skips_absent_monsters=True,
    ),
    Backdrop("dungeon", BOX),
)

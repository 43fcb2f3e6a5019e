"""The pack. Its setting has creatures, and no decks."""

from questlog.authoring import load_pack
from questlog.authoring.inches import waypoints
from questlog.rules.outdoors.components import BOX, OUTDOORS
from questlog.rules.outdoors.phases import ROUND
from questlog.rules.warhammer_quest import api as whq

pack = load_pack(__file__, machines=[ROUND], boxes=[BOX], reserved=waypoints.RESERVED)
pack.use(
    whq.Backdrop(
        OUTDOORS, lambda table: whq.Setting(BOX(table).creatures, {}, {}, "outdoors.base.turn")
    )
)

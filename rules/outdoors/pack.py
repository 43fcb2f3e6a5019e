"""The pack. Its setting has creatures, and no decks."""

from questlog.authoring import Pack, PackData, read_data, samples
from questlog.rules.outdoors.components import BOX, OUTDOORS
from questlog.rules.outdoors.phases import ROUND
from questlog.rules.warhammer_quest import api as whq

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[ROUND],
    boxes=[BOX],
    reserved=whq.waypoints.RESERVED,
    samples={
        "quest": samples(__file__, "quests", "the-long-road-home", "printed-journey"),
        "party": samples(__file__, "parties", "four-travellers"),
    },
)
pack.use(
    whq.Backdrop(
        OUTDOORS, lambda table: whq.Setting(BOX(table).creatures, {}, {}, "outdoors.base.turn")
    )
)

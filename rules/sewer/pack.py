"""The pack. It keeps the base game's order of play, and adds a setting."""

from questlog.authoring import Pack, PackData, read_data, samples
from questlog.rules.sewer.components import BOX, SEWER
from questlog.rules.warhammer_quest import api as whq

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    boxes=[BOX],
    samples={"quest": samples(__file__, "quests", "under-tanners-row", "printed")},
)
pack.use(whq.Backdrop(SEWER, lambda table: BOX(table).sewer))

"""The pack. It keeps the base game's order of play, and adds a setting."""

from questlog.authoring import load_pack
from questlog.rules.sewer.components import BOX, SEWER
from questlog.rules.warhammer_quest import api as whq

pack = load_pack(__file__, boxes=[BOX])
pack.use(whq.Backdrop(SEWER, lambda table: BOX(table).sewer))

"""The pack, and what HeroQuest says of the tabletop. More is in the chapters of its rules."""

from questlog.engine import api as ql
from questlog.engine.api import Inventory, inventory
from questlog.rules import load_pack
from questlog.rules.heroquest import armoury, components, edition, geometry, phases
from questlog.rules.heroquest.phases import ROUND, TURN, Round

pack = load_pack(
    __file__,
    machines=[ROUND, TURN],
    dice=[components.COMBAT_DIE],
    sheet=["attack", "defend", "move-dice", "move", "body", "mind"],
    boxes=[components.BOX],
    geometry=geometry.Board,
)
pack.file_checks.append(components.monsters_learn_no_spells)

_TURNS = ql.Turns(ROUND, TURN, phases.in_order, together=phases.is_monsters_phase)
pack.use(
    _TURNS,
    ql.HandOver(_TURNS, {Round.MONSTERS: "end"}, end_monsters="new-round"),
    ql.Life("body", "hq.death"),
    ql.Bestiary(edition.monster_lines, counters=["mind"]),
    ql.Roster(edition.hero_lines),
    Inventory("hq.combat.gear", unfit=armoury.unfit, in_the_way=armoury.in_the_way, worn=["gear"]),
    ql.Shop("hq.quest.end", armoury.for_sale, armoury.price, objection=inventory.unfit),
)

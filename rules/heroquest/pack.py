"""The pack, and what HeroQuest says of the tabletop. More is in `book`, `campaign` and `combat`."""

from questlog.engine.pack import Pack
from questlog.engine.tabletop import inventory
from questlog.engine.tabletop.bestiary import Bestiary
from questlog.engine.tabletop.handover import HandOver
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life
from questlog.engine.tabletop.roster import Roster
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.stating import OwnCards
from questlog.engine.tabletop.turns import Turns
from questlog.rules import samples
from questlog.rules.heroquest import armoury, components, edition, own_cards, seating
from questlog.rules.heroquest.geometry import Board
from questlog.rules.heroquest.phases import ROUND, TURN, Round

pack = Pack(
    components.RULES,
    machines=[ROUND, TURN],
    dice=[components.COMBAT_DIE],
    sheet=["attack", "defend", "move-dice", "move", "body", "mind"],
    boxes=[components.BOX],
    geometry=Board,
    samples={
        "quest": samples(__file__, "quests", "tallow-cellars", "drowned-bell", "printed"),
        "party": samples(__file__, "parties", "four-heroes"),
    },
)
pack.file_checks.append(components.monsters_learn_no_spells)

_TURNS = Turns(ROUND, TURN, seating.in_order, together=seating.is_monsters_phase)
pack.use(
    _TURNS,
    HandOver(_TURNS, {Round.MONSTERS: "end"}, end_monsters="new-round"),
    Life("body", "hq.death"),
    Bestiary(edition.monster_lines, counters=["mind"]),
    Roster(edition.hero_lines),
    Inventory("hq.combat.gear", unfit=armoury.unfit, in_the_way=armoury.in_the_way, worn=["gear"]),
    Shop("hq.quest.end", armoury.for_sale, armoury.price, objection=inventory.unfit),
    OwnCards(own_cards.NUMBERS, own_cards.interpret),
)

"""The pack, and the parts of the tabletop that it is built on."""

from questlog.engine.geometry.areas import SAME_AREA, Areas
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.table import Table
from questlog.engine.tabletop.handover import HandOver, in_any_order
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life, kill
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.stating import OwnCards
from questlog.engine.tabletop.turns import Turns
from questlog.events import vocabulary as ev
from questlog.events.parts import MONSTERS, Figure
from questlog.rules import read_data, samples
from questlog.rules.sword_sorcery.cards import (
    OWN_NUMBERS,
    card_named,
    interpret,
    known_cards,
    no_free_hand,
    playable_cards,
    priced_cards,
)
from questlog.rules.sword_sorcery.components import BLUE, BOX, POWER, RED, TALENT, WEAPON
from questlog.rules.sword_sorcery.phases import ROUND, TURN, Round, in_battle, played_by_people
from questlog.rules.sword_sorcery.terms import CROWNS, WOUNDS

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[ROUND, TURN],
    dice=[RED, BLUE],
    boxes=[BOX],
    sheet=["hp", "move", "armour", "defence", "combat"],
    geometry=Areas,
    samples={
        "quest": samples(__file__, "quests", "toll-of-the-crag", "printed"),
        "party": samples(__file__, "parties", "four-souls"),
    },
)


def _fall(table: Table, figure: Figure, by: Figure | None, cause: str) -> None:
    """A turn that ends in death was still taken, so the other side goes next."""
    if table.allows(TURN, "fall", figure):
        table.advance(TURN, "fall", figure)
    kill(table, figure, by, cause)


TURNS = Turns(
    ROUND, TURN, played_by_people, together=lambda table: True, asides=(Round.TIME, Round.JOURNEY)
)
EMPORIUM = Shop(
    "ss.stats", wares=priced_cards, list_price=lambda table, name: card_named(table, name).price
)
pack.recorders[TURN.name, "fall"] = ev.TurnEnded
pack.use(
    TURNS,
    HandOver(
        TURNS,
        closers={Round.TIME: "battle", Round.BATTLE: "end-round"},
        any_order=lambda table: in_battle(table) and in_any_order(table),
        # Encounter cards can activate an enemy again.
        may_go_again=lambda table, figure: figure.side == MONSTERS,
    ),
    Life(WOUNDS, "core.life", maximum="hp", counts_up=True, fall=_fall),
    Inventory(
        "ss.activity.actions",
        purse=CROWNS,
        unfit=no_free_hand,
        worn=(WEAPON,),
        bound=(POWER, TALENT),
        reach=SAME_AREA,
        things=known_cards,
        kind_of=lambda table, name: card_named(table, name).kind,
    ),
    OwnCards(OWN_NUMBERS, interpret, playable_cards, cast_step="free"),
    EMPORIUM,
)

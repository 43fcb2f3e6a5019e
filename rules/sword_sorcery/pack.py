"""The pack, and the parts of the tabletop that it is built on."""

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, events, life
from questlog.rules import load_pack
from questlog.rules.sword_sorcery import cards
from questlog.rules.sword_sorcery.cards import card_named, priced_cards
from questlog.rules.sword_sorcery.components import BLUE, BOX, POWER, RED, TALENT, WEAPON
from questlog.rules.sword_sorcery.moments import Using
from questlog.rules.sword_sorcery.phases import ROUND, TURN, Round, in_battle, played_by_people
from questlog.rules.sword_sorcery.terms import CROWNS, WOUNDS

pack = load_pack(
    __file__,
    machines=[ROUND, TURN],
    dice=[RED, BLUE],
    boxes=[BOX],
    sheet=["hp", "move", "armour", "defence", "combat"],
    geometry=ql.Areas,
)


def _fall(table: Table, figure: Figure, by: Figure | None, cause: str) -> None:
    """A turn that ends in death was still taken, so the other side goes next."""
    table.advance_if_allowed(TURN, "fall", figure)
    life.kill(table, figure, by, cause)


TURNS = ql.Turns(
    ROUND, TURN, played_by_people, together=lambda table: True, asides=(Round.TIME, Round.JOURNEY)
)
EMPORIUM = ql.Shop(
    "ss.stats", wares=priced_cards, list_price=lambda table, name: card_named(table, name).price
)
pack.roles["card_texts"] = cards.card_texts
pack.recorders[TURN.name, "fall"] = events.TurnEnded
pack.use(
    TURNS,
    ql.HandOver(
        TURNS,
        closers={Round.TIME: "battle", Round.BATTLE: "end-round"},
        any_order=lambda table: in_battle(table) and ql.in_any_order(table),
        # Encounter cards can activate an enemy again.
        may_go_again=lambda table, figure: figure.side == ql.MONSTERS,
    ),
    ql.Life(WOUNDS, "core.life", maximum="hp", counts_up=True, fall=_fall),
    ql.Inventory(
        "ss.activity.actions",
        purse=CROWNS,
        unfit=cards.no_free_hand,
        worn=(WEAPON,),
        bound=(POWER, TALENT),
        reach=ql.SAME_AREA,
        things=cards.known_cards,
        kind_of=lambda table, name: card_named(table, name).kind,
    ),
    ql.OwnCards(
        cards.OWN_NUMBERS,
        cards.interpret,
        cards.playable_cards,
        cast_step="free",
        check_use=lambda table, figure, item: table.check(Using(figure, item)),
    ),
    EMPORIUM,
)

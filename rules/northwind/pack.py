"""The pack, its Emporium, and what its modules share."""

from collections.abc import Callable

from questlog.authoring import QUEST, Figure, Pack, PackData, Shop, Table, read_data, samples
from questlog.rules.northwind.components import BOX
from questlog.rules.northwind.phases import FISHING
from questlog.rules.sword_sorcery.api import ACT, Afflicted, card_named, priced_cards

pack = Pack(
    read_data(__file__, "rules.toml", PackData),
    machines=[FISHING],
    boxes=[BOX],
    samples={
        "quest": samples(__file__, "quests", "mere-of-teeth", "root-of-winter", "printed"),
        "party": samples(__file__, "parties", "northbound"),
    },
)


def _wares(table: Table) -> list[str]:
    """Soul Weapons are among them so that a buyer is told why they cannot be had."""
    box = BOX(table)
    return list(dict.fromkeys([*box.poles, *priced_cards(table), *box.soul_weapon_cards]))


def _not_for_sale(table: Table, hero: Figure, name: str) -> tuple[str, str] | None:
    if name in BOX(table).soul_weapon_cards:
        return "northwind.soul-weapon.acquire", "Soul Weapons are not for sale."
    return None


pack.use(
    Shop(
        "northwind.fishing.pole",
        wares=_wares,
        list_price=lambda table, name: card_named(table, name).price,
        objection=_not_for_sale,
    )
)

Effect = Callable[[Table, Figure, Afflicted], None]


def special(*names: str) -> Callable[[Effect], Effect]:
    """What happens to a figure that receives one of these special traits."""

    def register(run: Effect) -> Effect:
        for name in names:

            def answer(table: Table, figure: Figure, given: Afflicted, name: str = name) -> None:
                if given.name == name:
                    run(table, figure, given)

            pack.on(Afflicted, pack.data.traits[name].rule)(answer)
        return run

    return register


def act_two(table: Table) -> bool:
    return table.counter(QUEST, ACT) == 2


def flies(table: Table, figure: Figure) -> bool:
    return "flying" in figure.tags or table.has(figure, "flying") or table.has(figure, "airborne")


def note(table: Table, rule: str, figure: Figure | None, text: str) -> None:
    with table.citing(rule):
        table.say(figure, text)

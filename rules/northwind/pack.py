"""The pack, and what its modules share."""

from collections.abc import Callable

from questlog.authoring import QUEST, Figure, Table, load_pack
from questlog.rules.northwind.components import BOX
from questlog.rules.northwind.phases import FISHING
from questlog.rules.sword_sorcery.api import ACT, Afflicted

pack = load_pack(__file__, machines=[FISHING], boxes=[BOX])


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

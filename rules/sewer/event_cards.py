"""What the sewers' event cards share."""

from collections.abc import Callable

from questlog.authoring import Figure, Table, life, roll
from questlog.rules.sewer.pack import pack
from questlog.rules.sewer.whereabouts import in_sewers
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

Play = Callable[[Table, Figure], None]


def card(name: str) -> Callable[[Play], Play]:
    """Give an event card a function, of the table and the lantern bearer."""

    def register(play: Play) -> Play:
        @pack.on(moments.EventDrawn, f"sewer.event.{name}")
        def drawn(table: Table, bearer: Figure, event: moments.EventDrawn) -> None:
            if in_sewers(table) and event.card.rule == table.rule and not event.draft.settled:
                play(table, bearer)

        return play

    return register


def hurt(table: Table, figure: Figure, dice: str, cause: str) -> None:
    amount = roll(table, figure, "wounds", dice)
    with table.citing("sewer.base.wounds"):
        life.wound(table, figure, amount, cause=cause)


def random_warrior(table: Table) -> Figure:
    with table.citing("sewer.base.random"):
        return table.pick(None, "victim", whq.warriors(table))

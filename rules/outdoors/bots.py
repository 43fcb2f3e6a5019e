"""What bots do differently outdoors. The base game's bots do their fighting."""

from collections.abc import Iterator

from questlog.authoring import GM, HERO, Figure, Idea, Table, turns
from questlog.rules.outdoors import geometry, situation
from questlog.rules.outdoors.components import PRISONER
from questlog.rules.outdoors.pack import pack
from questlog.rules.warhammer_quest import api as whq

STALEMATE = 60  # Rounds.


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Idea]:
    if not situation.battle(table) or not (HERO in figure.tags or figure.kind == PRISONER):
        return
    if figure.kind != PRISONER:
        if situation.on_inches(table):
            wards = (ward for ward in table.figures() if ward.kind == PRISONER)
            yield from (("protect", ward.id) for ward in wards)
        yield from whq.warrior_ideas(table, figure)
        if situation.on_inches(table) and table.phase(whq.TURN, figure) == whq.Turn.READY:
            yield from _advance(table, figure)
    yield ("end",)


def _advance(table: Table, figure: Figure) -> Iterator[Idea]:
    enemies = geometry.field_of(table).by_distance(figure, whq.foes(table, figure))
    if enemies and not whq.in_reach(table, figure, enemies[0]):
        yield ("untie",)
        yield from (("move", "toward", foe.id) for foe in enemies[:2])


@pack.bot(by=GM)
def rulings(table: Table, _: None) -> Iterator[Idea]:
    if situation.battle(table) and turns.round_number(table) > STALEMATE:
        yield ("lost",)

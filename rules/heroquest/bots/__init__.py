"""Bots for monsters and heroes. They yield ideas, best first; the first legal one is played."""

from collections.abc import Iterator

from questlog.engine.api import BESIDE, GM, MONSTERS, Figure, Idea, Table, bestiary, turns
from questlog.rules.heroquest import book, edition, goal, search
from questlog.rules.heroquest.bots import bold, moves, wary
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN, Turn

DESPERATE, HOPELESS = 150, 250  # Rounds.


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Idea]:
    plans = _monster if figure.side == MONSTERS else _hero
    if table.mapped:
        yield from plans(table, figure)
    yield ("end",)


@pack.bot(by=GM)
def rulings(table: Table, _: None) -> Iterator[Idea]:
    """With no person to say so, a quest without a goal is done when its monsters are."""
    monsters = table.figures(MONSTERS) or bestiary.lurkers(table)
    if not monsters and not goal.progress(table) and not book.in_use(table):
        yield ("goal",)
    if turns.round_number(table) > HOPELESS:
        yield ("lost",)


def _monster(table: Table, monster: Figure) -> Iterator[Idea]:
    heroes = table.enemies(monster)
    yield from moves.attacks(table, monster, table.space.who(BESIDE, monster, heroes))
    if table.phase(TURN, monster) == Turn.READY:
        yield from moves.close_in(table, monster, heroes)


def _hero(table: Table, hero: Figure) -> Iterator[Idea]:
    desperate = turns.round_number(table) > DESPERATE
    is_wary = edition.edition_name(table) == edition.US and not desperate
    yield from wary.ideas(table, hero) if is_wary else bold.ideas(table, hero)
    if desperate:  # A lost party tempts fate, so that the game ends.
        yield "search", search.TREASURE

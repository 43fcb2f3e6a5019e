"""Bots for monsters and heroes. They yield ideas, best first; the first legal one is played."""

from collections.abc import Iterator

from questlog.engine.notation import Command
from questlog.engine.table import Table
from questlog.engine.table.space import BESIDE
from questlog.engine.tabletop import bestiary, turns
from questlog.events.parts import GM, MONSTERS, Figure
from questlog.rules.heroquest import book, goal
from questlog.rules.heroquest.bots import bold, wary
from questlog.rules.heroquest.bots.moves import Idea, attacks, close_in
from questlog.rules.heroquest.edition import US, edition_name
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import TURN, Turn
from questlog.rules.heroquest.search import TREASURE

DESPERATE, HOPELESS = 150, 250  # Rounds.


@pack.bot()
def ideas(table: Table, figure: Figure) -> Iterator[Command]:
    plans = _monster if figure.side == MONSTERS else _hero
    if table.mapped:
        for verb, *args in plans(table, figure):
            yield Command(figure.id, verb, tuple(args))
    yield Command(figure.id, "end")


@pack.bot(by=GM)
def rulings(table: Table, _: None) -> Iterator[Command]:
    """With no person to say so, a quest without a goal is done when its monsters are."""
    monsters = table.figures(MONSTERS) or bestiary.lurkers(table)
    if not monsters and not goal.progress(table) and not book.in_use(table):
        yield Command(GM, "goal")
    if turns.round_number(table) > HOPELESS:
        yield Command(GM, "lost")


def _monster(table: Table, monster: Figure) -> Iterator[Idea]:
    heroes = table.enemies(monster)
    yield from attacks(table, monster, table.space.who(BESIDE, monster, heroes))
    if table.phase(TURN, monster) == Turn.READY:
        yield from close_in(table, monster, heroes)


def _hero(table: Table, hero: Figure) -> Iterator[Idea]:
    desperate = turns.round_number(table) > DESPERATE
    is_wary = edition_name(table) == US and not desperate
    yield from wary.ideas(table, hero) if is_wary else bold.ideas(table, hero)
    if desperate:  # A lost party tempts fate, so that the game ends.
        yield "search", TREASURE

"""The plainest dungeon crawl: heroes in turn, then the monsters, with one action each.

A new base game can start from this, and replace a part at a time.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum

from attrs import evolve, field

from questlog.engine.content.reader import Source
from questlog.engine.pack import Pack
from questlog.engine.phases import STAY, Auto, Machine, To
from questlog.engine.table import Table
from questlog.engine.tabletop.bestiary import Bestiary, StatLine, kinds, summon
from questlog.engine.tabletop.campaign import Campaign
from questlog.engine.tabletop.handover import HandOver
from questlog.engine.tabletop.inventory import Inventory
from questlog.engine.tabletop.life import Life
from questlog.engine.tabletop.placing import Placing
from questlog.engine.tabletop.results import Results
from questlog.engine.tabletop.roster import Roster
from questlog.engine.tabletop.shop import Shop
from questlog.engine.tabletop.stating import PRICE, OwnCards
from questlog.engine.tabletop.turns import (
    Turns,
    all_have_gone,
    in_a_quest,
    is_next,
    no_hero_is_left,
)
from questlog.events.classes import frozen
from questlog.events.parts import MONSTERS, QUEST, Figure, Name
from questlog.projections.state import Document

MOST_OF_A_KIND = 100
GOAL = "goal"  # A marker of a quest that is won when its monsters are dead.


class Round(StrEnum):
    MUSTERING = "mustering"
    HEROES = "heroes"
    MONSTERS = "monsters"
    OVER = "over"
    TOWN = "town"


class Turn(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    STANDING_BY = "standing-by"
    ACTED = "acted"
    ENDED = "ended"


def _goal_is_met(table: Table) -> bool:
    return GOAL in table.markers(QUEST) and not table.figures(MONSTERS)


def _between_quests(table: Table, hero: Figure) -> bool:
    return not in_a_quest(table)


def _all_are_bots(table: Table) -> bool:
    """A person may have monsters on the real table that we have not heard of, and says `end`."""
    return table.state.seats[MONSTERS].player == "bot"


def _bots_are_done(table: Table) -> bool:
    return _all_are_bots(table) and all_have_gone(table)


_PLAYING = (Round.HEROES, Round.MONSTERS)
ROUND = Machine(
    "round",
    "core.round",
    list(Round),
    {
        "start": {Round.MUSTERING: Auto(Round.HEROES)},
        "win": {_PLAYING: (Auto(Round.OVER, _goal_is_met), Round.OVER)},
        "lose": {_PLAYING: (Auto(Round.OVER, no_hero_is_left), Round.OVER)},
        "monsters": {Round.HEROES: Auto(Round.MONSTERS, all_have_gone, order=20)},
        "new-round": {Round.MONSTERS: (Auto(Round.HEROES, _bots_are_done, order=20), Round.HEROES)},
        "next": {_PLAYING: STAY},
        "intervene": {_PLAYING: STAY},
        "handle": {(*_PLAYING, Round.TOWN): STAY},
        "next-quest": {Round.OVER: Round.TOWN, Round.TOWN: STAY},
        "shop": {Round.TOWN: STAY},
        "depart": {Round.TOWN: Round.MUSTERING},
    },
)
_UP = (Turn.READY, Turn.ACTED)
TURN = Machine(
    "turn",
    "core.round",
    list(Turn),
    {
        "begin": {Turn.WAITING: (Auto(Turn.READY, is_next, order=20), Turn.READY)},
        "skip": {(Turn.WAITING, Turn.STANDING_BY): Turn.ENDED},
        "stand-by": {Turn.READY: Turn.STANDING_BY},
        "resume": {Turn.STANDING_BY: (Auto(Turn.READY, is_next, order=20), Turn.READY)},
        "act": {Turn.READY: Turn.ACTED},
        "handle": {_UP: STAY, Turn.WAITING: To(STAY, _between_quests)},
        "end": {_UP: Turn.ENDED},
        "interrupt": {_UP: Turn.WAITING},
        "reset": {tuple(Turn): Turn.WAITING},
    },
    per_figure=True,
)


@frozen
class Quest:
    """With `monsters`, it is won when they are dead. With none, the GM says when."""

    title: str
    briefing: str = ""
    monsters: Mapping[Name, int] = field(factory=dict)


@frozen
class UsualCrawl:
    """Every part of the tabletop, for a game that names its `life` counter and its figures."""

    life: str
    heroes: Callable[[Table], Mapping[str, StatLine]]
    monsters: Callable[[Table], Mapping[str, StatLine]]

    def install(self, pack: Pack) -> None:
        turns = Turns(ROUND, TURN, _in_order, together=_is_monsters_phase)
        pack.machines += [ROUND, TURN]
        numbers = {"item": PRICE, **pack.data.names.get("numbers", {})}  # The shop reads it.
        pack.data = evolve(pack.data, names={**pack.data.names, "numbers": numbers})
        pack.use(
            turns,
            HandOver(turns, {Round.MONSTERS: "end"}, end_monsters="new-round"),
            Life(self.life, "core.life"),
            Bestiary(self.monsters),
            Roster(self.heroes),
            Inventory("core.belongings"),
            Shop("core.belongings"),
            Placing(),
            Results(),
            OwnCards(),
            Campaign(ROUND, "core.round", _read_quest, _set_up),
        )


def _in_order(table: Table) -> list[Figure]:
    phase = table.phase(ROUND)
    return [figure for figure in table.figures() if figure.side == phase]


def _is_monsters_phase(table: Table) -> bool:
    return table.phase(ROUND) == Round.MONSTERS


def _read_quest(table: Table, document: Document) -> Quest:
    source = Source(document.name, document.text)
    quest = source.read(Quest)
    for kind, count in quest.monsters.items():
        source.known("monsters", "monster", kind, kinds(table))
        if not 1 <= count <= MOST_OF_A_KIND:
            source.problem("monsters", f"there are from 1 to {MOST_OF_A_KIND} of a kind.", kind)
    source.check()
    return quest


def _set_up(table: Table, quest: Quest) -> None:
    for kind, count in quest.monsters.items():
        for _ in range(count):
            summon(table, kind)
    if quest.monsters:
        table.mark(QUEST, GOAL, "kill-all")
    else:
        table.unmark(QUEST, GOAL)

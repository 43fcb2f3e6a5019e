"""The order of play: the phases of a quest and of each figure's turn, and who goes after whom."""

from enum import StrEnum

from questlog.engine.api import HEROES, MONSTERS, STAY, Auto, Figure, Machine, Table, To, turns
from questlog.rules.heroquest.goal import goal_is_reached, party_has_escaped, someone_can_leave

FOLLOWS = "_follows"  # An effect: this figure's turn comes straight after that of its source.


class Round(StrEnum):
    MUSTERING = "mustering"
    HEROES = "heroes"
    MONSTERS = "monsters"
    OVER = "over"
    TOWN = "town"


class Turn(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    STANDING_BY = "standing-by"  # With no positions, another hero goes first.
    MOVING = "moving"
    MOVED = "moved"  # The move is over, and the action is still to come.
    ACTED = "acted"
    LEAVING = "leaving"  # Moving, after the action.
    STRIKING = "striking"  # Between the two attacks of a Heroic Brew.
    STRIKING_MOVED = "striking-moved"
    DONE = "done"
    ENDED = "ended"


def _all_on_the_map_have_gone(table: Table) -> bool:
    """With no positions there may be monsters that we have not heard of, so the GM says `end`."""
    return table.mapped and turns.all_have_gone(table)


_PLAYING = (Round.HEROES, Round.MONSTERS)
ROUND = Machine(
    "round",
    "hq.turn.order",
    list(Round),
    {
        "start": {Round.MUSTERING: Auto(Round.HEROES)},
        "monsters": {Round.HEROES: Auto(Round.MONSTERS, turns.all_have_gone, order=20)},
        "new-round": {
            Round.MONSTERS: (Auto(Round.HEROES, _all_on_the_map_have_gone, order=20), Round.HEROES)
        },
        "next": {_PLAYING: STAY},
        "goal": {_PLAYING: (Auto(STAY, goal_is_reached), STAY)},
        "leave": {_PLAYING: Auto(STAY, someone_can_leave)},
        "win": {_PLAYING: (Auto(Round.OVER, party_has_escaped), Round.OVER)},
        "lose": {_PLAYING: (Auto(Round.OVER, turns.no_hero_is_left), Round.OVER)},
        "next-quest": {Round.OVER: Round.TOWN, Round.TOWN: STAY},
        "shop": {Round.TOWN: STAY},
        "handle": {(*_PLAYING, Round.TOWN): STAY},
        "depart": {Round.TOWN: Round.MUSTERING},
        # The GM's word.
        "intervene": {_PLAYING: STAY},
        "change-sides": {Round.HEROES: Round.MONSTERS, Round.MONSTERS: Round.HEROES},
    },
)


def _is_heroic(table: Table, figure: Figure) -> bool:
    return table.has(figure, "heroic")


def _may_have_moved_unseen(table: Table, figure: Figure) -> bool:
    return not table.mapped


def _in_town(table: Table, figure: Figure) -> bool:
    return table.phase(ROUND) == Round.TOWN


_MOBILE = (Turn.READY, Turn.MOVING, Turn.ACTED, Turn.LEAVING, Turn.STRIKING)
ACTIVE = (*_MOBILE, Turn.MOVED, Turn.STRIKING_MOVED)
TURN = Machine(
    "turn",
    "hq.turn.structure",
    list(Turn),
    {
        "begin": {Turn.WAITING: (Auto(Turn.READY, turns.is_next, order=20), Turn.READY)},
        "skip": {(Turn.WAITING, Turn.STANDING_BY): Turn.ENDED},
        "stand-by": {Turn.READY: Turn.STANDING_BY},
        "resume": {Turn.STANDING_BY: (Auto(Turn.READY, turns.is_next, order=20), Turn.READY)},
        "move": {
            (Turn.READY, Turn.MOVING): Turn.MOVING,
            (Turn.ACTED, Turn.LEAVING, Turn.STRIKING): Turn.LEAVING,
        },
        # The end of the move. It comes just before an action cuts a move off, or the turn is over.
        "halt": {
            Turn.MOVING: Turn.MOVED,
            Turn.LEAVING: Turn.DONE,
            Turn.READY: To(Turn.MOVED, _may_have_moved_unseen),
            (Turn.ACTED, Turn.STRIKING): To(Turn.DONE, _may_have_moved_unseen),
        },
        "act": {Turn.READY: Turn.ACTED, (Turn.MOVING, Turn.MOVED): Turn.DONE},
        "attack": {
            Turn.READY: (To(Turn.STRIKING, _is_heroic), Turn.ACTED),
            (Turn.MOVING, Turn.MOVED): (To(Turn.STRIKING_MOVED, _is_heroic), Turn.DONE),
            Turn.STRIKING: Turn.ACTED,
            Turn.STRIKING_MOVED: Turn.DONE,
        },
        # These cost nothing.
        "roll": {_MOBILE: STAY},
        "open": {_MOBILE: STAY},
        "free": {ACTIVE: STAY},
        "handle": {ACTIVE: STAY, Turn.WAITING: To(STAY, _in_town)},
        # A trap or the like finishes a turn early.
        "finish": {(*ACTIVE, Turn.DONE): Turn.DONE},
        "end": {ACTIVE: Turn.ENDED, Turn.DONE: Auto(Turn.ENDED, order=10)},
        # The GM's word.
        "interrupt": {ACTIVE: Turn.WAITING},
        "reset": {tuple(Turn): Turn.WAITING},
        "grant": {Turn.WAITING: Turn.READY},
    },
    per_figure=True,
)


def leader(table: Table, figure: Figure) -> Figure | None:
    return table.effect_source(figure, FOLLOWS)


def is_monsters_phase(table: Table) -> bool:
    return table.phase(ROUND) == Round.MONSTERS


def in_order(table: Table) -> list[Figure]:
    """The figures of the side whose phase it is."""
    phase = table.phase(ROUND)
    if phase == Round.MONSTERS:
        return [each for each in table.figures(MONSTERS) if not table.effect(each, "dormant")]
    if phase != Round.HEROES:
        return []
    seats = list(table.state.figures)
    return sorted(table.figures(HEROES), key=lambda f: seats.index((leader(table, f) or f).id))

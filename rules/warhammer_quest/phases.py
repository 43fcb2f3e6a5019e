"""The order of play. What the rulebook calls a turn is a round here, and each figure has a turn."""

from enum import StrEnum

from questlog.engine import api as ql
from questlog.engine.api import MONSTERS, STAY, Auto, Figure, Table, events
from questlog.engine.tabletop.turns import all_have_gone, all_that_there_are_have_gone, is_next
from questlog.rules.warhammer_quest import moments, settings
from questlog.rules.warhammer_quest.figures import WARRIORS, able, by_hand, fallen, leader, warriors

WEEKS = "weeks-to-go"
HALTED = "_halted"  # The quest's marker, while a journey waits for a hazard from the book.
STORMED = "_stormed"  # The quest's marker, once the objective room has been entered.
HAS_A_LAST_WORD = "last-word"  # A stat: above 0, the Exploration Phase waits for this warrior.


class Round(StrEnum):
    MUSTERING = "mustering"
    POWER = "power"
    WARRIORS = "warriors"
    MONSTERS = "monsters"
    EXPLORATION = "exploration"
    OVER = "over"
    ROAD = "road"
    JOURNEY = "journey"
    SETTLEMENT = "settlement"


class Turn(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    STANDING_BY = "standing-by"
    MOVING = "moving"
    FIGHTING = "fighting"
    CLOSING = "closing"  # The Exploration Phase waits for him to explore or to heal.
    DONE = "done"
    ENDED = "ended"


def in_order(table: Table) -> list[Figure]:
    """The lantern bearer, the others by Initiative and then their allies; or else the monsters."""
    phase = table.phase(ROUND)
    if phase == Round.WARRIORS:
        allies = [figure for figure in table.figures(WARRIORS) if ql.HERO not in figure.tags]
        return _by_initiative(table) + allies
    monsters = table.figures(MONSTERS) if phase == Round.MONSTERS else []
    if monsters and not by_hand(table):
        table.consult(moments.Queueing(monsters[0], monsters))
    return monsters


def _by_initiative(table: Table) -> list[Figure]:
    """Those whose turn is over come first, which spares reckoning their Initiative."""
    party = warriors(table)
    gone = [warrior for warrior in party if table.phase(TURN, warrior) == Turn.ENDED]
    rest = [warrior for warrior in party if table.phase(TURN, warrior) != Turn.ENDED]
    if len(rest) > 1:
        first = leader(table)
        rest.sort(key=lambda w: (w.id != first.id, -table.stat(w, "initiative")))
    return gone + rest


def all_go_at_once(table: Table) -> bool:
    return table.phase(ROUND) == Round.MONSTERS and by_hand(table)


def power_roll(table: Table) -> int:
    """The die of the Power Phase that is being played, or 0."""
    rolls = (event for event in table.events if isinstance(event, events.DiceRolled))
    return next((roll.result for roll in rolls if roll.purpose == "power"), 0)


def _power_roll_is_low(table: Table) -> bool:
    highest = table.stat(leader(table), "unexpected-on", base=1)
    return 0 < power_roll(table) <= highest and bool(settings.indoors(table))


def _last_monster_is_gone(table: Table) -> bool:
    """The slain stay among the figures until the combat is over."""
    monsters = [figure for figure in table.state.figures.values() if figure.side == MONSTERS]
    return bool(monsters) and not any(map(table.in_play, monsters))


def _objective_is_cleared(table: Table) -> bool:
    if STORMED not in table.markers(ql.QUEST) or table.figures(MONSTERS):
        return False
    return bool(warriors(table)) and not fallen(table)


def _dungeon_is_deserted(table: Table) -> bool:
    return not warriors(table) and bool(settings.indoors(table))


def has_halted(table: Table) -> bool:
    return HALTED in table.markers(ql.QUEST)


def _weeks_remain(table: Table) -> bool:
    return table.counter(ql.QUEST, WEEKS) > 0 and bool(warriors(table)) and not has_halted(table)


def _no_week_remains(table: Table) -> bool:
    return not _weeks_remain(table) and not has_halted(table)


def _is_helpless(table: Table, figure: Figure) -> bool:
    return not able(table, figure)


def _plays_itself(table: Table, figure: Figure) -> bool:
    return figure.side == MONSTERS and table.phase(ROUND) == Round.MONSTERS and not by_hand(table)


def _has_a_last_word(table: Table, figure: Figure) -> bool:
    return able(table, figure) and table.stat(figure, HAS_A_LAST_WORD, base=0) > 0


def _is_no_monster(table: Table, figure: Figure) -> bool:
    return figure.side != MONSTERS


def _outside_exploration(table: Table, figure: Figure) -> bool:
    return table.phase(ROUND) != Round.EXPLORATION


_IN_TURNS = (Round.WARRIORS, Round.MONSTERS)
_AFTER_POWER = (*_IN_TURNS, Round.EXPLORATION)
PLAYING = (Round.POWER, *_AFTER_POWER)
_BETWEEN_QUESTS = (Round.ROAD, Round.SETTLEMENT)

ROUND = ql.Machine(
    "game",
    "whq.turn",
    list(Round),
    {
        "start": {Round.MUSTERING: Auto(Round.POWER)},
        # The Power Phase is one die. Within "roll-power", wizards draw their power from it, house
        # rules answer `PowerRolled`, and then a low roll brings an Unexpected Event.
        "roll-power": {Round.POWER: Auto(Round.WARRIORS, rule="whq.phase.power", order=20)},
        "draw-power": {Round.POWER: STAY},
        "unexpected-event": {Round.POWER: ql.To(STAY, _power_roll_is_low)},
        # A room's event comes as the Monsters' Phase begins, and the fallen die as the round ends.
        "monsters": {Round.WARRIORS: Auto(Round.MONSTERS, all_have_gone, order=20)},
        "exploration": {
            Round.MONSTERS: (
                Auto(Round.EXPLORATION, all_that_there_are_have_gone, order=30),
                Round.EXPLORATION,
            )
        },
        "new-round": {Round.EXPLORATION: Auto(Round.POWER, all_have_gone, order=20)},
        "end-combat": {PLAYING: Auto(STAY, _last_monster_is_gone, order=5)},
        # The end of an adventure. After "abandon" it is lost, unless a rule brings a warrior back.
        "win": {
            (Round.EXPLORATION, Round.POWER): Auto(Round.OVER, _objective_is_cleared, order=8),
            PLAYING: Round.OVER,
        },
        "abandon": {PLAYING: Auto(STAY, _dungeon_is_deserted, order=8)},
        "lose": {PLAYING: Round.OVER},
        # The journey, with a hazard a week, can be left out.
        "next-quest": {Round.OVER: Round.ROAD, _BETWEEN_QUESTS: STAY},
        "travel": {Round.ROAD: Round.JOURNEY},
        "week": {Round.JOURNEY: Auto(STAY, _weeks_remain, order=20)},
        "arrive": {Round.JOURNEY: Auto(Round.SETTLEMENT, _no_week_remains, order=20)},
        "depart": {_BETWEEN_QUESTS: Round.MUSTERING},
        # What may be done in each phase.
        "move": {_IN_TURNS: STAY},
        "attack": {_IN_TURNS: STAY},
        "act": {_IN_TURNS: STAY},
        "toil": {_IN_TURNS: STAY},
        "enter": {Round.WARRIORS: STAY, Round.EXPLORATION: ql.To(STAY, settings.from_the_book)},
        "explore": {Round.EXPLORATION: STAY},
        "cast": {_AFTER_POWER: STAY},
        "next": {_AFTER_POWER: STAY, Round.JOURNEY: ql.To(STAY, has_halted)},
        "handle": {(*_AFTER_POWER, *_BETWEEN_QUESTS): STAY, Round.JOURNEY: ql.To(STAY, has_halted)},
        "shop": {Round.SETTLEMENT: STAY},
        "intervene": {PLAYING: STAY},
    },
)

_BEFORE_ATTACKING = (Turn.READY, Turn.MOVING)
ACTIVE = (*_BEFORE_ATTACKING, Turn.FIGHTING, Turn.CLOSING)
_IN_ITS_TURN = (Auto(Turn.READY, is_next, order=20), Turn.READY)
_NO_TURNS = "Nobody takes a turn in the Exploration Phase."

TURN = ql.Machine(
    "turn",
    "whq.phase.warriors",
    list(Turn),
    {
        "begin": {Turn.WAITING: _IN_ITS_TURN},
        "skip": {(Turn.WAITING, Turn.STANDING_BY, *ACTIVE): Turn.ENDED},
        "stand-by": {Turn.READY: Turn.STANDING_BY},
        "resume": {Turn.STANDING_BY: _IN_ITS_TURN},
        # A figure moves, and then makes its attacks or does one "act" in their place. To "toil"
        # takes the whole turn, and to "prepare" takes none of it.
        "prepare": {_BEFORE_ATTACKING: STAY},
        "move": {_BEFORE_ATTACKING: Turn.MOVING},
        "attack": {(*_BEFORE_ATTACKING, Turn.FIGHTING): Turn.FIGHTING},
        "act": {_BEFORE_ATTACKING: Turn.DONE},
        "toil": {Turn.READY: Turn.DONE},
        # A monster picks a target, closes in and attacks: by itself, or when it is told to.
        "hunt": {Turn.READY: Auto(Turn.MOVING, _plays_itself, rule="whq.phase.monsters", order=15)},
        "hunt-when-told": {Turn.READY: Turn.MOVING},
        "close": {(Turn.WAITING, Turn.ENDED): ql.To(Turn.CLOSING, _has_a_last_word)},
        "finish": {ACTIVE: Turn.DONE},
        "end": {
            Turn.DONE: Auto(Turn.ENDED, order=10),
            ACTIVE: (Auto(Turn.ENDED, _is_helpless, order=10), Turn.ENDED),
        },
        # For `gm turn`.
        "interrupt": {ACTIVE: ql.To(Turn.WAITING, _is_no_monster)},
        "reset": {tuple(Turn): Turn.WAITING},
        "grant": {Turn.WAITING: ql.To(Turn.READY, _outside_exploration, _NO_TURNS, "whq.turn")},
    },
    per_figure=True,
)

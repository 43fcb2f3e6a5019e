"""The order of play: the round, and each figure's turn within its Battle Phase."""

from enum import StrEnum

from questlog.engine import api as ql
from questlog.engine.api import Auto, Figure, Table, bestiary, turns
from questlog.rules.sword_sorcery.components import ACTION, COMBAT, FREE, MOVING
from questlog.rules.sword_sorcery.moments import Doing
from questlog.rules.sword_sorcery.souls import spenders
from questlog.rules.sword_sorcery.terms import GOAL, KO, LAST_ROUND


class Round(StrEnum):
    MUSTERING = "mustering"
    TIME = "time"
    BATTLE = "battle"
    EVENT = "event"
    OVER = "over"
    JOURNEY = "journey"


class Turn(StrEnum):
    """Every figure that could take the next turn is ready, and the first to act becomes active.

    In the Time Phase and on a Journey, a hero who has something to decide is ready, with no turn.
    """

    WAITING = "waiting"
    READY = "ready"
    ACTIVE = "active"
    ENDED = "ended"


def in_battle(table: Table, figure: Figure | None = None) -> bool:
    return table.phase(ROUND) == Round.BATTLE


def on_journey(table: Table) -> bool:
    return table.phase(ROUND) == Round.JOURNEY


def scripted(table: Table) -> bool:
    """Whether Questlog runs the enemies. If not, the GM does, from the real cards."""
    return table.mapped and table.option("enemy-turns") == "scripted"


def heroes_to_come(table: Table) -> list[Figure]:
    return turns.in_phase(table, Turn.WAITING, Turn.READY, side=ql.HEROES)


# The round


def _last_enemy_is_dead(table: Table) -> bool:
    if GOAL not in table.markers(ql.QUEST) or table.figures(ql.MONSTERS):
        return False
    if table.mapped and table.inputs.rehearsal:  # A player cannot know whether more lie in wait.
        return False
    return all("side" in each.details for each in bestiary.lurkers(table))  # Only allies have one.


def _time_is_up(table: Table) -> bool:
    return turns.round_number(table) == table.counter(ql.QUEST, LAST_ROUND)


def _nothing_to_buy(table: Table) -> bool:
    return not any(table.phase(TURN, hero) == Turn.READY for hero in spenders(table))


def _an_enemy_is_due(table: Table) -> bool:
    """One enemy goes after each hero, and after the last hero all the others do."""
    if not turns.nobody_acts(table) or not scripted(table):
        return False
    last = table.state.figures.get(table.state.last_to_act)
    their_turn = (last and last.side == ql.HEROES) or not heroes_to_come(table)
    return their_turn and bool(turns.in_phase(table, Turn.WAITING, side=ql.MONSTERS))


def _all_have_acted(table: Table) -> bool:
    """With no positions there may be enemies that we have not heard of, so the GM says when."""
    return table.mapped and turns.all_have_gone(table)


def _all_are_ready_to_go(table: Table) -> bool:
    return bool(ql.party(table)) and turns.all_have_gone(table)


_IN_QUEST = (Round.TIME, Round.BATTLE, Round.EVENT)
_WIPED_OUT = Auto(Round.OVER, turns.no_hero_is_left, order=4)
_OUT_OF_TIME = Auto(Round.OVER, _time_is_up, order=6)
_TO_BATTLE = Auto(Round.BATTLE, _nothing_to_buy, rule="ss.phase.battle", order=10)
_SCRIPT = Auto(ql.STAY, _an_enemy_is_due, rule="ss.enemy.activation", order=10)
_TO_EVENT = Auto(Round.EVENT, _all_have_acted, rule="ss.phase.event", order=12)

ROUND: ql.Machine[Round] = ql.Machine(
    "round",
    "ss.round",
    list(Round),
    {
        "start": {Round.MUSTERING: Auto(Round.TIME)},
        "spend-souls": {(Round.TIME, Round.JOURNEY): ql.STAY},
        "battle": {Round.TIME: (_TO_BATTLE, Round.BATTLE)},
        "handle": {(Round.BATTLE, Round.JOURNEY): ql.STAY},
        "move": {Round.BATTLE: ql.STAY},
        "fight": {Round.BATTLE: ql.STAY},
        "act": {Round.BATTLE: ql.STAY},
        "dash": {Round.BATTLE: ql.STAY},
        "free": {Round.BATTLE: ql.STAY},
        "use": {Round.BATTLE: ql.STAY},
        "enemy-turn": {Round.BATTLE: _SCRIPT},  # The script plays one whole turn.
        "event": {Round.BATTLE: (_TO_EVENT, Round.EVENT)},
        "new-round": {Round.EVENT: Auto(Round.TIME, order=10)},
        "intervene": {_IN_QUEST: ql.STAY},
        "lose": {
            (Round.TIME, Round.BATTLE): (_WIPED_OUT, Round.OVER),
            Round.EVENT: (_WIPED_OUT, _OUT_OF_TIME, Round.OVER),
        },
        "win": {_IN_QUEST: (Auto(Round.OVER, _last_enemy_is_dead, order=5), Round.OVER)},
        "next-quest": {Round.OVER: Round.JOURNEY, Round.JOURNEY: ql.STAY},
        "shop": {Round.JOURNEY: ql.STAY},
        "trade": {Round.JOURNEY: ql.STAY},
        "depart": {Round.JOURNEY: (Auto(Round.MUSTERING, _all_are_ready_to_go), Round.MUSTERING)},
    },
)


# Who goes next


def played_by_people(table: Table) -> list[Figure]:
    """The figures that are offered a turn in the present phase."""
    if on_journey(table):
        return ql.party(table)
    if not in_battle(table):
        return []
    return table.figures(ql.HEROES if scripted(table) else None)


def _could_go_next(table: Table, figure: Figure) -> bool:
    if Turn.ACTIVE in table.state.phases.get(TURN.name, {}).values():
        return False
    return figure.id in [each.id for each in turns.to_come(table)]


# What a turn may hold


def used(table: Table, figure: Figure, what: str) -> int:
    """How much of something the figure has used in the turn under way."""
    return turns.spent(table, figure, what) if table.phase(TURN, figure) == Turn.ACTIVE else 0


def left(table: Table, figure: Figure, activity: str) -> int:
    allowed = 1 if activity in (MOVING, FREE) else table.stat(figure, activity)
    return allowed - used(table, figure, activity)


def _is_within_budget(table: Table, figure: Figure, activity: str) -> bool:
    # What is forbidden outright, as by a Stun, is let through for its veto to give the reason.
    return left(table, figure, activity) > 0 or bool(table.objection(Doing(figure, activity)))


def _has_a_movement_left(table: Table, figure: Figure) -> bool:
    return _is_within_budget(table, figure, MOVING)


def _has_a_combat_left(table: Table, figure: Figure) -> bool:
    return _is_within_budget(table, figure, COMBAT)


def _has_an_action_left(table: Table, figure: Figure) -> bool:
    return _is_within_budget(table, figure, ACTION)


def is_a_floored_enemy(table: Table, figure: Figure) -> bool:
    return figure.side == ql.MONSTERS and table.has(figure, KO)


BUDGET = "ss.activity.budget"
_MOVEMENT = ql.To(ql.STAY, _has_a_movement_left, "{} has no Movement left this turn.", BUDGET)
_COMBAT = ql.To(ql.STAY, _has_a_combat_left, "{} has no Combat left this turn.", BUDGET)
_ACTION = ql.To(ql.STAY, _has_an_action_left, "{} has no Action left this turn.", BUDGET)

_OFFERED = Auto(Turn.READY, _could_go_next, rule="ss.phase.battle.order", order=11)
_BEGUN = ql.To(Turn.ACTIVE, in_battle, "Turns are taken in the Battle Phase.")
_UP = (Turn.READY, Turn.ACTIVE)

TURN: ql.Machine[Turn] = ql.Machine(
    "turn",
    "ss.phase.battle",
    list(Turn),
    {
        "offer": {Turn.WAITING: (_OFFERED, Turn.READY)},
        "begin": {(Turn.WAITING, Turn.READY): _BEGUN},
        "skip": {(Turn.WAITING, Turn.READY): Turn.ENDED},
        # In the Battle Phase, each trigger from here to "end" first begins a ready figure's turn.
        "move": {_UP: _MOVEMENT},
        "fight": {_UP: _COMBAT},
        "act": {_UP: _ACTION},
        "dash": {_UP: (ql.To(ql.STAY, is_a_floored_enemy), _ACTION)},
        "free": {_UP: ql.STAY},
        "use": {_UP: ql.STAY},  # The card says which of the above follows.
        "handle": {_UP: ql.STAY},  # So does the deed.
        "end": {_UP: Turn.ENDED},
        "fall": {Turn.ACTIVE: Turn.ENDED},
        "reset": {tuple(Turn): Turn.WAITING},
    },
    per_figure=True,
)

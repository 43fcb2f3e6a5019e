"""What these rules add to the order of play: battles on the road, and quests that are journeys."""

from questlog.authoring import (
    MONSTERS,
    QUEST,
    STAY,
    Auto,
    Table,
    To,
    heroes,
)
from questlog.rules.outdoors.components import OUTDOORS
from questlog.rules.outdoors.situation import CLEAR, ROUTE, battle, overcome
from questlog.rules.warhammer_quest import api as whq

_RULE = "outdoors.hazard.choice"


def _quest_is_a_journey(table: Table) -> bool:
    return whq.read_quest(table, table.state.documents["quest"]).setting == OUTDOORS


def _route_names_a_hazard(table: Table) -> bool:
    return bool(table.markers(QUEST).get(ROUTE) and whq.warriors(table))


def _route_is_at_its_end(table: Table) -> bool:
    """Weeks that were added on the way are rolled for by the base game."""
    no_hazard_is_left = table.markers(QUEST).get(ROUTE) == ""
    return no_hazard_is_left and table.counter(QUEST, whq.WEEKS) <= 0 and bool(whq.warriors(table))


def _no_warrior_is_left(table: Table) -> bool:
    return not whq.warriors(table)


def _in_a_battle(table: Table) -> bool:
    return bool(battle(table))


def _is_decided(table: Table) -> bool:
    if not table.figures(MONSTERS):  # The fallen still have the rest of the turn to be healed in.
        return not whq.fallen(table)
    return not whq.warriors(table) or overcome(table)


def _went_well(table: Table) -> bool:
    return not table.figures(MONSTERS) or any(hero.status == CLEAR for hero in heroes(table))


def _battle_is_won(table: Table) -> bool:
    return _in_a_battle(table) and _is_decided(table) and _went_well(table)


def _battle_is_lost(table: Table) -> bool:
    return _in_a_battle(table) and _is_decided(table) and not _went_well(table)


_BY_THE_GMS_WORD = To(whq.Round.JOURNEY, _in_a_battle)

ROUND = whq.ROUND.extended(
    {
        # A quest can be nothing but a journey.
        "set-out": {
            whq.Round.MUSTERING: Auto(whq.Round.JOURNEY, _quest_is_a_journey, rule=_RULE, order=-1)
        },
        "next-hazard": {whq.Round.JOURNEY: Auto(STAY, _route_names_a_hazard, order=19)},
        "win": {
            whq.Round.JOURNEY: Auto(whq.Round.OVER, _route_is_at_its_end, rule=_RULE, order=19)
        },
        "lose": {
            whq.Round.JOURNEY: Auto(whq.Round.OVER, _no_warrior_is_left, rule=_RULE, order=19)
        },
        # A hazard can break a journey for a battle, which has the base game's rounds.
        "give-battle": {whq.Round.JOURNEY: whq.Round.POWER},
        "win-battle": {
            whq.PLAYING: (
                Auto(whq.Round.JOURNEY, _battle_is_won, rule=_RULE, order=4),
                _BY_THE_GMS_WORD,
            )
        },
        "lose-battle": {
            whq.PLAYING: (
                Auto(whq.Round.JOURNEY, _battle_is_lost, rule=_RULE, order=4),
                _BY_THE_GMS_WORD,
            )
        },
    }
)

"""What these rules add to the order of play: battles on the road, and quests that are journeys."""

from questlog.authoring import MONSTERS, QUEST, STAY, Auto, Table, To, heroes, turns
from questlog.rules.outdoors.components import OUTDOORS, OWN
from questlog.rules.outdoors.situation import CLEAR, ROUTE, battle, overcome
from questlog.rules.warhammer_quest import api as whq

_RULE = "outdoors.hazard.choice"


def _quest_is_a_journey(table: Table) -> bool:
    document = table.state.documents.get("quest")  # It is put away as set-up begins.
    return document is not None and whq.read_quest(table, document).setting == OUTDOORS


def _route_names_a_hazard(table: Table) -> bool:
    return bool(table.markers(QUEST).get(ROUTE) and whq.warriors(table))


def _route_is_at_its_end(table: Table) -> bool:
    """Weeks that were added on the way are rolled for by the base game."""
    no_hazard_is_left = table.markers(QUEST).get(ROUTE) == ""
    no_week_is_left = table.counter(QUEST, whq.WEEKS) <= 0 and not whq.has_halted(table)
    return no_hazard_is_left and no_week_is_left and bool(whq.warriors(table))


def _halted_on_a_route(table: Table) -> bool:
    return whq.has_halted(table) and ROUTE in table.markers(QUEST)


def _in_a_battle(table: Table) -> bool:
    return bool(battle(table))


def _is_decided(table: Table) -> bool:
    if battle(table) == OWN:  # More may be placed, so only the GM knows when it is won.
        return not whq.warriors(table)
    if not table.figures(MONSTERS):  # The fallen still have the rest of the turn to be healed in.
        return not whq.fallen(table)
    return not whq.warriors(table) or overcome(table)


def _went_well(table: Table) -> bool:
    if battle(table) == OWN:
        return False
    return not table.figures(MONSTERS) or any(hero.status == CLEAR for hero in heroes(table))


def _battle_is_won(table: Table) -> bool:
    return _in_a_battle(table) and _is_decided(table) and _went_well(table)


def _battle_is_lost(table: Table) -> bool:
    return _in_a_battle(table) and _is_decided(table) and not _went_well(table)


_BY_THE_GMS_WORD = To(whq.Round.JOURNEY, _in_a_battle)
_AS_THE_BOOK_SAYS = To(whq.Round.OVER, _halted_on_a_route)

ROUND = whq.ROUND.extended(
    {
        # A quest can be nothing but a journey.
        "set-out": {
            whq.Round.MUSTERING: Auto(whq.Round.JOURNEY, _quest_is_a_journey, rule=_RULE, order=-1)
        },
        "next-hazard": {whq.Round.JOURNEY: Auto(STAY, _route_names_a_hazard, order=19)},
        "win": {
            whq.Round.JOURNEY: (
                Auto(whq.Round.OVER, _route_is_at_its_end, rule=_RULE, order=19),
                _AS_THE_BOOK_SAYS,
            )
        },
        "lose": {
            whq.Round.JOURNEY: (
                Auto(whq.Round.OVER, turns.no_hero_is_left, rule=_RULE, order=19),
                _AS_THE_BOOK_SAYS,
            )
        },
        # A hazard can break a journey for a battle, which has the base game's rounds.
        "pitch-battle": {whq.Round.JOURNEY: To(STAY, whq.has_halted)},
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

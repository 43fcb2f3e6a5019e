"""The order of play: the battle's turn, and the activation that each figure has on its card."""

from enum import StrEnum

from attrs import evolve

from questlog.engine.api import (
    GM,
    STAY,
    Auto,
    Figure,
    Machine,
    Table,
    To,
    memoised,
    turns,
)
from questlog.rules.mage import battlefield, components, energy

DECK = "activation"  # The pile that has a card for each figure.


class Battle(StrEnum):
    MUSTERING = "mustering"
    CARDS = "cards"
    TURN_END = "turn-end"
    OVER = "over"
    CAMP = "camp"


def real_cards(table: Table) -> bool:
    return battlefield.own_wargame(table) or table.state.seats[GM].cards == "table"


def card_is_due(table: Table) -> bool:
    return turns.nobody_acts(table) and not real_cards(table) and bool(turns.to_come(table))


def deck_is_empty(table: Table) -> bool:
    return turns.all_have_gone(table) and not battlefield.own_wargame(table)


@memoised
def battle_is_decided(table: Table) -> bool:
    time_is_up = table.phase(BATTLE) == Battle.TURN_END and battlefield.is_last_turn(table)
    return (time_is_up or battlefield.an_army_is_gone(table)) and not battlefield.own_wargame(table)


def battle_is_won(table: Table) -> bool:
    return battle_is_decided(table) and battlefield.friends_are_stronger(table)


_FIGHTING = (Battle.CARDS, Battle.TURN_END)
_WON = Auto(Battle.OVER, battle_is_won, rule="mage.base.victory", order=5)
_LOST = Auto(Battle.OVER, battle_is_decided, rule="mage.base.victory", order=6)
_NAMED = To(STAY, real_cards, "Questlog draws the cards; `gm cards gm table` stops it.")
_DECK_IS_EMPTY = Auto(Battle.TURN_END, deck_is_empty, rule="mage.spell.end-of-turn", order=10)
_CUT_SHORT = To(Battle.TURN_END, real_cards, "The turn ends when the deck is empty.")

BATTLE: Machine[Battle] = Machine(
    "battle",
    "mage.base.turn",
    list(Battle),
    {
        "start": {Battle.MUSTERING: Auto(Battle.CARDS)},
        # A card is drawn, or named by the table, and its figure's activation begins.
        "draw": {Battle.CARDS: Auto(STAY, card_is_due, order=10)},
        "activate": {Battle.CARDS: _NAMED},
        "end-turn": {Battle.CARDS: (_DECK_IS_EMPTY, _CUT_SHORT)},
        "roll-for-spells": {Battle.TURN_END: STAY},
        "new-round": {Battle.TURN_END: Auto(Battle.CARDS, order=10)},
        "win": {_FIGHTING: (_WON, Battle.OVER)},
        "lose": {_FIGHTING: (_LOST, Battle.OVER)},
        "next-quest": {Battle.OVER: Battle.CAMP, Battle.CAMP: STAY},
        "shop": {Battle.CAMP: STAY},
        "depart": {Battle.CAMP: Battle.MUSTERING},
        "intervene": {_FIGHTING: STAY},
        "handle": {(Battle.CARDS, Battle.CAMP): STAY},
    },
)


class Activation(StrEnum):
    WAITING = "waiting"
    ACCUMULATING = "accumulating"  # A mage rolls for energy.
    CHOOSING = "choosing"  # He has no spell under way.
    CASTING = "casting"  # He has one, from an earlier card.
    READY = "ready"
    MOVED = "moved"
    DONE = "done"  # It can do no more, but what lasts until its activation ends has not yet ended.
    ENDED = "ended"


def was_never_named(table: Table, figure: Figure) -> bool:
    return table.phase(BATTLE) == Battle.TURN_END


def is_a_mage(table: Table, figure: Figure) -> bool:
    return components.MAGE in figure.tags


def is_no_mage(table: Table, figure: Figure) -> bool:
    return components.MAGE not in figure.tags


def is_overloaded(table: Table, figure: Figure) -> bool:
    has_a_store = components.MAGE in figure.tags and table.counter(figure, energy.ENERGY)
    return bool(has_a_store) and energy.excess_energy(table, figure) > 0


def has_a_spell_under_way(table: Table, mage: Figure) -> bool:
    return bool(energy.spell_under_way(table, mage))


def table_moves_him(table: Table, mage: Figure) -> bool:
    return battlefield.own_wargame(table)


def may_pass(table: Table, mage: Figure) -> bool:
    is_let_off = table.action.waiver is not None  # By `gm allow`.
    return table.option("mage-may-pass") == "yes" or is_let_off


def may_pass_and_is_done(table: Table, mage: Figure) -> bool:
    return may_pass(table, mage) and table_moves_him(table, mage)


AT_WORK = (Activation.CHOOSING, Activation.CASTING)
ACTIVE = (Activation.READY, Activation.MOVED)
_UP = (Activation.ACCUMULATING, *AT_WORK, *ACTIVE)
_IDLE = (Activation.WAITING, Activation.DONE, Activation.ENDED)
ONE_ACTION = "{} has had his one action, and may only move."
_THEN_THE_MOVE = (To(Activation.DONE, table_moves_him), Activation.READY)
_PASSED = To(Activation.READY, may_pass, "A mage must start, hold or finish a spell.")
_OVERLOAD = Auto(STAY, is_overloaded, rule="mage.turn.control-limit", order=-5, tag=components.MAGE)
_LAST_DEED = To(Activation.DONE, is_no_mage, ONE_ACTION)

ACTIVATION = Machine(
    "activation",
    "mage.turn.sequence",
    list(Activation),
    {
        # At any moment, too much energy is a mishap. It costs any activation under way.
        "overload": {_UP: evolve(_OVERLOAD, phase=Activation.DONE), _IDLE: _OVERLOAD},
        # The card comes up. It may be lost, or be taken up by a rout, Bloodlust or the like.
        "begin": {
            Activation.WAITING: (
                To(Activation.DONE, was_never_named),
                To(Activation.ACCUMULATING, is_a_mage),
                Activation.READY,
            )
        },
        "skip": {Activation.WAITING: To(Activation.ENDED, rule="mage.turn.lost-activation")},
        "obey-compulsion": {
            (Activation.ACCUMULATING, Activation.READY, Activation.DONE): Activation.DONE
        },
        # A mage rolls for energy, and then does one thing. "act" is any that a house rule adds.
        "accumulate": {Activation.ACCUMULATING: STAY},
        "carry-on": {Activation.ACCUMULATING: Auto(Activation.CASTING, has_a_spell_under_way)},
        "choose": {Activation.ACCUMULATING: Auto(Activation.CHOOSING)},
        "start-spell": {AT_WORK: _THEN_THE_MOVE},
        "hold-spell": {Activation.CASTING: _THEN_THE_MOVE},
        "finish-spell": {Activation.CASTING: _THEN_THE_MOVE},
        "pass": {AT_WORK: (To(Activation.DONE, may_pass_and_is_done), _PASSED)},
        "act": {AT_WORK: _THEN_THE_MOVE, ACTIVE: _LAST_DEED},
        # Anyone may then move, and all but a mage may attack.
        "move": {Activation.READY: Activation.MOVED},
        "attack": {ACTIVE: _LAST_DEED},
        "work": {Activation.READY: Activation.DONE},
        "end": {ACTIVE: Activation.ENDED, Activation.DONE: Auto(Activation.ENDED)},
        # For `gm turn`.
        "interrupt": {_UP: Activation.ENDED},
        "reset": {tuple(Activation): Activation.WAITING},
    },
    per_figure=True,
)


def holders_of_cards(table: Table) -> list[Figure]:
    """Those who have an activation in this turn, taken or not. A newcomer waits for the next."""
    if not turns.in_a_quest(table):
        return []
    if battlefield.own_wargame(table):
        return [figure for figure in table.figures() if components.MAGE in figure.tags]
    dealt = {*table.state.pools.get(DECK, ()), *table.state.phases.get(ACTIVATION.name, ())}
    return [figure for figure in table.figures() if figure.id in dealt]

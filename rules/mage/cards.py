"""The turn: a card for every figure, and what happens when each comes up."""

from collections.abc import Iterator

from questlog.engine.commands import params
from questlog.engine.notation import Command, listed
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure
from questlog.rules.mage import castings, mages
from questlog.rules.mage.box import (
    ACTIVATION,
    ACTIVE,
    AT_WORK,
    BATTLE,
    FIELD,
    MAGE,
    MAGES_TURN,
    own_wargame,
    pack,
)
from questlog.rules.mage.compulsions import compelled

DECK = "activation"
LOST_TO = ("dazed", "confusion", "voices")  # Effects that cost an activation.


@pack.to_act
def to_act(table: Table) -> list[Figure]:
    phases = table.state.phases
    busy = [id for id, phase in phases.get(ACTIVATION.name, {}).items() if phase in ACTIVE]
    busy += [id for id, phase in phases.get(MAGES_TURN.name, {}).items() if phase in AT_WORK]
    return [table.state.figures[id] for id in dict.fromkeys(busy)]


def deal(table: Table) -> None:
    with table.citing("mage.base.turn"):
        table.advance(BATTLE, "deal")
        table.add(FIELD, "round", 1)
        for figure in table.figures():
            _reset(table, figure)
        _restack(table, [] if own_wargame(table) else [figure.id for figure in table.figures()])


def _reset(table: Table, figure: Figure) -> None:
    table.advance(ACTIVATION, "reset", figure)
    table.advance(MAGES_TURN, "rest", figure)
    table.expire(figure, "activation")


def _restack(table: Table, cards: list[str]) -> None:
    if sorted(cards) != list(table.state.pools.get(DECK, ())):
        table.decks.clear(DECK)
        if cards:
            table.decks.shuffle_in(DECK, cards)


def _unplayed(table: Table, figure: Figure) -> bool:
    return table.phase(ACTIVATION, figure) == table.phase(MAGES_TURN, figure) == "waiting"


def to_come(table: Table) -> list[Figure]:
    """Those whose cards have yet to come up this turn."""
    deck = table.state.pools.get(DECK, ())
    dealt = (f for f in table.figures() if (MAGE in f.tags if own_wargame(table) else f.id in deck))
    return [figure for figure in dealt if _unplayed(table, figure)]


def _real_cards(table: Table) -> bool:
    return own_wargame(table) or table.state.seats[GM].cards == "table"


def _between_cards(table: Table) -> bool:
    return table.phase(BATTLE) == "cards" and not to_act(table) and not own_wargame(table)


def _card_is_due(table: Table) -> bool:
    return _between_cards(table) and not _real_cards(table) and bool(to_come(table))


@pack.step("draw", "mage.base.turn", _card_is_due, order=10)
def draw(table: Table) -> None:
    _restack(table, [figure.id for figure in to_come(table)])  # The fallen take their cards along.
    _play_card(table, table.state.figures[table.draw(None, DECK)])


def _cards_to_name(table: Table, _: None) -> Iterator[tuple[str]]:
    return ((figure.id,) for figure in to_come(table) if _real_cards(table))


@pack.verb(
    "activate", "mage.base.turn", params.FIGURE, by=TABLE, step="activate", offers=_cards_to_name
)
def activate(table: Table, figure: Figure) -> None:
    """With real cards, say whose has come up."""
    if not _real_cards(table):
        raise Refused("rule", "Questlog draws the cards; `gm cards gm table` stops it.", table.rule)
    if table.state.seats[figure.seat].player != "bot":
        table.action.must_control(figure)
    if figure not in (waiting := to_come(table)):
        raise Refused(
            "phase", f"{figure} has no card to come.", table.rule, [f.id for f in waiting]
        )
    _wind_up(table)
    if not own_wargame(table):
        table.record(ev.CardDrawn, "", DECK, DECK, figure.id, "")
    _play_card(table, figure)


def _wind_up(table: Table) -> None:
    """End the activation under way, unless a mage has yet to act."""
    for figure in to_act(table):
        if table.phase(MAGES_TURN, figure) in AT_WORK:
            table.refuse(f"{figure} must first start, hold or finish a spell.", MAGES_TURN.rule)
        stop(table, figure)


def stop(table: Table, figure: Figure) -> None:
    if table.in_play(figure):
        table.advance(ACTIVATION, "stop", figure)
        if MAGE in figure.tags:
            table.advance(MAGES_TURN, "lapse", figure)


def _misses_out(table: Table, figure: Figure) -> bool:
    if not (causes := [effect for effect in LOST_TO if table.has(figure, effect)]):
        return False
    with table.citing("mage.turn.lost-activation"):
        table.say(figure, f"{figure} loses this activation ({listed(causes)}).")
        table.unmark(figure, mages.SPELL)
        table.expire(figure, "missed-card")
    return True


def _play_card(table: Table, figure: Figure) -> None:
    table.set_counter(figure, "pips", 0)
    if _misses_out(table, figure) or compelled(table, figure):
        table.unmark(figure, mages.SPELL)
        stop(table, figure)
        return
    if "commander" in figure.tags and not own_wargame(table):
        with table.citing("mage.base.pip"):
            table.set_counter(figure, "pips", max(table.total(figure, "pips", stat="pips"), 0))
    if MAGE in figure.tags:
        mages.accumulate(table, figure)
    else:
        table.advance(ACTIVATION, "begin", figure)


@pack.verb("end", "mage.base.turn", step="end", order=5)
def end(table: Table, figure: Figure) -> None:
    """End the activation."""
    table.advance(ACTIVATION, "end", figure)


@pack.hand_over
def hand_over(table: Table, figure: Figure) -> Command | None:
    """With real cards, giving a figure an order says that its card has come up."""
    if _real_cards(table) and table.phase(BATTLE) == "cards" and figure in to_come(table):
        return Command("", "activate", (figure.id,))
    return None


@pack.verb("end-turn", "mage.base.turn", by=TABLE, step="end-turn", order=5)
def end_turn(table: Table) -> None:
    """With real cards, end the turn. Those who were not named did nothing that they need not."""
    if not _real_cards(table) or table.action.sender != GM:
        raise Refused("rule", "The turn ends when the deck is empty.", table.rule)
    waiting = to_come(table)
    for mage in (figure for figure in waiting if MAGE in figure.tags and not own_wargame(table)):
        if not any(table.has(mage, effect) for effect in (*LOST_TO, "routed")):
            table.refuse(f"The card of {mage} is still to come.", MAGES_TURN.rule)
    _wind_up(table)
    for figure in waiting:
        if table.in_play(figure) and (_misses_out(table, figure) or compelled(table, figure)):
            table.unmark(figure, mages.SPELL)
    _close_turn(table)


@pack.step("end-turn", "mage.base.turn", lambda t: _between_cards(t) and not to_come(t), order=10)
def _close_turn(table: Table) -> None:
    with table.citing("mage.spell.end-of-turn"):
        table.advance(BATTLE, "end-turn")
    castings.roll_for_each(table)
    for figure in table.figures():
        table.expire(figure, "turn-end")
        if table.option("pips-last") == "this-turn":
            table.set_counter(figure, "pips", 0)


@pack.verb("turn", "core.override", params.FIGURE, by=GM, step="activate")
def give_turn(table: Table, figure: Figure) -> None:
    """Give a figure a fresh activation now, cutting short the one under way."""
    for other in to_act(table):
        stop(table, other)
    _reset(table, figure)
    _play_card(table, figure)

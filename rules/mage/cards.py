"""The turn: a card for every figure, and what happens when each comes up."""

from collections.abc import Iterator

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, events, turns
from questlog.rules.mage import battlefield, compulsions, energy
from questlog.rules.mage.components import MAGE, SUMMONED
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import ACTIVATION, AT_WORK, BATTLE, DECK, Activation, Battle

# The deck


@pack.after(BATTLE, "start", "new-round", rule="mage.base.turn")
def deal(table: Table) -> None:
    _restack(table, [] if battlefield.own_wargame(table) else table.figures())


def _restack(table: Table, figures: list[Figure]) -> None:
    cards = [figure.id for figure in figures]
    if sorted(cards) != list(table.state.pools.get(DECK, ())):
        table.decks.clear(DECK)
        if cards:
            table.decks.shuffle_in(DECK, cards)


@pack.after(BATTLE, "draw", rule="mage.base.turn")
def draw(table: Table) -> None:
    _restack(table, turns.to_come(table))  # The fallen take their cards along.
    table.advance(ACTIVATION, "begin", table.state.figures[table.draw(None, DECK)])


def _cards_to_name(table: Table, _: None) -> Iterator[tuple[str]]:
    return ((figure.id,) for figure in turns.to_come(table))


@pack.verb(
    "activate", "mage.base.turn", ql.FIGURE, by=ql.TABLE, step="activate", offers=_cards_to_name
)
def activate(table: Table, figure: Figure) -> None:
    """With real cards, say whose has come up."""
    if table.state.seats[figure.seat].player != "bot":
        table.action.must_control(figure)
    if figure not in (waiting := turns.to_come(table)) and not _has_just_come(table, figure):
        ids = [other.id for other in waiting]
        raise Refused("phase", f"{figure} has no card to come.", table.rule, ids)
    _no_mage_may_be_at_work(table)
    _end_the_activation_under_way(table)
    if figure in waiting and not battlefield.own_wargame(table):
        table.record(events.CardDrawn, "", DECK, DECK, figure.id, "")
    table.advance(ACTIVATION, "begin", figure)


def _has_just_come(table: Table, figure: Figure) -> bool:
    """With no positions, the GM may play a figure whose card Questlog has not yet dealt."""
    is_fresh = table.phase(ACTIVATION, figure) == Activation.WAITING and SUMMONED not in figure.tags
    return is_fresh and not table.mapped and table.action.sender == ql.GM


def _no_mage_may_be_at_work(table: Table) -> None:
    for figure in turns.to_act(table):
        if table.phase(ACTIVATION, figure) in AT_WORK:
            table.refuse(f"{figure} must first start, hold or finish a spell.", ACTIVATION.rule)


def _end_the_activation_under_way(table: Table) -> None:
    for figure in turns.to_act(table):
        may_end = table.allows(ACTIVATION, "end", figure)
        table.advance(ACTIVATION, "end" if may_end else "interrupt", figure)


# A card comes up


@pack.veto(ql.TurnDue, "mage.turn.lost-activation", having="voices")
def voices_cost_the_card(table: Table, figure: Figure, _: ql.TurnDue) -> str:
    return f"{figure} hears voices."


@pack.before(ACTIVATION, "skip", rule="mage.turn.lost-activation", having="voices")
def tell_of_the_voices(table: Table, figure: Figure) -> None:
    table.say(figure, f"{figure} still hears voices.")


@pack.after(ACTIVATION, "begin", rule="mage.base.turn", order=10)
def play_card(table: Table, figure: Figure) -> None:
    """All that a card brings by itself is one entry, so that its dice can be typed on one line."""
    if compulsions.obey_compulsion(table, figure):
        if table.in_play(figure):
            table.advance(ACTIVATION, "obey-compulsion", figure)
    elif (phase := table.phase(ACTIVATION, figure)) != Activation.DONE:
        _roll_for_pips(table, figure)
        if phase == Activation.ACCUMULATING:
            table.advance(ACTIVATION, "accumulate", figure)
    ql.settle(table, ACTIVATION, figure)


def _roll_for_pips(table: Table, figure: Figure) -> None:
    if "commander" in figure.tags and not battlefield.own_wargame(table):
        with table.citing("mage.base.pip"):
            table.set_counter(figure, "pips", max(table.total(figure, "pips", stat="pips"), 0))


@pack.after(ACTIVATION, "skip", "obey-compulsion", rule="mage.turn.lost-activation")
def lose_spell_and_pips(table: Table, figure: Figure) -> None:
    table.unmark(figure, energy.SPELL)
    table.set_counter(figure, "pips", 0)


# The turn's end


@pack.verb("end-turn", "mage.base.turn", by=ql.TABLE, step="end-turn", order=5)
def end_turn(table: Table) -> None:
    """With real cards, end the turn. Those who were not named did nothing that they need not."""
    if table.action.sender != ql.GM:
        raise Refused("rule", "The turn ends when the deck is empty.", table.rule)
    for figure in turns.to_come(table):
        if _must_be_named(table, figure):
            table.refuse(f"The card of {figure} is still to come.", ACTIVATION.rule)
    _no_mage_may_be_at_work(table)


def _must_be_named(table: Table, figure: Figure) -> bool:
    if MAGE not in figure.tags or battlefield.own_wargame(table):
        return False
    return not turns.misses_turn(table, figure) and not table.has(figure, "routed")


@pack.entering(BATTLE, Battle.TURN_END, rule="mage.base.turn")
def close_the_turn(table: Table) -> None:
    _end_the_activation_under_way(table)
    for figure in turns.to_come(table):
        if table.in_play(figure):
            table.advance(ACTIVATION, "begin", figure)
    table.advance(BATTLE, "roll-for-spells")


@pack.after(BATTLE, "roll-for-spells", rule="mage.base.turn")
def lose_unspent_pips(table: Table) -> None:
    if table.option("pips-last") == "this-turn":
        for figure in table.figures():
            table.set_counter(figure, "pips", 0)

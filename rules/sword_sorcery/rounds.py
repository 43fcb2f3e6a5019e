"""What happens in the Time Phase, the Battle Phase and the Event Phase."""

from questlog.engine import api as ql
from questlog.engine.api import TABLE, Table, bestiary, turns
from questlog.rules.sword_sorcery import components, conditions, moments, powers, souls
from questlog.rules.sword_sorcery.board import board
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import ROUND, TURN, Round, Turn, heroes_to_come, scripted
from questlog.rules.sword_sorcery.terms import EVENTS, PARTY, SOULS, Lasts


@pack.after(ROUND, "start", "new-round", rule="ss.phase.time.order")
def time_passes(table: Table) -> None:
    ailing = [figure for figure in table.figures() if conditions.body_conditions(table, figure)]
    ailing = [figure for figure in ailing if not table.prevented(moments.Ticking(figure))]
    for name in (conditions.FIRE, conditions.POISON):
        for figure in filter(table.in_play, ailing):
            conditions.tick(table, figure, name)
    for figure in filter(table.in_play, ailing):
        table.announce(moments.Ticked(figure))
    for figure in table.figures():
        table.expire(figure, Lasts.TIME_PHASE)
        table.announce(moments.TimePassed(figure))
    for hero in ql.party(table) + souls.ghosts(table):
        powers.cool_down(table, hero)
        powers.refresh(table, hero)


@pack.after(ROUND, "start", "new-round", rule="ss.phase.time", order=1)
def offer_soul_points(table: Table) -> None:
    if not (heroes := souls.spenders(table)):
        return
    for hero in heroes:
        table.advance(TURN, "offer", hero)
    uses = "`HERO rank-up` or `resurrect HERO`" if souls.ghosts(table) else "`HERO rank-up`"
    pool = table.counter(PARTY, SOULS)
    table.say(None, f"Soul Points: {pool}. Spend them with {uses}, or go on with `battle`.")


@pack.verb("battle", "ss.phase.battle", by=TABLE, step="battle")
def battle(table: Table) -> None:
    """Spend no more Soul Points, and go on to the Battle Phase."""


@pack.entering(ROUND, Round.BATTLE, rule="ss.phase.battle")
def all_have_a_turn_to_come(table: Table) -> None:
    if table.state.phases.get(TURN.name):
        turns.clear_turns(table)


def _once_the_heroes_have_gone(table: Table, _: object) -> list[list[str]]:
    return [] if heroes_to_come(table) else [[]]


@pack.verb("end-round", "ss.phase.event", by=TABLE, step="event", offers=_once_the_heroes_have_gone)
def end_round(table: Table) -> None:
    """End the Battle Phase. With no positions, heroes who have said nothing pass."""
    for figure in turns.in_phase(table, Turn.ACTIVE):
        table.check(ql.Attempt(figure, "end", ()))
    if (late := heroes_to_come(table)) and not ql.in_any_order(table):
        table.refuse(f"{late[0]} has not had a turn.", "ss.phase.battle", [f"{late[0].id} end"])
    if table.action.sender != ql.GM or scripted(table):
        table.refuse("The round ends when the enemies have acted.", "ss.phase.battle")


@pack.before(ROUND, "event", rule="ss.phase.battle")
def end_the_last_turn(table: Table) -> None:
    for figure in turns.in_phase(table, Turn.ACTIVE):
        table.advance(TURN, "end", figure)
    if ql.in_any_order(table):
        _the_silent_pass(table)


def _the_silent_pass(table: Table) -> None:
    """An enemy that said nothing has had its turn at the real table, so a Stun wears off."""
    for hero in heroes_to_come(table):
        table.advance(TURN, "begin", hero)
        turns.end_turn(table, hero)
    for enemy in turns.in_phase(table, Turn.WAITING, Turn.READY):
        table.expire(enemy, Lasts.TURN_TAKEN, ql.Until.TURN_END, ql.Until.MISSED_TURN)


@pack.entering(ROUND, Round.EVENT, rule="ss.phase.event")
def clear_the_dead(table: Table) -> None:
    """Their numbers are free again, so that a long quest does not fill the table with them.

    One whose Fire or Poison still works is kept, to be credited with the wounds.
    """
    sources = {effect.source for figure in table.figures() for effect in table.effects(figure)}
    for figure in table.state.figures.values():
        if figure.status == ql.DEAD and figure.id not in sources:
            table.remove(figure, ql.GONE)


@pack.entering(ROUND, Round.EVENT, rule="ss.phase.event", order=1)
def draw_an_event(table: Table) -> None:
    if EVENTS not in table.state.piles:
        table.remind(None, "Resolve the quest's next event card.")
    elif table.decks.size(EVENTS):
        _befall(table, table.draw(None, EVENTS))


def _befall(table: Table, name: str) -> None:
    if (event := components.stock(table).events.get(name)) is None:  # The GM may add cards by name.
        table.remind(None, f"Resolve {name} from its card.")
        return
    table.say(None, event.text)
    if event.light == "night":
        table.gain(ql.QUEST, "night")
    elif event.light == "day":
        table.lose(ql.QUEST, "night")
    if event.spawns or event.suffers:
        hero = table.pick(None, "event-victim", ql.party(table))
        if event.spawns:
            routes = board(table).routes(table.place_of(hero)) if table.mapped else {"": ()}
            bestiary.summon(table, event.spawns, list(routes)[-1])
        for word in event.suffers:
            conditions.inflict(table, hero, word)

"""The round: Time Phase, Battle Phase and Event Phase."""

from questlog.engine.commands.reading import Attempt
from questlog.engine.notation import Command
from questlog.engine.rulebook.verbs import TABLE
from questlog.engine.table import Table
from questlog.engine.table.questions import until_refused
from questlog.events.parts import DEAD, GM, GONE, HEROES, QUEST, Figure
from questlog.rules.sword_sorcery import body, enemies, powers, turns
from questlog.rules.sword_sorcery.box import (
    BATTLE,
    ENEMIES,
    EVENT,
    PARTY,
    RANK,
    ROUND,
    SOULS,
    TIME,
    TURN,
    UP,
    board,
    ghosts,
    pack,
    party,
    stock,
)
from questlog.rules.sword_sorcery.moments import Ticked, Ticking, TimePassed
from questlog.rules.sword_sorcery.turns import ENEMY_TURN, in_phase

EVENTS = "event"


def reset_turns(table: Table) -> None:
    for figure in table.figures():
        table.advance(TURN, "reset", figure)


@pack.step("time-phase", "ss.phase.time", lambda table: table.phase(ROUND) == EVENT, order=10)
def time_phase(table: Table) -> None:
    with table.citing("ss.round"):
        table.add(QUEST, "round", 1)
        table.advance(ROUND, "new-round")
    reset_turns(table)
    with table.citing("ss.phase.time.order"):
        ailing = [figure for figure in table.figures() if body.body_conditions(table, figure)]
        ailing = [figure for figure in ailing if not table.prevented(Ticking(figure))]
        for name in (body.FIRE, body.POISON):
            for figure in filter(table.in_play, ailing):
                body.tick(table, figure, name)
        for figure in filter(table.in_play, ailing):
            table.announce(Ticked(figure))
        for figure in table.figures():
            table.expire(figure, "time-phase")
            table.announce(TimePassed(figure))
        for hero in (*party(table), *ghosts(table)):
            powers.cool_down(table, hero)
            powers.refresh(table, hero)
    for hero in (spenders := _spenders(table)):
        table.advance(TURN, "offer", hero)
    if spenders:
        ways = "`HERO rank-up`" + " or `resurrect HERO`" * bool(ghosts(table))
        pool = table.counter(PARTY, SOULS)
        table.say(None, f"Soul Points: {pool}. Spend them with {ways}, or go on with `battle`.")


def _spenders(table: Table) -> list[Figure]:
    """The heroes who have something to decide about the pool of Soul Points."""
    pool = table.counter(PARTY, SOULS)
    affordable = any(table.counter(ghost, RANK) <= pool for ghost in ghosts(table))
    if affordable and body.has_shrine(table):
        return party(table)
    costs = ((hero, body.rank_cost(table, hero)) for hero in party(table))
    return [hero for hero, cost in costs if cost is not None and cost <= pool]


def _nothing_to_buy(table: Table) -> bool:
    return table.phase(ROUND) == TIME and not any(
        table.phase(TURN, hero) == "ready" for hero in _spenders(table)
    )


@pack.step("battle-phase", "ss.phase.battle", _nothing_to_buy, order=10)
@pack.verb("battle", "ss.phase.battle", by=TABLE, step="battle")
def battle_phase(table: Table) -> None:
    """Spend no more Soul Points, and go on to the Battle Phase."""
    table.advance(ROUND, "battle")
    reset_turns(table)
    offer_turn(table)


def _lull(table: Table) -> bool:
    return table.phase(ROUND) == BATTLE and not in_phase(table, "active")


def _heroes_to_come(table: Table) -> list[Figure]:
    return in_phase(table, "waiting", "ready", side=HEROES)


def _due_to_activate(table: Table) -> Figure | None:
    if not _lull(table) or not enemies.scripted(table):
        return None
    due = table.counter(QUEST, ENEMY_TURN) or not _heroes_to_come(table)
    return enemies.next_to_activate(table) if due else None


@pack.step("enemy-turn", "ss.enemy.activation", _due_to_activate, order=10)
def enemy_turn(table: Table, enemy: Figure) -> None:
    turns.begin_turn(table, enemy)
    with table.citing("ss.enemy.behaviour"), until_refused(table, enemy):
        enemies.behave(table, enemy)
    turns.end_turn(table, enemy)


def _candidates(table: Table) -> list[Figure]:
    return in_phase(table, "waiting", side=HEROES if enemies.scripted(table) else None)


@pack.step("next-turn", "ss.phase.battle.order", lambda t: _lull(t) and bool(_candidates(t)), 11)
def offer_turn(table: Table) -> None:
    table.set_counter(QUEST, ENEMY_TURN, 0)
    for figure in _candidates(table):
        table.advance(TURN, "offer", figure)


def _all_have_acted(table: Table) -> bool:
    """With no positions there may be enemies that we have not heard of, so the GM says when."""
    waiting = in_phase(table, "waiting", *UP, side=HEROES if enemies.scripted(table) else None)
    return table.mapped and _lull(table) and not waiting


@pack.verb("end-round", "ss.phase.event", by=TABLE, step="event")
def end_round(table: Table) -> None:
    """End the Battle Phase, once every hero has had a turn."""
    for figure in in_phase(table, "active"):
        table.check(Attempt(figure, "end", ()))
    if late := _heroes_to_come(table):
        table.refuse(f"{late[0]} has not had a turn.", "ss.phase.battle", [f"{late[0].id} end"])
    if table.action.sender != GM or enemies.scripted(table):
        table.refuse("The round ends when the enemies have acted.", "ss.phase.battle")
    for figure in in_phase(table, "active"):
        turns.end_turn(table, figure)
    event_phase(table)


@pack.step("event-phase", "ss.phase.event", _all_have_acted, order=12)
def event_phase(table: Table) -> None:
    table.advance(ROUND, "event")
    # Their numbers are free again, so that a long quest does not fill the table with the dead.
    for fallen in [f for f in table.state.figures.values() if f.status == DEAD]:
        table.remove(fallen, GONE)
    if EVENTS not in table.state.piles:
        table.remind(None, "Resolve the quest's next event card.")
    elif table.decks.size(EVENTS):
        _befall(table, table.draw(None, EVENTS))


def _befall(table: Table, name: str) -> None:
    if (event := stock(table).events.get(name)) is None:  # The GM may add cards by name.
        table.remind(None, f"Resolve {name} from its card.")
        return
    table.say(None, event.text)
    if event.light == "night":
        table.gain(QUEST, "night")
    elif event.light == "day":
        table.lose(QUEST, "night")
    if event.spawns or event.suffers:
        hero = table.pick(None, "event-victim", party(table))
        if event.spawns:
            routes = board(table).routes(table.place_of(hero)) if table.mapped else {"": ()}
            enemies.spawn(table, event.spawns, list(routes)[-1])
        for word in event.suffers:
            body.inflict(table, hero, word)


@pack.hand_over
def hand_over(table: Table, figure: Figure) -> Command | None:
    """Acting ends the turn under way, the spending of Soul Points, or a round that is done."""
    phase, acted = table.phase(ROUND), table.phase(TURN, figure) == "ended"
    if phase == TIME:
        return Command("", "battle")
    if phase != BATTLE or (figure.side == ENEMIES and enemies.scripted(table)):
        return None
    if acted and figure.side == HEROES and _heroes_to_come(table):
        return None
    if active := in_phase(table, "active"):
        busy = active[0].id == figure.id or table.objection(Attempt(active[0], "end", ()))
        return None if busy else Command(active[0].id, "end")
    if acted and figure.side == ENEMIES:  # Encounter cards can activate an enemy again.
        return Command(GM, "turn", (figure.id,))
    return Command("", "end-round") if acted else None

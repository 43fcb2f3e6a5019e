"""The activities of a turn: what each costs, and what forbids it."""

from questlog.engine.api import BY_FIGURE, HEROES, Attempt, Change, Figure, Query, Table, turns
from questlog.rules.sword_sorcery import phases
from questlog.rules.sword_sorcery.components import ACTION, COMBAT, FREE, MOVING
from questlog.rules.sword_sorcery.moments import Doing
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import TURN, Turn, in_battle, left
from questlog.rules.sword_sorcery.terms import KO

TRIGGER_OF = {MOVING: "move", COMBAT: "fight", ACTION: "act", FREE: "free"}
ACTIVITY_OF = {"move": MOVING, "fight": COMBAT, "act": ACTION, "dash": ACTION, "free": FREE}
IN_A_TURN = (*ACTIVITY_OF, "use", "handle")

pack.use(turns.Tally(TURN, "ss.activity.types", {"fight": COMBAT, "act": ACTION}))


@pack.before(TURN, *IN_A_TURN, "end", rule="ss.phase.battle")
def take_the_turn(table: Table, figure: Figure) -> None:
    if table.phase(TURN, figure) == Turn.READY and in_battle(table):
        table.advance(TURN, "begin", figure)


@pack.entering(TURN, Turn.ACTIVE, rule="ss.phase.battle")
def the_others_wait(table: Table, figure: Figure) -> None:
    for other in turns.in_phase(table, Turn.READY):
        table.advance(TURN, "reset", other)


@pack.after(TURN, "move", rule="ss.activity.types")
def spend_movement(table: Table, figure: Figure) -> None:
    """On a map the areas are counted instead, so a Movement may be typed in parts."""
    if not table.mapped:
        turns.spend(table, figure, MOVING)


@pack.after(TURN, "dash", rule="ss.activity.types")
def spend_dash(table: Table, figure: Figure) -> None:
    """An enemy pays for getting up with its move."""
    turns.spend(table, figure, MOVING if phases.is_a_floored_enemy(table, figure) else ACTION)


@pack.after(TURN, "fight", "act", rule="ss.activity.types", order=1)
def end_a_movement_begun(table: Table, figure: Figure) -> None:
    if turns.moved(table, figure) and not turns.spent(table, figure, MOVING):
        turns.spend(table, figure, MOVING)


@pack.veto(Attempt, "ss.activity.types", order=1)
def forbidden(table: Table, figure: Figure, attempt: Attempt) -> None:
    """Whatever forbids an activity refuses each verb of that kind, under its own rule."""
    verb = table.book.verbs[BY_FIGURE][attempt.verb].at(table)
    takes_the_turn = verb.step in IN_A_TURN and table.phase(TURN, figure) == Turn.READY
    if takes_the_turn and in_battle(table) and turns.misses_turn(table, figure):
        table.refuse(f"{figure} misses this turn.", TURN.rule, [f"{figure.id} end"], "phase")
        table.action.granted = figure.id  # The GM has allowed it.
    if activity := ACTIVITY_OF.get(verb.step):
        table.check(Doing(figure, activity))


def can(table: Table, figure: Figure, activity: str) -> bool:
    return left(table, figure, activity) > 0 and not table.objection(Doing(figure, activity))


def must_be_able(table: Table, figure: Figure, activity: str) -> None:
    """Outside the Battle Phase, all activities are free."""
    if in_battle(table):
        table.check(Doing(figure, activity))
        if left(table, figure, activity) <= 0:
            table.refuse(f"{figure} has no {activity.title()} left this turn.", phases.BUDGET)


def count_as(table: Table, figure: Figure, activity: str) -> None:
    """Fire an activity's trigger, once `must_be_able` has let it pass."""
    table.commit()
    if in_battle(table):
        table.advance_if_allowed(TURN, TRIGGER_OF[activity], figure)


def perform(table: Table, figure: Figure, activity: str) -> None:
    """Refuse or take the activity of a verb whose `step` is "use" or "handle"."""
    must_be_able(table, figure, activity)
    count_as(table, figure, activity)


@pack.veto(Doing, "ss.condition.ko.effect", having=KO)
def floored(table: Table, figure: Figure, doing: Doing) -> str | None:
    barred = doing.activity in (MOVING, COMBAT)
    return f"{figure} is K.O., and must first stand up with `dash`." if barred else None


@pack.veto(Doing, "ss.condition.stun", having="stun")
def stunned(table: Table, figure: Figure, doing: Doing) -> str | None:
    """A hero with a second Combat keeps it. An enemy keeps none."""
    barred = doing.activity == COMBAT and (figure.side != HEROES or table.stat(figure, COMBAT) < 1)
    return f"{figure} is Stunned, and cannot attack." if barred else None


@pack.modifier(f"move {ACTION}", "ss.condition.slow", having="slow")
def slowed(table: Table, figure: Figure, query: Query) -> Change | None:
    """An enemy has no Action to lose, so it is short of movement under either ruling."""
    idles = table.option("slow-effect") == "lose-action" and figure.side == HEROES
    reduced = ACTION if idles else "move"
    return Change("add", -1) if query.stat == reduced else None

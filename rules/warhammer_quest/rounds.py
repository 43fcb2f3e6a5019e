"""What each phase of a round brings, and what a figure's turn has used."""

from questlog.engine.api import MISSED, Attempt, Figure, Table, TurnDue, turns
from questlog.rules.warhammer_quest.figures import able, leader, tagged, warriors
from questlog.rules.warhammer_quest.moments import PowerRolled, WarriorsDone
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND, TURN, Round, Turn

ACTIONS, WHOLE_TURNS = "actions", "whole-turns"  # In the tally of a turn.
CAST_EARLY = "_cast-early"  # An effect, since a tally starts afresh with the caster's own turn.

pack.use(turns.Tally(TURN, TURN.rule, {"act": ACTIONS, "toil": WHOLE_TURNS}))


@pack.before(ROUND, "roll-power", rule="whq.phase.power")
def _power_phase(table: Table) -> None:
    die = table.total(None, "power")
    table.advance(ROUND, "draw-power")
    table.announce(PowerRolled(leader(table), die))
    table.advance_if_allowed(ROUND, "unexpected-event")


@pack.entering(ROUND, Round.MONSTERS, rule="whq.phase.warriors")
def _warriors_are_done(table: Table) -> None:
    table.announce(WarriorsDone(leader(table)))


@pack.entering(ROUND, Round.EXPLORATION, rule="whq.phase.exploration")
def _wait_for_last_words(table: Table) -> None:
    for warrior in warriors(table):
        table.advance_if_allowed(TURN, "close", warrior)


def has_toiled(table: Table, figure: Figure) -> bool:
    """Whether a figure has given its whole turn to one task."""
    return turns.spent(table, figure, WHOLE_TURNS) > 0


def has_been_busy(table: Table, figure: Figure) -> bool:
    """Whether a figure has moved, fought, acted or cast a spell in this round."""
    return turns.has_spent(table, figure) or table.has(figure, CAST_EARLY)


@pack.veto(TurnDue, "whq.zero-wounds")
def _misses_the_turn(table: Table, figure: Figure, _: TurnDue) -> str | None:
    return None if able(table, figure) else f"{figure} is helpless."


@pack.before(TURN, "end", rule="whq.zero-wounds")
def _too_helpless_to_begin(table: Table, figure: Figure) -> None:
    if table.phase(TURN, figure) == Turn.READY and not able(table, figure):
        table.say(figure, f"{figure} misses a turn.")
        turns.spend(table, figure, MISSED)


@pack.veto(Attempt, "whq.zero-wounds")
def _helpless(table: Table, figure: Figure, attempt: Attempt) -> str | None:
    if attempt.verb != "end" and (why := tagged(table, figure, "helpless")):
        table.refuse(f"{figure} is {why}, and can do nothing.", table.book.traits[why].rule)
    return None

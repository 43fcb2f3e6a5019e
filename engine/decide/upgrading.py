"""Going on with a game that was last played under other versions of its packs."""

from attrs import evolve

from questlog.engine.decide.referee import UPGRADE, Decision, Referee
from questlog.engine.decide.steps import due_step
from questlog.engine.notation import split
from questlog.engine.table.inputs import Known
from questlog.events.entry import AUTO, BOT, COMMAND
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.events.vocabulary import Asked
from questlog.projections.state import Paused, State

MOST_STEPS = 100  # That today's rules may take to reach a question that one old step asked.


class _Changed(Refused):
    def __init__(self) -> None:
        reason = "The rules have changed since this action began, and would now play it otherwise."
        super().__init__("mismatch", reason, "core.prompt", ["undo", "gm cancel"])


def upgrade(referee: Referee, state: State, number: int) -> list[Decision]:
    """The entries that bring a game up to today's packs, if it needs any."""
    if not (packs := referee.outdated(state)):
        return []
    if not state.paused:
        return [referee.decide(state, number, GM, [AUTO, UPGRADE], AUTO)]
    if any(pack.decides_otherwise(state) for pack in packs):
        return _ask_again(referee, state, state.paused, number)
    return []


def as_upgraded(referee: Referee, state: State) -> State:
    """The state that the next command would be played on, if the game can go on from here."""
    try:
        made = upgrade(referee, state, state.entry + 1)
    except _Changed:
        return state
    if not made:
        return state
    upgraded = made[-1].state
    upgraded.entry = state.entry
    return upgraded


def _ask_again(referee: Referee, state: State, paused: Paused, number: int) -> list[Decision]:
    """Play a waiting action anew, with the dice and answers that it has had, up to its question."""
    made = upgrade(referee, paused.before, number)
    inputs = evolve(referee.inputs, known=Known(paused.events), as_recorded=True)
    again = Referee(referee.library, inputs)

    def play(seat: str, words: list[str], kind: str) -> None:
        decision = again.decide(made[-1].state, number + len(made), seat, words, kind)
        decision.origin = state.began
        made.append(decision)

    try:
        if not paused.line.startswith(f"{AUTO} "):
            is_bot = state.seats[paused.seat].player == "bot"
            play(paused.seat, split(paused.line), BOT if is_bot else COMMAND)
        while not made[-1].state.paused and len(made) < MOST_STEPS:
            if not (due := due_step(again.table(made[-1].state))):
                break
            play(GM, [AUTO, *due.words], AUTO)
    except Refused:
        raise _Changed from None
    now = made[-1].state.paused
    if not now or _would_mislead(paused.question, now.question):
        raise _Changed
    _keep_typed_ahead(made[-1], now, paused.question.spare)
    return made


def _would_mislead(was: Asked, now: Asked) -> bool:
    """Today's rules may first ask something else, unless it would take the answer to the old."""
    return now.verb == was.verb and (now.figure, now.purpose) != (was.figure, was.purpose)


def _keep_typed_ahead(asking: Decision, paused: Paused, spare: str) -> None:
    question = evolve(paused.question, spare=spare)
    asking.events = [*asking.events[:-1], question]
    asking.state.paused = evolve(paused, question=question)

"""Going on with a game that was last played under other versions of its packs."""

from attrs import evolve

from questlog.engine.decide.referee import THEN, UPGRADE, Decision, Referee
from questlog.engine.decide.steps import due_step
from questlog.engine.notation import split
from questlog.engine.table.inputs import Known
from questlog.events.entry import AUTO, BOT, COMMAND, JOINED
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM
from questlog.events.vocabulary import Narrated
from questlog.projections.state import Paused, State

MOST_STEPS = 100  # That today's rules may take to reach a question that one old step asked.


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
    """The state that the next command would be played on. A waiting question is left as it is."""
    if state.paused or not referee.outdated(state):
        return state
    upgraded = upgrade(referee, state, state.entry + 1)[-1].state
    upgraded.entry = state.entry
    return upgraded


def is_no_longer_asked(before: State, upgraded: State) -> bool:
    """Whether a question waited that today's rules do not ask, or not yet."""
    if not before.paused:
        return False
    was, now = before.paused.question, upgraded.paused and upgraded.paused.question
    return not now or (now.figure, now.purpose) != (was.figure, was.purpose)


def _ask_again(referee: Referee, state: State, paused: Paused, number: int) -> list[Decision]:
    """Play a waiting action anew, with the dice and answers that it has had, up to its question."""
    made = upgrade(referee, paused.unchanged or paused.before, number)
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
        if now := made[-1].state.paused:
            _keep_typed_ahead(made[-1], now, paused.question.spare)
        for seat, line in paused.meanwhile:
            words = split(line)
            if words[0] != THEN:
                play(seat, words, COMMAND)
            elif made[-1].state.paused:  # Otherwise nothing is left for the line to wait for.
                play(seat, words, JOINED)
    except Refused:
        reason = "The rules have changed since this action began, and would now refuse it."
        raise Refused("mismatch", reason, "core.prompt", ["undo", "gm cancel"]) from None
    if is_no_longer_asked(state, made[-1].state):
        text = "The rules have changed, and do not ask that question here."
        made[0].events = [*made[0].events, Narrated("core.entered", EVERYONE, EVERYONE, "", text)]
    return made


def _keep_typed_ahead(asking: Decision, paused: Paused, spare: str) -> None:
    question = evolve(paused.question, spare=spare)
    asking.events = [*asking.events[:-1], question]
    asking.state.paused = evolve(paused, question=question)

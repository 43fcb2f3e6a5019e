"""A player is refused only for what that player can see.

A refusal writes nothing, so it must teach nothing. It is therefore taken from a rehearsal: the same
line, played on the seat's own view of the table, and cut short before the engine rolls or draws.
"""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from questlog.engine.decide import driver
from questlog.engine.decide.referee import CONTINUE, Decision, Referee, WrongAnswer
from questlog.engine.decide.upgrading import as_upgraded, upgrade
from questlog.engine.table.recorder import Accepted
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.events.vocabulary import SquaresSeen
from questlog.projections.state import Paused, State
from questlog.projections.view import event_for, sees, state_for


class Unforeseen(Refused):
    """A line failed for a reason that its seat could not know. That must go on the record."""

    def __init__(self) -> None:
        reason = (
            "That could not be played, for a reason that this seat cannot see. "
            "The attempt is on the record: ask the GM."
        )
        super().__init__("unforeseen", reason, "core.seats")


def play(
    referee: Referee, state: State, number: int, seat: str, words: Sequence[str]
) -> list[Decision]:
    """What `driver.play` gives, but whether and how a player is refused hangs on no secret."""
    try:
        made = driver.play(referee, state, number, seat, words)
    except WrongAnswer:
        raise
    except Refused:
        rehearse(referee, state, seat, words)
        raise Unforeseen from None
    if _may_owe_to_a_secret(state, seat, words, made):
        rehearse(referee, state, seat, words)
    return made


def check(referee: Referee, state: State, number: int, seat: str, words: Sequence[str]) -> None:
    """Raise the refusal that a line would get, unless the seat could learn it only by trying."""
    if seat == GM:
        made = upgrade(referee, state, number)
        driver.command(referee, made[-1].state if made else state, number, seat, words)
    elif state.paused:
        with suppress(Unforeseen):
            play(referee, state, number, seat, words)
    else:
        rehearse(referee, state, seat, words)


def _may_owe_to_a_secret(
    state: State, seat: str, words: Sequence[str], made: Sequence[Decision]
) -> bool:
    """Whether a line that was accepted might be refused in a game that looks the same."""
    if any(decision.typed_ahead for decision in made):
        return True
    if state.paused or words[0] == CONTINUE:
        return False
    borne = (held for owner, held in state.effects.items() if owner in state.figures)
    return any(not sees(seat, effect.audience) for held in borne for effect in held)


def rehearse(referee: Referee, state: State, seat: str, words: Sequence[str]) -> None:
    """Raise the refusal that the seat could foresee, if there is one."""
    state = as_upgraded(referee, state)
    # Either luck comes next, or the view has led to another question than the real one.
    with suppress(Accepted, WrongAnswer):
        driver.command(_understudy(referee), _view(state, seat), state.entry + 1, seat, words)


def first_refused(
    referee: Referee, state: State, seat: str, lines: Sequence[Sequence[str]]
) -> tuple[int, Refused] | None:
    """The index of the first of several lines that the seat could foresee failing, and why."""
    if state.paused:  # The question may come from a secret, and so never arise in a rehearsal.
        return None
    referee, view = _understudy(referee), state_for(state, seat)
    for index, words in enumerate(lines):
        try:
            made = driver.play(referee, view, view.entry + 1, seat, words)
        except Accepted:
            break
        except Refused as refusal:
            return index, refusal
        if any(isinstance(event, SquaresSeen) for each in made for event in each.events):
            break  # The next line may rightly name whatever stands there.
        view = made[-1].state
    return None


def _understudy(referee: Referee) -> Referee:
    return Referee(referee.library, evolve(referee.inputs, rehearsal=True))


def _view(state: State, seat: str) -> State:
    """The seat's view, with as much of a waiting action as it needs to run that again."""
    view = state_for(state, seat)
    if state.paused and view.paused:
        paused = state.paused
        events = tuple(seen for event in paused.events if (seen := event_for(event, seat)))
        before = state_for(paused.before, seat)
        view.paused = Paused(before, paused.seat, paused.line, events, view.paused.question)
    return view

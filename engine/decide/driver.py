"""The decide loop: a command, then the automatic steps and the bots that follow from it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import astuple

from questlog.engine.answers import CARD, DICE
from questlog.engine.commands.listing import legal
from questlog.engine.commands.reading import OutOfPhase
from questlog.engine.core import core
from questlog.engine.decide.referee import CONTINUE, GIVE_UP, Decision, Referee, put_off
from questlog.engine.decide.steps import Due, bots_to_act, due_step, is_bot
from questlog.engine.decide.upgrading import as_upgraded, is_no_longer_asked, upgrade
from questlog.engine.notation import Command, Text, split
from questlog.engine.rulebook.verbs import BY_FIGURE, TABLE
from questlog.engine.table import Table
from questlog.events.entry import AUTO, BOT, COMMAND, JOINED
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure
from questlog.events.vocabulary import Asked, DiceRolled, TurnEnded
from questlog.projections.narration import one_line
from questlog.projections.state import State
from questlog.projections.view import state_for

__all__ = ["actions", "command", "core", "follow", "play", "step"]  # `core` has its verbs by now.

LONGEST_RUN = 20_000  # Entries that bots may add before a person must say `continue`.
MOST_STEPS = 2_000  # Automatic steps in a row.
LONGEST_REASON = 500  # It goes into a line.


@core.verb(CONTINUE, "core.seats", by=TABLE, listed=False)
def carry_on(table: Table) -> None:
    """Let the bots and the automatic steps go on, as after an undo."""
    if not due_step(table) and not (table.book.bots and bots_to_act(table)):
        raise Refused("nothing-waiting", "No bot or automatic step is waiting.", "core.seats")


def play(
    referee: Referee, state: State, number: int, seat: str, words: Sequence[str]
) -> list[Decision]:
    """Everything that follows from one line, as entries from `number` on."""
    if state.paused and list(words) == [CONTINUE] and _bot_answers(state, state.paused.question):
        words = _bot_answer(state.paused.question)
    if referee.outdated(state) and (made := upgrade(referee, state, number)):
        if is_no_longer_asked(state, made[-1].state) and words[0] != GM:
            return [*made, *follow(referee, made[-1].state, bots=True)]
        made += command(referee, made[-1].state, number + len(made), seat, words)
    else:
        made = command(referee, state, number, seat, words)
    state = made[-1].state
    if state.paused and words[0] == GM:
        with suppress(Refused):  # A new setting may let the engine roll what was asked for.
            made.append(referee.decide(state, state.entry + 1, GM, [AUTO, CONTINUE], AUTO))
            state = made[-1].state
    table = referee.looking_at(state)
    if state.paused or state.deferred or table.book.bots or due_step(table):
        made += follow(referee, state, bots=words[0] != GM or words[1] == "allow")
    return made


def command(
    referee: Referee,
    state: State,
    number: int,
    seat: str,
    words: Sequence[str],
    kind: str = COMMAND,
    *,
    past_bots: bool = False,
    last_round: int | None = None,
) -> list[Decision]:
    """One command. By acting, a figure ends the turns before its own, so nobody need type that.

    It ends no more than those: if the figure misses the turn that it is after, it is refused.
    """
    try:
        return [referee.decide(state, number, seat, words, kind)]
    except OutOfPhase as error:
        refusal = error
    made: list[Decision] = []
    start, actor, roles = state, refusal.actor, referee.book(state).roles
    while actor and "hand_over" in roles and not start.paused and len(made) < MOST_STEPS:
        table = referee.table(state)
        rounds = roles["rounds_for"](table, actor, refusal.step)
        last_round = rounds[-1] if last_round is None else last_round
        has_left = actor.id in start.figures and not table.in_play(actor)
        is_too_late = has_left or rounds[0] > last_round
        if is_too_late and not _has_rolled(actor, made):
            refusal.reason = _why_no_turn(actor, made, has_left=has_left)
            break
        if state.paused or is_too_late:  # A roll that cost the turn stands, as real dice would.
            if seat == GM:
                _must_make_sense(referee, start, words)
            return [*made, referee.decide(state, number, seat, put_off(words, last_round), JOINED)]
        if referee.goes_on_by_itself(state) and not past_bots:
            break
        if not (end := roles["hand_over"](table, actor, refusal.step)):
            break
        try:
            made.append(referee.decide(state, number, seat, end.words, JOINED if made else kind))
        except Refused as objection:
            if not made and objection.code != "seat":
                refusal.allowed = (end.line,)
            break
        refusal.allowed = (made[0].line,)
        made += follow(referee, made[-1].state, bots=False)
        state, number = made[-1].state, made[-1].state.entry + 1
        is_out = actor.id in state.figures and state.figures[actor.id].status
        if not state.paused and not is_out and _round(referee, state) <= last_round:
            with suppress(OutOfPhase):
                return [*made, referee.decide(state, number, seat, words, JOINED)]
    if not made and referee.goes_on_by_itself(state):
        refusal.allowed = (CONTINUE,)
    raise refusal


def _round(referee: Referee, state: State) -> int:
    number: int = referee.book(state).roles["round"](referee.looking_at(state))
    return number


def _has_rolled(figure: Figure, made: Sequence[Decision]) -> bool:
    return any(isinstance(e, DiceRolled) and e.figure == figure.id for d in made for e in d.events)


def _why_no_turn(figure: Figure, made: Sequence[Decision], *, has_left: bool) -> str:
    if has_left:
        return f"{figure} would be out of play before the next turn."
    if any(isinstance(e, TurnEnded) and e.owner == figure.id for d in made for e in d.events):
        return f"{figure} misses this turn."
    return f"{figure} gets no turn for that."


def _must_make_sense(referee: Referee, state: State, words: Sequence[str]) -> None:
    """Refuse a line that is wrong in itself now, and not after the questions that come first."""
    try:
        referee.decide(state, state.entry + 1, GM, [GM, "allow", *words])
    except Refused as refusal:
        if refusal.code not in ("unasked", "impossible-dice"):  # Its dice are for a later table.
            raise


def take_up(
    referee: Referee, state: State, number: int, *, past_bots: bool = False
) -> list[Decision]:
    """Play the line that was put off while the turns before it asked their questions."""
    assert state.deferred
    seat, line, last_round = astuple(state.deferred)
    giving_up = [AUTO, GIVE_UP]
    if _round(referee, state) <= last_round:
        try:
            words = split(line)
            return command(
                referee,
                state,
                number,
                seat,
                words,
                JOINED,
                past_bots=past_bots,
                last_round=last_round,
            )
        except Refused as refusal:
            if seat == GM:  # The reason may rest on what a player cannot see.
                giving_up.append(Text(one_line(refusal.reason)[:LONGEST_REASON]))
    return [referee.decide(state, number, GM, giving_up, AUTO)]


def follow(referee: Referee, state: State, *, bots: bool) -> Iterator[Decision]:
    """What happens by itself after a state that was just decided, until a person is needed."""
    in_a_row = 0
    for _ in range(LONGEST_RUN):
        number = state.entry + 1
        if state.paused:
            question = state.paused.question
            if not bots or not _bot_answers(state, question):
                return
            decision = referee.decide(state, number, question.seat, _bot_answer(question), BOT)
        elif due := referee.due(state):
            if (in_a_row := in_a_row + 1) > MOST_STEPS:
                raise Refused("loop", f"The step {due.step.name!r} never ends.", "core.triggers")
            decision = step(referee, state, number, due)
        elif state.deferred:
            *earlier, decision = take_up(referee, state, number)
            yield from earlier
        elif bots and (move := _bot_move(referee, state)):
            decision, in_a_row = move, 0
        else:
            return
        yield decision
        state = decision.state


def step(referee: Referee, state: State, number: int, due: Due) -> Decision:
    return referee.decide(state, number, GM, [AUTO, *due.words], AUTO)


def _bot_answers(state: State, question: Asked) -> bool:
    """A bot makes its own choices, but has no hands for real dice or cards."""
    return is_bot(state, question.seat) and question.verb not in (DICE, CARD)


def _bot_answer(question: Asked) -> list[str]:
    return [question.verb, *split(question.options[0])]


def _bot_move(referee: Referee, state: State) -> Decision | None:
    """Bots choose from their own seat's view, and give the same commands as anyone."""
    if not (waiting := bots_to_act(referee.looking_at(state))):
        return None
    turns: list[tuple[Figure | None, str]] = [(figure, figure.seat) for figure in waiting]
    if is_bot(state, GM) and GM in referee.book(state).bots:
        turns.insert(0, (None, GM))
    for figure, seat in turns:
        for command in _ideas(referee, state_for(state, seat), figure, seat):
            try:
                return referee.decide(state, state.entry + 1, seat, command.words, BOT)
            except Refused:
                continue
    return None


def _ideas(referee: Referee, view: State, figure: Figure | None, seat: str) -> Iterator[Command]:
    """What the bots would like, best first, and then anything that is legal."""
    for bot in referee.book(view).bots.get(BY_FIGURE if figure else GM, ()):
        yield from bot(referee.table(view), figure)
    if figure:
        yield from legal(referee.table(view), figure, seat)


def actions(referee: Referee, state: State, seat: str) -> list[Command]:
    """What a seat can do now, the figures whose turn it is first."""
    state = as_upgraded(referee, state)
    view = state_for(state, seat)
    if view.paused:
        question = view.paused.question
        options = question.options if seat in (GM, question.seat) else ()
        return [Command("", question.verb, tuple(split(option))) for option in options]
    if referee.goes_on_by_itself(state):
        return [Command("", CONTINUE)]
    return list(_legal(referee, view, seat)) if not state.outcome else []


def _legal(referee: Referee, view: State, seat: str) -> Iterator[Command]:
    table = referee.table(view)
    acting = table.to_act()
    for figure in (*acting, None, *(f for f in table.figures() if f not in acting)):
        if figure is None or (seat in (GM, figure.seat) and not is_bot(view, figure.seat)):
            yield from legal(table, figure, seat)

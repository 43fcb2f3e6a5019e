"""The nearest line that would work, for one that was refused. It is found on the seat's view."""

from collections.abc import Sequence
from difflib import get_close_matches

from questlog.engine.commands.listing import legal
from questlog.engine.commands.naming import verb_at
from questlog.engine.decide.referee import Referee
from questlog.engine.decide.rehearsal import rehearse
from questlog.engine.decide.upgrading import as_upgraded
from questlog.engine.notation import Command, join, slug
from questlog.engine.rulebook.verbs import BY_FIGURE
from questlog.events.errors import Refused
from questlog.events.parts import GM
from questlog.projections.state import State
from questlog.projections.view import state_for

MOST_SLIPS = 3  # Misspelt words in one line.
LIKENESS = 0.6
_AGAINST_THE_RULES = ("rule", "phase", "occupied")


def nearest_line(
    referee: Referee, state: State, seat: str, words: Sequence[str], refusal: Refused
) -> str:
    """Empty if nothing comes close, or if the refusal lists the choices itself."""
    if state.paused or state.outcome or refusal.code in ("ambiguous", "too-large", "seat"):
        return ""
    if respelt := _respelt(referee, state, seat, words, refusal):
        return join(respelt)
    if words[0] != GM and (similar := _similar_action(referee, state, seat, words)):
        return similar
    allowed = [GM, "allow", *words]
    if seat == GM and words[0] != GM and refusal.code in _AGAINST_THE_RULES:
        return join(allowed) if _refusal(referee, state, seat, allowed) is None else ""
    return ""


def _refusal(referee: Referee, state: State, seat: str, words: Sequence[str]) -> Refused | None:
    try:
        rehearse(referee, state, seat, words)
    except Refused as refusal:
        return refusal
    return None


def _respelt(
    referee: Referee, state: State, seat: str, words: Sequence[str], refusal: Refused | None
) -> Sequence[str]:
    for _ in range(MOST_SLIPS):
        if not refusal or not refusal.slip or refusal.slip[0] not in words:
            return ()
        wrong, right = refusal.slip
        words = [right if word == wrong else word for word in words]
        if (refusal := _refusal(referee, state, seat, words)) is None:
            return words
    return ()


def _similar_action(referee: Referee, state: State, seat: str, words: Sequence[str]) -> str:
    """The legal command of the same verb that is most like the line."""
    table = referee.table(state_for(as_upgraded(referee, state), seat))
    verbs = table.book.verbs.get(BY_FIGURE, {})
    named = (verb_at(words[at:], verbs) for at in range(min(len(words), 4)))
    if not (verb := next(filter(None, named), None)):
        return ""
    actions: list[Command] = []
    for figure in table.to_act():
        if seat in (GM, figure.seat):
            actions += legal(table, figure, seat, verb.name)
    lines = {action.line: action.line for action in actions}
    lines |= {" ".join(action.words[1:]): action.line for action in actions}
    close = get_close_matches(" ".join(map(slug, words)), lines, 1, LIKENESS)
    return lines[close[0]] if close else ""

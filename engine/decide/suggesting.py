"""The nearest line that would work, for one that was refused. It is found on the seat's view."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice, takewhile

from questlog.engine.commands.listing import legal
from questlog.engine.commands.naming import figure_among, verb_at
from questlog.engine.commands.phrases import translations
from questlog.engine.decide.referee import Referee
from questlog.engine.decide.rehearsal import rehearse
from questlog.engine.decide.upgrading import as_upgraded
from questlog.engine.matching import MOST_WORDS, Match
from questlog.engine.notation import Command, Text, join, slug
from questlog.engine.rulebook.verbs import BY_FIGURE
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import GM, Figure
from questlog.projections.state import State
from questlog.projections.view import state_for

MOST_SLIPS = 3  # Misspelt words in one line.
MOST_GUESSES = 8  # Each is tried out.
LIKENESS = 0.6
_FILLERS = ("to", "for", "=", "of", "is")
_MISREAD = ("malformed", "unknown", "unasked")
_AGAINST_THE_RULES = ("rule", "phase", "occupied")


def nearest_line(
    referee: Referee, state: State, seat: str, words: Sequence[str], refusal: Refused
) -> str:
    """Empty if nothing comes close, or if the refusal lists the choices itself."""
    if state.paused and seat == GM and list(words) == ["cancel"]:
        return "gm cancel"
    if state.paused or refusal.code in ("ambiguous", "too-large", "seat"):
        return ""
    guesses = translations(words) if refusal.code in _MISREAD else ()
    for line in islice(guesses, MOST_GUESSES):
        if _refusal(referee, state, seat, line) is None:
            return join(line)
    if respelt := _respelt(referee, state, seat, words, refusal):
        return join(respelt)
    if words[0] != GM and (similar := _similar_action(referee, state, seat, words, refusal)):
        return similar
    for line in _reworded(words, refusal):
        if _refusal(referee, state, seat, line) is None:
            return join(line)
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


def _reworded(words: Sequence[str], refusal: Refused) -> Iterator[Sequence[str]]:
    """The line less its small words, or with an unknown name numbered, as initials or quoted."""
    if refusal.code not in _MISREAD:
        return
    bare = [word for word in words if type(word) is Text or word not in _FILLERS]
    if 0 < len(bare) < len(words):
        yield bare
    if (at := _place_of_the_unknown(words, refusal)) is None:
        return
    yield [*words[:at], f"{words[at]}-1", *words[at + 1 :]]  # A monster that is not yet in play.
    if at == 0:
        return
    name = list(takewhile(lambda word: type(word) is str and word.isalpha(), words[at:]))
    if len(name) > 1 and (initials := "".join(word[0] for word in name)) in refusal.allowed:
        yield [*words[:at], initials, *words[at + len(name) :]]
    for length in range(min(len(name), MOST_WORDS), 0, -1):
        yield [*words[:at], Text(" ".join(name[:length]).title()), *words[at + length :]]


def _similar_action(
    referee: Referee, state: State, seat: str, words: Sequence[str], refusal: Refused
) -> str:
    """The legal command most like the line: of the same verb, or else with the same arguments."""
    table = referee.table(state_for(as_upgraded(referee, state), seat))
    verbs = table.book.verbs.get(BY_FIGURE, {})
    places = (at for at in range(min(len(words), 4)) if verb_at(words[at:], verbs))
    at = next(places, _place_of_the_unknown(words, refusal))
    if at is None:
        return ""
    verb = verb_at(words[at:], verbs) or Match(words[at], 1)
    figures = [figure for figure in _meant(table, words[:at]) if seat in (GM, figure.seat)]
    typed = slug(" ".join(words[at + verb.length :]))
    lines = _by_arguments([a for figure in figures for a in legal(table, figure, seat, verb.name)])
    if close := get_close_matches(typed, lines, 1, LIKENESS):
        return lines[close[0]]
    if typed and refusal.code == "unknown":
        of_any_verb = _by_arguments([a for f in figures for a in legal(table, f, seat)])
        if typed in of_any_verb:
            return of_any_verb[typed]
    if len(lines) == 1 or (lines and not typed):
        return next(iter(lines.values()))
    return ""


def _place_of_the_unknown(words: Sequence[str], refusal: Refused) -> int | None:
    if refusal.code != "unknown":
        return None
    return next((at for at, word in enumerate(words) if repr(word) in refusal.reason), None)


def _meant(table: Table, subject: Sequence[str]) -> Sequence[Figure]:
    """The figure that the line names, or else those who are to act."""
    with suppress(Refused):
        if subject and (named := figure_among(table.state.figures.values(), subject)):
            return [figure for figure in table.figures() if figure.id == named.name]
    return table.to_act()


def _by_arguments(actions: Sequence[Command]) -> dict[str, str]:
    return {slug(" ".join(action.args)): action.line for action in reversed(actions)}

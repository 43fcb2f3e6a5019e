"""Asking a person in mid-action. With no answer at hand, the action stops and waits for one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

from questlog.engine import matching
from questlog.engine.answers import CHOOSE, FOUND, Group, write_spare
from questlog.engine.notation import join, number, slug
from questlog.engine.table.recorder import Recorder
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused, unknown
from questlog.events.parts import GM, Figure, Owner, id_of
from questlog.projections.view import sees

T = TypeVar("T", str, Figure)
Choice = TypeVar("Choice", bound=Owner | None)
NOBODY = "nobody"
NOBODY_WORDS = (NOBODY, "none", "no")
_SHORT = {"y": "yes", "n": "no"}


class Waiting(Exception):
    """The action has asked its question, and stops here."""


def several(words: Sequence[str]) -> list[str]:
    """The names in "elf, dwarf and orc-1", each given once, or none for "nobody"."""
    names = [word for word in words if word not in ("and", ",")]
    if len(names) == 1 and names[0] in NOBODY_WORDS:
        return []
    muddled = len(set(names)) < len(names) or any(name in NOBODY_WORDS for name in names)
    if muddled or (words and not names):
        raise Refused("malformed", "Give each name once, or else say nobody.", "core.prompt")
    return names


def _numbers_joined(words: Sequence[str]) -> list[str]:
    """In a list of figures, "orc 1" is one name."""
    joined: list[str] = []
    for word in words:
        if word.isdecimal() and joined and joined[-1][-1].isalpha() and joined[-1] != "and":
            joined[-1] += f"-{word}"
        else:
            joined.append(word)
    return joined


def recall(table: Recorder, kind: type, purpose: str, figure: str) -> tuple[Any, bool]:
    """An earlier outcome of this question, and whether it is settled or only preferred."""
    if table.action.so_far and (settled := table.action.so_far.take(kind, purpose, figure)):
        return settled, True
    if table.action.answering and not table.inputs.as_recorded:
        return None, False  # It was looked up when the question was put.
    known = table.inputs.known
    if known and kind is ev.DiceRolled:
        return known.take_roll(purpose, figure, table.events, table.action.aim), False
    return known and known.take(kind, purpose, figure), False


def typed_for(
    table: Recorder, verb: str, fits: Callable[[str], bool] = bool, figure: str = ""
) -> Group | None:
    """The first typed group that answers a question. The caller uses up its words."""
    action = table.action
    first, action.answering, typed = action.answering, False, action.typed
    if len(typed) > 1:
        typed = sorted(typed, key=lambda group: not group.figure)  # A figure's own come first.
    for group in typed:
        if not group.words or group.verb != verb or (group.figure and group.figure != figure):
            continue
        if first:
            action.reply = group
        elif group.noun and (not fits(group.noun) or (group.ahead and action.depth)):
            continue  # It counts something else, or this roll is one that a trigger slips in.
        if table.audience or table.rule_audience:
            action.conceal(table.audience or table.rule_audience)
        action.taken = (*action.taken, group)
        return group
    return None


def seat_of(table: Recorder, figure: Figure | None) -> str:
    seat = figure.seat if figure else GM
    return seat if sees(seat, table.audience or table.rule_audience) else GM


def must_speak_for(table: Recorder, group: Group, seat: str) -> None:
    if group.seat not in (GM, seat):
        raise Refused("seat", f"Only {seat} or the GM may enter that.", "core.seats")


def wait(
    table: Recorder,
    figure: str,
    purpose: str,
    seat: str,
    text: str,
    verb: str,
    options: Sequence[str],
    faces: tuple[str, ...] = (),
    dice: int = 0,
) -> NoReturn:
    spare = write_spare(group for group in table.action.typed if group.words)
    with table.secretly(table.audience or table.rule_audience), table.uncommitted():
        table.record(
            ev.Asked, figure, purpose, seat, text, verb, tuple(options), spare, faces, dice
        )
    raise Waiting


def _ask(
    table: Recorder,
    about: Owner,
    purpose: str,
    text: str,
    options: Sequence[str],
    read: Callable[[Sequence[str]], Sequence[str]],
    seat: str,
    verb: str = CHOOSE,
) -> Sequence[str]:
    seat = seat or seat_of(table, about if isinstance(about, Figure) else None)
    before, settled = recall(table, ev.Answered, purpose, id_of(about))
    answer = None
    if not settled and (group := typed_for(table, verb)):
        must_speak_for(table, group, seat)
        answer, group.words = read(group.words), []
    elif before:
        with suppress(Refused):
            answer = read(before.answer)
    if answer is None and table.inputs.oracle:
        answer = read(table.inputs.oracle.answer(text, options))
    if answer is None:
        wait(table, id_of(about), purpose, seat, text, verb, options)
    with table.secretly(table.audience or table.rule_audience), table.uncommitted():
        table.record(ev.Answered, id_of(about), purpose, tuple(answer))
    return answer


def choose(
    table: Recorder,
    about: Owner,
    purpose: str,
    text: str,
    options: Sequence[Choice],
    seat: str = "",
) -> Choice:
    """One of the options, chosen by the figure's player. A bot takes the first.

    None is offered as "nobody".
    """
    if len(options) == 1:
        return options[0]
    ids = [NOBODY if option is None else id_of(option) for option in options]

    def read(words: Sequence[str]) -> list[str]:
        word = " ".join(words)
        return [name_among(table, _SHORT.get(word, word) if "yes" in ids else word, ids)]

    return options[ids.index(_ask(table, about, purpose, text, ids, read, seat)[0])]


def confirm(
    table: Recorder, about: Owner, purpose: str, text: str, *, usually: bool = True, seat: str = ""
) -> bool:
    options = ["yes", "no"] if usually else ["no", "yes"]
    return choose(table, about, purpose, text, options, seat) == "yes"


def _has_waited(table: Recorder) -> bool:
    """When an amend decides an action again, the answers that it waited for are on record."""
    if table.action.so_far is not None:
        return True
    return table.inputs.as_recorded and any(isinstance(e, ev.Answered) for e in table.events)


def permits(table: Recorder, check: Callable[[], None]) -> bool:
    """Run a check that may ask how things stand on the real table, before anything is spent.

    A refusal is raised as usual, unless the action has waited for an answer. To refuse a true
    answer would leave its question waiting, so the caller gets False and ends the action.
    """
    try:
        check()
    except Refused as refusal:
        if not _has_waited(table) or refusal.code not in ("rule", "not-in-play"):
            raise
        table.action.make_free()
        # As with any refusal, the reason is only for whoever gave the command.
        with table.citing(refusal.rule), table.secretly(table.action.sender):
            table.say(None, f"Refused: {refusal.reason}")
        return False
    return True


@contextmanager
def until_refused(table: Recorder, figure: Figure) -> Iterator[None]:
    """Play a figure by rule. If another rule refuses, the figure stops and the game goes on.

    Nobody chose this play, so nobody could choose another. What was done so far stands.
    """
    try:
        yield
    except Refused as refusal:
        if refusal.code != "rule":
            raise
        with table.citing(refusal.rule), table.secretly():
            table.say(figure, f"{figure} stops: {refusal.reason}")


def choose_several(
    table: Recorder, about: Owner, purpose: str, text: str, options: Sequence[T], seat: str = ""
) -> list[T]:
    """Any number of the options, in the options' order."""
    names: list[str] = [id_of(option) for option in options]

    def read(words: Sequence[str]) -> list[str]:
        if list(words) in (["all"], ["everyone"], ["yes"]):
            return names
        chosen = [name_among(table, word, names) for word in several(_numbers_joined(words))]
        return several(chosen)

    samples = [NOBODY, *names]
    if len(names) > 1:
        samples.append("all")
    answer = _ask(table, about, purpose, text, samples, read, seat) if options else ()
    return [option for option in options if id_of(option) in answer]


def ask_number(
    table: Recorder, about: Owner, purpose: str, text: str, least: int, most: int, seat: str = ""
) -> int:
    samples = [str(n) for n in range(least, min(most, least + 12) + 1)]

    def read(words: Sequence[str]) -> list[str]:
        return [str(number(" ".join(words), least, most))]

    return int(_ask(table, about, purpose, text, samples, read, seat)[0])


def ask_text(
    table: Recorder, about: Owner, purpose: str, text: str, samples: Sequence[str], seat: str = GM
) -> str:
    def read(words: Sequence[str]) -> list[str]:
        return [join([str(word) for word in words])]

    return _ask(table, about, purpose, text, samples, read, seat, FOUND)[0]


def name_among(table: Recorder, word: str, names: Sequence[str], *, or_any: bool = False) -> str:
    if word in names:
        return str(word)
    figures = table.state.figures
    spellings = {slug(figures[name].name): name for name in names if name in figures}
    spellings |= {slug(name): name for name in names}
    typed = [slug(word)]
    found = matching.whole(typed, spellings) if typed[0] else None
    if not found and or_any and typed[0]:
        return typed[0]
    if found := found or (matching.beginning("choice", typed, spellings) if typed[0] else None):
        return found.name
    raise unknown("choice", word, names, table.rule)

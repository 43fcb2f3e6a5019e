"""Which figure, and which verb, the next words of a line name."""

from collections.abc import Collection, Container, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from questlog.engine import matching
from questlog.engine.answers import ANSWER_VERBS, DICE, TOTAL
from questlog.engine.matching import Match
from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.events.errors import Refused
from questlog.events.parts import GM, HERO, IN_PLAY, MONSTERS, Figure

GROUPS = ("heroes", "monsters", "all")
_AFTER_A_NAME = (*ANSWER_VERBS, TOTAL, "and", "at", "by", "for", "size", "until", "via", "with")


class Hidden(NamedTuple):
    """The word that brings in each hidden figure, by its name and by its kind."""

    names: dict[str, str]
    kinds: dict[str, str]


def verb_at(words: Sequence[str], verbs: Container[str]) -> Match | None:
    """A verb, also as in "attacks" or "pick up"."""
    if not words or type(words[0]) is not str:
        return None
    word = words[0]
    if word in verbs and (len(words) == 1 or f"{word}-{words[1]}" not in verbs):
        return Match(word, 1)
    for spelling in (word, *matching.singulars(word), f"{word}s", f"{word}es"):
        if len(words) > 1 and (joined := f"{spelling}-{words[1]}") in verbs:
            return Match(joined, 2)
        if spelling in verbs:
            return Match(spelling, 1)
    return None


def is_a_whole_id(table: Table, words: Sequence[str]) -> bool:
    """Whether the first word is a figure's ID, and the next does not make it another's."""
    figures, first = table.state.figures, words[0]
    return first in figures and (len(words) == 1 or f"{first}-{words[1]}" not in figures)


def figure_at(table: Table, words: Sequence[str]) -> Match | None:
    """A figure's ID. That of a numbered monster may be new to the game."""
    if is_a_whole_id(table, words):
        return Match(words[0], 1)
    figures = table.state.figures
    words, hidden = _before_any_dice(table, words), _hidden(table)
    if not hidden:
        return figure_among(figures.values(), words)
    if table.mapped:
        found = figure_among(figures.values(), words)
        if not found and (unseen := matching.whole(words, hidden.names)):
            raise Refused("not-in-play", f"That figure is hidden. Say `gm reveal {unseen.name}`.")
        return found
    return (
        matching.whole(words, hidden.names | _spellings(figures.values()))
        or figure_among(figures.values(), words)
        or matching.whole(words, hidden.kinds)
        or matching.beginning("figure", words, hidden.names)
    )


def figure_unless_feature(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """The `match` of a parameter that takes either. A feature's ID is read as it stands."""
    return None if words[0] in table.state.features else figure_at(table, words)


def _hidden(table: Table) -> Hidden | None:
    """With no positions, the GM brings a hidden figure into play by naming it."""
    role = table.book.roles.get("hidden")
    hidden: Hidden | None = role(table) if role and table.action.sender == GM else None
    return hidden


def figure_among(figures: Collection[Figure], words: Sequence[str]) -> Match | None:
    """As `figure_at`, where no dice can follow. A beginning prefers the figures in play."""
    everyone = _spellings(figures)
    if found := matching.whole(words, everyone):
        return found
    words = [words[0], *takewhile(lambda word: word not in _AFTER_A_NAME, words[1:])]
    standing = [figure for figure in figures if figure.status == IN_PLAY]
    in_play = _spellings(standing)
    return (
        _numbered(words, in_play)
        or matching.beginning("figure", words, in_play)
        or _of_a_kind(standing, words)
        or matching.beginning("figure", words, everyone)
        or _by_last_word(standing, words[0])
    )


def _by_last_word(figures: Sequence[Figure], word: str) -> Match | None:
    """As "the reaver" is the road reaver. Raises Refused if there are several."""
    alike = [figure.id for figure in figures if figure.kind.endswith(f"-{word}")]
    return Match(matching.only("figure", [word], alike), 1) if alike else None


def _spellings(figures: Iterable[Figure]) -> dict[str, str]:
    known = list(figures)
    return {slug(figure.name): figure.id for figure in known} | {f.id: f.id for f in known}


def _of_a_kind(figures: Sequence[Figure], words: Sequence[str]) -> Match | None:
    """A figure by its kind, as "the gargoyle" is Grak. Raises Refused if there are several."""
    kind = matching.whole(words, {figure.kind: figure.kind for figure in figures})
    if not kind:
        return None
    alike = (figure.id for figure in figures if figure.kind == kind.name)
    return Match(matching.only("figure", words[: kind.length], alike), kind.length)


def _numbered(words: Sequence[str], in_play: dict[str, str]) -> Match | None:
    """A kind, or the beginning of one, and a number: "gob 2"."""
    first = slug(words[0])
    begun = [spelling for spelling in in_play if spelling.startswith(first)]
    is_a_hero = any(not spelling.rpartition("-")[2].isdecimal() for spelling in begun)
    for key, length in reversed(matching.runs(words)):
        stem, _, number = key.rpartition("-")
        if not stem or not number.isdecimal():
            continue
        known = {spelling.rpartition("-")[0] for spelling in in_play}
        stem = next((s for s in (stem, *matching.singulars(stem)) if s in known), stem)
        alike = [spelling for spelling in in_play if spelling.startswith(stem)]
        kinds = [s.rpartition("-")[0] for s in alike if s.rpartition("-")[2].isdecimal()]
        if is_a_hero and not kinds:
            return None  # In "barb 3", the number is something else.
        same_number = [in_play[s] for s in alike if s.endswith(f"-{number}")]
        if stem in kinds or not kinds:
            return Match(f"{stem}-{number}", length)
        candidates = same_number or [f"{kind}-{number}" for kind in kinds]
        return Match(matching.only("figure", words[:length], candidates), length)
    return None


def _before_any_dice(table: Table, words: Sequence[str]) -> Sequence[str]:
    """In "orc 2 skulls" the number counts skulls, but in "orc 2 skull skull" it is the orc's."""
    for at, word in enumerate(words[1 : matching.MOST_WORDS], 1):
        if not word.isdecimal():
            continue
        noun, then = (*words[at + 1 : at + 3], "", "")[:2]
        faces, nouns = table.book.faces, table.book.nouns
        if noun in faces and (then in faces or then == ","):
            return words[: at + 1]
        if noun == "die" or noun in nouns or noun.removesuffix("s") in nouns:
            return words[:at]
        if noun == DICE and slug(" ".join(words[: at + 1])) not in table.state.figures:
            if then and _may_take_a_number(table, words[:at]):
                raise _dice_or_number(words, at)
            return words[:at]
        return words[: at + 1]
    return words


def _may_take_a_number(table: Table, words: Sequence[str]) -> bool:
    """As "orc" may, but not "barb" or "orc-1"."""
    name, spellings = slug(" ".join(words)), _spellings(table.state.figures.values())
    if name in spellings or words[-1][-1].isdigit():
        return False
    begun = [spelling for spelling in spellings if spelling.startswith(name)]
    return not begun or any(spelling[-1].isdigit() for spelling in begun)


def _dice_or_number(words: Sequence[str], at: int) -> Refused:
    id = slug(" ".join(words[: at + 1]))
    reason = f"Is {words[at]} the number of dice, or the figure's? Write a figure as {id}."
    return Refused("ambiguous", reason)


def members(table: Table, group: str) -> list[Figure]:
    """The figures of one of the GROUPS. Allies count as heroes."""
    if group == "all":
        return table.figures()
    if group == MONSTERS:
        return table.figures(MONSTERS)
    sides = {figure.side for figure in table.state.figures.values() if HERO in figure.tags}
    return [figure for figure in table.figures() if figure.side in sides]

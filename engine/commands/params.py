"""The parameters of verbs: how each is read from a word, and what to suggest for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from questlog.engine import notation
from questlog.engine.answers import starts_an_answer
from questlog.engine.notation import Text, slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.events.errors import Refused, unknown
from questlog.events.parts import GM, IN_PLAY, INCHES, Figure

Names = Callable[[Table, Any], Iterable[str]]


def read_all(
    params: Sequence[Param], table: Table, figure: Figure | None, words: Sequence[str]
) -> tuple[list[Any], Sequence[str]]:
    """The arguments, and the words left over. Raises IndexError if words run out."""
    values: list[Any] = []
    at = 0
    for param in params:
        if param.point and "," in words[at + 1 : at + 2] and table.state.geometry == INCHES:
            words = [*words[:at], "".join(words[at : at + 3]), *words[at + 3 :]]
        if param.required:
            values.append(param.read(table, figure, words[at]))
            at += 1
            continue
        found: list[Any] = []
        if not param.keyword or (at + 1 < len(words) and words[at] == param.keyword):
            at += bool(param.keyword)
            keywords = {other.keyword for other in params}
            while at < len(words) and (param.many or not found):
                forced = param.keyword and not found
                if not forced and (words[at] in keywords or not param.fits(words[at])):
                    break
                if words[at] != ",":
                    found.append(param.read(table, figure, words[at]))
                at += 1
        values.append(found if param.many else found[0] if found else None)
    return values, words[at:]


def find_figure(table: Table, word: str) -> Figure | None:
    """A figure of any status. With no positions, the GM brings a monster in by naming it."""
    figures = table.state.figures
    if figure := figures.get(word) or figures.get(slug(word)):
        return figure
    newcomer = table.book.roles.get("newcomer")
    return (
        newcomer(table, word)
        if newcomer and not table.mapped and table.action.sender == GM
        else None
    )


def _any_figure(table: Table, _: object, word: str) -> Figure:
    if figure := find_figure(table, word):
        return figure
    raise unknown("figure", word, _in_play(table, None))


def must_be_in_play(figure: Figure) -> Figure:
    if figure.status != IN_PLAY:
        raise Refused("not-in-play", f"{figure} is not in play ({figure.status}).")
    return figure


def _figure(table: Table, _: object, word: str) -> Figure:
    return must_be_in_play(table.state.figures.get(word) or _any_figure(table, None, word))


def _in_play(table: Table, _: object) -> list[str]:
    return [figure.id for figure in table.figures()]


def _name(table: Table, _: object, word: str) -> str:
    if not (name := slug(word)) or len(name) > 80:
        raise Refused("malformed", f"{word[:80]!r} is not a name of 1 to 80 letters.")
    return name


def one_of(what: str, names: Names | Sequence[str], *, valid: Names | None = None) -> Param:
    """A name from a list. `valid` is a wider list, for refusals that the verb explains better."""
    samples: Names = names if callable(names) else lambda table, figure: names

    def read(table: Table, figure: Any, word: str) -> str:
        known = list((valid or samples)(table, figure))
        name = str(word) if word in known else slug(word)
        if name not in known:
            raise unknown(what, word, known, table.rule)
        return name

    return Param(what.upper() if callable(names) else "|".join(names), read, samples)


def whole_number(name: str, least: int, most: int = notation.LARGEST_NUMBER) -> Param:
    return Param(
        name, lambda table, _, word: notation.number(word, least, most), fits=notation.is_number
    )


def any_name(name: str, samples: Names = lambda table, figure: ()) -> Param:
    return Param(name, _name, samples)


FIGURE = Param("FIGURE", _figure, _in_play)
ANY_FIGURE = Param("FIGURE", _any_figure, lambda table, _: table.state.figures)
ENEMY = Param("TARGET", _figure, lambda table, figure: [foe.id for foe in table.enemies(figure)])
PLACE = Param(
    "PLACE",
    lambda table, _, word: table.space.read_place(word),
    point=True,
    fits=lambda word: type(word) is str and ("," in word[1:] or not starts_an_answer(word)),
)
NUMBER = whole_number("N", -notation.LARGEST_NUMBER)
WORD = Param("WORD", lambda table, _, word: str(word))
TEXT = Param('"TEXT"', lambda table, _, word: str(word), fits=lambda word: type(word) is Text)

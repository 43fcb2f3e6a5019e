"""The parameters of verbs: how each is read from a word, and what to suggest for it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any

from attrs import evolve

from questlog.engine import matching, notation
from questlog.engine.answers import starts_an_answer
from questlog.engine.commands.naming import GROUPS, figure_at, is_a_whole_id, members
from questlog.engine.matching import Match
from questlog.engine.notation import Text, slug
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.events.errors import Refused, unknown
from questlog.events.parts import AWAY, GM, IN_PLAY, INCHES, Figure

Names = Callable[[Table, Any], Iterable[str]]


_SMALL_WORDS = {"the", "at", "on", "to"}  # They may come before a figure or a place.
ARTICLES = {"a", "an", "the", "his", "her", "their"}
_LEADING_WORDS = {*_SMALL_WORDS, *ARTICLES, "for"}


class Several(list[Figure]):
    """A whole side, for which the GM's command is given once a figure."""


def read_all(
    params: Sequence[Param], table: Table, figure: Figure | None, words: list[str]
) -> tuple[list[Any], Sequence[str]]:
    """The arguments, and the words left over. Raises IndexError if words run out.

    Names are put into `words` as the rules spell them, so that the record cannot be read otherwise.
    """
    values: list[Any] = []
    at = 0
    for n, param in enumerate(params):
        if param.required:
            value, at = _read_one(params, n, table, figure, words, at)
            values.append(value)
        elif n < len(values):
            continue  # It was read with the optional ones before it.
        elif at < len(words):
            optional = list(takewhile(lambda param: not param.required, params[n:]))
            found, at = _read_optional(optional, table, figure, words, at)
            values += found
        else:
            values.append([] if param.many else None)
    return values, words[at:]


def _read_optional(
    params: Sequence[Param], table: Table, figure: Figure | None, words: list[str], at: int
) -> tuple[list[Any], int]:
    """Those that a keyword or their own form marks come in any order, and the rest as declared."""
    found: list[list[Any]] = [[] for _ in params]
    current = 0
    while at < len(words):
        wanted = [n for n, param in enumerate(params) if param.many or not found[n]]
        marked = (n for n in wanted if _is_marked(params[n], table, figure, words[at:]))
        if (n := next(marked, None)) is not None:
            if params[n].keyword:
                words[at : at + _keyword_at(params[n], words[at:])] = [params[n].keyword]
                at += 1
                current = n if params[n].many else current
        elif any(words[at] == param.keyword for param in params):
            break
        else:
            open = (n for n in wanted if n >= current and (found[n] or not params[n].keyword))
            fitting = (n for n in open if _fits(params[n], table, words[at:]))
            if (n := next(fitting, None)) is None:
                break
            current = n
            if words[at] == "," or (words[at] == "and" and params[n].many):
                if words[at] == "and" and params[n].kind == "figure":
                    _repeat_the_kind(words, at)
                at += 1
                continue
        value, at = _read_one(params, n, table, figure, words, at)
        found[n].append(value)
    values = [
        each if p.many else next(iter(each), None) for p, each in zip(params, found, strict=True)
    ]
    return values, at


def _repeat_the_kind(words: list[str], at: int) -> None:
    """In "orc-1 and 2", the 2 is orc-2."""
    kind, _, number = words[at - 1].rpartition("-")
    if kind and number.isdecimal() and "".join(words[at + 1 : at + 2]).isdecimal():
        words[at + 1] = f"{kind}-{words[at + 1]}"


def _keyword_at(param: Param, words: Sequence[str]) -> int:
    """How many of the next words say a parameter's keyword, if a value follows them."""
    for phrase in sorted((param.keyword, *param.phrases), key=len, reverse=True):
        length = phrase.count(" ") + 1
        if " ".join(words[:length]) == phrase and type(words[0]) is str and words[length:]:
            return length
    return 0


def _is_marked(param: Param, table: Table, figure: Figure | None, words: Sequence[str]) -> bool:
    if param.keyword == "with" and len(words) > 1 and starts_an_answer(words[1]):
        # In "with 2 skulls", dice follow. But a weapon may be a "2 handed sword".
        names = {name: name for name in param.samples(table, figure)}
        if not matching.whole(words[1:], names):
            return False
    if param.keyword:
        return bool(_keyword_at(param, words))
    return bool(param.only_if_matched and param.match and param.match(table, figure, words))


def _fits(param: Param, table: Table, words: Sequence[str]) -> bool:
    if param.kind == "place" and _point_at(table, None, words):
        return True
    if words[0] == "," and param.kind == "point":
        return param.many
    return not param.only_if_matched and param.fits(words[0])


def _read_one(
    params: Sequence[Param], n: int, table: Table, figure: Figure | None, words: list[str], at: int
) -> tuple[Any, int]:
    """The value of the `n`th parameter, and where the next begins."""
    param = params[n]
    if words[at] in _LEADING_WORDS:
        at += _lead_in(param, table, figure, words[at:])
    if match := param.match:
        ahead = words[at:]
        for later in params[n + 1 :]:
            if later.required and len(ahead) > 1:
                ahead.pop()  # A word is left for each that needs one.
        found = match(table, figure, ahead)
        if found and (found.length > 1 or type(words[at]) is str):
            words[at : at + found.length] = [found.name]
    return param.read(table, figure, words[at]), at + 1


def _lead_in(param: Param, table: Table, figure: Figure | None, words: Sequence[str]) -> int:
    """How many words only lead up to a value, as in "a helmet", "for 20" or "to the city"."""
    if words[0] in _SMALL_WORDS and param.kind in ("figure", "place"):
        return len(list(takewhile(lambda word: word in _SMALL_WORDS, words[:-1])))
    if words[0] == "for" and param.kind == "number" and len(words) > 1:
        return 1
    for at, word in enumerate(words[:-1]):
        if type(word) is Text or (word not in ARTICLES and word not in _SMALL_WORDS):
            break
        names = {name: name for name in param.samples(table, figure)}
        if matching.whole(words[at:], names):
            break
        if matching.whole(words[at + 1 :], names):
            return at + 1
    return 0


def find_figure(table: Table, word: str) -> Figure | None:
    """A figure of any status. With no positions, the GM brings a monster in by naming it."""
    figures = table.state.figures
    if figure := figures.get(word) or figures.get(slug(word)):
        return figure
    if named := [figure for figure in figures.values() if slug(figure.name) == slug(word)]:
        return named[0]
    newcomer = table.book.roles.get("newcomer")
    if newcomer and not table.mapped and table.action.sender == GM:
        new: Figure | None = newcomer(table, slug(word))
        return new
    return None


def _any_figure(table: Table, _: object, word: str) -> Figure:
    if figure := find_figure(table, word):
        return figure
    raise unknown("figure", word, _in_play(table, None))


def must_be_in_play(figure: Figure) -> Figure:
    if figure.status != IN_PLAY:
        reason = f"{figure} is not in play ({figure.status})."
        if figure.status == AWAY:
            reason += f" Between quests, `gm join {figure.id}` brings this hero back."
        raise Refused("not-in-play", reason)
    return figure


def _figure(table: Table, _: object, word: str) -> Figure:
    figure = table.state.figures.get(word) or _any_figure(table, None, word)
    return figure if figure.status == IN_PLAY else must_be_in_play(figure)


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

    def match(table: Table, figure: Any, words: Sequence[str]) -> Match | None:
        known = [name for name in (valid or samples)(table, figure) if not name.startswith("_")]
        if len(words) == 1 and words[0] in known:
            return None
        return matching.find(what.replace("-", " "), words, known)

    name = what.upper() if callable(names) else "|".join(names)
    label = what.replace("-", " ").capitalize()
    return Param(name, read, samples, kind="choice", label=label, match=match)


def flag(*spellings: str) -> Param:
    """A word that is there or not, such as `hidden`."""

    def match(table: Table, _: object, words: Sequence[str]) -> Match | None:
        return Match(spellings[0], 1) if type(words[0]) is str and words[0] in spellings else None

    return Param(
        spellings[0],
        lambda table, _, word: True,
        lambda table, _: spellings[:1],
        required=False,
        kind="flag",
        match=match,
        only_if_matched=True,
    )


def anywhere(choice: Param, *, many: bool = False) -> Param:
    """A choice that may be left out, and that is known by its whole name wherever it stands."""

    def match(table: Table, figure: Any, words: Sequence[str]) -> Match | None:
        names = {name: name for name in choice.samples(table, figure)}
        return matching.whole(words, names) if type(words[0]) is str else None

    return evolve(choice.optional(many=many), match=match, only_if_matched=True)


def whole_number(name: str, least: int, most: int = notation.LARGEST_NUMBER) -> Param:
    return Param(
        name,
        lambda table, _, word: notation.number(word, least, most),
        kind="number",
        label="Number" if name == "N" else "",
        least=least,
        most=most,
        fits=notation.is_number,
    )


def any_name(name: str, samples: Names = lambda table, figure: ()) -> Param:
    def match(table: Table, figure: Any, words: Sequence[str]) -> Match | None:
        return matching.whole(words, {known: known for known in samples(table, figure)})

    return Param(name, _name, samples, match=match)


def _argument_at(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """With one minotaur in play, the 5 of "minotaur 5" may be a die, so it brings in no other."""
    if is_a_whole_id(table, words):
        return None
    found = figure_at(table, words)
    if not found or found.length == 1 or found.name in table.state.figures:
        return found
    kind, _hyphen, number = found.name.rpartition("-")
    alike = [figure.id for figure in table.figures() if figure.kind == kind]
    is_a_throw = found.name != next_id(table, kind) or "," in words[found.length : found.length + 1]
    if len(alike) == 1 and is_a_throw:
        reason = f"Is {number} a roll, or a new figure's number? Write the figure in full."
        raise Refused("ambiguous", reason, allowed=[*alike, found.name])
    return found


def _figure_param(name: str, read: Callable[[Table, Any, str], Any], samples: Names) -> Param:
    return Param(name, read, samples, kind="figure", match=_argument_at)


def or_a_side(param: Param) -> Param:
    """The GM may give `heroes`, `monsters` or `all` in place of the figure."""

    def read(table: Table, figure: Any, word: str) -> Any:
        if word not in GROUPS:
            return param.read(table, figure, word)
        if not (found := members(table, word)):
            raise Refused("not-in-play", f"There are no {word} in play.")
        return Several(found)

    def match(table: Table, figure: Any, words: Sequence[str]) -> Match | None:
        if words[0] in GROUPS or not param.match:
            return None
        return param.match(table, figure, words)

    def samples(table: Table, figure: Any) -> list[str]:
        return [*param.samples(table, figure), *GROUPS]

    return evolve(param, read=read, match=match, samples=samples)


def _point_at(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """A point may be two numbers and the comma between them."""
    if table.state.geometry == INCHES and "," in words[1:2]:
        return Match("".join(words[:3]), 3)
    return None


FIGURE = _figure_param("FIGURE", _figure, _in_play)
ANY_FIGURE = _figure_param("FIGURE", _any_figure, lambda table, _: table.state.figures)
ENEMY = _figure_param("TARGET", _figure, lambda table, me: [foe.id for foe in table.enemies(me)])
PLACE = Param(
    "PLACE",
    lambda table, _, word: table.space.read_place(word),
    kind="place",
    match=_point_at,
    fits=lambda word: type(word) is str and ("," in word[1:] or not starts_an_answer(word)),
)
NUMBER = whole_number("N", -notation.LARGEST_NUMBER)
WORD = Param("WORD", lambda table, _, word: str(word))
TEXT = Param('"TEXT"', lambda table, _, word: str(word), fits=lambda word: type(word) is Text)

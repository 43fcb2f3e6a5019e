"""Commands as data. Their functions are given the table, whose type is not known this far down."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from attrs import evolve

from questlog.engine.answers import starts_an_answer
from questlog.engine.matching import Match
from questlog.events.classes import frozen

Kind = Literal["figure", "place", "point", "number", "choice", "flag", "stat", "text"]
BY_FIGURE, TABLE = "figure", ""  # Who gives a verb; the third possibility is GM.


@frozen
class Param:
    """`read` and `samples` are given the table and the acting figure, if there is one.

    An optional parameter is None when left out. One with a `keyword` follows that word, and one
    that takes `many` words gives a list. `match` finds the word to read among those that come
    next, so that a name may have spaces or be cut short. `explain` gives the help for a sample,
    and `group` its heading in a long list. Forms and completion leave it out unless it `applies`.
    `samples_after` is given the table and the value before this one, if that decides the samples.
    """

    name: str
    read: Callable[[Any, Any, str], Any]
    samples: Callable[[Any, Any], Iterable[str]] = lambda table, figure: ()
    required: bool = True
    keyword: str = ""
    many: bool = False
    kind: Kind = "text"
    label: str = ""
    least: int | None = None
    most: int | None = None
    match: Callable[[Any, Any, Sequence[str]], Match | None] | None = None
    only_if_matched: bool = False  # An optional one is there if `match` finds it, wherever it is.
    explain: Callable[[Any, Any, str], str] | None = None
    group: Callable[[Any, Any, str], str] | None = None
    applies: Callable[[Any, Any], bool] = lambda table, figure: True
    also: Kind | None = None  # Another kind of value that it takes, as in `toward 12,8`.
    phrases: tuple[str, ...] = ()  # Other ways to say the keyword, such as "into contact with".
    samples_after: Callable[[Any, str], Iterable[str]] | None = None
    fits: Callable[[str], bool] = lambda word: type(word) is str and not starts_an_answer(word)

    def optional(self, keyword: str = "", *, many: bool = False) -> "Param":
        return evolve(self, required=False, keyword=keyword, many=many)

    @property
    def usage(self) -> str:
        text = f"{self.keyword} {self.name}".strip()
        if self.many:
            text += "..."
        return text if self.required else f"[{text}]"


@frozen
class Verb:
    """A command. Its function refuses, if it must, before it records anything.

    That lets a listing of legal actions run the same function and stop at the first event.
    `step` is the trigger that the engine fires on the phase machines. `offers` gives the arguments
    worth listing; by default, every combination of the parameters' samples. A verb replaces an
    earlier one of the same name: everywhere, or only `where` a function says so. An earlier one
    keeps the lines whose arguments it `claims`.
    A GM's verb may be given `anytime`, even while a question waits.
    """

    name: str
    by: str
    rule: str
    run: Callable[..., None]
    params: tuple[Param, ...]
    step: str = ""
    having: str = ""
    offers: Callable[[Any, Any], Iterable[Sequence[str]]] | None = None
    listed: bool = True
    order: int = 0
    where: Callable[[Any], object] | None = None
    claims: Callable[[Any, Any, Sequence[str]], bool] | None = None
    anytime: bool = False
    otherwise: "Verb | None" = None  # The verb that it replaces, which the rulebook fills in.

    def at(self, table: object) -> "Verb":
        """What this name means at a table."""
        if self.where and self.otherwise and not self.where(table):
            return self.otherwise.at(table)
        return self

    def given(self, table: object, figure: object, words: Sequence[str]) -> "Verb":
        """The verb for a line that has these arguments."""
        earlier = self.otherwise
        while earlier and words:
            if earlier.claims and earlier.claims(table, figure, words):
                return earlier
            earlier = earlier.otherwise
        return self

    @property
    def usage(self) -> str:
        subject = "FIGURE" if self.by == BY_FIGURE else self.by
        return " ".join([subject, self.name, *(param.usage for param in self.params)]).strip()

    @property
    def help(self) -> str:
        return (self.run.__doc__ or "").partition("\n")[0]

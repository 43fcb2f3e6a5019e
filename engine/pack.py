"""A rule pack: its data, and the functions that it hooks into play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from attrs import evolve, field, frozen

from questlog.engine.content.components import Box
from questlog.engine.content.reader import Source
from questlog.engine.content.traits import Change, Option, Trait
from questlog.engine.dice import Die
from questlog.engine.notation import Command
from questlog.engine.phases import Machine
from questlog.events.parts import GM, Figure, Rule
from questlog.events.store.codec import pack as packed

if TYPE_CHECKING:
    from questlog.engine.commands.params import Param
    from questlog.engine.table import Table
    from questlog.engine.table.modifiers import Query
    from questlog.engine.table.space import Space
    from questlog.engine.tabletop.party import Form

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
M = TypeVar("M", bound="Moment")
FIGURE, TABLE = "figure", ""  # Who gives a verb; the third possibility is GM.

Offers = Callable[["Table", Any], Iterable[Sequence[str]]]
Bot = Callable[["Table", Any], Iterable[Command]]


@dataclass_transform(frozen_default=True)
def moment(cls: type[T]) -> type[T]:
    """Makes a Moment's class. None is ever compared or shown, and fewer methods load sooner."""
    return frozen(cls, slots=False, eq=False, repr=False)


@moment
class Moment:
    """Something that triggers and vetoes can answer. Unlike an event, it is not recorded."""

    figure: Figure


@frozen
class Hook:
    """With `having`, it runs only for a figure with that effect or ready item."""

    rule: str
    run: Callable[..., Any]
    having: str = ""
    order: int = 0
    when: str = ""


@frozen
class Verb:
    """A command. Its function refuses, if it must, before it records anything.

    That lets a listing of legal actions run the same function and stop at the first event.
    `step` is the trigger that the phase machines must allow. `offers` gives the arguments worth
    listing; by default, every combination of the parameters' samples. A verb replaces an earlier
    pack's of the same name: everywhere, or only `where` a function says so.
    """

    name: str
    by: str
    rule: str
    run: Callable[..., None]
    params: tuple["Param", ...]
    step: str = ""
    having: str = ""
    offers: Offers | None = None
    listed: bool = True
    order: int = 0
    where: Callable[["Table"], object] | None = None
    otherwise: "Verb | None" = None  # The verb that it replaces, which the rulebook fills in.

    def at(self, table: "Table") -> "Verb":
        """What this name means at a table."""
        if self.where and self.otherwise and not self.where(table):
            return self.otherwise.at(table)
        return self

    @property
    def usage(self) -> str:
        subject = "FIGURE" if self.by == FIGURE else self.by
        return " ".join([subject, self.name, *(param.usage for param in self.params)]).strip()

    @property
    def help(self) -> str:
        return (self.run.__doc__ or "").partition("\n")[0]


@frozen
class Step:
    """Runs by itself when `due` gives a figure, or True. Lower `order` goes first."""

    name: str
    rule: str
    due: Callable[["Table"], Figure | bool | None]
    run: Callable[..., None]
    order: int = 0


@frozen
class RuleRow:
    text: str
    origin: str = "source"
    ruling: str = ""
    descriptive: bool = False
    switch: bool | None = None


@frozen
class PackData:
    """The part of a pack that its rules.toml holds."""

    name: str
    title: str
    version: str
    credit: str = ""
    base: tuple[str, ...] = ()
    rules: Mapping[str, RuleRow] = field(factory=dict)
    options: Mapping[str, Option] = field(factory=dict)
    traits: Mapping[str, Trait] = field(factory=dict)
    names: Any = field(factory=dict)  # Read into `names.Names` only when something is checked.


class Pack:
    """`samples` gives the text of a shipped document by kind and name; the first is the default.

    `reserved` words mean something in the pack's commands, so no figure may be named after one.
    """

    def __init__(
        self,
        data: PackData,
        *,
        machines: Sequence[Machine] = (),
        dice: Sequence[Die] = (),
        boxes: Sequence[Box[Any]] = (),
        sheet: Sequence[str] = (),
        reserved: Sequence[str] = (),
        geometry: Callable[["Table"], "Space"] | None = None,
        samples: Mapping[str, Mapping[str, Callable[[], str]]] | None = None,
    ) -> None:
        self.data, self.name = data, data.name
        self.machines, self.dice, self.sheet, self.geometry = machines, dice, sheet, geometry
        self.boxes, self.samples, self.reserved = boxes, samples or {}, reserved
        self.verbs: list[Verb] = []
        self.steps: list[Step] = []
        self.triggers: list[tuple[type, Hook]] = []
        self.vetoes: list[tuple[type, Hook]] = []
        self.modifiers: list[tuple[str, Hook]] = []
        self.forms: list[Form] = []
        # Each is given the raw data of any file that is read in, but not of one already stored.
        self.file_checks: list[Callable[[Source, Mapping[str, Any]], None]] = []
        self.bots: list[tuple[str, Bot]] = []
        self.roles: dict[str, Callable[..., Any]] = {}

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """Whatever a trigger, veto, modifier or ban enforces can be switched off by default."""
        hooked = {hook.rule for _, hook in (*self.triggers, *self.vetoes, *self.modifiers)}
        hooked |= {verb.rule for verb in self.verbs if verb.having}
        for trait in self.data.traits.values():
            hooked |= {row.rule or trait.rule for row in trait.modifiers}
            hooked |= {rule or trait.rule for rule in trait.bans.values()}
        return {
            id: Rule(id, r.text, r.origin, r.ruling, r.descriptive, _either(r.switch, id in hooked))
            for id, r in self.data.rules.items()
        }

    @cached_property
    def version(self) -> str:
        """Changes with the wording, so that a game records new texts before it cites them."""
        return f"{self.data.version}+{sha256(packed(list(self.rules.values()))).hexdigest()[:6]}"

    def verb(
        self, name: str, rule: str, *params: "Param", by: str = FIGURE, **settings: Any
    ) -> Callable[[F], F]:
        """A command: `function(table, figure, *arguments)`, with no figure unless one gives it."""
        verb = evolve(Verb(name, by, rule, print, params, listed=by != GM), **settings)
        return _register(lambda run: self.verbs.append(evolve(verb, run=run)))

    def step(
        self, name: str, rule: str, due: Callable[["Table"], Figure | bool | None], order: int = 0
    ) -> Callable[[F], F]:
        """An automatic action: `function(table, figure)`, with no figure if `due` gave none."""
        return _register(lambda run: self.steps.append(Step(name, rule, due, run, order)))

    def on(
        self, kind: type[M], rule: str, *, having: str = "", order: int = 0
    ) -> Callable[[Callable[["Table", Figure, M], None]], Callable[..., None]]:
        """A trigger. Lower `order` goes first; then base games, then order of definition."""
        return _register(lambda run: self.triggers.append((kind, Hook(rule, run, having, order))))

    def veto(
        self, kind: type[M], rule: str, *, having: str = ""
    ) -> Callable[[Callable[["Table", Figure, M], str | None]], Callable[..., str | None]]:
        """A function that returns why the moment may not come to pass, or None."""
        return _register(lambda run: self.vetoes.append((kind, Hook(rule, run, having))))

    def modifier(
        self, stats: str, rule: str, *, having: str = "", when: str = ""
    ) -> Callable[[Callable[["Table", Figure, "Query"], Change | None]], Callable[..., Any]]:
        """A function that changes any of the space-separated `stats`."""
        return _register(
            lambda run: self.modifiers.extend(
                (stat, Hook(rule, run, having, when=when)) for stat in stats.split()
            )
        )

    def bot(self, by: str = FIGURE) -> Callable[[F], F]:
        """Yields commands, best first; the first legal one is played. Later packs go first."""
        return _register(lambda run: self.bots.append((by, run)))

    def ending(self, step: str, **settings: Any) -> Callable[[F], F]:
        """Marks `function(table, outcome)`, which ends a game, and adds `gm won` and `gm lost`."""

        def verb_for(finish: Callable[["Table", str], None], outcome: str) -> object:
            def declare(table: "Table") -> None:
                finish(table, outcome)

            declare.__doc__ = f"Declare the quest or battle {outcome}."
            return self.verb(outcome, "core.override", by=GM, step=step, **settings)(declare)

        return _register(lambda finish: [verb_for(finish, outcome) for outcome in ("won", "lost")])

    def to_act(self, run: Callable[["Table"], Sequence[Figure]]) -> Callable[..., Sequence[Figure]]:
        """Names the figures whose turn it is."""
        self.roles["to_act"] = run
        return run

    def hand_over(self, run: Callable[["Table", Figure], Command | None]) -> Callable[..., Any]:
        """Gives the command that a figure implies by acting just before its turn, if any."""
        self.roles["hand_over"] = run
        return run

    def unfit(self, run: Callable[["Table", Figure, str], Any]) -> Callable[..., Any]:
        """Gives the rule and the reason, if a figure may not have an item ready."""
        self.roles["unfit"] = run
        return run

    def newcomer(self, run: Callable[["Table", str], Figure | None]) -> Callable[..., Any]:
        """With no positions, brings a figure such as orc-2 into play when it is first named."""
        self.roles["newcomer"] = run
        return run


def _either(stated: bool | None, default: bool) -> bool:
    return default if stated is None else stated


def _register(add: Callable[[Any], object]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        add(function)
        return function

    return decorate

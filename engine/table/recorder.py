"""The heart of the table: recording events, each with its rule and its audience."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar, TypeVarTuple

from questlog.engine.rulebook.book import Shelf
from questlog.engine.sorts import OptionName, RuleId
from questlog.engine.table.action import Action
from questlog.engine.table.inputs import Inputs
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM, Figure
from questlog.projections.fold import REDUCERS
from questlog.projections.state import State

Fields = TypeVarTuple("Fields")
E = TypeVar("E", bound=ev.Event)


class Accepted(Exception):
    """Ends a probe at the command's first event, or a rehearsal at its first engine roll."""


class Recorder:
    """Works on a state that nobody else holds."""

    def __init__(self, shelf: Shelf, inputs: Inputs, state: State) -> None:
        self.shelf, self.inputs, self.state = shelf, inputs, state
        self.book = shelf.book(state)
        self.action = Action()
        self.rule, self.audience, self.rule_audience = "", EVERYONE, EVERYONE
        self.events: list[ev.Event] = []
        # Worked out from the state, and emptied when that changes. A figure's ID is the key of its
        # holdings, so no other key may be text.
        self.memo: dict[Any, Any] = {}

    def record(self, kind: Callable[[str, str, str, *Fields], E], *fields: *Fields) -> E:
        """Make an event happen, citing the rule in force."""
        action = self.action
        if action.probing or action.pending:
            self.commit()
        event = kind(self.rule, self.audience, self.rule_audience, *fields)
        self.events.append(event)
        REDUCERS[kind](self.state, event)
        if self.memo:
            self.memo = {}
        return event

    def commit(self) -> None:
        """The command is past refusing, so fire its trigger. Its first effect does this too."""
        action = self.action
        if action.probing:
            raise Accepted
        if fire := action.pending:
            action.pending = None
            fire()

    @contextmanager
    def uncommitted(self) -> Iterator[None]:
        """Events here, such as questions, do not yet use up a figure's move or action."""
        pending, self.action.pending = self.action.pending, None
        try:
            yield
        finally:
            self.action.pending = pending

    def citing(
        self, rule: RuleId, rule_audience: str = EVERYONE, *, audience: str | None = None
    ) -> AbstractContextManager[None]:
        """The events of a `with` block cite this rule, and may have another `audience`."""
        audience = self.audience if audience is None else audience
        return _Meanwhile(self, rule, rule_audience, audience)

    def secretly(self, audience: str = GM) -> AbstractContextManager[None]:
        """Only the GM, and the seat if one is named, will know of a `with` block's events."""
        return _Meanwhile(self, self.rule, self.rule_audience, audience)

    def say(self, figure: Figure | None, text: str, rule: RuleId = "") -> None:
        """Add a line to the story, which cites `rule` if that is not the one in force."""
        if rule:
            with self.citing(rule):
                self.say(figure, text)
        else:
            self.record(ev.Narrated, figure.id if figure else "", text)

    def tell(self, figure: Figure | None, text: str) -> None:
        """Give out something that was hidden. A player cannot undo this."""
        with self.secretly(self.audience or self.rule_audience):
            self.record(ev.Told, figure.id if figure else "", text)

    def remind(self, figure: Figure | None, text: str, rule: RuleId = "") -> None:
        if rule:
            with self.citing(rule):
                self.remind(figure, text)
        else:
            with self.secretly(self.audience or self.rule_audience):
                self.record(ev.Reminded, figure.id if figure else "", text)

    def refuse(
        self, reason: str, rule: RuleId = "", allowed: Iterable[str] = (), code: str = "rule"
    ) -> None:
        """Refuse the command, unless the rule is switched off or the GM allows it."""
        rule = rule or self.rule
        if rule in self.book.off:
            return
        if self.action.waiver is None:
            raise Refused(code, reason, rule, allowed)
        effects = (effect for held in self.state.effects.values() for effect in held)
        secret = next((e.audience for e in effects if e.audience and e.rule == rule), EVERYONE)
        with self.secretly(self.rule_audience or secret), self.citing(rule), self.uncommitted():
            self.say(None, f"Allowed although: {reason}")

    def option(self, name: OptionName) -> str:
        return self.state.options.get(name) or self.book.options[name].default

    def in_force(self, rule: RuleId) -> bool:
        return rule not in self.book.off


class _Meanwhile(AbstractContextManager[None]):
    """Swaps a table's rule and audiences for a block. A generator would be several times slower."""

    def __init__(self, table: Recorder, rule: str, rule_audience: str, audience: str) -> None:
        self._table, self._wanted = table, (rule, rule_audience, audience)

    def __enter__(self) -> None:
        table = self._table
        self._before = table.rule, table.rule_audience, table.audience
        table.rule, table.rule_audience, table.audience = self._wanted

    def __exit__(self, *_: object) -> None:
        table = self._table
        table.rule, table.rule_audience, table.audience = self._before

"""The heart of the table that rules write to: events, citations, refusals and triggers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, cast

from attrs import evolve

from questlog.engine.content.traits import Trait
from questlog.engine.pack import Hook, Moment
from questlog.engine.phases import Machine
from questlog.engine.rulebook.book import Rulebook
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM, READY, Figure
from questlog.projections.fold import REDUCERS
from questlog.projections.state import State

if TYPE_CHECKING:
    from questlog.engine.table import Table

Fields = TypeVarTuple("Fields")
E = TypeVar("E", bound=ev.Event)
DEEPEST_TRIGGER = 40
MOST_TRIGGERS = 20_000


class Accepted(Exception):
    """Ends a probe at the command's first event, or a rehearsal at its first engine roll."""


class Recorder:
    """Works on a state that nobody else holds. Class attributes are the defaults of a new table."""

    rule = ""
    audience = EVERYONE
    rule_audience = EVERYONE
    line_audience = EVERYONE
    sender = GM
    probing = False
    waiver: str | None = None  # The GM's reason for allowing what the rules refuse.
    depth = 0
    fired = 0

    book: Rulebook
    state: State
    events: list[ev.Event]
    memo: dict[Any, Any]  # For what was worked out from the state; emptied when that changes.

    def record(self, kind: Callable[[str, str, str, *Fields], E], *fields: *Fields) -> E:
        """Make an event happen, citing the rule in force."""
        if self.probing:
            raise Accepted
        event = kind(self.rule, self.audience, self.rule_audience, *fields)
        self.events.append(event)
        REDUCERS[type(event)](self.state, event)
        if self.memo:
            self.memo = {}
        return event

    @contextmanager
    def citing(self, rule: str, rule_audience: str = EVERYONE) -> Iterator[None]:
        before = self.rule, self.rule_audience
        self.rule, self.rule_audience = rule, rule_audience
        try:
            yield
        finally:
            self.rule, self.rule_audience = before

    @contextmanager
    def secretly(self, audience: str = GM) -> Iterator[None]:
        """Only the GM, and the seat if one is named, will know of these events."""
        before, self.audience = self.audience, audience
        try:
            yield
        finally:
            self.audience = before

    def conceal(self, audience: str = GM) -> None:
        """Keep the wording of this command from everyone else."""
        if audience != EVERYONE:
            self.line_audience = audience if self.line_audience in (EVERYONE, audience) else GM

    def conceal_all(self, audience: str = GM) -> None:
        """Keep a GM command from everyone else, with its reason, which may give it away."""
        self.conceal(audience)
        for i, event in enumerate(self.events):
            if isinstance(event, ev.Overridden) and audience != EVERYONE:
                self.events[i] = evolve(event, audience=audience)

    def say(self, figure: Figure | None, text: str) -> None:
        self.record(ev.Narrated, figure.id if figure else "", text)

    def tell(self, figure: Figure | None, text: str) -> None:
        """Give out something that was hidden. A player cannot undo this."""
        with self.secretly(self.audience or self.rule_audience):
            self.record(ev.Told, figure.id if figure else "", text)

    def remind(self, figure: Figure | None, text: str) -> None:
        with self.secretly(self.audience or self.rule_audience):
            self.record(ev.Reminded, figure.id if figure else "", text)

    def refuse(
        self, reason: str, rule: str = "", allowed: Iterable[str] = (), code: str = "rule"
    ) -> None:
        """Refuse the command, unless the rule is switched off or the GM allows it."""
        rule = rule or self.rule
        if rule in self.book.off:
            return
        if self.waiver is None:
            raise Refused(code, reason, rule, allowed)
        effects = (effect for held in self.state.effects.values() for effect in held)
        secret = next((e.audience for e in effects if e.audience and e.rule == rule), EVERYONE)
        with self.secretly(self.rule_audience or secret), self.citing(rule):
            self.say(None, f"Allowed although: {reason}")

    def option(self, name: str) -> str:
        return self.state.options.get(name) or self.book.options[name].default

    def in_force(self, rule: str) -> bool:
        return rule not in self.book.off

    # Phases

    def phase(self, machine: Machine, figure: Figure | None = None) -> str:
        owners = self.state.phases.get(machine.name)
        return (
            owners.get(figure.id if figure else "", machine.initial) if owners else machine.initial
        )

    def advance(self, machine: Machine, trigger: str, figure: Figure | None = None) -> None:
        """Fire a trigger of a phase machine: the only way in which a phase changes."""
        phase = self.phase(machine, figure)
        after = machine.after[phase].get(trigger)
        if after is None:
            reason = f"The {machine.name} phase is {phase!r}, which does not allow {trigger!r}."
            self.refuse(reason, machine.rule, machine.after[phase], "phase")
        elif after != phase:
            self.record(ev.PhaseEntered, machine.name, figure.id if figure else "", after)

    # What a figure holds that changes the rules for it

    def holdings(self, figure: Figure) -> dict[str, str]:
        """The names of a figure's effects and ready items, each with who may know of it."""
        state = self.state
        held = {i.name: EVERYONE for i in state.items.get(figure.id, ()) if i.state == READY}
        return held | {effect.name: effect.audience for effect in state.effects.get(figure.id, ())}

    def has(self, figure: Figure, name: str) -> bool:
        return name in self.holdings(figure)

    def traits(self, figure: Figure) -> Iterator[tuple[str, Trait, str]]:
        for name, audience in self.holdings(figure).items():
            if trait := self.book.traits.get(name):
                yield name, trait, audience

    def ban(self, figure: Figure, *names: str) -> tuple[str, str] | None:
        """The rule and the trait that forbid a figure any of these verbs or tags of items."""
        for name, trait, _ in self.traits(figure):
            for banned in names:
                if banned in trait.bans and self.in_force(rule := trait.bans[banned] or trait.rule):
                    return rule, name
        return None

    # Triggers and vetoes

    def call(self, hook: Hook, figure: Figure, subject: object) -> Any:
        """Run a hook, if it applies to the figure, citing its rule."""
        audience = self.holdings(figure).get(hook.having) if hook.having else EVERYONE
        if audience is None:
            return None
        self.fired += not self.probing
        if self.depth >= DEEPEST_TRIGGER or self.fired > MOST_TRIGGERS:
            reason = f"Rules trigger one another without end, last of all {hook.rule}."
            raise Refused("loop", reason, "core.triggers")
        before = self.rule, self.rule_audience
        self.rule, self.rule_audience = hook.rule, audience
        self.depth += 1
        try:
            return hook.run(cast("Table", self), figure, subject)
        finally:
            self.depth -= 1
            self.rule, self.rule_audience = before

    def announce(self, moment: Moment) -> None:
        for hook in self.book.triggers.get(type(moment), ()):
            self.call(hook, moment.figure, moment)

    def objection(self, moment: Moment) -> tuple[str, str] | None:
        """The rule and reason of the first veto of a moment."""
        for hook in self.book.vetoes.get(type(moment), ()):
            if reason := self.call(hook, moment.figure, moment):
                return hook.rule, reason
        return None

    def check(self, moment: Moment) -> None:
        """Refuse the command if any rule vetoes this moment."""
        if objection := self.objection(moment):
            self.refuse(objection[1], objection[0])

    def prevented(self, moment: Moment) -> bool:
        """Whether a rule vetoes this moment. If so, play goes on and the record says why."""
        if objection := self.objection(moment):
            with self.citing(objection[0]):
                self.say(moment.figure, objection[1])
        return bool(objection)

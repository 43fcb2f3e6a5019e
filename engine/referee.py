"""Deciding one action: a command, an automatic step, or the answer that lets one go on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from attrs import define, frozen

from questlog.engine import overrides, params, party, typed
from questlog.engine.core import core
from questlog.engine.inputs import Inputs, Known
from questlog.engine.notation import Command, Text, join, listed, slug, split
from questlog.engine.pack import FIGURE, TABLE, Moment, Step, Verb
from questlog.engine.phases import Machine
from questlog.engine.questions import Waiting
from questlog.engine.recorder import Accepted
from questlog.engine.rulebook import Library, Rulebook, rulebook
from questlog.engine.table import Table
from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, COMMAND, START
from questlog.events.errors import Refused, nearest, unknown
from questlog.events.parts import EVERYONE, GM, Figure
from questlog.projections.fold import fold
from questlog.projections.state import Paused, State

CONTINUE, UPGRADE = "continue", "upgrade"
CORE_VERBS = (overrides, party)  # Importing these gives the core pack its verbs.


@frozen
class Attempt(Moment):
    """A figure is about to be given a command."""

    verb: str
    arguments: Sequence[Any]


@define(weakref_slot=False)
class Decision:
    """An entry to be, and the state after it."""

    parent: int
    kind: str
    seat: str
    line: str
    audience: str
    events: Sequence[ev.Event]
    state: State
    origin: int = 0


class OutOfPhase(Refused):
    actor: Figure | None = None


class Referee:
    def __init__(self, library: Library, inputs: Inputs) -> None:
        self.library, self.inputs = library, inputs
        self._for = State()  # A state with the packs, switches and content of the book in hand.

    def book(self, state: State) -> Rulebook:
        last = self._for
        if (
            state.packs is not last.packs
            or state.rules_off is not last.rules_off
            or state.content is not last.content
        ):
            packs = (core, *(self.library(name) for name in state.packs if name != core.name))
            self._book = rulebook(packs, state.rules_off, state.content)
            self._for = state.copy()
            self.outdated = [
                pack
                for pack in packs
                if pack.name in state.packs and state.packs[pack.name].version != pack.version
            ]
        return self._book

    def table(self, state: State) -> Table:
        """A table to ask questions of. What is done to it changes no state that others hold."""
        return Table(self, state.copy())

    def start(
        self,
        header: Sequence[ev.Event],
        packs: Sequence[str],
        options: Mapping[str, str],
        documents: Mapping[str, str],
        content: Sequence[str],
    ) -> Decision:
        """The first entry: `header` holds the GM's seat, the nonce and the dice secret."""
        state = State()
        fold(state, 1, GM, START, header)
        table = Table(self, state)
        table.rule = "core.house-rules"
        overrides.record_pack(table, core)
        overrides.add_packs(table, *packs)
        for name, value in options.items():
            overrides.set_option(table, name, value)
        for name in content:
            overrides.add_content(table, name)
        for kind, name in documents.items():
            if name or table.book.samples(kind):
                table.load(kind, name)
        return Decision(0, START, GM, START, EVERYONE, [*header, *table.events], state)

    def decide(
        self, state: State, number: int, seat: str, words: Sequence[str], kind: str = COMMAND
    ) -> Decision:
        """Decide the entry `number`, or raise Refused. The given state is left as it is."""
        if state.paused:
            return self._resume(state, state.paused, number, seat, words, kind)
        draft = state.copy()
        draft.entry = draft.began = number
        draft.depth += 1
        table = Table(self, draft)
        table.sender = table.typist = seat
        line = self._run(table, words, kind == AUTO)
        if table.waiting:
            draft = state.copy()
            fold(draft, number, seat, line, table.events)
        return Decision(state.entry, kind, seat, line, table.line_audience, table.events, draft)

    def _resume(
        self, state: State, paused: Paused, number: int, seat: str, words: Sequence[str], kind: str
    ) -> Decision:
        question, settled = paused.question, len(paused.events)
        words = self._as_answer(state, question, seat, words)
        draft = paused.before.copy()
        draft.entry = draft.began = state.began
        table = Table(self, draft)
        table.sender, table.typist = paused.seat, seat
        table.so_far, table.answering = Known(paused.events), True
        answers = [] if self.inputs.as_recorded else typed.groups(words, ahead=False)
        table.typed = [*answers, *typed.groups(split(question.spare))]
        self._run(table, split(paused.line), paused.line.startswith(f"{AUTO} "), answers)
        if tuple(table.events[:settled]) != paused.events:
            reason = (
                "The rules have changed since this action began, and would now play it otherwise."
            )
            raise Refused("mismatch", reason, "core.prompt", ["undo", "gm cancel"])
        events, after = table.events[settled:], state.copy()
        if table.waiting and len(events) == 1:
            raise _still_waiting(question)
        fold(after, number, seat, join(words), events)
        audience = question.audience or table.line_audience
        return Decision(state.entry, kind, seat, join(words), audience, events, after)

    def _as_answer(
        self, state: State, question: ev.Asked, seat: str, words: Sequence[str]
    ) -> Sequence[str]:
        """The verb of an answer may be left out."""
        if seat not in (GM, question.seat):
            reason = f"The game waits for an answer from {question.seat}."
            raise Refused("prompt", reason, "core.prompt")
        verbs = self.book(state).verbs
        if words[0] in typed.ANSWER_VERBS:
            return words
        by_figure = words[0] in state.figures and len(words) > 1 and words[1] in verbs[FIGURE]
        if by_figure or words[0] in (GM, CONTINUE):
            raise _still_waiting(question)
        return [question.verb, *words]

    def _run(
        self,
        table: Table,
        words: Sequence[str],
        auto: bool,
        answers: Sequence[typed.Group] | None = None,
    ) -> str:
        """Play a line on a table until it is done or waits. Returns the line as it is recorded."""
        try:
            if auto:
                line = join(words)
                self._step(table, words[1])
            else:
                figure, verb, rest = self._resolve(table, words)
                line = join(table.spelt)
                arguments, tail = self._prepare(table, figure, verb, rest)
                if tail and answers is None and not self.inputs.as_recorded:
                    table.typed = answers = typed.groups(tail)
                verb.run(table, *arguments)
            for id in table.touched:
                if id in table.state.figures:
                    table.update_sheet(table.state.figures[id])
        except Waiting:
            table.waiting = True
        else:
            if answers and (left := [group for group in answers if group.words]):
                # "0 skulls 0 blocks" is fine although no defence was rolled.
                rolled = any(isinstance(event, ev.DiceRolled) for event in table.events)
                if not rolled or not all(group.noun for group in left):
                    raise typed.unasked(left)
        return line

    def _step(self, table: Table, name: str) -> None:
        if name == UPGRADE:
            table.rule = "core.house-rules"
            for pack in self.outdated:
                overrides.record_pack(table, pack)
            return
        step, subject = self.due(table) or (None, None)
        if step is None or step.name != name:
            raise Refused("mismatch", f"The step {name!r} is not due.", "core.prompt")
        table.rule = step.rule
        step.run(table, *[subject] * isinstance(subject, Figure))

    def due(self, table: Table) -> tuple[Step, Figure | bool] | None:
        for step in table.book.steps:
            if subject := step.due(table):
                return step, subject
        return None

    def _resolve(
        self, table: Table, words: Sequence[str]
    ) -> tuple[Figure | None, Verb, Sequence[str]]:
        """Who gives which verb. The figure may be left out when only one is to act."""
        verbs, first = table.book.verbs, words[0]
        table.spelt = words
        figure = table.state.figures.get(first)
        if first == GM:
            return self._resolve_gm(table, words)
        if figure is None:
            for_figure, verb = verbs.get(FIGURE, {}).get(first), verbs.get(TABLE, {}).get(first)
            its_time = for_figure and verb and verb.step and not _closed_gate(table, None, verb)
            if for_figure and not its_time and len(acting := table.to_act()) == 1:
                table.spelt = [acting[0].id, *words]
                return acting[0], for_figure, words[1:]
            if verb:
                return None, verb, words[1:]
            if (figure := params.find_figure(table, first)) is None:
                raise self._unknown_start(table, first)
        if len(words) < 2 or (verb := verbs.get(FIGURE, {}).get(words[1])) is None:
            known = [v.name for v in verbs.get(FIGURE, {}).values() if not v.having]
            if len(words) < 2:
                raise Refused("malformed", f"Say what {figure} does.", allowed=known)
            raise unknown("action", words[1], known)
        return figure, verb, words[2:]

    def _resolve_gm(
        self, table: Table, words: Sequence[str]
    ) -> tuple[Figure | None, Verb, Sequence[str]]:
        if table.sender != GM:
            raise Refused("seat", "Only the GM may give that command.", "core.seats")
        verbs = table.book.verbs[GM]
        if len(words) > 2 and words[1] == "allow":
            reason = type(words[-1]) is Text and len(words) > 3
            table.waiver = str(words[-1]) if reason else ""
            with table.citing("core.override"):
                table.record(ev.Overridden, table.waiver)
            resolved = self._resolve(table, words[2 : len(words) - reason])
            table.spelt = [*words[:2], *table.spelt, *words[len(words) - reason :]]
            return resolved
        if len(words) < 2 or words[1] not in verbs:
            raise unknown("GM command", "".join(words[1:2]), [*verbs, "allow", "cancel"])
        return None, verbs[words[1]], words[2:]

    def _unknown_start(self, table: Table, word: str) -> Refused:
        verbs, acting = table.book.verbs, [figure.id for figure in table.to_act()]
        if word in typed.ANSWER_VERBS or word[:1].isdigit():
            return Refused("unasked", "No question is waiting for an answer.", "core.prompt")
        if word in verbs.get(FIGURE, {}):
            return Refused("ambiguous", "Say who does it.", allowed=acting)
        figures = [figure.id for figure in table.figures()]
        known = [*figures, *verbs.get(FIGURE, {}), *verbs.get(TABLE, {}), GM, "undo", "redo"]
        reason = f"There is no figure or command {word[:80]!r}.{nearest(slug(word), known)}"
        return Refused("unknown", reason, allowed=figures)

    def _prepare(
        self, table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]
    ) -> tuple[list[Any], Sequence[str]]:
        """Check that the verb may be given, and read its arguments."""
        table.rule = verb.rule
        self._admit(table, figure, verb)
        try:
            arguments, tail = params.read_all(verb.params, table, figure, words)
        except IndexError:
            raise Refused("malformed", f"The command is incomplete: {verb.usage}") from None
        if verb.by == GM:
            reason = str(tail[0]) if tail and type(tail[0]) is Text else None
            tail = tail[reason is not None :]
            table.record(ev.Overridden, reason or "")
        if tail and not typed.starts_an_answer(tail[0]) and verb.by == GM:
            raise Refused("malformed", f'{tail[0][:40]!r} is too much for: {verb.usage} ["REASON"]')
        if figure:
            if Attempt in table.book.vetoes:
                table.check(Attempt(figure, verb.name, arguments))
            arguments.insert(0, figure)
        return arguments, tail

    def _admit(self, table: Table, figure: Figure | None, verb: Verb) -> None:
        state, book = table.state, table.book
        if state.outcome and verb.by != GM:
            raise Refused("over", f"The game is over: it was {state.outcome}.", "core.over")
        if figure:
            if table.sender != GM:
                table.must_control(figure)
            if figure.status:
                params.must_be_in_play(figure)
        if closed := _closed_gate(table, figure, verb):
            self._out_of_phase(table, figure, verb, *closed)
        if not figure:
            return
        if verb.having:
            audience = table.holdings(figure).get(verb.having)
            if audience is None or verb.rule in book.off:
                raise Refused("rule", f"{figure} cannot {verb.name}.", verb.rule)
            table.rule_audience = audience
            table.conceal(audience)
        if (state.effects or state.items) and (ban := table.ban(figure, verb.name)):
            table.refuse(f"{figure} cannot {verb.name} because of {ban[1]}.", ban[0])

    def _out_of_phase(
        self, table: Table, figure: Figure | None, verb: Verb, machine: Machine, phase: str
    ) -> None:
        verbs = (v for by in (FIGURE, TABLE) for v in table.book.verbs.get(by, {}).values())
        steps = machine.after[phase]
        allowed = list(dict.fromkeys(v.name for v in verbs if v.step in steps and not v.having))
        whose = f"{figure}'s" if machine.per_figure else "The"
        reason = f"{whose} {machine.name} phase is {phase!r}, which does not allow {verb.name}."
        acting = table.to_act()
        if figure and acting and figure not in acting:
            reason += f" It is the turn of {listed(acting)}."
        if table.waiver is not None:
            return table.refuse(reason, machine.rule)
        refusal = OutOfPhase("phase", reason, machine.rule, allowed)
        refusal.actor = figure
        raise refusal

    def legal(self, state: State, figure: Figure | None, seat: str) -> Iterator[Command]:
        """What a figure, or the table, may do. Each verb is run up to its first event."""
        table = self.table(state)
        table.sender = seat
        for verb in table.book.verbs.get(FIGURE if figure else TABLE, {}).values():
            try:
                if not verb.listed:
                    continue
                self._admit(table, figure, verb)
            except Refused:
                continue
            for words in list(_offers(table, figure, verb)):
                if table.events:  # Reading the last arguments brought a newcomer in.
                    table = self.table(state)
                    table.sender = seat
                if self._accepts(table, figure, verb, words):
                    yield Command(figure.id if figure else "", verb.name, tuple(words))

    def _accepts(
        self, table: Table, figure: Figure | None, verb: Verb, words: Sequence[str]
    ) -> bool:
        try:
            arguments, _ = self._prepare(table, figure, verb, words)
            table.probing = True
            verb.run(table, *arguments)
        except Refused:
            return False
        except (Accepted, Waiting):
            pass
        finally:
            table.probing = False
        return True


def _closed_gate(table: Table, figure: Figure | None, verb: Verb) -> tuple[Machine, str] | None:
    """The first machine, with its phase, that does not allow a verb now."""
    for machine in table.book.gates.get(verb.step, ()):
        phase = table.phase(machine, figure if machine.per_figure else None)
        if verb.step not in machine.after[phase]:
            return machine, phase
    return None


def _offers(table: Table, figure: Figure | None, verb: Verb) -> Iterator[Sequence[str]]:
    if verb.offers:
        yield from verb.offers(table, figure)
    else:
        yield from product(*(p.samples(table, figure) for p in verb.params if p.required))


def _still_waiting(question: ev.Asked) -> Refused:
    answers = [f"{question.verb} {option}" for option in question.options]
    return Refused("prompt", f"A question is waiting: {question.text}", "core.prompt", answers)

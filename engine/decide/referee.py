"""Deciding one action: a command, an automatic step, or the answer that lets one go on."""

from collections.abc import Mapping, Sequence

from attrs import define

from questlog.engine import answers
from questlog.engine.commands import leftovers
from questlog.engine.commands.reading import prepare, resolve
from questlog.engine.core import core
from questlog.engine.decide.steps import due_step
from questlog.engine.notation import join, split
from questlog.engine.rulebook.book import Library, Shelf
from questlog.engine.rulebook.verbs import BY_FIGURE, Verb
from questlog.engine.table import Table
from questlog.engine.table.inputs import Inputs, Known
from questlog.engine.table.machines import Interrupted
from questlog.engine.table.modifiers import update_sheet
from questlog.engine.table.questions import Waiting
from questlog.engine.table.recorder import Accepted
from questlog.engine.tabletop import overrides, party
from questlog.engine.tabletop.documents import load
from questlog.events import vocabulary as ev
from questlog.events.entry import AUTO, COMMAND, START
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM
from questlog.projections.fold import fold
from questlog.projections.state import Paused, State

CONTINUE, UPGRADE = "continue", "upgrade"
CORE_VERBS = (overrides, party)  # Importing these gives the core pack its verbs.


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
    typed_ahead: bool = False  # Whether the line held values that nothing had asked for yet.


class WrongAnswer(Refused):
    """An answer does not fit the very question that waits, so the refusal gives nothing away."""


class Referee:
    def __init__(self, library: Library, inputs: Inputs) -> None:
        self.library, self.inputs = library, inputs
        self._shelf = Shelf(library)
        self.book, self.outdated = self._shelf.book, self._shelf.outdated

    def table(self, state: State) -> Table:
        """A table to ask questions of. What is done to it changes no state that others hold."""
        return self._table(state.copy())

    def _table(self, draft: State) -> Table:
        return Table(self._shelf, self.inputs, draft)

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
        table = self._table(state)
        table.rule = "core.house-rules"
        overrides.record_pack(table, core)
        overrides.add_packs(table, *packs)
        for name, value in options.items():
            overrides.set_option(table, name, value)
        for name in content:
            overrides.add_content(table, name)
        for kind, name in documents.items():
            if name or table.book.samples(kind):
                load(table, kind, name)
        return Decision(0, START, GM, START, EVERYONE, [*header, *table.events], state)

    def decide(
        self, state: State, number: int, seat: str, words: Sequence[str], kind: str = COMMAND
    ) -> Decision:
        """Decide the entry `number`, or raise Refused. The given state is left as it is."""
        if state.paused:
            return self._resume(state, state.paused, number, seat, words, kind)
        return self._begin(state, number, seat, words, kind)

    def _begin(
        self,
        state: State,
        number: int,
        seat: str,
        words: Sequence[str],
        kind: str,
        spoilt: Sequence[int] = (),
    ) -> Decision:
        draft = state.copy()
        draft.entry = draft.began = number
        draft.depth += 1
        table = self._table(draft)
        table.action.sender = seat
        table.action.strict = seat == GM or self.inputs.rehearsal
        try:
            line = self._run(table, words, kind == AUTO, spoilt)
        except Refused:
            if (culprit := leftovers.to_blame(table)) is None:
                raise
            return self._begin(state, number, seat, words, kind, [*spoilt, culprit])
        ahead = self._check_leftovers(table)
        if table.action.waiting:
            draft = state.copy()
            fold(draft, number, seat, line, table.events)
        audience = table.action.audience
        return Decision(state.entry, kind, seat, line, audience, table.events, draft, 0, ahead)

    def _resume(
        self,
        state: State,
        paused: Paused,
        number: int,
        seat: str,
        words: Sequence[str],
        kind: str,
        spoilt: Sequence[int] = (),
    ) -> Decision:
        question, settled = paused.question, len(paused.events)
        words = self._as_answer(state, question, seat, words)
        draft = paused.before.copy()
        draft.entry = draft.began = state.began
        table = self._table(draft)
        table.action.sender = paused.seat
        table.action.strict = seat == GM or self.inputs.rehearsal
        table.action.so_far, table.action.answering = Known(paused.events), True
        given = [] if self.inputs.as_recorded else answers.groups(words, seat, ahead=False)
        leftovers.lay_out(table, given + answers.read_spare(question.spare, paused.seat), spoilt)
        try:
            self._run(table, split(paused.line), paused.line.startswith(f"{AUTO} "))
        except Refused as refusal:
            _must_repeat(table, paused)
            if (culprit := leftovers.to_blame(table)) is not None:
                return self._resume(state, paused, number, seat, words, kind, [*spoilt, culprit])
            # Free text is read only once it has been recorded as the answer.
            if len(table.events) > settled + (question.verb == answers.FOUND):
                raise
            raise WrongAnswer(refusal.code, refusal.reason, refusal.rule, refusal.allowed) from None
        _must_repeat(table, paused)
        if table.action.waiting and len(table.events) == settled + 1:
            raise _still_waiting(question, WrongAnswer)
        self._check_leftovers(table)
        events, after, line = table.events[settled:], state.copy(), join(words)
        fold(after, number, seat, line, events)
        audience = question.audience or table.action.audience
        ahead = len(given) > 1 or any(g.words or table.action.taken.count(g) > 1 for g in given)
        return Decision(state.entry, kind, seat, line, audience, events, after, 0, ahead)

    def _as_answer(
        self, state: State, question: ev.Asked, seat: str, words: Sequence[str]
    ) -> Sequence[str]:
        """The verb of an answer may be left out."""
        if seat not in (GM, question.seat):
            reason = f"The game waits for an answer from {question.seat}."
            raise Refused("prompt", reason, "core.prompt")
        if words[0] == question.verb:
            return words
        if words[0] in question.options and (len(words) == 1 or words[1] in ("and", ",")):
            return [question.verb, *words]
        if words[0] in answers.ANSWER_VERBS:
            return words
        if question.verb == answers.DICE and answers.changes_the_pool(words, 0):
            raise answers.pool_refusal(words[:2])
        verbs = self.book(state).verbs
        by_figure = words[0] in state.figures and len(words) > 1 and words[1] in verbs[BY_FIGURE]
        if by_figure or words[0] in (GM, CONTINUE):
            raise _still_waiting(question)
        return [question.verb, *words]

    def _run(
        self, table: Table, words: Sequence[str], auto: bool, spoilt: Sequence[int] = ()
    ) -> str:
        """Play a line on a table until it is done or waits. Returns the line as it is recorded."""
        try:
            if auto:
                line = join(words)
                self._step(table, words[1])
            else:
                figure, verb, rest = resolve(table, words)
                line, verb = join(table.action.words), verb.at(table) if verb.where else verb
                arguments, tail = prepare(table, figure, verb, rest)
                if tail and table.action.so_far is None and not self.inputs.as_recorded:
                    leftovers.lay_out(table, answers.groups(tail, table.action.sender), spoilt)
                _play(table, verb, arguments)
            for id in table.action.touched:
                if id in table.state.figures:
                    update_sheet(table, table.state.figures[id])
        except Waiting:
            table.action.waiting = True
        except Accepted:
            leftovers.at_a_pause(table)
            raise
        return line

    def _check_leftovers(self, table: Table) -> bool:
        """Returns whether the action had any typed values."""
        if not table.action.typed and not table.action.set_aside:
            return False
        if table.action.waiting:
            leftovers.at_a_pause(table)
        else:
            leftovers.at_the_end(table)
        return True

    def _step(self, table: Table, name: str) -> None:
        if name == UPGRADE:
            self._upgrade(table)
            return
        due = due_step(table)
        if due is None or due.step.name != name:
            raise Refused("mismatch", f"The step {name!r} is not due.", "core.prompt")
        due.run(table)

    def _upgrade(self, table: Table) -> None:
        table.rule = "core.house-rules"
        packs = self.outdated(table.state)
        earlier = {pack: pack.version_in(table.state) for pack in packs}
        for pack in packs:
            overrides.record_pack(table, pack)
        for pack, version in earlier.items():
            for upgrade in pack.upgrades if version != pack.data.version else ():
                upgrade(table, version)


def _play(table: Table, verb: Verb, arguments: Sequence[object]) -> None:
    try:
        verb.run(table, *arguments)
        table.commit()
    except Interrupted:
        table.action.strict = False  # It is no fault of the line that its dice go unused.


def _must_repeat(table: Table, paused: Paused) -> None:
    if tuple(table.events[: len(paused.events)]) != paused.events:
        reason = "The rules have changed since this action began, and would now play it otherwise."
        raise WrongAnswer("mismatch", reason, "core.prompt", ["undo", "gm cancel"])


def _still_waiting(question: ev.Asked, kind: type[Refused] = Refused) -> Refused:
    answers = [f"{question.verb} {option}" for option in question.options]
    return kind("prompt", f"A question is waiting: {question.text}", "core.prompt", answers)

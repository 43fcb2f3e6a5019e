"""Deciding one action: a command, an automatic step, or the answer that lets one go on."""

from collections.abc import Mapping, Sequence

from questlog.engine import answers
from questlog.engine.commands import leftovers
from questlog.engine.commands.naming import verb_at
from questlog.engine.commands.params import Several
from questlog.engine.commands.reading import prepare, resolve
from questlog.engine.core import core
from questlog.engine.decide.steps import Due, bots_to_act, due_step
from questlog.engine.notation import join, split
from questlog.engine.rulebook.book import Library, Shelf
from questlog.engine.rulebook.verbs import BY_FIGURE, Verb
from questlog.engine.table import Table
from questlog.engine.table.inputs import Inputs, Known
from questlog.engine.table.machines import Interrupted
from questlog.engine.table.modifiers import update_sheet
from questlog.engine.table.questions import Waiting
from questlog.engine.table.recorder import Accepted
from questlog.engine.tabletop import party
from questlog.engine.tabletop.documents import load
from questlog.engine.tabletop.overrides import numbers, pieces, settings, things
from questlog.events import vocabulary as ev
from questlog.events.classes import define
from questlog.events.entry import AUTO, COMMAND, JOINED, START
from questlog.events.errors import Refused
from questlog.events.parts import AWAY, EVERYONE, GM, IN_PLAY
from questlog.projections.fold import fold
from questlog.projections.provenance import move_on
from questlog.projections.state import Paused, State

CONTINUE, UPGRADE = "continue", "upgrade"
THEN, GIVE_UP = "then", "give-up"  # A line is put off, and one that was put off cannot be played.
# Importing these gives the core pack its verbs.
CORE_VERBS = (numbers, party, pieces, settings, things)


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


def put_off(words: Sequence[str], last_round: int) -> list[str]:
    """The line that holds another back, until the turns before it have asked their questions."""
    return [THEN, f"round-{last_round}", *words]


def as_typed(words: Sequence[str]) -> Sequence[str]:
    """The reverse of `put_off`. Any other line is left as it is."""
    return words[2:] if words[0] == THEN else words


class WrongAnswer(Refused):
    """An answer does not fit the very question that waits, so the refusal gives nothing away."""


class Referee:
    def __init__(self, library: Library, inputs: Inputs) -> None:
        self.library, self.inputs = library, inputs
        self._shelf = Shelf(library, core)
        self._last: Table | None = None  # Of the latest action, and as good as new to read from.
        self.book, self.outdated = self._shelf.book, self._shelf.outdated

    def table(self, state: State) -> Table:
        """A table to ask questions of. What is done to it changes no state that others hold."""
        return self._table(state.copy())

    def looking_at(self, state: State) -> Table:
        """A table that is only to be read from. It keeps what has been worked out about a state.

        It may be the table of the action that made the state, so its `action` means nothing.
        """
        if self._last is None or self._last.state is not state:
            self._last = self._table(state)
        return self._last

    def due(self, state: State) -> Due | None:
        """The automatic action that comes next."""
        return due_step(self.looking_at(state))

    def goes_on_by_itself(self, state: State) -> bool:
        """Whether an automatic action or a bot is next."""
        table = self.looking_at(state)
        return bool(due_step(table) or (table.book.bots and bots_to_act(table)))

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
        settings.record_pack(table, core)
        settings.add_packs(table, *packs)
        for name, value in options.items():
            settings.set_option(table, name, value)
        for name in content:
            settings.add_content(table, name)
        for kind, name in documents.items():
            if name or table.book.samples(kind):
                load(table, kind, name)
        return Decision(0, START, GM, START, EVERYONE, [*header, *table.events], state)

    def decide(
        self,
        state: State,
        number: int,
        seat: str,
        words: Sequence[str],
        kind: str = COMMAND,
        spoilt: Sequence[int] = (),
    ) -> Decision:
        """Decide the entry `number`, or raise Refused. The given state is left as it is.

        `spoilt` are the typed values that earlier tries found wrong.
        """
        if kind == JOINED and words[0] == THEN:
            return self._hold_back(state, number, seat, words)
        if paused := state.paused:
            if self._is_a_setting(state, words):
                return self._interpose(state, paused, number, seat, words, kind)
            return self._resume(state, paused, number, seat, words, kind)
        draft = state.copy()
        move_on(draft, number)
        draft.began = number
        draft.depth += 1
        if draft.deferred and kind != AUTO:
            draft.deferred = None
        table = Table(self._shelf, self.inputs, draft)
        if seat != GM:
            table.action.sender, table.action.strict = seat, self.inputs.rehearsal
        try:
            line = self._run(table, words, state if kind == AUTO else None, spoilt)
        except Refused:
            if (culprit := leftovers.to_blame(table)) is None:
                raise
            return self.decide(state, number, seat, words, kind, [*spoilt, culprit])
        action, self._last = table.action, table
        if ahead := bool(action.typed or action.set_aside):
            leftovers.check(table)
        if action.waiting:
            draft = state.copy()
            fold(draft, number, seat, line, table.events)
        return Decision(
            state.entry, kind, seat, line, action.audience, table.events, draft, 0, ahead
        )

    def _hold_back(self, state: State, number: int, seat: str, words: Sequence[str]) -> Decision:
        """Put a line off. Any question goes on waiting."""
        last_round, line = int(words[1].removeprefix("round-")), join(words)
        events: list[ev.Event] = [
            ev.Deferred("core.prompt", seat, EVERYONE, seat, join(as_typed(words)), last_round)
        ]
        if state.paused:
            events = [
                ev.Interposed("core.prompt", EVERYONE, EVERYONE),
                *events,
                state.paused.question,
            ]
        fold(after := state.copy(), number, seat, line, events)
        return Decision(state.entry, JOINED, seat, line, seat, events, after)

    def _is_a_setting(self, state: State, words: Sequence[str]) -> bool:
        verbs = self.book(state).verbs[GM]
        said = verb_at(words[1:], verbs) if words[0] == GM else None
        return said is not None and verbs[said.name].anytime

    def _interpose(
        self, state: State, paused: Paused, number: int, seat: str, words: Sequence[str], kind: str
    ) -> Decision:
        """Change a setting, and leave the question waiting."""
        table = self.table(paused.before)
        table.action.sender, table.rule = seat, "core.prompt"
        table.state.entry = table.state.began = number
        table.state.seats = state.seats
        table.record(ev.Interposed)
        line = self._run(table, words, None)
        leftovers.check(table)
        _keep_new_seats(table, paused)
        events, after = [*table.events, paused.question], state.copy()
        fold(after, number, seat, line, events)
        if table.action.waiting or not self._still_leads_to(after):
            reason = "That would change the action that waits. Answer first, or `gm cancel`."
            raise Refused("prompt", reason, "core.prompt")
        return Decision(state.entry, kind, seat, line, table.action.audience, events, after)

    def _still_leads_to(self, state: State) -> bool:
        """Whether the action that waits would go the same way as far as it has come."""
        try:
            self.decide(state, state.entry + 1, GM, [AUTO, CONTINUE], AUTO)
        except Refused as refusal:
            return refusal.code == "prompt"
        except Accepted:
            pass
        return True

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
        if kind != AUTO:
            words = self._as_answer(state, question, seat, words)
        draft = paused.before.copy()
        draft.entry = draft.began = state.began
        table = self._table(draft)
        table.action.sender = paused.seat
        table.action.strict = seat == GM or self.inputs.rehearsal
        table.action.so_far, table.action.answering = Known(paused.events), True
        given = []
        if kind != AUTO and not self.inputs.as_recorded:
            given = leftovers.read_values(self.table(state), words, seat, ahead=False)
        leftovers.lay_out(table, given + answers.read_spare(question.spare, paused.seat), spoilt)
        try:
            is_a_step = paused.line.startswith(f"{AUTO} ")
            self._run(table, split(paused.line), paused.before if is_a_step else None)
        except Refused as refusal:
            _must_repeat(table, paused)
            if (culprit := leftovers.to_blame(table)) is not None:
                return self._resume(state, paused, number, seat, words, kind, [*spoilt, culprit])
            # Free text is read only once it has been recorded as the answer.
            if len(table.events) > settled + (question.verb == answers.FOUND):
                raise
            raise WrongAnswer(refusal.code, refusal.reason, refusal.rule, refusal.allowed) from None
        _must_repeat(table, paused)
        for_others = any(group.figure and group.words for group in given)
        if table.action.waiting and len(table.events) == settled + 1 and not for_others:
            raise _still_waiting(question, WrongAnswer)
        leftovers.check(table)
        events, after, line = table.events[settled:], state.copy(), join(words)
        fold(after, number, seat, line, events)
        audience = question.audience or table.action.audience
        ahead = len(given) > 1 or any(g.words or table.action.taken.count(g) > 1 for g in given)
        return Decision(state.entry, kind, seat, line, audience, events, after, 0, ahead)

    def _as_answer(
        self, state: State, question: ev.Asked, seat: str, words: Sequence[str]
    ) -> Sequence[str]:
        """The verb of an answer may be left out."""
        verbs, figure = self.book(state).verbs, state.figures.get(words[0].removesuffix(":"))
        is_command = bool(figure and verb_at(words[1:], verbs[BY_FIGURE]))
        if not figure and question.verb == answers.DICE:  # The name may be short, or of two words.
            is_command = any(verb_at(words[n:], verbs[BY_FIGURE]) for n in (1, 2))
        own_roll = figure and figure.seat == seat and question.verb == answers.DICE
        if seat not in (GM, question.seat) and (is_command or not own_roll):
            reason = f"The game waits for an answer from {question.seat}."
            raise Refused("prompt", reason, "core.prompt")
        if words[0] == question.verb:
            return words
        if words[0] in question.options and (len(words) == 1 or words[1] in ("and", ",")):
            return [question.verb, *words]
        if words[0] in answers.ANSWER_VERBS:
            return words
        if question.verb == answers.DICE and answers.changes_the_pool(words, 0):
            return words
        if is_command or words[0] in (GM, CONTINUE):
            raise _still_waiting(question)
        return [question.verb, *words]

    def _run(
        self, table: Table, words: Sequence[str], before: State | None, spoilt: Sequence[int] = ()
    ) -> str:
        """Play a line on a table until it is done or waits. Returns the line as it is recorded.

        An automatic step is given the state `before` it, which the table is a copy of.
        """
        action = table.action
        try:
            if before:
                action.head = words
                self._step(table, words, before)
            else:
                figure, verb, rest = resolve(table, words)
                if verb.otherwise:
                    verb = verb.at(table).given(table, figure, rest)
                arguments, tail = prepare(table, figure, verb, rest)
                if tail and action.so_far is None and not self.inputs.as_recorded:
                    typed = leftovers.read_values(table, tail, action.sender, ahead=True)
                    leftovers.lay_out(table, typed, spoilt)
                _play(table, verb, arguments)
            if action.touched:
                _update_sheets(table)
        except Waiting as waiting:
            waiting.__traceback__ = None  # transitions keeps the error, which would make a cycle.
            action.waiting = True
        except Accepted:
            leftovers.at_a_pause(table)
            raise
        return join([*action.head, *action.rest, *action.reason])

    def _step(self, table: Table, words: Sequence[str], before: State) -> None:
        name = words[1]
        if name == UPGRADE:
            self._upgrade(table)
            return
        if name == GIVE_UP and table.state.deferred:
            seat, line = table.state.deferred.seat, table.state.deferred.line
            with table.citing("core.prompt"), table.secretly(seat):
                table.record(ev.Deferred, seat, "", 0)
                table.say(None, f"Not played, since it would now be refused: {line}")
                for reason in words[2:]:
                    table.action.conceal(seat)
                    table.say(None, str(reason))
            return
        due = self.due(before)
        if due is None or due.step.name != name:
            raise Refused("mismatch", f"The step {name!r} is not due.", "core.prompt")
        due.run(table)

    def _upgrade(self, table: Table) -> None:
        table.rule = "core.house-rules"
        packs = self.outdated(table.state)
        earlier = {pack: pack.version_in(table.state) for pack in packs}
        for pack in packs:
            settings.record_pack(table, pack)
        for pack, version in earlier.items():
            for upgrade in pack.upgrades if version != pack.data.version else ():
                upgrade(table, version)


def _play(table: Table, verb: Verb, arguments: Sequence[object]) -> None:
    try:
        if verb.by == GM and arguments and type(side := arguments[0]) is Several:
            for figure in filter(table.in_play, side):
                verb.run(table, table.state.figures[figure.id], *arguments[1:])
        else:
            verb.run(table, *arguments)
        if table.action.pending:
            table.commit()
    except Interrupted:
        table.action.strict = False  # It is no fault of the line that its dice go unused.


def _update_sheets(table: Table) -> None:
    if follow_maxima := table.book.roles.get("follow_maxima"):
        for figure in table.state.figures.values():
            if figure.id in table.action.touched and figure.status in (IN_PLAY, AWAY):
                follow_maxima(table, figure)
    for id in table.action.touched:
        if id in table.state.figures:
            update_sheet(table, table.state.figures[id])


def _keep_new_seats(table: Table, paused: Paused) -> None:
    """A seat that the waiting action added copied the GM's, and would now be copied otherwise."""
    changed = {event.seat for event in table.events if isinstance(event, ev.SeatSet)}
    if GM not in changed:
        return
    for name, seat in table.state.seats.items():
        if name not in changed and name not in paused.before.seats:
            with table.citing("core.seats"):
                table.record(ev.SeatSet, name, seat.player, seat.dice, seat.cards)


def _must_repeat(table: Table, paused: Paused) -> None:
    if tuple(table.events[: len(paused.events)]) != paused.events:
        reason = "The rules have changed since this action began, and would now play it otherwise."
        raise WrongAnswer("mismatch", reason, "core.prompt", ["undo", "gm cancel"])


def _still_waiting(question: ev.Asked, kind: type[Refused] = Refused) -> Refused:
    answers = [f"{question.verb} {option}" for option in question.options]
    reason = f"A question is waiting: {question.text} Answer it, or `undo`."
    return kind("prompt", reason, "core.prompt", answers)

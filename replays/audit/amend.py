"""Correcting an old command: later ones are decided again, on a new line, with their own dice."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise

from attrs import define, evolve, field, frozen

from questlog.engine.decide import driver
from questlog.engine.decide.referee import GIVE_UP, THEN, UPGRADE, Decision, Referee, as_typed
from questlog.engine.decide.steps import due_step
from questlog.engine.decide.upgrading import as_upgraded, upgrade
from questlog.engine.notation import printable, split
from questlog.engine.table.inputs import Known
from questlog.events import vocabulary as ev
from questlog.events.entry import AMEND, AUTO, COMMAND, JOINED, START, Entry
from questlog.events.errors import Refused
from questlog.events.parts import EVERYONE, GM
from questlog.projections.fold import fold
from questlog.projections.narration import one_line, roll_text, story
from questlog.projections.pieces import changes, newcomers_of
from questlog.projections.state import State
from questlog.replays.audit.tracing import (
    introduces,
    narrowest,
    newcomer_reminders,
    newcomers,
    standing_for,
    unheard_of,
    who_sees,
)
from questlog.replays.timeline import Timeline, asks

RULE = "core.amend"
REPLACE, REMOVE, INSERT = "replace", "remove", "insert"
FURTHEST = 20_000
_UPGRADE, _GIVE_UP = f"{AUTO} {UPGRADE}", f"{AUTO} {GIVE_UP}"


@frozen
class Illegal:
    entry: int
    line: str
    reason: str
    dropped: bool
    events: Sequence[ev.Event] = field(default=(), repr=False, eq=False)  # As it was played.

    def __str__(self) -> str:
        text = f"Entry {self.entry}, {self.line}: {self.reason}"
        return f"{text} Dropped." if self.dropped else text


@frozen
class Altered:
    """A command that goes differently: the sentences that are no longer true, and the new ones."""

    entry: int
    line: str
    was: tuple[str, ...]
    now: tuple[str, ...]
    old_events: Sequence[ev.Event] = field(default=(), repr=False, eq=False)
    new_events: Sequence[ev.Event] = field(default=(), repr=False, eq=False)


@define
class Amendment:
    """A preview. Nothing is written until it is accepted.

    `needed` are questions that someone must still answer; until then the preview assumes the
    first sample answer. `table` lists what to move on the real table.
    """

    target: int
    change: str
    seen: int
    altered: list[Altered] = field(factory=list)
    illegal: list[Illegal] = field(factory=list)
    needed: list[str] = field(factory=list)
    questions: list[ev.Asked] = field(factory=list, repr=False)  # Those that are `needed`.
    new_rolls: list[str] = field(factory=list)
    rolls: list[ev.DiceRolled] = field(factory=list, repr=False)  # The `new_rolls`.
    table: list[str] = field(factory=list)
    decisions: list[Decision] = field(factory=list, repr=False)

    @property
    def ready(self) -> bool:
        return not self.needed and all(command.dropped for command in self.illegal)

    def lines(self) -> Iterator[str]:
        yield f"Amend: {self.change} at entry {self.target}."
        for altered in self.altered:
            yield f"Entry {altered.entry}, {one_line(altered.line)}"
            yield from (f"  - {text}" for text in altered.was)
            yield from (f"  + {text}" for text in altered.now)
        for title, rows in (
            ("New rolls", self.new_rolls),
            ("Commands that become illegal", [str(command) for command in self.illegal]),
            ("Needed from the table", self.needed),
            ("On the real table", self.table or ["Nothing changes."]),
        ):
            if rows:
                yield f"{title}:"
                yield from (f"  {one_line(row)}" for row in rows)

    def __str__(self) -> str:
        return "\n".join(self.lines())


def _episodes(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Each command with its answers and the automatic steps after it."""
    found: list[list[Entry]] = []
    for entry in (entry for entry in entries if entry.kind != AMEND):
        if found and (entry.kind in (AUTO, JOINED) or asks(found[-1][-1])):
            found[-1].append(entry)
        else:
            found.append([entry])
    return found


def _typed(episode: Sequence[Entry]) -> Entry:
    """The command that a person typed. Any before it in the episode were implied by it."""
    return next((entry for entry in reversed(episode) if entry.kind == JOINED), episode[0])


def _as_played(episode: Sequence[Entry]) -> list[Sequence[Entry]]:
    """A line that was put off and then given up never happened at the table.

    The commands that it implied did, so each of those is an episode of its own.
    """
    if not any(entry.line.startswith(_GIVE_UP) for entry in episode):
        return [episode]
    played = [e for e in episode if not e.line.startswith((_GIVE_UP, f"{THEN} "))]
    return [*_episodes([evolve(e, kind=COMMAND) if e.kind == JOINED else e for e in played])]


def _since(timeline: Timeline, target: int) -> list[Entry]:
    """The current line, from the command that an entry belongs to."""
    line = timeline.line(timeline.state.entry)
    later: list[Entry] = []
    for entry in islice(line, FURTHEST):
        begins = (
            later
            and later[-1].number <= target
            and later[-1].kind not in (AUTO, JOINED)
            and not asks(entry)
        )
        if begins:
            break
        later.append(entry)
    if len(later) == FURTHEST:
        raise Refused("too-large", f"An amend reaches back at most {FURTHEST:,} entries.", RULE)
    if target not in (entry.number for entry in later if entry.kind != AMEND):
        reason = f"Entry {target} is not a command on the current line."
        if successor := standing_for(timeline, target):
            reason += f" An amend has made it entry {successor}: amend that."
        raise Refused("unknown", reason, RULE)
    return later[::-1]


class _Amender:
    def __init__(
        self, timeline: Timeline, referee: Referee, preview: Amendment, answers: Sequence[str]
    ) -> None:
        self.timeline, self.referee, self.preview = timeline, referee, preview
        self.answers, self.state = deque(answers), State()
        # Where an undo may have cut an episode short, so that its last steps never ran.
        self.loose_ends: set[int] = set()
        self._as_typed = referee  # Decides the command of the episode in hand.

    def _referee(self, known: Known, *, as_recorded: bool) -> Referee:
        taken = self.timeline.state.rolls
        inputs = evolve(self.referee.inputs, known=known, as_recorded=as_recorded, taken=taken)
        return Referee(self.referee.library, inputs)

    @property
    def number(self) -> int:
        return self.timeline.last + len(self.preview.decisions) + 1

    def _keep(self, made: Sequence[Decision], origin: int) -> None:
        for decision in made:
            decision.origin, self.state = origin, decision.state
            self.preview.decisions.append(decision)

    def start(self, state: State) -> None:
        """Today's rules decide the new line, so it begins by recording them if they are new."""
        self.state = state
        self._keep(upgrade(self.referee, state, self.number), 0)

    def play(
        self, episode: Sequence[Entry], line: str = "", answer: tuple[int, str] | None = None
    ) -> None:
        """Decide an episode again, with its command or one of its answers replaced if given."""
        for part in [episode] if line else _as_played(episode):
            has_it = answer and any(entry.number == answer[0] for entry in part)
            self._play(part, line, answer if has_it else None)

    def _play(self, episode: Sequence[Entry], line: str, answer: tuple[int, str] | None) -> None:
        typed = _typed(episode) if episode else None
        origin, start = typed.number if typed else self.preview.target, len(self.preview.decisions)
        replaced = answer[0] if answer else 0
        played = [entry for entry in episode if entry.kind != START and entry.line != _UPGRADE]
        was = [event for entry in played for event in entry.events]
        wrong = [
            event for entry in episode if entry.number == replaced for event in _answers(entry)
        ]
        if any(isinstance(event, ev.DocumentRead) for event in was):
            from questlog.replays import format1  # Most games have no need of it.

            was = format1.to_read_again(was, self.timeline.state_at(played[-1].number))
        known = Known(was, wrong)
        fresh = self._referee(known, as_recorded=False)
        self._as_typed = fresh if line else self._referee(known, as_recorded=True)
        if line:
            self._command(fresh, GM, line, COMMAND, origin)
        elif typed and typed.kind != START:
            self._command(self._as_typed, typed.seat, typed.line, episode[0].kind, origin)
        self.answers.extendleft([answer[1]] if answer else ())
        self._settle([entry for entry in episode if entry.number >= origin], fresh, origin)
        self.keep_settings(episode)
        now = [event for decision in self.preview.decisions[start:] for event in decision.events]
        self.compare(origin, line or (typed.line if typed else ""), was, now)

    def keep_settings(self, episode: Sequence[Entry]) -> None:
        """A setting that was changed while a question waited holds, whatever becomes of that."""
        for entry in filter(_is_a_setting, episode):
            self._command(self.referee, GM, entry.line, COMMAND, entry.number)

    def _command(self, referee: Referee, seat: str, line: str, kind: str, origin: int) -> None:
        words = as_typed(split(line))
        made = driver.command(referee, self.state, self.number, seat, words, kind, past_bots=True)
        self._keep(made, origin)

    def _settle(self, episode: Sequence[Entry], referee: Referee, origin: int) -> None:
        """Run the automatic steps, and get answers for the questions that have none on record."""
        loose = episode and episode[-1].number in self.loose_ends
        ended = self.timeline.state_at(episode[-1].number) if loose else None
        steps = sum(entry.kind == AUTO and entry.line != _UPGRADE for entry in episode)
        cut_short = ended and not ended.paused and due_step(referee.table(ended))
        while True:
            if paused := self.state.paused:
                question = paused.question
                left_open = ended and ended.paused and ended.paused.question.purpose
                if left_open == question.purpose and not self.answers:
                    return
                self._answer(referee, question, origin)
            elif cut_short and not steps:
                return
            elif not (due := due_step(referee.table(self.state))):
                if not self.state.deferred:
                    return
                self._keep(
                    driver.take_up(self._as_typed, self.state, self.number, past_bots=True), origin
                )
            else:
                steps -= 1
                self._keep([driver.step(referee, self.state, self.number, due)], origin)
                if steps < -driver.MOST_STEPS:
                    raise Refused(
                        "loop", f"The step {due.step.name!r} never ends.", "core.triggers"
                    )

    def _answer(self, referee: Referee, question: ev.Asked, origin: int) -> None:
        if self.answers:
            words = split(self.answers.popleft())
        else:
            words = [question.verb, *split(question.options[0])]
            # A question of the set-up follows from the game's first entry, which nobody typed.
            entry = self.preview.target if origin == 1 else origin
            self.preview.needed.append(f"For entry {entry}: {question.text}")
            self.preview.questions.append(question)
        try:
            self._keep([referee.decide(self.state, self.number, GM, words or ["?"])], origin)
        except Refused as refusal:
            raise _BadAnswer(
                refusal.code, f"{question.text} {refusal.reason}", RULE, refusal.allowed
            ) from None

    def compare(
        self, entry: int, line: str, was: Sequence[ev.Event], now: Sequence[ev.Event]
    ) -> None:
        cast = self.state.figures
        old, new = (
            story([e for e in events if not isinstance(e, ev.Asked)], cast) for events in (was, now)
        )
        # Order does not count, since a setting that interrupted a question now comes after it.
        gone = tuple((Counter(old) - Counter(new)).elements())
        come = tuple((Counter(new) - Counter(old)).elements())
        if gone or come:
            self.preview.altered.append(Altered(entry, line, gone, come, was, now))
        sizes = {(e.figure, e.purpose, e.key): e.count for e in was if isinstance(e, ev.DiceRolled)}
        for roll in (e for e in now if isinstance(e, ev.DiceRolled) and e.key):
            if roll.count > sizes.get((roll.figure, roll.purpose, roll.key), 0):
                self.preview.rolls.append(roll)
                self.preview.new_rolls.append(
                    f"For entry {entry}, {roll.figure}: {roll_text(roll)}"
                )


class _BadAnswer(Refused):
    """The GM's own answer is wrong, which is no reason to call a recorded command illegal."""


def _is_a_setting(entry: Entry) -> bool:
    return entry.kind == COMMAND and any(isinstance(e, ev.Interposed) for e in entry.events[:1])


def _answers(entry: Entry) -> list[ev.Event]:
    """What an answer's own line gave. One that an amend has made holds older answers as well."""
    typed = list(filter(_was_typed, entry.events))
    return typed[:1] if entry.origin else typed


def _was_typed(event: ev.Event) -> bool:
    return isinstance(event, ev.Answered) or (
        isinstance(event, ev.DiceRolled | ev.CardDrawn) and not event.key
    )


def plan(
    timeline: Timeline,
    referee: Referee,
    target: int,
    change: str,
    line: str = "",
    *,
    reason: str = "",
    drop: bool | Collection[int] = False,
    answers: Sequence[str] = (),
) -> Amendment:
    """Replace or remove the command at `target`, or insert one before it."""
    if (change == REMOVE) == bool(split(line)):
        raise Refused("malformed", f"Give the command to {change}.", RULE)
    entries = _since(timeline, timeline.must_exist(target))
    first, *later = _episodes(entries)
    preview = Amendment(target, change, timeline.last)
    amender = _Amender(timeline, referee, preview, answers)
    amender.start(timeline.state_at(first[0].parent or 1))
    pairs = pairwise(entries)
    amender.loose_ends = {
        entries[-1].number,
        *(a.number for a, b in pairs if b.number != a.number + 1),
    }
    amender.loose_ends |= {(later or [first])[-1][-1].number}
    is_command = target == _typed(first).number and first[0].kind != START
    is_answer = any(asks(a) and b.number == target for a, b in pairwise(first))
    is_answer = is_answer and not _is_a_setting(timeline.entry(target))
    if change == INSERT and first[0].kind != START:
        amender.play([], line)
        later.insert(0, first)
    elif change == REMOVE and is_command:
        amender.compare(
            target, _typed(first).line, [e for entry in first for e in entry.events], []
        )
        amender.keep_settings(first)
    elif change == REPLACE and (is_command or is_answer):
        amender.play(first, line if is_command else "", (target, line) if is_answer else None)
    else:
        reason = f"Entry {target} is not a command that one can {change}."
        reason += f" It follows from entry {_typed(first).number}."
        raise Refused("rule", reason, RULE)
    # The reason for amending a secret, or for putting one in, would give it away.
    audience = narrowest(*map(who_sees, timeline.action(target)), *map(who_sees, preview.decisions))
    for episode in later:
        _play_or_drop(amender, episode, drop)
    if amender.answers:
        raise Refused("unasked", f"Nothing asked for {amender.answers[0]!r}.", RULE)
    closing = _closing(amender, printable(reason.strip()), audience)
    before = as_upgraded(amender.referee, timeline.state)  # An upgrade moves nothing on the table.
    preview.table = changes(before, amender.state, newcomers_of(closing.events))
    preview.decisions.append(closing)
    return preview


def _play_or_drop(
    amender: _Amender, episode: Sequence[Entry], drop: bool | Collection[int]
) -> None:
    first = _typed(episode)
    if first.line == "continue" and not due_step(amender.referee.table(amender.state)):
        return  # The bots' commands that it let loose are episodes of their own.
    kept, state = len(amender.preview.decisions), amender.state
    try:
        amender.play(episode)
    except _BadAnswer:
        raise
    except Refused as refusal:
        del amender.preview.decisions[kept:]
        amender.state = state
        dropped = drop if isinstance(drop, bool) else first.number in drop
        events = [event for entry in episode for event in entry.events]
        illegal = Illegal(first.number, first.line, refusal.reason, dropped, events)
        amender.preview.illegal.append(illegal)


def _newcomers(amender: _Amender) -> list[str]:
    """The figures that only one of the old and the new line has named."""
    old, new = amender.timeline.state, amender.state
    lines = [decision.line for decision in amender.preview.decisions]
    named = [id for id in unheard_of(new, old) if any(introduces(line, id) for line in lines)]
    return newcomers(amender.timeline, old, new) + named


def _closing(amender: _Amender, reason: str, audience: str) -> Decision:
    """The entry that makes the amend one step for undo. A question that waits goes on waiting."""
    preview, state = amender.preview, amender.state.copy()
    left = amender.timeline.state.entry
    events: list[ev.Event] = [
        ev.Amended(RULE, EVERYONE, audience, preview.target, preview.change, left, reason)
    ]
    events += newcomer_reminders(RULE, _newcomers(amender))
    events += [state.paused.question] if state.paused else []
    line = f"amend {preview.target} {preview.change}"
    fold(state, amender.number, GM, line, events)
    return Decision(amender.state.entry, AMEND, GM, line, audience, events, state, preview.target)


def accept(timeline: Timeline, preview: Amendment) -> None:
    if preview.seen != timeline.last:
        raise Refused("stale", "The game has moved on since this preview. Preview it again.", RULE)
    if preview.needed:
        raise Refused("needs-answers", f"The amend needs more. {preview.needed[0]}", RULE)
    if kept := [str(command.entry) for command in preview.illegal if not command.dropped]:
        reason = (
            f"Entries {', '.join(kept[:20])} would be illegal, and are dropped only if you say so."
        )
        raise Refused("would-drop", reason, RULE)
    for decision in preview.decisions:
        timeline.append(decision)

"""Playing: load, decide, append."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, Self, TypeVar

from questlog.engine.decide import driver, rehearsal
from questlog.engine.decide.referee import Decision, Referee
from questlog.engine.notation import Command, Text, is_number, join, number, printable, slug, split
from questlog.engine.rulebook.book import Library
from questlog.engine.table.inputs import Inputs
from questlog.events.errors import FileProblem, Refused, unknown
from questlog.events.parts import GM
from questlog.events.store.log import Log
from questlog.files import read_text
from questlog.projections.narration import headline
from questlog.projections.view import entry_for, state_for
from questlog.replays import undo
from questlog.replays.audit import record
from questlog.replays.timeline import Timeline
from questlog.results import Position, Result

T = TypeVar("T")
RECORD_USAGE = {
    "undo": "undo [to N]",
    "redo": "redo",
    "note": 'note [private] "TEXT"',
    "dispute": 'dispute N [RULE] "CLAIM"',
    "ruling": 'ruling N uphold|correct "REASON"',
}
_MAY_START_A_RECORD = {*RECORD_USAGE, GM}


class _Stopped(Refused):
    """A player's line was refused, and what came before it is saved, as it has taught them."""


class _ScriptLine(NamedTuple):
    number: int
    text: str
    words: list[str]


def _read_script(lines: Iterable[str]) -> Iterator[_ScriptLine]:
    for n, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                words = split(line)
            except Refused as refusal:
                raise _place(refusal, n, line) from None
            yield _ScriptLine(n, line, words)


def _place(refusal: Refused, n: int, line: str) -> Refused:
    refusal.reason = f"Line {n} ({line.strip()[:60]!r}): {refusal.reason}"
    return refusal


def _is_of_the_record(words: Sequence[str]) -> bool:
    return words[0] in RECORD_USAGE or (words[0] == GM and "cancel" in words[1:2])


def read_document(name: str) -> str:
    try:
        return read_text(name)
    except FileProblem as problem:
        raise Refused("bad-file", str(problem), "core.content") from None


class Session:
    """Every method that takes a `seat` acts and sees as that seat. The default is the GM."""

    def __init__(self, log: Log, library: Library) -> None:
        self._timeline = Timeline(log)
        self._referee = Referee(library, Inputs(self._timeline.secrets, read_document))

    def close(self) -> None:
        self._timeline.log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _seat(self, seat: str) -> str:
        seats = self._timeline.state.seats
        if seat not in seats and (seat := slug(seat)) not in seats:
            raise unknown("seat", seat, seats, "core.seats")
        return seat

    def _reading(self, seat: str = GM) -> tuple[Timeline, str]:
        self._timeline.refresh()
        return self._timeline, self._seat(seat)

    @property
    def now(self) -> Position:
        return Position(self._reading()[0].state)

    @property
    def last(self) -> int:
        """The last entry written. After an undo or a note, play stands at an earlier one."""
        return self._reading()[0].last

    def at(self, entry: int | None = None, seat: str = GM) -> Position:
        """The table at any entry on any line; by default, where play stands."""
        timeline = self._timeline
        if entry is None or seat != GM or (type(entry) is int and entry > timeline.last):
            timeline, seat = self._reading(seat)
        state = timeline.state if entry is None else timeline.state_at(entry)
        return Position(state_for(state, seat), seat)

    def actions(self, seat: str = GM, *, at: int | None = None) -> list[Command]:
        """What can be done now, or could be `at` an entry. While a question waits, its answers."""
        timeline, seat = self._reading(seat)
        state = timeline.state if at is None else timeline.state_at(at)
        return driver.actions(self._referee, state, seat)

    def do(
        self, command: str | Command, seat: str = GM, *, id: str = "", seen: int | None = None
    ) -> Result:
        """Apply one line, and save it with all that follows from it. Raises Refused.

        A retry with the same `id` returns the first result. With `seen`, the last entry that the
        sender knows of, the command is refused if more has been written since.
        """
        words = split(command if isinstance(command, str) else command.line)
        return self._write(seat, self._line, words, id, seen)

    def script(
        self, lines: str | Iterable[str], seat: str = GM, *, id: str = "", seen: int | None = None
    ) -> Result:
        """Apply every line or none. Empty lines, and those that start with #, are passed over.

        If a player's script fails in a way that the player could not foresee, as after a roll, the
        lines before the fault are kept, and the refusal has the code "stopped".
        """
        return self._write(
            seat, self._lines, lines.split("\n") if isinstance(lines, str) else lines, id, seen
        )

    def undo(self, to: int | None = None, seat: str = GM) -> Result:
        """Go back to before the last command that a person gave, or to any entry."""
        return self._record(seat, lambda timeline, seat: undo.undo(timeline, seat, to))

    def redo(self, seat: str = GM) -> Result:
        return self._record(seat, undo.redo)

    def _record(self, seat: str, decide: Callable[[Timeline, str], Decision]) -> Result:
        return self._write(
            seat, lambda line, seat, id: line.append(decide(line, seat)), self._timeline
        )

    def _write(
        self,
        seat: str,
        run: Callable[[T, str, str], None],
        given: T,
        id: str = "",
        seen: int | None = None,
    ) -> Result:
        """One transaction, in which `run(given, seat, id)` appends."""
        stopped = None
        with self._timeline as timeline:
            before = timeline.state
            seat = seat if seat in before.seats else self._seat(seat)
            if id and (done := self._done_before(id, seat)):
                return done
            if seen is not None and seen != timeline.last:
                raise self._stale(seen, seat)
            try:
                run(given, seat, id)
            except _Stopped as refusal:
                stopped = refusal
        if stopped:
            raise stopped
        return Result(timeline.written, before, timeline.state, seat)

    def _done_before(self, id: str, seat: str) -> Result | None:
        timeline = self._timeline
        if len(printable(id)) > 200:
            raise Refused("too-large", "A command's ID may hold at most 200 characters.")
        if not (numbers := timeline.log.find_id(id)):
            return None
        before, after = (timeline.state_at(n) for n in (numbers[0] - 1, numbers[-1]))
        rows = timeline.log.rows(numbers[0], numbers[-1])
        return Result([row[1:] for row in rows], before, after, seat)

    def _stale(self, seen: int, seat: str) -> Refused:
        timeline = self._timeline
        first = max(timeline.must_exist(seen) + 1, timeline.last - 9)
        since = (entry_for(entry, seat) for entry in timeline.log.entries(first, timeline.last))
        news = "; ".join(f"{entry.number} {headline(entry)}" for entry in since)
        return Refused("stale", f"The game has moved on since entry {seen}: {news}.", "core.record")

    def _lines(self, lines: Iterable[str], seat: str, id: str) -> None:
        commands: Iterable[_ScriptLine] = _read_script(lines)
        if seat != GM:
            commands = list(commands)
            self._rehearse(commands, seat)
        start = self._timeline.last
        for command in commands:
            try:
                self._line(command.words, seat, id)
            except Refused as refusal:
                _place(refusal, command.number, command.text)
                if seat == GM or self._timeline.last == start:
                    raise
                reason = f"{refusal.reason} The script stopped there, and what it played is saved."
                raise _Stopped("stopped", reason, refusal.rule, refusal.allowed) from None

    def _rehearse(self, commands: Sequence[_ScriptLine], seat: str) -> None:
        """Refuse a player's whole script for any fault that shows without playing it for real."""
        lines = takewhile(lambda words: not _is_of_the_record(words), (c.words for c in commands))
        fault = rehearsal.first_refused(self._referee, self._timeline.state, seat, list(lines))
        if fault:
            index, refusal = fault
            raise _place(refusal, commands[index].number, commands[index].text)

    def _line(self, words: Sequence[str], seat: str, id: str) -> None:
        timeline = self._timeline
        if not words:
            raise Refused("malformed", "The line is empty.")
        if words[0] in _MAY_START_A_RECORD and _is_of_the_record(words):
            return timeline.append(self._of_the_record(words, seat), id)
        play = driver.play if seat == GM else rehearsal.play
        try:
            made = play(self._referee, timeline.state, timeline.last + 1, seat, words)
        except rehearsal.Unforeseen as refusal:
            text = f"Tried {join(words)[:200]!r}, which could not be played."
            timeline.append(record.note(timeline, seat, text, private=True))
            raise _Stopped(refusal.code, refusal.reason, refusal.rule) from None
        except Refused as refusal:
            from questlog.engine.decide.suggesting import nearest_line

            refusal.nearest = nearest_line(self._referee, timeline.state, seat, words, refusal)
            raise
        for decision in made:
            timeline.append(decision, id)
        return None

    def _of_the_record(self, words: Sequence[str], seat: str) -> Decision:
        timeline = self._timeline
        match words:
            case ["undo"]:
                return undo.undo(timeline, seat)
            case ["undo", "to", entry] | ["undo", entry] if is_number(entry):
                return undo.undo(timeline, seat, int(entry))
            case ["redo"]:
                return undo.redo(timeline, seat)
            case ["gm", "cancel", Text() as reason]:
                timeline.append(record.note(timeline, seat, f"Cancelled: {reason}"))
                return undo.cancel(timeline, seat)
            case ["gm", "cancel"]:
                return undo.cancel(timeline, seat)
            case ["note", Text() as text] | ["note", "private", Text() as text]:
                return record.note(timeline, seat, str(text), private=len(words) == 3)
            case ["dispute", entry, *rule, Text() as claim] if len(rule) < 2:
                return record.dispute(timeline, seat, number(entry, 1, 1 << 40), str(claim), *rule)
            case ["ruling", entry, verdict, Text() as reason]:
                return record.ruling(
                    timeline, seat, number(entry, 1, 1 << 40), verdict, str(reason)
                )
        raise Refused("malformed", f"Write it as: {RECORD_USAGE.get(words[0], 'gm cancel')}")

"""Playing: load, decide, append."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

from questlog.engine import driver
from questlog.engine.inputs import Inputs
from questlog.engine.notation import Command, Text, is_number, number, printable, slug, split
from questlog.engine.referee import Decision, Referee
from questlog.engine.rulebook import Library
from questlog.events.entry import Entry
from questlog.events.errors import FileProblem, Refused, unknown
from questlog.events.log import Log
from questlog.events.parts import GM
from questlog.files import read_text
from questlog.projections.narration import headline
from questlog.projections.view import entry_for, state_for
from questlog.replays import record, undo
from questlog.replays.timeline import Timeline
from questlog.results import Position, Result

RECORD_USAGE = {
    "undo": "undo [to N]",
    "redo": "redo",
    "note": 'note [private] "TEXT"',
    "dispute": 'dispute N [RULE] "CLAIM"',
    "ruling": 'ruling N uphold|correct "REASON"',
}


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

    def actions(self, seat: str = GM) -> list[Command]:
        """What can be done now; while a question waits, its answers. `do` accepts each."""
        timeline, seat = self._reading(seat)
        return driver.actions(self._referee, timeline.state, seat)

    def do(
        self, command: str | Command, seat: str = GM, *, id: str = "", seen: int | None = None
    ) -> Result:
        """Apply one line, and save it with all that follows from it. Raises Refused.

        A retry with the same `id` returns the first result. With `seen`, the last entry that the
        sender knows of, the command is refused if more has been written since.
        """
        words = split(command if isinstance(command, str) else command.line)
        return self._write(seat, lambda seat: self._line(words, seat, id), id, seen)

    def script(
        self, lines: str | Iterable[str], seat: str = GM, *, id: str = "", seen: int | None = None
    ) -> Result:
        """Apply every line or none. Empty lines, and those that start with #, are passed over."""

        def run(seat: str) -> list[Entry]:
            written = []
            for n, line in enumerate(lines.split("\n") if isinstance(lines, str) else lines, 1):
                try:
                    if line.strip() and not line.lstrip().startswith("#"):
                        written += self._line(split(line), seat, id)
                except Refused as refusal:
                    refusal.reason = f"Line {n} ({line.strip()[:60]!r}): {refusal.reason}"
                    raise
            return written

        return self._write(seat, run, id, seen)

    def undo(self, to: int | None = None, seat: str = GM) -> Result:
        """Go back to before the last command that a person gave, or to any entry."""
        return self._record(seat, lambda timeline, seat: undo.undo(timeline, seat, to))

    def redo(self, seat: str = GM) -> Result:
        return self._record(seat, undo.redo)

    def _record(self, seat: str, decide: Callable[[Timeline, str], Decision]) -> Result:
        return self._write(seat, lambda seat: [self._timeline.append(decide(self._timeline, seat))])

    def _write(
        self, seat: str, run: Callable[[str], list[Entry]], id: str = "", seen: int | None = None
    ) -> Result:
        with self._timeline as timeline:
            seat, before = self._seat(seat), timeline.state
            if id and (done := self._done_before(id, seat)):
                return done
            if seen is not None and seen != timeline.last:
                raise self._stale(seen, seat)
            return Result(run(seat), before, timeline.state, seat)

    def _done_before(self, id: str, seat: str) -> Result | None:
        timeline = self._timeline
        if len(printable(id)) > 200:
            raise Refused("too-large", "A command's ID may hold at most 200 characters.")
        if not (numbers := timeline.log.find_id(id)):
            return None
        before, after = (timeline.state_at(n) for n in (numbers[0] - 1, numbers[-1]))
        return Result([timeline.entry(n) for n in numbers], before, after, seat)

    def _stale(self, seen: int, seat: str) -> Refused:
        timeline = self._timeline
        first = max(timeline.must_exist(seen) + 1, timeline.last - 9)
        since = (entry_for(entry, seat) for entry in timeline.log.entries(first, timeline.last))
        news = "; ".join(f"{entry.number} {headline(entry)}" for entry in since)
        return Refused("stale", f"The game has moved on since entry {seen}: {news}.", "core.record")

    def _line(self, words: Sequence[str], seat: str, id: str) -> list[Entry]:
        timeline = self._timeline
        if not words:
            raise Refused("malformed", "The line is empty.")
        if words[0] in RECORD_USAGE or words[:2] == [GM, "cancel"]:
            return [timeline.append(self._of_the_record(words, seat), id)]
        made = driver.play(self._referee, timeline.state, timeline.last + 1, seat, words)
        return [timeline.append(decision, id) for decision in made]

    def _of_the_record(self, words: Sequence[str], seat: str) -> Decision:
        timeline = self._timeline
        match words:
            case ["undo"]:
                return undo.undo(timeline, seat)
            case ["undo", "to", entry] | ["undo", entry] if is_number(entry):
                return undo.undo(timeline, seat, int(entry))
            case ["redo"]:
                return undo.redo(timeline, seat)
            case ["gm", "cancel"] | ["gm", "cancel", Text()]:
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

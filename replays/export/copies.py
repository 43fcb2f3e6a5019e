"""Copies of a game: JSON Lines out and in, forks, and what can be saved of a damaged file."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import orjson
from attrs import evolve

from questlog.engine.content.reader import explain
from questlog.engine.notation import printable
from questlog.engine.rulebook.book import Library
from questlog.events import vocabulary as ev
from questlog.events.entry import KINDS, SECRET, START, Entry
from questlog.events.errors import Damaged, FileProblem, Refused
from questlog.events.parts import GM
from questlog.events.store.codec import MALFORMED
from questlog.events.store.keyed import keyed
from questlog.events.store.log import Log, MemoryLog
from questlog.events.store.schema import FORMAT
from questlog.projections.view import entry_for
from questlog.replays.audit.fairness import Proof
from questlog.replays.audit.verdict import DAMAGE, Finding, Verdict
from questlog.replays.audit.verify import verify
from questlog.replays.history import Progress
from questlog.replays.opening import new_nonce, new_secret
from questlog.replays.timeline import Timeline

LONGEST_LINE = 8 << 20
_NO_CHAIN = (
    "A player's export has no hash chain, so it cannot show that nothing was cut out, added or "
    "changed. It shows only whether the engine rolls in it come from a revealed dice secret."
)


def _counted(entries: Iterable[Entry], total: int, progress: Progress | None) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        if progress:
            progress(entry.number, total)


def json_lines(timeline: Timeline, seat: str, progress: Progress | None = None) -> Iterator[bytes]:
    """A header, then each entry. The GM's is lossless, and so holds the dice secret."""
    last = timeline.last
    yield orjson.dumps({"questlog": FORMAT, "seat": seat, "entries": last}) + b"\n"
    for entry in _counted(timeline.log.entries(1, last), last, progress):
        seen = entry if seat == GM else entry_for(entry, seat)
        yield orjson.dumps(keyed().unstructure(seen)) + b"\n"


class Export:
    """JSON Lines being read. A problem is placed at the last line that was read."""

    def __init__(self, name: str, lines: Iterable[str]) -> None:
        self.name, self._line_number = name, 0
        self._lines = self._filled(lines)
        match next(map(self._parse, self._lines), None):
            case {"questlog": int(version)} if version > FORMAT:
                raise FileProblem(f"{name} is in format {version}. Upgrade Questlog to read it.")
            case {"questlog": int(), "seat": str(seat), "entries": int(count)} if count > 0:
                self.seat, self.count = seat, count
            case _:
                raise FileProblem(f"{name} is not a Questlog export: it has no header line.")

    def _filled(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            self._line_number += 1
            if len(line) > LONGEST_LINE:
                raise self.problem(f"a line may hold at most {LONGEST_LINE:,} characters")
            if line.strip():
                yield line

    def _parse(self, line: str) -> Any:
        try:
            return orjson.loads(line)
        except ValueError as error:
            raise self.problem(f"this is not JSON ({error})") from None

    def _read_with_care(self, line: str) -> Entry:
        """Fills in fields that have defaults, or says what is wrong."""
        row = self._parse(line)
        try:
            return keyed().structure(row, Entry)
        except Exception as error:  # cattrs wraps whatever its hooks raise.
            where, text, _ = next(explain(error, ""))
            raise self.problem(f"this is not an entry ({where}: {text.rstrip('.')})") from None

    def problem(self, text: str) -> FileProblem:
        return FileProblem(f"{self.name}, line {self._line_number}: {text}.")

    def __iter__(self) -> Iterator[Entry]:
        from questlog.events.store.lines import read_entry  # Slow to prepare.

        count = 0
        for count, line in enumerate(self._lines, 1):
            entry = read_entry(line) or self._read_with_care(line)
            if entry.number != count or not 0 <= entry.parent < count or entry.kind not in KINDS:
                raise self.problem(f"entry {count} is missing, out of order or of no known kind")
            if (entry.kind == START) != (count == 1) or (entry.parent == 0) != (count == 1):
                raise self.problem("a game starts with its first entry, and only there")
            yield entry
        if count != self.count:
            raise self.problem(f"the export has {count} entries, and its header says {self.count}")


def load(export: Export, log: Log, progress: Progress | None = None) -> int:
    if export.seat != GM:
        raise FileProblem(
            f"{export.name} is what one player saw. Only the GM's export is a whole game."
        )
    timeline = Timeline(log)
    for entry in _counted(export, export.count, progress):
        try:
            printable(entry.line + entry.seat)
            timeline.adopt(entry)
        except (*MALFORMED, Refused) as error:
            raise export.problem(f"entry {entry.number} cannot be played ({error!r})") from None
        if timeline.hash != entry.hash:
            raise export.problem(f"entry {entry.number} does not match its hash")
    return timeline.last


def check_whole(
    export: Export,
    library: Library,
    receipts: Sequence[str],
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Verdict:
    """The GM's export is the whole game, and is checked as its file would be."""
    log = MemoryLog()
    try:
        load(export, log, progress)
    except FileProblem as problem:
        return Verdict(findings=[Finding(DAMAGE, 0, f"is damaged ({str(problem).rstrip('.')})")])
    return verify(log, library, receipts, progress, executor)


def check_dice(first_pass: Iterable[Entry], second_pass: Iterable[Entry]) -> Verdict:
    """Check the engine rolls that a seat saw against the secrets that have been revealed."""
    events = (event for entry in first_pass for event in entry.events)
    proof = Proof({e.number: e.secret for e in events if isinstance(e, ev.SecretRevealed)})
    verdict = Verdict(dice_only=True, skipped=[_NO_CHAIN])
    for entry in second_pass:
        verdict.entries += 1
        try:
            problems = list(proof.problems(entry))
        except MALFORMED:
            problems = ["has a roll that cannot be read"]
        for problem in problems:
            verdict.add(Finding(DAMAGE, entry.number, problem))
    verdict.rolls = proof.checked
    if proof.unchecked:
        verdict.skipped.append(f"Rolls whose secret is not yet revealed: {proof.unchecked:,}.")
    return verdict


def fork(source: Timeline, at: int, log: Log, progress: Progress | None = None) -> None:
    """The entries up to `at`, without their secrets, so that neither game foretells the other."""
    secrets = 0
    copy = Timeline(log)
    for entry in _counted(source.log.entries(1, source.must_exist(at)), at, progress):
        events = [e for e in entry.events if not isinstance(e, ev.SecretKept)]
        events = [new_nonce() if isinstance(e, ev.GameStarted) else e for e in events]
        secrets += sum(isinstance(event, ev.SecretCommitted) for event in events)
        copy.adopt(evolve(entry, events=tuple(events)))
    copy.append(copy.record(SECRET, GM, f"fork at {at}", new_secret(secrets + 1)))


def salvage(
    source: Log, last: int, log: Log, progress: Progress | None = None
) -> tuple[int, Damaged | None]:
    """Copy entries up to the first damaged one. Returns how many, and that damage if any."""
    found = None
    copy = Timeline(log)
    try:
        for entry in _counted(source.entries(1, last), last, progress):
            try:
                copy.adopt(entry)
            except MALFORMED:
                raise Damaged(entry.number, "does not follow from its parent") from None
    except Damaged as damage:
        if not copy.last:
            raise FileProblem(f"Nothing can be saved: entry 1 {damage.problem}.") from None
        found = damage
    return copy.last, found

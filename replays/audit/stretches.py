"""Sending stretches of a game to an executor's workers, to be decided again there."""

from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future

from attrs import define, field

from questlog.engine.rulebook.book import Library
from questlog.events.entry import Entry
from questlog.events.errors import WorkersFailed
from questlog.events.store.codec import unpack_entry
from questlog.events.store.log import Log, Row
from questlog.projections.fold import after
from questlog.projections.state import State
from questlog.replays.audit.deciding import Decider
from questlog.replays.audit.verdict import Verdict

LENGTH = 500  # Entries: a tenth of a second to decide, against a millisecond or two to send.
MOST_WAITING = 16  # Stretches sent and not yet counted. This bounds the memory.


@define
class Stretch:
    """Entries to decide again under the same secrets.

    `starts` holds the state before each entry that does not follow from the last of them.
    """

    secrets: Mapping[int, str]
    numbers: list[int] = field(factory=list)
    starts: dict[int, State] = field(factory=dict)


def decide_stretch(library: Library, stretch: Stretch, rows: Sequence[Row]) -> Verdict:
    """Runs on a worker."""
    decider, state = Decider(library, stretch.secrets, Verdict()), State()
    for number, body, digest in rows:
        entry, before = unpack_entry(body, digest), stretch.starts.get(number, state)
        state = after(before, entry)
        decider.decide(before, entry, state)
    return decider.verdict


class Dispatcher:
    """Stands in for a Decider. The verdict is whole once `finish` has returned."""

    def __init__(
        self,
        log: Log,
        library: Library,
        secrets: Mapping[int, str],
        verdict: Verdict,
        executor: Executor,
    ) -> None:
        self.log, self.library, self.secrets = log, library, secrets
        self.verdict, self.executor = verdict, executor
        self._stretch = Stretch(dict(secrets))
        self._state = State()
        self._waiting: deque[Future[Verdict]] = deque()

    def decide(self, before: State, entry: Entry, after: State) -> None:
        if len(self._stretch.numbers) == LENGTH or self._stretch.secrets != self.secrets:
            self._send(leaving=MOST_WAITING)
        if before is not self._state or not self._stretch.numbers:
            self._stretch.starts[entry.number] = before
        self._stretch.numbers.append(entry.number)
        self._state = after

    def finish(self) -> None:
        self._send(leaving=0)

    def close(self) -> None:
        for future in self._waiting:
            future.cancel()

    def _send(self, leaving: int) -> None:
        """Send the stretch in hand, and count earlier ones, in order, until so many are left."""
        stretch, self._stretch = self._stretch, Stretch(dict(self.secrets))
        try:
            if stretch.numbers:
                rows = self._rows(stretch.numbers)
                sent = self.executor.submit(decide_stretch, self.library, stretch, rows)
                self._waiting.append(sent)
            while len(self._waiting) > leaving:
                self.verdict.merge(self._waiting.popleft().result())
        except (BrokenExecutor, CancelledError) as error:
            reason = "A worker was killed or cut off, so the game was not verified."
            raise WorkersFailed(reason) from error

    def _rows(self, numbers: Sequence[int]) -> list[Row]:
        wanted = set(numbers)
        return [row for row in self.log.rows(numbers[0], numbers[-1]) if row[0] in wanted]

"""Cutting a game into stretches, to be decided again here or by an executor's workers."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import partial

from attrs import define, field

from questlog.engine.rulebook.book import Library
from questlog.events.entry import Entry
from questlog.events.errors import WorkersFailed
from questlog.events.store.log import Log, Row
from questlog.projections.state import State
from questlog.replays.audit.deciding import Decider
from questlog.replays.audit.verdict import Verdict

LENGTH = 250  # Entries: some tens of milliseconds to decide, against about one to send.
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
    decider, state = Decider(library, stretch.secrets, Verdict()), State()
    for row in rows:
        state = decider.decide(stretch.starts.get(row[0], state), row)
    return decider.verdict


@define
class _Job:
    """Its verdict is a future for as long as the workers have it."""

    run: Callable[[], Verdict]
    verdict: Verdict | Future[Verdict]


class Dispatcher:
    """Is given each entry to decide again. The verdict is whole once `finish` has returned."""

    def __init__(
        self,
        log: Log,
        library: Library,
        secrets: Mapping[int, str],
        verdict: Verdict,
        executor: Executor | None,
    ) -> None:
        self.log, self.library, self.secrets = log, library, secrets
        self.verdict, self.executor = verdict, executor
        self._stretch = Stretch(dict(secrets))
        self._state = State()
        self._waiting: deque[_Job] = deque()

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
        for job in self._waiting:
            if isinstance(job.verdict, Future):
                job.verdict.cancel()

    def _send(self, leaving: int) -> None:
        """Send the stretch in hand, and count earlier ones, in order, until so many are left."""
        stretch, self._stretch = self._stretch, Stretch(dict(self.secrets))
        try:
            if stretch.numbers:
                run = partial(decide_stretch, self.library, stretch, self._rows(stretch.numbers))
                self._waiting.append(
                    _Job(run, self.executor.submit(run) if self.executor else run())
                )
            while len(self._waiting) > leaving:
                self.verdict.merge(self._oldest_verdict())
                self._waiting.popleft()
        except (BrokenExecutor, CancelledError) as error:
            reason = "A worker was killed or cut off, so the game was not verified."
            raise WorkersFailed(reason) from error

    def _oldest_verdict(self) -> Verdict:
        """Instead of waiting for it, decide here the stretches that no worker has begun."""
        oldest = self._waiting[0].verdict
        if isinstance(oldest, Verdict):
            return oldest
        for job in list(self._waiting)[1:]:
            if not oldest.done() and isinstance(job.verdict, Future) and job.verdict.cancel():
                job.verdict = job.run()
        return oldest.result()

    def _rows(self, numbers: Sequence[int]) -> list[Row]:
        wanted = set(numbers)
        return [row for row in self.log.rows(numbers[0], numbers[-1]) if row[0] in wanted]

"""Sending games to an executor in batches, and taking each result back once, in order."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import cache
from importlib.metadata import version
from itertools import islice

from attrs import frozen

from questlog.engine.rulebook.book import with_bases
from questlog.events.errors import QuestlogError, WorkersFailed
from questlog.replays.simulate.trial import Played, Trial

LARGEST_BATCH = 10  # About a second of play, against a few milliseconds to send it.
FEWEST_BATCHES = 32  # A short run is still shared out.
MOST_WAITING = 512  # Batches sent and not yet counted. This bounds the memory.
MOST_TEXT_WAITING = 64_000_000  # Each batch carries the user's files.
ATTEMPTS = 3

Sides = tuple[Played, ...]  # The games of one seed, one for each trial.


@frozen
class Job:
    """`versions` are those of the machine that asks, and each worker must have the same."""

    trials: Sequence[Trial]
    versions: dict[str, str]

    def play(self, index: int) -> Sides:
        return tuple(trial.play(index) for trial in self.trials)


def play_all(
    trials: Sequence[Trial], games: int, executor: Executor | None
) -> Generator[Sides, None, None]:
    """Closing the generator withdraws the batches that are still waiting."""
    job = Job(trials, _versions(trials))
    if executor is None:
        yield from map(job.play, range(games))
        return
    size = min(max(games // FEWEST_BATCHES, 1), LARGEST_BATCH)
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    room = _room(trials)
    # Executor.map would send every batch at once.
    waiting: deque[tuple[range, Future[list[Sides]]]] = deque()
    try:
        while True:
            for batch in islice(batches, room - len(waiting)):
                waiting.append((batch, executor.submit(play_batch, job, batch)))
            if not waiting:
                return
            yield from _collect(executor, job, *waiting[0])
            waiting.popleft()
    except BrokenExecutor as error:
        raise WorkersFailed("A worker process was killed, so the simulation stopped.") from error
    except CancelledError as error:
        reason = "The workers were shut down or cut off, so the simulation stopped."
        raise WorkersFailed(reason) from error
    finally:
        for _, future in waiting:
            future.cancel()


def play_batch(job: Job, batch: range) -> list[Sides]:
    """Runs on a worker."""
    for name, here in _versions(job.trials).items():
        if here != (wanted := job.versions.get(name)):
            raise WorkersFailed(f"It has {name} {here}, and the simulation needs {wanted}.")
    return [job.play(index) for index in batch]


def _collect(
    executor: Executor, job: Job, batch: range, future: Future[list[Sides]]
) -> list[Sides]:
    """Dask gives up on a batch that has sat on several dying workers, so it is sent again."""
    for _ in range(ATTEMPTS - 1):
        if future.exception() is None:
            break
        future = executor.submit(play_batch, job, batch)
    if error := future.exception():
        reason = str(error) if isinstance(error, QuestlogError) else repr(error)
        raise WorkersFailed(f"A worker could not play game {batch.start}: {reason}") from error
    return future.result()


def _room(trials: Sequence[Trial]) -> int:
    """How many batches may wait at a time."""
    text = sum(len(file) for trial in trials for file in trial.files.values())
    return min(MOST_WAITING, 1 + MOST_TEXT_WAITING // max(text, 1))


def _versions(trials: Sequence[Trial]) -> dict[str, str]:
    packs = (pack for trial in trials for pack in with_bases(trial.library, trial.setup.rules))
    return {"Questlog": _own_version()} | {pack.name: pack.data.version for pack in packs}


@cache
def _own_version() -> str:
    return version("questlog")

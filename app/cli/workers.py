"""Where a long job is done: in processes of this machine, or on a Dask cluster."""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib.metadata import PackageNotFoundError, version
from multiprocessing import get_context
from typing import TYPE_CHECKING

from questlog.cli import collect_for_a_long_job, start_worker
from questlog.cli.common import say
from questlog.events.errors import WorkersFailed

if TYPE_CHECKING:
    from distributed import Client

LOCAL = "local"
LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
MOST_PROCESSES = 61  # The limit of a pool on Windows.


def cores() -> int:
    return os.cpu_count() or 1


@contextmanager
def processes(workers: int, *, with_this_one: bool = False) -> Iterator[Executor | None]:
    """A single worker is this process itself. Of several, it may be one."""
    collect_for_a_long_job()
    if workers == 1:
        yield None
        return
    count = min(workers - 1 if with_this_one else workers, MOST_PROCESSES)
    with ProcessPoolExecutor(count, get_context("spawn"), initializer=start_worker) as pool:
        yield pool


@contextmanager
def cluster(address: str, workers: int) -> Iterator[Executor]:
    """The cluster whose scheduler is at `address`, or a local one with so many `workers`."""
    try:
        from distributed import Client, LocalCluster
    except ImportError as error:
        raise WorkersFailed(
            "--cluster needs Dask, which is the extra questlog[dask]. "
            'To install it, run this in Questlog\'s folder: pip install ".[dask]"'
        ) from error
    with ExitStack() as stack:
        # Dask logs tracebacks for what it recovers from. What it cannot, we report.
        logging.disable(logging.ERROR)
        stack.callback(logging.disable, logging.NOTSET)
        scheduler = address
        if address == LOCAL:
            local = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host=LOOPBACK,
                # Even with no dashboard there is a health check, which would take port 8787.
                dashboard_address=f"{LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
            )
            scheduler = stack.enter_context(local)
        try:
            client = stack.enter_context(Client(scheduler, timeout=CONNECT_SECONDS))
        except OSError as error:
            raise WorkersFailed(
                f"No Dask scheduler answers at {address}. Check the address, and that it runs."
            ) from error
        except (ValueError, TypeError) as error:
            raise WorkersFailed(
                f"{address!r} cannot be used as a Dask scheduler's address: {error}. "
                f"Give one like tcp://HOST:8786, or `{LOCAL}`."
            ) from error
        if not client.nthreads():
            say(f"The cluster at {address} has no workers. Waiting for one to join.", err=True)
        client.submit(int).result()  # Unlike plain waiting, a task makes an adaptive cluster grow.
        _check_installed(client)
        yield client.get_executor(pure=False)


def _check_installed(client: "Client") -> None:
    """A worker without Questlog would die of each batch, and be restarted, without a word."""
    lacking = [
        f"the worker at {address}"
        for address, found in client.run(version, "questlog", on_error="return").items()
        if isinstance(found, PackageNotFoundError)
    ]
    try:
        client.run_on_scheduler(version, "questlog")
    except PackageNotFoundError:
        lacking.insert(0, "the scheduler")
    if lacking:
        raise WorkersFailed(
            f"Questlog is not installed on {lacking[0]}. The scheduler and every worker need it."
        )

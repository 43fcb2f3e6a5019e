"""Start-up, verify and import, against another install. Usage: against.py PYTHON [EVENTS].

PYTHON belongs to an install of a checkout, whose own `benchmarks/growth.py` plays its campaign.
Each install verifies its own campaign, since only the rules that played a game can decide it
again. Both import the other install's export. The two take turns, and the best run counts.
"""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

CHECKOUT = "import questlog, pathlib; print(pathlib.Path(questlog.__file__).parents[1])"
COUNTS = "SELECT count(*), sum(json_array_length(body, '$[9]')) FROM entries"


class Cost(NamedTuple):
    wall: float
    processor: float

    def less(self, other: "Cost") -> "Cost":
        return Cost(self.wall - other.wall, self.processor - other.processor)

    def each(self, count: int) -> "Cost":
        return Cost(self.wall / count, self.processor / count)


class Install:
    def __init__(self, python: str, folder: Path) -> None:
        self.python, self.folder = python, folder
        self.short, self.long = folder / "short.questlog", folder / "long.questlog"
        folder.mkdir()
        self.run("new", self.short, "--seed=1")
        self.run("export", self.short, folder / "short.jsonl")

    def start_campaign(self, events: int) -> subprocess.Popen[bytes]:
        checkout = subprocess.check_output([self.python, "-c", CHECKOUT], text=True).strip()
        script = Path(checkout, "benchmarks", "growth.py")
        return subprocess.Popen([self.python, script, "--build", self.long, str(events)])

    def counts(self) -> tuple[int, int]:
        """The entries and events of the campaign."""
        with closing(sqlite3.connect(self.long)) as database:
            return database.execute(COUNTS).fetchone()

    def run(self, *words: object) -> Cost:
        command = [self.python, "-m", "questlog", *map(str, words)]
        start = perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0, command
        return Cost(perf_counter() - start, usage.ru_utime + usage.ru_stime)

    def import_(self, export: Path) -> Cost:
        copy = self.folder / "copy.questlog"
        copy.unlink(missing_ok=True)
        return self.run("import", export, copy)


def best(installs: list[Install], rounds: int, job: Callable[[Install], Cost]) -> list[Cost]:
    runs = [[job(install) for install in installs] for _ in range(rounds)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*runs, strict=True)]


def beyond(long: list[Cost], short: list[Cost]) -> list[Cost]:
    """Without starting up, which a longer campaign would dwarf."""
    return [cost.less(start) for cost, start in zip(long, short, strict=True)]


def show(job: str, costs: list[Cost]) -> None:
    theirs, ours = costs
    times = " | ".join(f"{cost.wall * 1000:,.3f} ms" for cost in costs)
    ratios = f"{theirs.wall / ours.wall:.2f} | {theirs.processor / ours.processor:.2f}"
    print(f"| {job} | {times} | {ratios} |", flush=True)


def main(python: str, events: int) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as folder:
        other = Install(python, Path(folder, "other"))
        both = [other, Install(sys.executable, Path(folder, "this"))]
        for building in [install.start_campaign(events) for install in both]:
            assert building.wait() == 0
        other.run("export", other.long, export := other.folder / "long.jsonl")

        print("| Job | Other | This | Ratio | Ratio of processor time |\n|---|--:|--:|--:|--:|")
        show("--help", best(both, 9, lambda it: it.run("--help")))
        show("do", best(both, 9, lambda it: it.run("do", it.short, "gm add elf gold 1")))

        long = best(both, 3, lambda it: it.import_(export))
        short = best(both, 3, lambda it: it.import_(other.folder / "short.jsonl"))
        show("import", long)
        show("import, without start-up", beyond(long, short))

        long = best(both, 2, lambda it: it.run("verify", it.long))
        short = best(both, 3, lambda it: it.run("verify", it.short))
        show("verify", long)
        counted = list(zip(beyond(long, short), (it.counts() for it in both), strict=True))
        for n, unit in enumerate(("an entry", "an event")):
            show(f"verify {unit}, without start-up", [c.each(counts[n]) for c, counts in counted])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 60_000)

"""Does the chronicle slow down as a campaign grows? Usage: chronicle.py FOLDER [SMALL LARGE].

Bots play one evening, and a campaign is that evening copied once a week until it has so many
events. The files stay in FOLDER for the next run. Times are processor times.
"""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from attrs import evolve

from questlog import Game
from questlog.events.entry import Entry
from questlog.events.store.file import FileLog
from questlog.replays.timeline import Timeline

HEROES = ("barbarian", "dwarf", "elf", "wizard")
WEEK, FIRST_EVENING = 7 * 24 * 3600, 1_400_000_000

# Runs a command, and prints its processor time and its peak memory in KiB.
MEASURED = """
import sys, time
from questlog.cli import cli
cli(sys.argv[1:], standalone_mode=False)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time(), peak.split()[1], file=sys.stderr)
"""


def two_evenings() -> tuple[list[Entry], list[Entry]]:
    """A first quest, and a second with a new party, which can follow itself."""
    game = Game.create(None, "taint", seed=1, bots=True)
    game.do("continue")
    first = game.last
    game.script(f"gm retire {hero}" for hero in HEROES)
    game.script(f"gm join {hero} {hero}" for hero in HEROES)
    game.script(["gm quest tallow-cellars", "depart"])
    entries = [game._timeline.entry(number) for number in range(1, game.last + 1)]
    return entries[:first], entries[first:]


def campaign(path: Path, size: int) -> None:
    evening, again = two_evenings()
    with FileLog.create(path) as log:
        timeline, events, when = Timeline(log), 0, FIRST_EVENING
        while events < size:
            for nth, entry in enumerate(evening):
                last = timeline.last
                timeline.adopt(evolve(entry, number=last + 1, parent=last, time=when + 30 * nth))
                events += len(entry.events)
            evening, when = again, when + WEEK


def last_evening(paths: list[Path]) -> list[float]:
    """Opening the file and summarising, by turns. The median of 15, in milliseconds."""
    times: list[list[float]] = [[] for _ in paths]
    for _ in range(15):
        for path, taken in zip(paths, times, strict=True):
            start = process_time()
            with Game.open(path) as game:
                str(game.summary())
            taken.append(1000 * (process_time() - start))
    return [median(taken) for taken in times]


def measured(*words: object) -> str:
    command = [sys.executable, "-c", MEASURED, *map(str, words)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    seconds, peak = done.stderr.split()[-2:]
    return f"{float(seconds):.1f} s, {int(peak) / 1024:.0f} MiB"


def main(folder: str, small: str = "10000", large: str = "1000000") -> None:
    paths = [Path(folder, f"{size}.questlog") for size in (small, large)]
    for path in paths:
        if not path.exists():
            campaign(path, int(path.stem))
    few, many = last_evening(paths)
    print(f"last evening | {few:.0f} ms | {many:.0f} ms | {many / few:.2f}x", flush=True)
    for job in ("summary --all", "summary --quest 2", "log --search gargoyle"):
        name, *options = job.split()
        print(job, *(measured(name, path, *options) for path in paths), sep=" | ", flush=True)
    with TemporaryDirectory() as out:
        results = (measured("export", path, Path(out, f"{path.stem}.db")) for path in paths)
        print("export OUT.db", *results, sep=" | ")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Does anything slow down as a campaign grows? Usage: growth.py [SMALL LARGE], in events."""

import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from questlog import Game, Refused

HEROES = ("barbarian", "dwarf", "elf", "wizard")
DEPENDENCIES = "import attrs, cattrs, click, orjson, rich.console, sqlite_utils, transitions"
QUESTLOG = [sys.executable, "-m", "questlog"]
Jobs = dict[str, Callable[[], object]]


def replace_the_party(game: Game) -> None:
    game.script(f"gm retire {hero}" for hero in HEROES)
    game.script(f"gm join {hero} {hero}" for hero in HEROES)


def purify(game: Game) -> None:
    """Or taint would make Chaos Spawn of the heroes."""
    for hero, markers in game.now.state.markers.items():
        for _ in range(list(markers.values()).count("tainted")):
            with suppress(Refused):
                game.do(f"gm purify {hero}")


def empty_the_packs(game: Game) -> None:
    """So that the last fight is the same, whatever the heroes have found on the way."""
    for hero in HEROES:
        game.script(f"gm take {hero} {item.name}" for item in game.now.state.items.get(hero, ()))


def campaign(path: Path, size: int, *, veterans: bool) -> None:
    """Bots play quest after quest, each with a stretch undone; then comes one fixed fight.

    `veterans` live through it all, and have a dispute in each quest. Otherwise each quest has a
    new party, as in the first release's campaign, with which `against.py` compares this one.
    """
    rng, events = random.Random(size), 0
    with Game.create(path, "taint", seed=size, bots=True) as game:
        start = 0
        if veterans:
            game.script(["gm set heroes max body 999", "gm heal heroes 999"])
        game.do("continue")
        while True:
            game.undo(
                to=rng.choice([x.entry.parent for x in game.log(tail=80) if x.entry.kind == "bot"])
            )
            game.do("continue")
            events += sum(len(x.entry.events) for x in game.log(first=start + 1, abandoned=True))
            start = game.last
            if not game.now.over:
                game.do("gm lost")
            if veterans:
                purify(game)
                game.do("gm heal heroes 999")
                game.ruling(game.dispute(game.now.entry, "Too kind."), "uphold", "It stands.")
            else:
                replace_the_party(game)
            if events >= size:
                break
            game.script([f"gm quest {rng.choice(['tallow-cellars', 'drowned-bell'])}", "depart"])
        game.script(["gm seat all person", "gm quest printed", "depart", "found b2"])
        if veterans:
            empty_the_packs(game)
        game.script(["gm place orc d2 body=50", "gm effect barbarian extra-fingers"])
        game.script(["gm move barbarian d3", *["gm turn barbarian", "attack orc-1", "undo"] * 20])


def in_python(path: Path, stack: ExitStack) -> Jobs:
    game = stack.enter_context(Game.open(path))
    # Several, since one entry may lie nearer to a checkpoint than another.
    attacks = [x.entry.number for x in game.log(event="attacked", tail=8, abandoned=True)]
    return {
        "open": lambda: Game.open(path).close(),
        "do": lambda: game.do("attack orc-1"),
        "undo": lambda: game.undo().put_back,
        "show": lambda: (game.now.sheets, game.now.digest),
        "actions": game.actions,
        "why, for 8 entries": lambda: [str(game.why(attack)) for attack in attacks],
        "why a figure": lambda: str(game.why("barbarian")),
        "why a number that never changed": lambda: str(game.why("barbarian", "mind")),
        "last page of the log": lambda: list(game.log(tail=40)),
        "recap": game.recap,
        "odds": lambda: game.odds("attack orc-1"),
        "amend preview": lambda: game.amend(game.now.entry, insert="gm give elf helmet"),
    }


def run(*command: object) -> float:
    """Returns the process's peak memory in MiB."""
    process = subprocess.Popen(
        [str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return usage.ru_maxrss / 1024


def on_the_command_line(path: Path, _: ExitStack) -> Jobs:
    commands = (
        ["do", "attack orc-1"],
        ["undo"],
        ["show"],
        ["why", "barbarian"],
        ["log", "--last=40"],
    )
    jobs = {name: partial(run, *QUESTLOG, name, path, *rest) for name, *rest in commands}
    return {
        "only importing our dependencies": partial(run, sys.executable, "-c", DEPENDENCIES),
        **jobs,
    }


def served(path: Path, stack: ExitStack) -> httpx.Client:
    command = [*QUESTLOG, "serve", str(path), "--port=0", "--no-browser"]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(server.terminate)
    link = server.stdout.readline().split()[-1]
    return stack.enter_context(httpx.Client(base_url=link, trust_env=False, timeout=600))


def over_http(path: Path, stack: ExitStack) -> Jobs:
    client = served(path, stack)

    def act(line: str) -> None:
        client.post("api/do", json={"line": line}).raise_for_status()
        client.get("api/table")

    return {
        "join": lambda: (client.get(""), client.get("api/table")),
        "act and redraw": partial(act, "attack orc-1"),
        "undo and redraw": partial(act, "undo"),
        "why": lambda: client.get("api/why?figure=barbarian"),
    }


def timed(job: Callable[[], object]) -> float:
    start = perf_counter()
    job()
    return perf_counter() - start


def flat_costs(paths: list[Path]) -> Iterator[str]:
    """The two games take turns, so that noise falls on both alike."""
    for name, make, rounds in (
        ("Python", in_python, 101),
        ("CLI", on_the_command_line, 9),
        ("HTTP", over_http, 51),
    ):
        with ExitStack() as stack:
            games = [make(path, stack) for path in paths]
            times = [
                [{job: timed(call) for job, call in jobs.items()} for jobs in games]
                for _ in range(rounds)
            ]
        for job in games[0]:
            small, large = (median(each[n][job] for each in times) * 1000 for n in (0, 1))
            yield f"| {name}: {job} | {small:.3g} ms | {large:.3g} ms | {large / small:.2f} |"


def linear_costs(paths: list[Path]) -> Iterator[str]:
    commands = {
        "verify": lambda path: [path],
        "export": lambda path: [path, path.with_suffix(".jsonl")],
        "import": lambda path: [path.with_suffix(".jsonl"), path.with_suffix(".copy")],
    }
    for name, arguments in commands.items():
        cells = []
        for path in paths:
            start, memory = perf_counter(), run(*QUESTLOG, name, *arguments(path))
            cells.append(f"{perf_counter() - start:.3g} s, {memory:.0f} MiB")
        yield f"| CLI: {name} | {' | '.join(cells)} | |"


def main(*sizes: int) -> None:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.questlog") for size in sizes]
        for path, size in zip(paths, sizes, strict=True):
            # In a process of its own, which keeps this one small.
            run(sys.executable, __file__, "--build", path, size, "--veterans")
        print(f"| Job | {sizes[0]:,} events | {sizes[1]:,} events | Ratio |\n|---|--:|--:|--:|")
        print(f"| File | {' | '.join(f'{path.stat().st_size / 1e6:.1f} MB' for path in paths)} | |")
        for row in (*linear_costs(paths), *flat_costs(paths)):
            print(row)


if __name__ == "__main__":
    if "--build" in sys.argv:
        campaign(Path(sys.argv[2]), int(sys.argv[3]), veterans="--veterans" in sys.argv)
    else:
        main(*map(int, sys.argv[1:] or (10_000, 1_000_000)))

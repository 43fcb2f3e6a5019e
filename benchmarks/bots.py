"""Bot games, against another install. Usage: bots.py PYTHON [GAMES].

The two play the same seeds, a game each in turn, so that a busy moment slows both alike.
"""

import subprocess
import sys
from time import process_time

TRIALS = [
    *((pack, "engine") for pack in ("heroquest", "taint", "warhammer-quest", "sewer", "outdoors")),
    *((pack, "engine") for pack in ("sword-sorcery", "northwind", "mage")),
    *((pack, "table") for pack in ("warhammer-quest", "mage")),
]


def serve() -> None:
    """Play each game that is asked for, and print its processor time."""
    from questlog import simulate

    for line in sys.stdin:
        pack, positions, seed = line.split()
        start = process_time()
        simulate(pack, 1, seed, options={"positions": positions}, save_in=None)
        print(process_time() - start, flush=True)


def time_game(player: subprocess.Popen[str], pack: str, positions: str, seed: int) -> float:
    print(pack, positions, seed, file=player.stdin, flush=True)
    return float(player.stdout.readline())


def main(other: str, games: str = "30") -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([other, __file__, "--serve"], **pipes) as theirs,
        subprocess.Popen([sys.executable, __file__, "--serve"], **pipes) as ours,
    ):
        print("| Pack | Positions | Other | This | Ratio |\n|---|---|--:|--:|--:|")
        for pack, positions in TRIALS:
            _warm_up, *pairs = (
                [time_game(player, pack, positions, seed) for player in (theirs, ours)]
                for seed in range(int(games) + 1)
            )
            before, now = (1000 * sum(times) / len(times) for times in zip(*pairs, strict=True))
            cells = f"{before:.0f} ms | {now:.0f} ms | {before / now:.2f}x"
            print(f"| `{pack}` | {positions} | {cells} |", flush=True)


if __name__ == "__main__":
    if "--serve" in sys.argv:
        serve()
    else:
        main(*sys.argv[1:])

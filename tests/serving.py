"""A real server on loopback, for the tests of the web table."""

import subprocess
import sys
from contextlib import contextmanager

from questlog import Game

PARTY = """
[[hero]]
name = "Brand <script>alert(1)</script>"
class = "barbarian"
player = "anna"
spirit = ["pure", "pure", "pure", "pure", "pure", "pure", "pure"]

[[hero]]
class = "elf"
player = "ben"
spirit = ["dulled-vision", "pure", "pure", "pure", "pure", "pure", "pure"]
"""
BRAND = "brand-script-alert-1-script"
SECRETS = ("dulled", "Xyzzy", "mummy", "pit-trap", "pit at")
# The lobby has no field for a seed, since whoever knew it would know the dice.
_SEEDED = """
from functools import partial
from runpy import run_module
from questlog import Game
Game.create = partial(Game.create, seed={seed})
run_module("questlog", run_name="__main__")
"""


def make_game(folder):
    (party := folder / "party.toml").write_text(PARTY, "utf-8")
    path = folder / "game.questlog"
    with Game.create(path, "taint", quest="printed", party=party, dice="table") as game:
        game.script(["found b2", "gm place orc b3 body=9", "gm seat monsters person"])
        game.script(["gm place mummy y18 named Xyzzy hidden", "gm place pit e4 hidden"])
        game.note("Xyzzy is waiting", private=True)
    return path


@contextmanager
def serve(folder, path=None, port=0, seed=None):
    """Yields the address, and a link for each seat. `seed` is for games that the lobby starts."""
    program = ["-m", "questlog"] if seed is None else ["-c", _SEEDED.format(seed=seed)]
    command = [sys.executable, *program, "serve", "--no-browser", "--port", str(port)]
    with subprocess.Popen(
        [*command, *[path] * bool(path)], stdout=subprocess.PIPE, text=True, cwd=folder
    ) as server:
        try:
            links = {"gm": server.stdout.readline().split()[-1]}
            address = links["gm"].rsplit("/", 2)[0]
            if path:
                with Game.open(path) as game:
                    links = {
                        seat: f"{address}/{game.token(seat)}/" for seat in game.now.state.seats
                    }
            yield address, links
        finally:
            server.terminate()

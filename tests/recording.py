"""Random games, with how they stood after each command, for `fixtures/stopped`.

This uses only what the first release had: run it with that release's Python, and give it the
folder to write to, and then any seeds.
"""

import gzip
import json
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playing import new_game, random_line, settle

from questlog import Refused
from questlog.rules import pack_names

COMMANDS = 70


def how_it_stands(game):
    now = game.now
    return {
        "sheets": {id: str(sheet) for id, sheet in now.sheets.items()},
        "question": now.question and [now.question.figure, now.question.purpose],
        "verbs": sorted({f"{action.actor} {action.verb}" for action in game.actions()}),
    }


def record(path, pack, mode, seed):
    game, rng = new_game(path, pack, seed, mode)
    stops = {}
    for n in range(COMMANDS):
        if game.now.over:
            break
        if n == COMMANDS // 2:
            settle(game, rng)
            game.script(["gm dice all table", "gm cards all table"])
        game.do(random_line(game, rng))
        if rng.random() < 0.06:
            game.undo()
        elif rng.random() < 0.06:
            _amend_to_itself(game)
        stops[game.last] = how_it_stands(game)
    game.close()
    return stops


def _amend_to_itself(game):
    command = [item.entry for item in game.log(tail=30) if item.entry.kind == "command"][-1]
    with suppress(Refused):
        game.accept(game.amend(command.number, replace=command.line))


if __name__ == "__main__":
    folder, seeds = Path(sys.argv[1]), sys.argv[2:]
    for pack, mode, seed in product(pack_names(), ("fight", "no-positions"), seeds):
        with TemporaryDirectory() as scratch:
            stops = record(path := Path(scratch, "game"), pack, mode, int(seed))
            files = {"questlog": path.read_bytes(), "json": json.dumps(stops).encode()}
        for ending, data in files.items():
            name = f"{pack}.{mode}.{seed}.{ending}.gz"
            (folder / name).write_bytes(gzip.compress(data, mtime=0))

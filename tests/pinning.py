"""Seeded bot games, boiled down to their rolls and final sheets.

This uses only what the first release had, so that it can record `fixtures/pinned.json.gz`:
run it with that release's Python, and give it the file to write.
"""

import gzip
import json
import sys
from itertools import product
from pathlib import Path

from questlog import Game
from questlog.events import vocabulary as ev
from questlog.rules import pack_names

GAMES = [
    f"{pack} {positions} {seed}"
    for pack, positions, seed in product(pack_names(), ("engine", "table"), (1, 2, 3))
]


def play(name):
    pack, positions, seed = name.split()
    game = Game.create(None, pack, seed=seed, positions=positions, bots=True)
    game.do("continue")
    events = [event for item in game.log() for event in item.entry.events]
    return {
        "outcome": game.now.outcome,
        "rolls": [text for event in events if (text := _luck(event))],
        "sheets": {id: str(sheet) for id, sheet in game.now.sheets.items()},
    }


def _luck(event):
    if isinstance(event, ev.DiceRolled):
        return f"{event.figure} {event.purpose}: {' '.join(event.faces)} = {event.result}"
    if isinstance(event, ev.CardDrawn):
        return f"{event.figure} {event.purpose}: {event.card}"
    return ""


if __name__ == "__main__":
    text = json.dumps({name: play(name) for name in GAMES}, indent=1)
    Path(sys.argv[1]).write_bytes(gzip.compress(text.encode(), mtime=0))

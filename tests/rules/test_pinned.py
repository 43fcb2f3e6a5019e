"""Seeded bot games go as they did in the first release, but for the differences listed here."""

import gzip
import json
from pathlib import Path

import pytest
from pinning import GAMES, play

from questlog import Game
from questlog.rules import pack_names

PINNED = Path(__file__).parents[1] / "fixtures" / "pinned.json.gz"
RELEASED = json.loads(gzip.decompress(PINNED.read_bytes()))

# With no positions, these part from the release's games at the roll with this index.
PARTED = {
    # Archers in Bloodlust may not shoot, so they fight.
    "mage table 1": 212,
    "mage table 2": 232,
    # A room in the sewers asks who is in it, and the bot brings nobody else to the market.
    "sewer table 1": 57,
    "sewer table 2": 80,
    "sewer table 3": 41,
}
# What one hero's last sheet had then, and has in its place now.
_OGRE_STRONG = {"ogre-strong, ": "", "strength 5": "strength 3"}
STALE = {
    # The marker of a winged hero's facing is taken off with the flight.
    "taint engine 1": ("elf", {"facing west, ": ""}),
    # Timed effects end with the quest for the dead too.
    "outdoors engine 3": ("dwarf", _OGRE_STRONG),
    "sewer engine 2": ("barbarian", {"glop-foot, ": "", "move 4": "move 5"}),
    "warhammer-quest engine 3": ("wizard", _OGRE_STRONG),
}


@pytest.mark.parametrize("name", [name for name in GAMES if name not in PARTED])
def test_a_game_has_the_same_rolls_and_sheets(name):
    released = RELEASED[name]
    hero, changes = STALE.get(name, ("", {}))
    for then, now in changes.items():
        released["sheets"][hero] = released["sheets"][hero].replace(then, now)
    assert play(name) == released


@pytest.mark.parametrize(("name", "index"), PARTED.items())
def test_a_game_has_the_same_rolls_until_a_corrected_rule(name, index):
    rolls, released = play(name)["rolls"], RELEASED[name]["rolls"]
    assert rolls[:index] == released[:index]
    assert rolls[index] != released[index]


@pytest.mark.parametrize("pack", pack_names())
@pytest.mark.parametrize("positions", ["engine", "table"])
def test_under_a_twentieth_of_the_events_are_private_bookkeeping(pack, positions):
    names = []
    for seed in (1, 2, 3):
        game = Game.create(None, pack, seed=seed, positions=positions, bots=True)
        game.do("continue")
        names += map(_name_in, game.events())
    assert sum(name.startswith("_") for name in names) < len(names) / 20


def _name_in(event):
    fields = (getattr(event, field, None) for field in ("counter", "marker", "name", "what"))
    return next(filter(None, fields), "")

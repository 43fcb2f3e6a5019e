"""The work of exporting a page grows no faster than the game."""

from cProfile import Profile

import pytest

from questlog import Game

GOLD = "gm add barbarian gold 1"


def calls_to_export(lines, times, path):
    game = Game.create(None, seed=1)
    for line in lines * times:
        game.do(line.format(last=game.last))
    with Profile() as profile:
        game.export(path)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("lines", [['note "Hm"'], [GOLD, "undo"], [GOLD, 'dispute {last} "No"']])
def test_four_times_the_entries_take_at_most_five_times_the_work(lines, tmp_path):
    calls_to_export(lines, 1, tmp_path / "warm.html")  # Imports would pad the first count.
    short, long = (calls_to_export(lines, n, tmp_path / f"{n}.html") for n in (40, 160))
    assert long < 5 * short

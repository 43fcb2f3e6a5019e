import json
from concurrent.futures import ThreadPoolExecutor

from staging import run

from questlog import Game, simulate
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.replays.simulate import _wilson
from questlog.rules import find_pack
from questlog.rules.heroquest.moments import Wounded


def test_any_number_of_workers_gives_the_same_result():
    alone = simulate("taint", 4, "s", save_in=None)
    with ThreadPoolExecutor(2) as threads:
        assert simulate("taint", 4, "s", executor=threads, save_in=None) == alone
    printed = json.loads(
        run(
            "simulate", "--rules", "taint", "--games", 4, "--seed", "s", "--workers", 2, "--json"
        ).stdout
    )
    assert (printed["games"], printed["finished"], printed["errors"]) == (4, 4, 0)
    assert printed["rules_fired"] == alone.rules_fired
    assert printed["rules_fired"]["taint.spirit.start"] == 16


def test_two_sets_of_rules_are_shown_side_by_side():
    output = run("simulate", "--games", 1, "--workers", 1, "--versus", "rules=taint").output
    assert ["taint.spirit.start", "0.00", "4.00"] in [line.split() for line in output.splitlines()]


def test_a_game_that_crashes_is_counted_and_saved(tmp_path):
    pack = Pack(PackData("buggy", "Buggy", "1", base=("heroquest",)))
    pack.on(Wounded, "buggy.rule")(lambda *_: 1 / 0)

    def library(name):
        return pack if name == "buggy" else find_pack(name)

    summary = simulate("buggy", 2, save_in=tmp_path, library=library)
    assert (summary.finished, summary.errors) == (0, 2)
    assert "ZeroDivisionError" in summary.failures[0].error
    with Game.open(summary.failures[0].saved_as, library=library) as game:
        assert (game.now.over, game.last > 4, game.verify().ok) == (False, True, True)


def test_the_interval_is_wilsons():
    assert [round(bound, 4) for bound in _wilson(0.5, 100)] == [0.4038, 0.5962]

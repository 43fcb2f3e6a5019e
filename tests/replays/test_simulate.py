import json
from collections import Counter
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor

import pytest
from staging import run

from questlog import Game, QuestlogError, simulate
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.replays.simulate import batches
from questlog.replays.simulate.trial import Played, Trial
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
    assert printed["rules_fired"]["taint.spirit.start"] == 4  # A party rolls in one entry.


def test_two_sets_of_rules_are_shown_side_by_side():
    output = run("simulate", "--games", 1, "--workers", 1, "--versus", "rules=taint").output
    assert ["taint.spirit.start", "0.00", "1.00"] in [line.split() for line in output.splitlines()]


@pytest.fixture
def library():
    pack = Pack(PackData("buggy", "Buggy", "1", base=("heroquest",)))
    pack.on(Wounded, "buggy.rule")(lambda *_: 1 / 0)
    return lambda name: pack if name == "buggy" else find_pack(name)


def test_a_game_that_crashes_is_counted_and_saved(tmp_path, library):
    summary = simulate("buggy", 2, save_in=tmp_path, library=library)
    assert (summary.finished, summary.errors) == (0, 2)
    assert "ZeroDivisionError" in summary.failures[0].error
    with Game.open(summary.failures[0].saved_as, library=library) as game:
        assert (game.now.over, game.last > 4, game.verify().ok) == (False, True, True)


def test_a_game_that_cannot_be_saved_does_not_cost_the_summary(tmp_path, library):
    [failure] = simulate("buggy", 1, save_in=tmp_path / "missing", library=library).failures
    assert failure.saved_as == ""
    assert "not saved" in failure.error


def test_a_quest_from_the_book_says_why_bots_cannot_finish_it():
    [failure] = simulate("heroquest", 1, options={"positions": "table"}, save_in=None).failures
    assert "waits for a real GM" in failure.error


def test_only_the_first_hundred_failures_are_kept(monkeypatch):
    monkeypatch.setattr(Trial, "play", lambda *_: Played("", "stuck", 0, 0, 0, Counter()))
    summary = simulate(games=250, save_in=None)
    assert (summary.games, summary.errors) == (250, 250)
    assert [failure.game for failure in summary.failures] == list(range(100))


def test_files_are_read_once_before_any_game(tmp_path):
    party = tmp_path / "party.toml"
    party.write_text('[[hero]]\nclass = "barbarian"\n', encoding="utf-8")
    summary = simulate(
        games=2, party=party, progress=lambda *_: party.unlink(missing_ok=True), save_in=None
    )
    assert summary.finished == 2


@pytest.fixture
def instant_games(monkeypatch):
    """Game n has n entries, and is won when n is even."""

    def play(_, index):
        return Played("lost" if index % 2 else "won", "", 0, index, 1, Counter())

    monkeypatch.setattr(Trial, "play", play)


class Immediate(Executor):
    """Plays a batch as it is sent. Those that start with a game in `losing` are lost."""

    def __init__(self, losing=()):
        self.losing, self.sent = list(losing), 0

    def submit(self, function, job, batch):
        future = Future()
        self.sent += len(batch)
        if batch.start in self.losing:
            self.losing.remove(batch.start)
            future.set_exception(ConnectionError("the worker died"))
        else:
            future.set_result(function(job, batch))
        return future


@pytest.mark.parametrize("games", [1, 33, 67, 321, 20_003])
@pytest.mark.usefixtures("instant_games")
def test_each_game_is_counted_once_and_few_wait_at_a_time(games):
    executor, told = Immediate(), []

    def progress(done, total):
        assert executor.sent - done <= 5120
        told.append((done, total))

    summary = simulate(games=games, executor=executor, progress=progress)
    assert (summary.games, summary.wins) == (games, (games + 1) // 2)
    assert summary.entries == (games - 1) / 2
    assert told == [(done, games) for done in range(1, games + 1)]


@pytest.mark.usefixtures("instant_games")
def test_a_lost_batch_is_sent_again_but_not_for_ever():
    assert simulate(games=9, executor=Immediate(losing=[0, 4, 4])) == simulate(games=9)
    with pytest.raises(QuestlogError, match=r"could not play game 4: .*the worker died"):
        simulate(games=9, executor=Immediate(losing=[4, 4, 4]))


def test_a_broken_pool_stops_the_run_with_the_reason():
    class Broken(Executor):
        def submit(self, *_):
            raise BrokenExecutor

    with pytest.raises(QuestlogError, match="A worker process was killed"):
        simulate(games=2, executor=Broken())


def test_a_worker_with_another_version_plays_nothing(monkeypatch):
    class Outdated(ThreadPoolExecutor):
        def submit(self, *args):
            monkeypatch.setattr(batches, "_own_version", lambda: "0.0.1")
            return super().submit(*args)

    with Outdated(1) as executor, pytest.raises(QuestlogError, match=r"has Questlog 0\.0\.1"):
        simulate(games=1, executor=executor)

"""A long game is verified, replayed and copied by quicker means, with the same results."""

import json
import shutil
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context

import pytest
from attrs import evolve
from staging import rehash, run, sql

from questlog import FileProblem, Game, import_game, verify
from questlog.events.errors import WorkersFailed
from questlog.events.store.file import FileLog
from questlog.replays import checkpoints, timeline
from questlog.replays.audit import stretches
from questlog.replays.audit import verify as verifying


@pytest.fixture(autouse=True)
def _every_game_is_long(monkeypatch):
    monkeypatch.setattr(verifying, "LONG", 0)
    monkeypatch.setattr(stretches, "LENGTH", 16)
    monkeypatch.setattr(stretches, "MOST_WAITING", 2)
    monkeypatch.setattr(timeline, "LONG", 0)


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A quest with a stretch undone, and played again under a second dice secret."""
    path = tmp_path_factory.mktemp("long") / "played.questlog"
    with Game.create(path, seed=3, bots=True) as game:
        game.do("continue")
        game.undo(to=next(x.entry.parent for x in game.log(tail=40) if x.entry.kind == "bot"))
        game.reveal(confirmed=True)
        game.do("continue")
    return path


@pytest.fixture
def path(played, tmp_path):
    return shutil.copy(played, tmp_path / "game.questlog")


def test_workers_decide_every_entry_that_one_process_does(path, pool):
    verdict = verify(path, executor=pool)
    assert verdict.ok
    assert verdict.decided > 100
    assert verdict == verify(path)
    assert run("verify", path, "--workers=2").output == run("verify", path, "--workers=1").output


def test_workers_find_each_rewritten_entry_up_to_the_damage(path, pool):
    moves = [n for (n,) in sql(path, "SELECT number FROM history WHERE line LIKE '% move %'")]
    first, second, lost = moves[1], moves[10], moves[10] + 2
    rewrite = "UPDATE entries SET body = replace(body, ' move ', ' mope ')"
    sql(path, f"{rewrite} WHERE number IN ({first}, {second})", "DELETE FROM checkpoints")
    rehash(path)
    sql(path, f"DELETE FROM entries WHERE number = {lost}")
    verdict = verify(path, executor=pool)
    found = [(finding.kind, finding.entry) for finding in verdict.findings]
    assert found == [("differs", first), ("differs", second), ("damage", lost)]
    assert verdict == verify(path)


def test_a_forged_checkpoint_is_caught_and_no_worker_starts_from_it(path, pool):
    numbers = [number for (number,) in sql(path, "SELECT entry FROM checkpoints ORDER BY 1")]
    with Game.open(path) as game, FileLog.open(path) as log:
        for number in numbers:
            forged = evolve(game.replay(number).state, luck=7)
            checkpoints.Keeper(log).save(forged, log.entry(number).hash)
    verdict = verify(path, executor=pool)
    assert [(f.kind, f.entry) for f in verdict.findings] == [("damage", n) for n in numbers]
    assert verdict == verify(path)


def test_stretches_that_no_worker_has_begun_are_decided_without_them(path):
    class Slow(Executor):
        """Its one worker takes a stretch only once that is waited for."""

        taken_back = 0

        def submit(self, job):
            future = Future()
            future.result = job
            future.add_done_callback(self.count)
            return future

        def count(self, future):
            self.taken_back += future.cancelled()

    assert verify(path, executor=(slow := Slow())) == verify(path)
    assert slow.taken_back


def test_a_killed_worker_gives_no_verdict(path):
    class Broken(Executor):
        def submit(self, *_):
            future = Future()
            future.set_exception(BrokenProcessPool())
            return future

    with pytest.raises(WorkersFailed, match="not verified"):
        verify(path, executor=Broken())


@pytest.mark.parametrize("rules", ["heroquest", "warhammer-quest", "sword-sorcery", "mage"])
def test_stand_ins_fold_to_the_state_that_was_played(rules):
    with Game.create(None, rules, seed=1, bots=True) as game:
        game.do("continue")
        assert game.replay().state == game.now.state


def test_a_question_still_waits_after_a_long_fold():
    with Game.create(None, dice="table") as game:
        game.do("barbarian roll")
        assert game.now.question
        assert game.replay().state == game.now.state


def test_an_import_stores_the_same_entries_and_checkpoints(path):
    with Game.open(path) as game:
        game.export(export := path.with_suffix(".jsonl"))
    import_game(export, copy := path.with_suffix(".copy"))
    for table in ("entries", "checkpoints", "head"):
        assert sql(copy, f"SELECT * FROM {table}") == sql(path, f"SELECT * FROM {table}")


@pytest.mark.parametrize("wrong", [{"extra": 1}, {"count": True}, {"faces": "16"}, {"die": None}])
def test_an_import_names_the_field_that_is_wrong(path, wrong):
    with Game.open(path) as game:
        game.export(export := path.with_suffix(".jsonl"))
    rows = [json.loads(line) for line in export.read_text("utf-8").splitlines()]
    next(e for row in rows[1:] for e in row["events"] if e["event"] == "rolled").update(wrong)
    export.write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(FileProblem, match=rf"line \d+: this is not an entry .*{next(iter(wrong))}"):
        import_game(export, path.with_suffix(".copy"))

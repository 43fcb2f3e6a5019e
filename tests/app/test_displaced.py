"""A game file that is overwritten, replaced, renamed or deleted while open loses no history."""

import os
import shutil
import subprocess
import sys
from subprocess import PIPE

import httpx
import pytest
from serving import serve
from staging import brawl, run, sql

from questlog import FileProblem, Game, verify
from questlog.events.store import watched

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows locks an open file's name")


@pytest.fixture
def path(tmp_path):
    brawl(tmp_path / "game.questlog").close()
    shutil.copy(tmp_path / "game.questlog", tmp_path / "copy")
    return tmp_path / "game.questlog"


def overwrite(path):
    shutil.copyfile(path.with_name("copy"), path)


def replace(path):
    path.with_name("copy").replace(path)


def rescued(path):
    (found,) = path.parent.glob("*rescued*")
    return found


def give(path, gold):
    with Game.open(path) as game:
        game.do(f"gm add elf gold {gold}")


def gold(path):
    assert verify(path).ok
    with Game.open(path) as game:
        return game.now.state.counters["elf"].get("gold", 0)


@pytest.mark.parametrize("displace", [overwrite, replace])
@pytest.mark.parametrize(
    ("theirs", "told"), [(0, "an older copy"), (1, "another history"), (3, "another history")]
)
@pytest.mark.parametrize("use", [lambda game: game.do("end"), lambda game: game.now, Game.close])
def test_both_histories_are_kept(path, displace, theirs, told, use):
    for _ in range(theirs):
        give(path.with_name("copy"), 100)
    with Game.open(path) as game:
        game.do("gm add elf gold 7")
        displace(path)
        with pytest.raises(FileProblem, match=f"{told}.*saved as .*game.rescued-1.questlog"):
            use(game)
    assert (gold(path), gold(rescued(path))) == (100 * theirs, 7)


def test_a_past_entry_is_not_read_from_another_game(path):
    path.with_name("copy").unlink()
    with Game.create(path.with_name("copy"), "mage", seed=1) as other:
        other.script(['note "Another evening"'] * 40)
    with Game.open(path) as game:
        overwrite(path)
        with pytest.raises(FileProblem, match="another history"):
            game.at(3)
    assert rescued(path).exists()


def test_play_from_before_it_was_opened_and_from_other_programs_is_kept(path):
    give(path, 1)
    with Game.open(path) as game:
        give(path, 2)
        assert game.now.state.counters["elf"]["gold"] == 3
        overwrite(path)
        for _ in range(2):  # Told each time, and rescued once.
            with pytest.raises(FileProblem, match="overwritten"):
                game.do("end")
    assert gold(rescued(path)) == 3


@pytest.mark.parametrize("displace", [overwrite, replace])
def test_a_newer_copy_is_played_on(path, displace):
    give(path.with_name("copy"), 5)
    with Game.open(path) as game:
        displace(path)
        game.do("gm add elf gold 1")
    assert (gold(path), list(path.parent.glob("*rescued*"))) == (6, [])


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda path: path.unlink(), "was deleted"),
        (lambda path: path.write_bytes(b""), "not a whole game"),
        (lambda path: path.write_text("Dear diary,\n" * 50), "not a whole game"),
    ],
)
def test_a_game_whose_file_is_destroyed_is_rescued(path, spoil, told):
    with Game.open(path) as game:
        game.do("gm add elf gold 7")
        spoil(path)
        with pytest.raises(FileProblem, match=told):
            game.note("Still here?")
    assert gold(rescued(path)) == 7


def test_a_renamed_game_is_named_and_may_come_back(path):
    with Game.open(path) as game:
        moved = path.rename(path.with_name("other.questlog"))
        with pytest.raises(FileProblem, match=r"renamed to .*other\.questlog"):
            game.do("gm add elf gold 1")
        moved.rename(path)
        game.do("gm add elf gold 2")
    assert gold(path) == 2


@pytest.mark.parametrize("displace", [overwrite, lambda path: path.unlink()])
def test_what_is_not_held_comes_from_the_file(path, displace, monkeypatch):
    monkeypatch.setattr(watched, "MOST_HELD", 2)
    with Game.open(path) as game:
        game.do("gm add elf gold 7")
        displace(path)
        with pytest.raises(FileProblem, match="is saved as"):
            game.do("end")
    assert gold(rescued(path)) == 7


def test_a_rescue_that_cannot_be_whole_says_so(path, monkeypatch):
    monkeypatch.setattr(watched, "MOST_HELD", 2)
    with Game.open(path) as game:
        game.script(["gm add elf gold 1", "gm add elf gold 2", "gm add elf gold 3"])
        last = game.last
        overwrite(path)
        with pytest.raises(FileProblem, match=f"Only entries {last - 1} to {last}"):
            game.do("end")
    kept = sql(rescued(path), "SELECT line FROM history")
    assert kept == [("gm add elf gold 2",), ("gm add elf gold 3",)]


@pytest.mark.parametrize("line", ["end", "show", "quit"])
def test_the_interactive_table_stops_and_does_not_say_saved(path, line, monkeypatch):
    def typed(_):
        yield "gm add elf gold 7"
        overwrite(path)
        yield line

    monkeypatch.setattr("questlog.cli.table._Table.lines", typed)
    result = run("play", path)
    assert (result.exit_code, "Saved." in result.output) == (1, False)
    assert "an older copy" in result.stderr
    assert gold(rescued(path)) == 7


def test_the_server_tells_each_seat_and_no_stranger(path):
    with serve(path.parent, path) as (address, links), httpx.Client(trust_env=False) as client:
        client.post(f"{links['gm']}api/do", json={"line": "gm add elf gold 7"}).raise_for_status()
        replace(path)
        for answer in (
            client.post(f"{links['gm']}api/do", json={"line": "end"}),
            client.get(f"{links['elf']}api/table"),
        ):
            assert (answer.status_code, "was replaced" in answer.json()["error"]) == (409, True)
        assert client.get(f"{address}/nobody/api/table").status_code == 403
    assert (gold(path), gold(rescued(path))) == (0, 7)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_a_stopped_server_tells_its_terminal_what_became_of_the_file(path):
    command = [sys.executable, "-um", "questlog", "serve", path, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as server:
        link = server.stdout.readline().split()[-1]
        path.unlink()
        answer = httpx.get(f"{link}api/table", trust_env=False, timeout=60)
        server.terminate()
        assert answer.json()["error"] in server.communicate()[1]


def test_commits_to_a_newer_copy_are_synced_too(path):
    with Game.open(path) as game:
        game.note("Before")
        shutil.copy(path, path.with_name("copy"))
        replace(path)
        game.note("After")
        assert game._timeline.log._run("PRAGMA synchronous") == [(3,)]  # 3 is EXTRA.

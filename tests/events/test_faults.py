"""No play is ever lost: tests against real processes and files."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playing import refusal
from staging import brawl, python, run, sql

from questlog import Damaged, FileProblem, Game, recover, verify
from questlog.events.store import file

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")

WRITER = """
import sys
from questlog import Game
with Game.open(sys.argv[1]) as game:
    while True:
        game.script(["gm add elf gold 1", "gm add dwarf gold 1"])
        print(game.now.state.counters["elf"]["gold"], flush=True)
"""


@pytest.fixture
def path(tmp_path):
    brawl(tmp_path / "game.questlog").close()
    return tmp_path / "game.questlog"


def gold(game, hero):
    return game.now.state.counters[hero].get("gold", 0)


def start(code, *args):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_a_killed_writer_loses_nothing_that_it_acknowledged(path):
    rng = random.Random(1)
    for _ in range(int(os.environ.get("QUESTLOG_KILLS", "3"))):
        with start(WRITER, path) as writer:
            told = [writer.stdout.readline()]
            time.sleep(rng.random() * 0.02)
            writer.kill()
            told += writer.stdout.readlines()
        acknowledged = max(int(line) for line in told if line.endswith("\n"))
        with Game.open(path) as game:
            assert gold(game, "elf") == gold(game, "dwarf")
            assert gold(game, "elf") - acknowledged in (0, 1)
        assert verify(path).ok


def test_four_writers_land_each_command_once(path):
    code = """
import sys
from questlog import Game
with Game.open(sys.argv[1]) as game:
    for n in range(25):
        game.do("gm add elf gold 1")
        game.do("gm add dwarf gold 1", id=f"shared-{n}")
"""
    for writer in [start(code, path) for _ in range(4)]:
        writer.communicate()
        assert writer.returncode == 0
    with Game.open(path) as game:
        assert (gold(game, "elf"), gold(game, "dwarf"), game.verify().ok) == (100, 25, True)


def test_a_retry_returns_the_first_result_also_after_a_restart(path):
    with Game.open(path) as game:
        first = game.do("barbarian attack orc-1", id="tap-1")
        game.do("gm add elf gold 1")
        last = game.last
    with Game.open(path) as game:
        assert game.do("barbarian attack orc-1", id="tap-1").entries == first.entries
        assert game.last == last


def test_a_stale_command_is_refused_with_what_changed(path):
    with Game.open(path) as game, Game.open(path) as other:
        seen = game.last
        other.do("gm add elf gold 7")
        result = run("do", path, "barbarian end", "--seen", seen)
        assert (result.exit_code, "gm add elf gold 7" in result.output) == (1, True)
        game.do("barbarian end", seen=seen + 1)
        assert gold(game, "elf") == 7


FAILING_WRITE = """
import os, resource, signal, sys
from questlog import FileProblem, Game
Game.open(sys.argv[1]).why_not("end")  # Loads everything while that is still allowed.
{hinder}
with Game.open(sys.argv[1]) as game:
    before = game.last, game.now.digest
    try:
        game.script(["gm add elf gold 1"] * 300)
    except FileProblem as problem:
        print(problem, before == (game.last, game.now.digest))
"""


@posix
def test_a_full_disk_gives_a_clear_error_and_memory_does_not_run_ahead(path):
    limit = "signal.signal(signal.SIGXFSZ, signal.SIG_IGN)\n"
    limit += "resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]),) * 2)"
    printed = python(FAILING_WRITE.format(hinder=limit), path)
    assert "the disk is full" in printed
    assert printed.endswith("Nothing was changed. True\n")
    assert verify(path).ok


@posix
def test_a_read_only_file_can_be_read_and_refuses_play(path):
    with TemporaryDirectory() as folder:  # Root ignores permissions, so the writer gives root up.
        Path(folder).chmod(0o755)
        (copy := Path(shutil.copy(path, folder))).chmod(0o444)
        printed = python(FAILING_WRITE.format(hinder="os.geteuid() or os.setuid(65534)"), copy)
    assert printed.endswith("is read-only, or its folder is. Nothing was changed. True\n")


def test_a_locked_file_gives_a_clear_error(path, monkeypatch):
    monkeypatch.setattr(file, "WAIT_SECONDS", 0.05)
    with Game.open(path) as game, closing(sqlite3.connect(path, isolation_level=None)) as other:
        digest = game.now.digest
        for lock in (
            ["BEGIN IMMEDIATE"],
            ["BEGIN", "SELECT * FROM head"],
        ):  # Before, and at, commit.
            for statement in lock:
                other.execute(statement).fetchall()
            with pytest.raises(FileProblem, match="is locked by another program"):
                game.do("barbarian attack orc-1")
            other.execute("ROLLBACK")
            assert game.now.digest == digest
        game.do("barbarian attack orc-1")


def outcome_of(path, digests):
    """Every way of reading a damaged file gives the true table, or an error."""
    try:
        with Game.open(path) as game:
            assert game.now.digest == digests[-1]
            assert [game.at(n).digest for n in range(1, game.last + 1, 5)] == digests[::5]
            assert game.replay().digest == digests[-1]
    except FileProblem:
        return "reported"
    return "unharmed"


def test_flipped_bytes_and_truncation_are_never_shown_as_play(path):
    with Game.open(path) as game:
        game.script(["barbarian attack orc-1", *["end"] * 30])
        digests = [game.at(n).digest for n in range(1, game.last + 1)]
    whole, rng, outcomes = path.read_bytes(), random.Random(2), []
    for n in range(60):
        at = rng.randrange(len(whole))
        damaged = whole[:at] + (b"" if n % 5 == 0 else bytes([whole[at] ^ 0x24]) + whole[at + 1 :])
        path.write_bytes(damaged)
        outcomes.append(outcome_of(path, digests))
        if outcomes[-1] == "reported":
            assert run("verify", path).exit_code == 1
            out = path.with_name(f"saved-{n}")
            assert run("recover", path, out).exit_code == (not out.exists())
            if out.exists():
                with Game.open(out) as saved:
                    assert saved.now.digest == digests[saved.last - 1]
        assert path.read_bytes() == damaged
    assert outcomes.count("reported") > 15


def test_most_of_a_truncated_file_is_recovered(path):
    with Game.open(path) as game:
        game.script(["gm add elf gold 1"] * 600)
    path.write_bytes(path.read_bytes()[:-10_000])
    with pytest.raises(Damaged):
        Game.open(path)
    count, damage = recover(path, path.with_name("saved.questlog"))
    assert 500 < count == damage.entry - 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "There is no game file at"),
        (lambda path: path.write_bytes(b""), "is not a Questlog game"),
        (lambda path: path.write_text("Dear diary,\n" * 50), "is not a Questlog game"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "is not a Questlog game"),
        (lambda path: sql(path, "PRAGMA user_version = 3"), "is in format 3"),
    ],
)
@pytest.mark.parametrize("command", [["show"], ["do", "end"], ["verify"]])
def test_a_wrong_file_gets_one_message_and_is_untouched(path, spoil, message, command):
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    result = run(command[0], path, *command[1:])
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_new_never_overwrites_and_leaves_nothing_when_refused(path):
    before = path.read_bytes()
    assert "never overwrites" in run("new", path).output
    assert run("new", path.with_name("other"), "--quest", "no-such").exit_code == 1
    assert "cannot be written" in run("new", path.parent / "no" / "folder").output
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_a_script_that_fails_names_its_line_and_applies_nothing(path):
    with Game.open(path) as game:
        last = game.last
        with pytest.raises(Exception, match=r"Line 3 \('dwarf dance'\)"):
            game.script("barbarian end\n\ndwarf dance")
        assert game.last == last
        assert refusal(game, "undo to 999").code == "unknown"

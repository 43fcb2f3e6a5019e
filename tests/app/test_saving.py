"""What is reported as saved is on the disk, and nothing else is left there."""

import os
import signal
import stat
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from staging import brawl, python, run, sql

from questlog import FileProblem, Game, Refused, check, import_game, recover, verify

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")


@pytest.fixture
def path(tmp_path):
    brawl(tmp_path / "game.questlog").close()
    return tmp_path / "game.questlog"


def questlog(*args, stdout):
    command = [sys.executable, "-m", "questlog", *map(str, args)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


CRASH = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE entries SET body = body || zeroblob(50000)")
os._exit(0)
"""


def test_a_journal_left_by_a_crash_is_set_aside(path):
    python(CRASH, path)
    journal = Path(f"{path}-journal").read_bytes()
    path.unlink()
    Game.create(path, "warhammer-quest").close()
    assert verify(path).ok
    assert [kept.read_bytes() for kept in path.parent.glob("*orphaned*")] == [journal]


def test_commits_and_new_files_are_synced_with_their_folder(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    with Game.open(path) as game:
        game.export(out := path.with_suffix(".md"))
        game.do("end")
        pragmas = [game._timeline.log._run(f"PRAGMA {p}") for p in ("synchronous", "fullfsync")]
    assert synced == [out.stat().st_ino, path.parent.stat().st_ino]
    assert pragmas == [[(3,)], [(1,)]]  # 3 is EXTRA.


@pytest.mark.parametrize("when", ["BEFORE INSERT ON entries", "BEFORE UPDATE ON HEAD"])
def test_a_foreign_trigger_cannot_swallow_a_write(path, when):
    with Game.open(path) as game:
        last = game.last
        sql(path, f"CREATE TRIGGER quiet {when} BEGIN SELECT RAISE(IGNORE); END")
        with pytest.raises(FileProblem, match=r"trigger.*'quiet'"):
            game.note("Lost?")
        sql(path, "DROP TRIGGER quiet")
        assert game.note("Kept.").entries[0].number == last + 1


def test_only_the_owner_may_read_a_file_that_holds_the_dice_secret(path):
    usual = os.umask(0o022)
    try:
        with Game.open(path) as game:
            game.fork(path.with_name("fork")).close()
            game.export(path.with_name("gm.jsonl"))
            game.export(path.with_name("elf.jsonl"), "elf")
        recover(path, path.with_name("recovered"))
        import_game(path.with_name("gm.jsonl"), path.with_name("imported"))
    finally:
        os.umask(usual)
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()}
    assert (modes.pop("elf.jsonl"), len(modes), set(modes.values())) == (0o644, 5, {0o600})


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "saved"),
    [(["do", "end"], True), (["export", "{}.md"], True), (["show"], False), (["--help"], False)],
)
def test_output_that_fails_says_truly_whether_anything_was_saved(path, command, saved):
    with Path("/dev/full").open("wb") as full:
        result = questlog(command[0], path, *(a.format(path) for a in command[1:]), stdout=full)
    assert result.stderr.startswith("The output cannot be written: No space left on device.")
    assert ("was saved" in result.stderr, result.stderr.count("\n")) == (saved, 1)
    assert result.returncode == (3 if saved else 1)


def test_a_closed_pipe_is_mentioned_only_if_something_was_saved(path):
    reader, writer = os.pipe()
    os.close(reader)
    noted, listed = (
        questlog("note", path, "Hi", stdout=writer),
        questlog("log", path, stdout=writer),
    )
    os.close(writer)
    with Game.open(path) as game:
        assert noted.stderr.endswith(f"was saved, up to entry {game.last}.\n")
    assert listed.stderr == ""


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_stopped_command_leaves_no_draft(path, stop):
    with Game.open(path) as game:
        game.export(export := path.with_suffix(".jsonl"))
    os.mkfifo(pipe := path.with_name("pipe"))
    before = set(path.parent.iterdir())
    command = [sys.executable, "-m", "questlog", "import", pipe, path.with_name("new")]
    heed = partial(signal.signal, signal.Signals[stop], signal.SIG_DFL)  # `nohup` would ignore it.
    with subprocess.Popen(command, preexec_fn=heed) as importer, pipe.open("wb") as feed:
        # Blank lines, more than a pipe holds: once they are written, the draft is being filled.
        feed.write(export.read_bytes().splitlines(keepends=True)[0] + b"\n" * 200_000)
        feed.flush()
        assert list(path.parent.glob("*.draft"))
        importer.send_signal(signal.Signals[stop])
        importer.wait()
    assert set(path.parent.iterdir()) == before


COMMANDS = [
    ["new", "{}"],
    ["show", "{}"],
    ["verify", "{}"],
    ["check", "{}.toml"],
    ["do", "GAME", "--script", "{}"],
    ["export", "GAME", "{}.md"],
    ["fork", "GAME", "{}"],
    ["recover", "GAME", "{}"],
    ["import", "{}", "GAME2"],
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_name_that_is_too_long_gets_a_clear_message(path, command):
    name = path.with_name("x" * 300)
    result = run(*(word.replace("GAME", str(path)).format(name) for word in command))
    assert (result.exit_code, "File name too long" in result.output) == (1, True)
    assert list(path.parent.iterdir()) == [path]


def test_a_name_with_no_room_for_a_journal_is_refused(tmp_path):
    assert "File name too long" in run("new", tmp_path / ("x" * 250)).output
    assert list(tmp_path.iterdir()) == []


def test_a_folder_without_permission_gets_a_clear_message():
    code = """
import functools, os, pathlib, sys
from questlog import FileProblem, Game, verify
pathlib.Path.read_text = functools.cache(pathlib.Path.read_text)  # The checkout may be private.
Game.create(sys.argv[1] + "/game").close()  # Loads everything while that is still allowed.
verify(sys.argv[1] + "/game")
os.chmod(sys.argv[1], 0)
os.geteuid() or os.setuid(65534)
for use in (Game.open, Game.create, verify):
    try:
        use(sys.argv[1] + "/game")
    except FileProblem as problem:
        print(problem)
"""
    with TemporaryDirectory() as folder:
        assert python(code, folder).count("Permission denied.\n") == 3


@pytest.mark.parametrize("rules", ["heroquest", "warhammer-quest"])
def test_a_rich_party_is_read_back(tmp_path, rules):
    game = Game.create(None, rules, seed=1)
    while game.now.question:
        game.do(game.actions()[0])
    game.script(["gm set elf gold 1000000", "gm add elf gold 1000000"])
    game.export(party := tmp_path / "party.toml")
    assert check(party, rules=rules).problems == []
    assert Game.create(None, rules, party=party).now.state.counters["elf"]["gold"] == 2_000_000


def test_a_party_that_could_not_be_read_back_is_not_written(tmp_path):
    party = tmp_path / "party.toml"
    party.write_text(f'[[hero]]\nclass = "elf"\ngold = {10**15}\n', "utf-8")
    game = Game.create(party=party)
    game.do("gm add elf gold 1")
    with pytest.raises(Refused, match="at most 1,000,000,000,000,000"):
        game.export(tmp_path / "richer.toml")
    assert list(tmp_path.iterdir()) == [party]

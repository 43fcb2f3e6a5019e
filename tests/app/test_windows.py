"""What Windows does differently, arranged so that it can be tested on any system."""

import errno
import os
import shlex
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from staging import brawl, python, run

from questlog import Game
from questlog.cli.common import as_typed
from questlog.cli.failures import is_closed_pipe
from questlog.events.store.file import connect

MAIN_AS_ON_WINDOWS = """
import os, types, click.core
from questlog.cli import main
click.core.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
main()
"""


@pytest.fixture
def path(tmp_path):
    brawl(path := tmp_path / "game.questlog").close()
    return path


def last_line(path):
    with Game.open(path) as game:
        return list(game.log())[-1].entry.line


def pipe_to_the_table(path, data):
    command = [sys.executable, "-m", "questlog", "play", path]
    code_page = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, input=data, env=code_page, capture_output=True, check=True)
    return done.stdout.decode()


def test_piped_lines_are_utf_8_whatever_the_code_page(path):
    pipe_to_the_table(path, '\ufeffnote "Zoë met Łukasz"\r\n'.encode())
    assert "Zoë met Łukasz" in last_line(path)


def test_a_piped_line_in_another_encoding_is_named_and_not_stored(path):
    printed = pipe_to_the_table(path, 'note "Anna"\r\nnote "Zoë"\r\n'.encode("cp1252"))
    assert "Line 2 of the input is not UTF-8 text" in printed
    assert "Anna" in last_line(path)


@pytest.mark.parametrize("text", ["*", "~", "%PATH%", "$PATH", "game.questlo?"])
def test_arguments_are_not_expanded(path, text):
    python(MAIN_AS_ON_WINDOWS, "note", path, text, cwd=path.parent)
    assert last_line(path).removeprefix("note ").strip('"') == text


@pytest.mark.skipif(os.name != "posix", reason="a local file stands in for the network's")
def test_sqlite_is_given_a_network_path_whole(path, monkeypatch):
    class NetworkPath(PureWindowsPath):
        def absolute(self):
            return self

    shared = NetworkPath(r"\\attic\games\Zoë's 100% #1.questlog")
    monkeypatch.chdir(path.parent)
    path.rename(str(shared))  # Here a backslash is a letter like any other.
    with closing(connect(shared, shared)) as connection:
        assert connection.execute("SELECT min(number) FROM entries").fetchall() == [(1,)]


@pytest.mark.parametrize("name", ["friday.questlog", "My Games.questlog", "D&D (2).questlog"])
def test_the_suggested_command_can_be_pasted(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    suggested = run("new", name).output.partition("Go on with: ")[2]
    assert shlex.split(suggested) == ["questlog", "play", name]
    assert Path(name).exists()


@pytest.mark.parametrize(
    ("platform", "argument", "typed"),
    [
        ("win32", "Zoë.questlog", "Zoë.questlog"),
        ("win32", r"C:\My Games\one", r'"C:\My Games\one"'),
        ("win32", "D&D", '"D&D"'),
        ("win32", "Zoë's", '"Zoë\'s"'),
        ("linux", "games/Zoë.questlog", "games/Zoë.questlog"),
        ("linux", "$5 game", "'$5 game'"),
    ],
)
def test_quoting_suits_the_system(platform, argument, typed):
    with patch("questlog.cli.common.sys", SimpleNamespace(platform=platform)):
        assert as_typed(argument) == typed


def test_a_port_in_use_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as second:
        with pytest.raises(OSError) as refusal:  # noqa: PT011
            second.bind(taken.getsockname())
        port = taken.getsockname()[1]
        printed = run("serve", "--no-browser", "--port", port).stderr
    reason = refusal.value.strerror.rstrip(".")
    assert printed == f"Port {port} cannot be used: {reason}. Try another --port.\n"


def test_a_reader_that_stops_early_gets_no_complaint(path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "questlog", "log", path]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("platform", "filename", "closed"),
    [("win32", None, True), ("win32", "what?.questlog", False), ("linux", None, False)],
)
def test_an_invalid_argument_may_be_a_closed_pipe(platform, filename, closed):
    with patch("questlog.cli.failures.sys", SimpleNamespace(platform=platform)):
        assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", filename)) == closed

"""Small HeroQuest set-ups that the engine's tests share."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from unittest.mock import patch

from click.testing import CliRunner

from questlog import Game
from questlog.cli import cli

# The heroes stand on b2, c2, b3 and c3, with a monster beside each of the first two.
BRAWL = """
found b2
gm move barbarian d2
gm move dwarf d4
gm place orc e2 body=20
gm place goblin e4 body=20
gm seat monsters person
"""


def brawl(path=None, rules="heroquest", **settings):
    game = Game.create(path, rules, quest="printed", **{"seed": "brawl", **settings})
    game.script(BRAWL)
    return game


def events(result, kind):
    return [event for entry in result.entries for event in entry.events if isinstance(event, kind)]


def run(*args, input=None):
    """The clock stands still, so that a slow machine prints no progress."""
    with patch("questlog.cli.common.monotonic", lambda: 0):
        return CliRunner().invoke(cli, list(map(str, args)), input=input, catch_exceptions=False)


def python(code, *args, **options):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def sql(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def rehash(path):
    """What a forger would do after an edit."""
    digest, updates = bytes(32), ["DELETE FROM checkpoints"]
    for number, body in sql(path, "SELECT number, body FROM entries"):
        digest = sha256(digest + body.encode()).digest()
        updates.append(f"UPDATE entries SET hash = x'{digest.hex()}' WHERE number = {number}")
    sql(path, *updates, f"UPDATE head SET number = {number}, hash = x'{digest.hex()}'")

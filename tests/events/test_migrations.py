"""A file from the first release is read as it is, and upgraded by its first write."""

import gzip
from pathlib import Path

import pytest
from playing import refusal
from staging import python, sql

from questlog import Game, Refused, import_game
from questlog.events.vocabulary import VOCABULARY
from questlog.projections.state import VERSION

STORED = Path(__file__).parents[1] / "fixtures" / "heroquest.questlog.gz"
LAYOUT = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
FIELDS = "SELECT * FROM fields ORDER BY type, position"


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old.questlog").write_bytes(gzip.decompress(STORED.read_bytes()))
    assert sql(path, "PRAGMA user_version") == [(1,)]
    return path


def test_reading_and_refusals_change_no_byte(old):
    before = old.read_bytes()
    with Game.open(old) as game:
        assert game.verify().intact
        refusal(game, "undo to 9999999")
        with pytest.raises(Refused):
            game.script(['note "Written, and then rolled back"', "undo to 9999999"])
    assert old.read_bytes() == before


def test_the_first_write_gives_the_layout_of_a_new_game_and_keeps_every_row(old):
    sql(old, "DELETE FROM fields WHERE type = 'note'")  # As if it were a later event.
    rows = sql(old, "SELECT * FROM entries")
    with Game.open(old) as game, Game.open(old) as other:
        game.note("Upgraded")
        other.note("Once")
    Game.create(new := old.with_name("new.questlog")).close()
    assert sql(old, "SELECT * FROM entries")[:-2] == rows
    assert sql(old, "PRAGMA user_version") == [(2,)]
    for query in (LAYOUT, FIELDS, "SELECT name FROM _sqlite_migrations"):
        assert sql(old, query) == sql(new, query)
    assert {tag for tag, _, _ in sql(old, FIELDS)} >= {*VOCABULARY, "Entry", "Modifier"}


def test_the_first_write_renews_the_checkpoints(old):
    """Or every look at the past would fold the game from its start, for ever."""
    entries = sql(old, "SELECT entry FROM checkpoints")
    with Game.open(old) as game:
        game.note("Upgraded")
        assert game.verify().ok
    assert len(entries) > 10
    assert sql(old, f"SELECT entry FROM checkpoints WHERE version = {VERSION}") == entries


def test_an_export_in_format_1_imports(tmp_path):
    stored = gzip.decompress(STORED.with_name("heroquest.jsonl.gz").read_bytes())
    assert stored.startswith(b'{"questlog":1,')
    (export := tmp_path / "old.jsonl").write_bytes(stored)
    assert import_game(export, tmp_path / "game") == stored.count(b"\n") - 1


def test_ordinary_play_does_not_load_the_migrations(tmp_path):
    Game.create(path := tmp_path / "game").close()
    code = "import sys, questlog; questlog.Game.open(sys.argv[1]).do('end'); print(*sys.modules)"
    assert "sqlite_utils" not in python(code, path)

"""Games stored in format 1 open, whole, in every later version. Never regenerate these files."""

import gzip
import json
from pathlib import Path

import pytest

from questlog import Game, import_game
from questlog.rules import pack_names

FIXTURES = Path(__file__).parents[1] / "fixtures"
EXPECTED = json.loads((FIXTURES / "digests.json").read_text("utf-8"))


@pytest.mark.parametrize("pack", pack_names())
def test_a_stored_game_opens_whole(pack, tmp_path):
    stored = gzip.decompress((FIXTURES / f"{pack}.questlog.gz").read_bytes())
    (path := tmp_path / "game.questlog").write_bytes(stored)
    expected = EXPECTED[pack]
    with Game.open(path) as game:
        assert (game.now.over, game.now.digest) == (True, game.replay().digest)
        assert {entry: game.at(int(entry)).digest for entry in expected["digests"]} == expected[
            "digests"
        ]
        verdict = game.verify([expected["receipt"]])
        assert verdict.ok
        assert (verdict.decided, verdict.not_decided > 0, verdict.rolls > 0) == (0, True, True)
        assert len(game.disputes()) == 1
        game.export(export := tmp_path / "game.jsonl")
    import_game(export, copy := tmp_path / "copy.questlog")
    with Game.open(copy) as imported:
        assert imported.receipt() == expected["receipt"]

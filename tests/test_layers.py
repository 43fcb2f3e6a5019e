"""What is loaded when. import-linter holds the layers themselves: see pyproject.toml."""

from pathlib import Path

from staging import python

from questlog import authoring
from questlog.engine import api

ROOT = Path(__file__).parent.parent
LAYERS = {"events", "projections", "engine", "rules", "replays"}


def test_nothing_is_loaded_before_it_is_used(tmp_path):
    loaded = "import sys; print([m for m in sys.modules if m.startswith('questlog.{}')])"
    assert (
        python("import questlog.events.store.codec;" + loaded.format("engine"), cwd=tmp_path)
        == "[]\n"
    )
    create = "from questlog import Game; Game.create('g');"
    assert python(create + loaded.format("rules.taint"), cwd=tmp_path) == "[]\n"
    read = "from questlog import Game; str(Game.open('g').why(3));"
    assert python(read + loaded.format("rules."), cwd=tmp_path) == "[]\n"


def test_the_type_checker_sees_every_module():
    modules = {path.name for path in (ROOT / "app").iterdir() if path.name != "__pycache__"}
    assert modules | LAYERS == {path.name for path in (ROOT / "typings/questlog").iterdir()}


def test_a_pack_of_ones_own_has_every_name_that_a_base_game_has():
    assert {name for name in vars(api) if not name.startswith("_")} <= vars(authoring).keys()

"""The package is whole under each of its names. import-linter holds the layers themselves."""

from pathlib import Path

import pytest

from questlog import authoring
from questlog.authoring import inches
from questlog.engine import api
from questlog.engine.geometry import api as geometry

ROOT = Path(__file__).parent.parent
LAYERS = {"events", "projections", "engine", "rules", "replays"}


def test_the_type_checker_sees_every_module():
    modules = {path.name for path in (ROOT / "app").iterdir() if path.name != "__pycache__"}
    assert modules | LAYERS == {path.name for path in (ROOT / "typings/questlog").iterdir()}


@pytest.mark.parametrize(("ours", "public"), [(api, authoring), (geometry, inches)])
def test_a_pack_of_ones_own_has_every_name_that_a_base_game_has(ours, public):
    assert {name for name in vars(ours) if not name.startswith("_")} <= vars(public).keys()

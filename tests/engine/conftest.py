import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from questlog.authoring import Scene
from questlog.rules import find_pack

GUIDE = Path(__file__).parents[2] / "docs" / "base-game.md"


@pytest.fixture(scope="session")
def barrow_files(tmp_path_factory):
    """The files of the base game that the guide builds."""
    folder = tmp_path_factory.mktemp("barrow")
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", GUIDE.read_text("utf-8"), re.S):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    sys.path.insert(0, str(folder))
    yield folder
    sys.path.remove(str(folder))


@pytest.fixture(scope="session")
def barrow(barrow_files):
    """Stages a scene of that game."""
    pack = import_module("barrow").pack

    def library(name):
        return pack if name == pack.name else find_pack(name)

    return lambda rules="barrow", **settings: Scene(rules, library=library, **settings)

"""Each folder imports only from those before it, and a base game never names a house rule."""

import ast
from pathlib import Path

import pytest
from staging import python

from questlog.engine.rulebook.book import with_bases
from questlog.rules import find_pack, pack_names

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "events": {"events"},
    "projections": {"events", "projections"},
    "engine": {"events", "projections", "engine"},
    "rules": {"events", "projections", "engine", "rules"},
    "replays": {"events", "projections", "engine", "replays"},
}


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{name.name}" for name in node.names)
            elif isinstance(node, ast.Import):
                yield from (name.name for name in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_layer_imports_only_from_below(folder):
    used = {name.split(".")[1] for name in imports(folder) if name.startswith("questlog.")}
    assert used <= MAY_IMPORT[folder]


def test_the_pages_that_a_game_exports_know_nothing_of_the_game_or_its_server():
    used = {name.split(".")[1] for name in imports("app/pages") if name.startswith("questlog.")}
    assert not used & {"game", "session", "web", "cli"}


def test_the_engine_does_no_input_or_output():
    banned = (
        "questlog.events.store.log",
        "questlog.events.store.file",
        "sqlite3",
        "pathlib",
        "os",
        "time",
        "random",
    )
    assert [
        n for n in imports("engine") if f"{n}.".startswith(tuple(f"{b}." for b in banned))
    ] == []


@pytest.mark.parametrize("name", pack_names())
def test_a_pack_imports_only_itself_and_its_bases(name):
    own = {pack.name.replace("-", "_") for pack in with_bases(find_pack, [name])}
    used = {
        n.split(".")[2]
        for n in imports(f"rules/{name.replace('-', '_')}")
        if n.startswith("questlog.rules.")
    }
    assert used & {pack.replace("-", "_") for pack in pack_names()} <= own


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
    assert modules | set(MAY_IMPORT) == {
        path.name for path in (ROOT / "typings/questlog").iterdir()
    }

"""What a command loads before it does anything."""

import subprocess
import sys

from staging import python

LOADED_BY_HELP = """
import sys
from questlog.cli import cli
cli(["--help"], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


def test_help_lists_the_commands_without_loading_them():
    command = [sys.executable, "-c", LOADED_BY_HELP]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Reverse the last undo." in run.stdout
    assert not {"attrs", "questlog.game"} & set(run.stderr.split())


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

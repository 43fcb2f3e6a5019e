"""What a command loads before it does anything."""

import subprocess
import sys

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

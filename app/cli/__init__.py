"""The command line: a thin layer over `Game`."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from questlog.events.errors import QuestlogError

# Each command's module is imported only when it is run.
_COMMANDS = {
    "demo": "demo",
    "new": "playing",
    "play": "table",
    "serve": "serving",
    **dict.fromkeys(("do", "actions", "undo", "redo", "note"), "playing"),
    **dict.fromkeys(("show", "recap", "log", "replay", "why", "odds"), "reading"),
    **dict.fromkeys(("dispute", "ruling", "amend", "dice", "verify"), "auditing"),
    **dict.fromkeys(("export", "import", "fork", "recover"), "copying"),
    **dict.fromkeys(("rules", "check", "simulate"), "packs"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        module = import_module(f"{__name__}.{_COMMANDS[name]}")
        commands = (c for c in vars(module).values() if isinstance(c, click.Command))
        return next(command for command in commands if command.name == name)

    def invoke(self, ctx: click.Context) -> Any:
        from questlog.cli.common import say

        try:
            return super().invoke(ctx)
        except QuestlogError as error:
            say(error, err=True)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            say(f"Questlog has a fault, and has saved nothing of this: {error!r}", err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="questlog")
def cli() -> None:
    """Referee a dungeon crawl, with exact replay, undo and audit. Start with `questlog demo`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name="questlog")

"""The command line: a thin layer over `Game`."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from questlog.cli.failures import describe, is_closed_pipe, what_was_saved
from questlog.events.errors import QuestlogError

FAILED, SAVED_BUT_FAILED = 1, 3  # Exit codes. Click gives 2 for a mistake in usage.

_HOW_TO_BEGIN = """\
To start a game in your browser:   questlog serve
To watch bots play a whole quest:  questlog demo
To list every command:             questlog --help"""

# Each command's module, which is imported only when it is run, and its line in `questlog --help`.
_COMMANDS = {
    "demo": ("demo", "Watch bots play a whole quest."),
    "new": ("playing", "Start a game in a new file."),
    "play": ("table", "Play at an interactive table, with completion."),
    "serve": ("serving", "Play in a browser."),
    "do": ("playing", 'Apply lines, such as "barbarian attack orc-1".'),
    "actions": ("playing", "List what can be done now."),
    "undo": ("playing", "Take back the last command."),
    "redo": ("playing", "Reverse the last undo."),
    "note": ("playing", "Add free text to the record."),
    "summary": ("chronicle", "Tell the story of the last evening, and who did what."),
    "show": ("reading", "Draw the board and the sheets."),
    "recap": ("reading", "Print what is needed to set the table up again."),
    "log": ("reading", "Tell the history in plain words."),
    "replay": ("reading", "Step through the game."),
    "why": ("reading", "Explain an entry, a figure's number, or a refusal."),
    "odds": ("reading", "Give the exact chances of a command."),
    "dispute": ("auditing", "Flag an entry with a claim, and play on."),
    "ruling": ("auditing", "Rule on a dispute, or list the rulings."),
    "amend": ("auditing", "Correct an old command, and decide all later play again."),
    "dice": ("auditing", "Compare each seat's dice with chance."),
    "verify": ("auditing", "Check the history, the dice and every decision."),
    "export": ("copying", "Write the game or the party out, in another format."),
    "import": ("copying", "Make a game file from the GM's .jsonl export."),
    "fork": ("copying", "Copy a game for a what-if."),
    "recover": ("copying", "Save the intact history of a damaged game to a new file."),
    "rules": ("packs", "List the rules, their rulings and their options."),
    "check": ("packs", "Check a quest, party or content file, or a pack."),
    "simulate": ("simulating", "Let bots play many games, to see what a house rule does."),
    "events": ("chronicle", "Print the reference of every event and its fields."),
}


def _refuse_repeated_options(command: click.Command, ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value of an option, and drop the others without a word."""
    ctx.resilient_parsing = True  # Any other mistake is reported when the command parses them.
    _, _, given = command.make_parser(ctx).parse_args(list(args))
    for option in given:
        single = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if single and given.count(option) > 1:
            message = f"{option.opts[0]} takes one value, and was given more than once."
            raise click.UsageError(message, ctx)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        module_name, _ = _COMMANDS[name]
        module = import_module(f"{__name__}.{module_name}")
        commands = (c for c in vars(module).values() if isinstance(c, click.Command))
        return next(command for command in commands if command.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _refuse_repeated_options(command, click.Context(command, ctx, name), rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        from questlog.cli.common import say

        try:
            return super().invoke(ctx)
        except QuestlogError as error:
            say(error, err=True)
            raise click.exceptions.Exit(FAILED) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            saved = what_was_saved(ctx)
            # A reader such as `head` may stop early, which is worth no message by itself.
            if saved or not is_closed_pipe(error):
                with suppress(OSError):
                    say(f"{describe(error)} {saved}".strip(), err=True)
            raise click.exceptions.Exit(SAVED_BUT_FAILED if saved else FAILED) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="questlog")
@click.pass_context
def cli(context: click.Context) -> None:
    """Referee a dungeon crawl, with exact replay, undo and audit. Start with `questlog demo`."""
    if not context.invoked_subcommand:
        click.echo(_HOW_TO_BEGIN)


def _stop(signal_number: int, _: object) -> NoReturn:
    """Unwind as Ctrl+C does, so that no draft or open transaction is left behind."""
    sys.exit(128 + signal_number)


def _stop_cleanly_on_signals() -> None:
    for stopping in signal.Signals:
        # Windows has no SIGHUP, and `nohup` has asked for it to be ignored.
        if stopping.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stopping) == signal.SIG_DFL:
            signal.signal(stopping, _stop)


def _drop_unwritable_output() -> None:
    """Or Python would try it again as it exits, and add a complaint and an exit code of its own."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _collect_seldom() -> None:
    """Starting up makes many objects, and next to no cycles."""
    gc.set_threshold(200_000)


def collect_for_a_long_job() -> None:
    """Each action leaves a small cycle behind, which holds on to its state."""
    gc.set_threshold(10_000)


def start_worker() -> None:
    """Prepare a process of a pool. It is here so that it runs before the slow imports."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it at once, and with no traceback.
    collect_for_a_long_job()


def main() -> None:
    _collect_seldom()
    _stop_cleanly_on_signals()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, click would put file names in place of a * or ? in a line of play.
        cli(prog_name="questlog", windows_expand_args=False)
    except OSError as error:  # From click's own printing, such as that of --help.
        sys.exit(describe(error))
    finally:
        _drop_unwritable_output()
        gc.freeze()  # Spares the last collection, of what the system is about to free.

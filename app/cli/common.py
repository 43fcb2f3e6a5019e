"""What the commands share: options, and plain or JSON output."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

import click

from questlog.cli.failures import mark_saved
from questlog.engine.notation import slug
from questlog.events.entry import AUTO, Entry
from questlog.events.parts import GM
from questlog.game import Game
from questlog.projections.narration import Cast, headline, one_line, story
from questlog.projections.sheets import status
from questlog.results import Position, Result

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"  # Slow to compile.

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
at_option = click.option("--at", type=int, metavar="N", help="At this entry, on any line.")


def on_game(command: Callable[..., None]) -> Callable[..., None]:
    """Adds FILE and --as, and calls `command(game, seat, ...)`."""

    @click.argument("file", type=PATH)
    @click.option("--as", "seat", default=GM, metavar="SEAT", help="Act and see as this seat.")
    @wraps(command)
    def opened(file: Path, seat: str, **given: Any) -> None:
        with Game.open(file) as game:
            try:
                command(game, game.at(seat=seat).seat, **given)
            finally:
                if game.saved:
                    mark_saved(f"{file} was saved, up to entry {game.saved}.")

    return opened


def _pairs(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if strays := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"{strays[0]!r} is not of the form NAME=VALUE.")
    names = [slug(value.partition("=")[0]) for value in values]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise click.BadParameter(f"{repeated[0]!r} is given more than once.")
    return dict(value.split("=", 1) for value in values)


def option_pairs(*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, multiple=True, metavar="NAME=VALUE", callback=_pairs, help=help)


def setup_options(command: F) -> F:
    for option in (
        option_pairs("--option", "options", help="Set an option; `questlog rules` lists them."),
        click.option(
            "--content", multiple=True, metavar="FILE", help="Your own figures and cards."
        ),
        click.option("--party", default="", metavar="FILE", help="Your own heroes."),
        click.option("--quest", default="", help="A sample quest, a file, or `printed`."),
        click.option("--rules", default="heroquest", show_default=True, help="Packs, by commas."),
    ):
        command = option(command)
    return command


def tame(text: object) -> str:
    """A game file may come from anyone, so nothing in it may steer the terminal."""
    shown = str(text)
    return shown if shown.isprintable() else re.sub(_CONTROLS, "?", shown)


def say(text: object = "", *, err: bool = False, **style: Any) -> None:
    click.echo(click.style(tame(text), **style) if style else tame(text), err=err)


def as_typed(argument: object) -> str:
    """Quoted where need be, so that a suggested command can be pasted into the terminal."""
    import shlex

    text = str(argument)
    if re.fullmatch(r"[\w.,:/-]+", text):
        return text
    # Only double quotes work in both PowerShell and the Command Prompt.
    return f'"{text}"' if sys.platform == "win32" else shlex.quote(text)


def announce_file(path: Path, text: str) -> None:
    """Tell of a file that has just been made."""
    mark_saved(f"{path} was saved.")
    say(text)


def _as_json(value: object) -> str:
    from questlog.jsonform import to_json

    return tame(to_json(value).decode())


def print_json(value: object) -> None:
    click.echo(_as_json(value))


def print_json_list(values: Iterable[object]) -> None:
    """Streams, so that a long log needs no more memory than a short one."""
    opening = "["
    for value in values:
        click.echo(opening + _as_json(value), nl=False)
        opening = ",\n"
    click.echo("[]" if opening == "[" else "]")


def report(value: object, as_json: bool) -> None:
    (print_json if as_json else say)(value)


def print_entry(entry: Entry, cast: Cast, remark: str = "") -> None:
    """Automatic steps with nothing to tell are left out."""
    lines = story(entry.events, cast)
    if entry.kind != AUTO or lines:
        say(
            f"{entry.number:>4} {headline(entry)}{remark}",
            bold=entry.kind != AUTO,
            dim=entry.kind == AUTO,
        )
        for line in lines:
            say(f"       {line}")


def print_next(now: Position) -> None:
    if question := now.question:
        options = ", ".join(question.options[:13])
        if len(question.options) > 13:
            options += ", ..."
        answers = f" Answer ({question.seat}): {options}" if options else ""
        say(one_line(f"? {question.text}{answers}"), fg="yellow")
    else:
        say(status(now.state), fg="cyan")


def print_result(result: Result, as_json: bool = False, *, then_what: bool = True) -> None:
    now = result.now
    if as_json:
        put_back = result.put_back if result.rewound else []
        told = {"entries": result.entries, "story": result.story, "put_back": put_back}
        return print_json({"entry": now.entry, "phase": now.phase, "over": now.over, **told})
    if result.rewound:
        say(f"Play stands at entry {now.entry}. On the real table:", bold=True)
        for line in result.put_back or ["Nothing changes."]:
            say(f"  {line}")
    else:
        for entry in result.entries:
            print_entry(entry, result.cast)
    return print_next(now) if then_what else None


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Silent for quick jobs. In a terminal one line is rewritten; elsewhere lines are rare."""
    terminal = sys.stderr.isatty()
    pause = 0.2 if terminal else 2.0
    due, shown = monotonic() + pause, False

    def update(done: int, total: int) -> None:
        nonlocal due, shown
        if (now := monotonic()) >= due:
            due, shown = now + pause, True
            text = f"{label}: {done:,} of {total:,} ({done * 100 // total}%)"
            click.echo(f"\r{text}" if terminal else text, nl=not terminal, err=True)

    try:
        yield update
    finally:
        if shown and terminal:
            click.echo("\r" + " " * 70 + "\r", nl=False, err=True)

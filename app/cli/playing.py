"""Commands that start a game or add to it."""

from pathlib import Path
from typing import Any

import click

from questlog.cli.common import (
    PATH,
    as_typed,
    json_option,
    on_game,
    print_json,
    print_next,
    print_result,
    say,
    setup_options,
)
from questlog.cli.failures import mark_saved
from questlog.events.errors import Refused
from questlog.events.vocabulary import QuestStarted, Reminded, Told
from questlog.files import read_text
from questlog.game import Game
from questlog.projections.narration import sentence

SOURCE = click.Choice(["engine", "table"], case_sensitive=False)


@click.command()
@click.argument("file", type=PATH)
@setup_options
@click.option("--seed", help="Fixes the engine's dice. Without one they have a random secret.")
@click.option("--dice", type=SOURCE, default="engine", help="Who rolls the dice.")
@click.option("--cards", type=SOURCE, help="Who draws the cards.  [default: as the dice]")
@click.option("--positions", type=SOURCE, default="engine", help="Who keeps the map.")
def new(file: Path, cards: str | None, **settings: Any) -> None:
    """Start a game in a new file."""
    with Game.create(file, cards=cards or "", **settings) as game:
        mark_saved(f"{file} was saved.")
        for event in (event for listed in game.log() for event in listed.entry.events):
            if isinstance(event, QuestStarted | Told | Reminded):
                say(sentence(event, {}))
        print_next(game.now)
    say(f"Saved as {file}. Go on with: questlog play {as_typed(file)}")


@click.command(context_settings={"ignore_unknown_options": True})
@on_game
@click.argument("lines", nargs=-1)
@click.option("--script", type=PATH, help="Read the lines from a file.")
@click.option("--id", default="", help="A retry with the same ID acts only once.")
@click.option("--seen", type=int, metavar="N", help="Refuse if the last entry is not N.")
@json_option
def do(
    game: Game, seat: str, lines: tuple[str, ...], script: Path | None, as_json: bool, **guards: Any
) -> None:
    """Apply lines, such as "barbarian attack orc-1": all of them, or none.

    A player keeps the lines before a fault if those rolled or revealed something.
    """
    if bool(lines) == bool(script):
        raise click.UsageError("Give either lines or --script.")
    try:
        if len(lines) == 1:
            result = game.do(lines[0], seat, **guards)
        else:
            result = game.script(read_text(script) if script else lines, seat, **guards)
    except Refused as refusal:
        if refusal.code == "stopped" or len(lines) < 2 or " " in "".join(lines):
            raise
        result = game.do(" ".join(lines), seat, **guards)  # One line, typed without quotes.
    if not result.entries:
        raise Refused("malformed", f"{script or 'That'} holds no command.")
    print_result(result, as_json)


@click.command()
@on_game
@json_option
def actions(game: Game, seat: str, as_json: bool) -> None:
    """List what can be done now, as lines that `do` accepts."""
    found = game.actions(seat)
    if as_json:
        print_json(
            [
                {"line": a.line, "actor": a.actor, "verb": a.verb, "args": list(map(str, a.args))}
                for a in found
            ]
        )
    else:
        for action in found:
            say(action)


@click.command()
@on_game
@click.option("--to", type=int, metavar="N", help="Stand at this entry, on any line.")
@json_option
def undo(game: Game, seat: str, to: int | None, as_json: bool) -> None:
    """Take back the last command, and list what to put back on the table."""
    print_result(game.undo(to, seat), as_json)


@click.command()
@on_game
@json_option
def redo(game: Game, seat: str, as_json: bool) -> None:
    """Reverse the last undo."""
    print_result(game.redo(seat), as_json)


@click.command()
@on_game
@click.argument("text", nargs=-1, required=True)
@click.option("--private", is_flag=True, help="Only this seat and the GM will see it.")
def note(game: Game, seat: str, text: tuple[str, ...], private: bool) -> None:
    """Add free text to the record."""
    say(f"Noted, as entry {game.note(' '.join(text), seat, private=private).entries[0].number}.")

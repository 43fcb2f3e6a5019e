"""Commands that make another file from a game. None of them overwrites."""

from pathlib import Path

import click

from questlog import files
from questlog.cli.auditing import must_be_gm
from questlog.cli.common import PATH, announce_file, at_option, on_game, progress
from questlog.game import Game


@click.command()
@on_game
@click.argument("out", type=PATH)
@click.option("--dispute", type=int, metavar="N", help="In Markdown: this dispute's evidence.")
@click.option("--abandoned", is_flag=True, help="In Markdown: include lines that were undone.")
def export(game: Game, seat: str, out: Path, dispute: int | None, abandoned: bool) -> None:
    """Write the game out, by OUT's ending: .jsonl, .md, .html, .db, or .toml for the party."""
    with progress("Exporting") as update:
        game.export(out, seat, dispute=dispute, abandoned=abandoned, progress=update)
    announce_file(out, f"Wrote {out}, as {seat} sees it.")


@click.command("import")
@click.argument("source", metavar="IN", type=PATH)
@click.argument("file", type=PATH)
def import_(source: Path, file: Path) -> None:
    """Make a game file from the GM's .jsonl export."""
    with progress("Importing") as update:
        count = files.import_game(source, file, update)
    announce_file(file, f"Wrote {file}, with {count:,} entries.")


@click.command()
@on_game
@click.argument("out", type=PATH)
@at_option
def fork(game: Game, seat: str, out: Path, at: int | None) -> None:
    """Copy a game for a what-if, with a dice secret of its own."""
    must_be_gm(seat)
    with progress("Copying") as update, game.fork(out, at, update) as copy:
        announce_file(out, f"Wrote {out}. Play there stands at entry {copy.now.entry}.")


@click.command()
@click.argument("file", type=PATH)
@click.argument("out", type=PATH)
def recover(file: Path, out: Path) -> None:
    """Save the intact history of a damaged game to a new file."""
    with progress("Recovering") as update:
        count, damage = files.recover(file, out, update)
    lost = (
        f"Entry {count + 1} {damage.problem}, so it and all later ones" if damage else "No entries"
    )
    announce_file(out, f"Wrote {out}, with {count:,} entries. {lost} were left out.")

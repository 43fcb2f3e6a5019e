"""The commands that tell what happened, and the options that choose a stretch of play."""

from typing import Any

import click

from questlog.cli.common import F, json_option, on_game, progress, report, say
from questlog.game import Game


def span_options(command: F) -> F:
    for option in (
        click.option("--until", metavar="DATE", help="Up to the end of this day, or this time."),
        click.option("--since", metavar="DATE", help="From 2027-01-31, or 2027-01-31T19:30."),
        click.option("--quest", type=int, metavar="N", help="Only this quest; the first is 1."),
    ):
        command = option(command)
    return command


@click.command()
@on_game
@span_options
@click.option("--all", "campaign", is_flag=True, help="The whole campaign.")
@click.option("--figure", default="", help="One hero's life: what was gained and lost, and when.")
@json_option
def summary(game: Game, seat: str, as_json: bool, **wanted: Any) -> None:
    """Tell the story of the last evening, and who did what."""
    with progress("Reading") as update:
        told = game.summary(seat, progress=update, **wanted)
    report(told, as_json)


@click.command()
def events() -> None:
    """Print the reference of every event and its fields, in Markdown."""
    from questlog.reference import event_reference

    say(event_reference())

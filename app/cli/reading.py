"""Commands that read a game."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs
import click

from questlog.cli.chronicle import span_options
from questlog.cli.common import (
    at_option,
    json_option,
    on_game,
    print_entry,
    print_json,
    print_json_list,
    progress,
    report,
    say,
)
from questlog.engine import matching
from questlog.engine.commands.naming import figure_among
from questlog.engine.notation import Text, join, slug, split
from questlog.events.entry import PLAY
from questlog.events.errors import Refused, unknown
from questlog.game import Game
from questlog.projections.narration import Cast, pool_text, story
from questlog.projections.state import State
from questlog.replays.history import Listed
from questlog.results import Position

if TYPE_CHECKING:
    from questlog.engine.decide.odds import Odds
    from questlog.replays.audit.why import Why

_NOT_THE_TABLE = ("began", "depth", "documents", "content", "rolls", "changed", "paused")
_ERASE_LINE = "\r\x1b[K"


def position_json(now: Position) -> dict[str, Any]:
    state = {
        k: v for k, v in attrs.asdict(now.state, recurse=False).items() if k not in _NOT_THE_TABLE
    }
    digest = {"digest": now.digest} if now.digest else {}
    where = {"phase": now.phase, "over": now.over, "question": now.question}
    return {"entry": now.entry, **digest, **where, "sheets": now.sheets, "state": state}


@click.command()
@on_game
@at_option
@json_option
def show(game: Game, seat: str, at: int | None, as_json: bool) -> None:
    """Draw the board and the sheets."""
    now = game.at(at, seat)
    if as_json:
        return print_json(position_json(now) | {"last": game.last, "receipt": game.receipt()})
    from questlog.cli.screen import print_table

    print_table(now)
    return say(f"Receipt: {game.receipt()}", dim=True)


@click.command()
@on_game
@json_option
def recap(game: Game, seat: str, as_json: bool) -> None:
    """Print what is needed to set the table up again."""
    report(game.recap(seat), as_json)


def _listed_json(listed: Listed, cast: Cast) -> dict[str, Any]:
    told = {"abandoned": listed.abandoned, "story": story(listed.entry.events, cast)}
    return attrs.asdict(listed.entry, recurse=False) | told


def _read_log(game: Game, seat: str, filters: dict[str, Any]) -> Iterator[Listed]:
    """Shows its progress while there is nothing to print."""
    with progress("Reading") as update:
        for listed in game.log(seat, progress=update, **filters):
            if sys.stdout.isatty() and sys.stderr.isatty():
                click.echo(_ERASE_LINE, nl=False, err=True)
            yield listed


def print_log(game: Game, seat: str, **filters: Any) -> None:
    cast = game.at(seat=seat).state.figures
    for listed in _read_log(game, seat, filters):
        print_entry(listed.entry, cast, "  (abandoned)" if listed.abandoned else "")


@click.command()
@on_game
@click.option("--search", default="", metavar="WORDS", help="Only entries with all these words.")
@span_options
@click.option("--figure", default="", help="Only entries that concern this figure.")
@click.option("--rule", default="", help="Only entries that cite this rule, or one below it.")
@click.option("--seat", "by", default="", help="Only commands that this seat gave.")
@click.option("--event", default="", help="Only entries with this type of event.")
@click.option("--from", "first", type=int, default=1, metavar="N", help="From this entry.")
@click.option("--to", "last", type=int, metavar="N", help="Up to this entry.")
@click.option("--last", "tail", type=click.IntRange(1), metavar="N", help="Only the last N.")
@click.option("--abandoned", is_flag=True, help="Include lines that were undone or amended.")
@json_option
def log(game: Game, seat: str, as_json: bool, figure: str, by: str, **filters: Any) -> None:
    """Tell the history in plain words."""
    filters |= {"figure": slug(figure), "by": slug(by)}
    if as_json:
        cast = game.at(seat=seat).state.figures
        print_json_list(_listed_json(listed, cast) for listed in _read_log(game, seat, filters))
    else:
        print_log(game, seat, **filters)


@click.command()
@on_game
@click.option("--from", "first", type=int, default=1, metavar="N", help="From this entry.")
@click.option("--to", "last", type=int, metavar="N", help="Up to this entry.")
@json_option
def replay(game: Game, seat: str, first: int, last: int | None, as_json: bool) -> None:
    """Step through the game. In a terminal, each step waits for a key."""
    from questlog.cli.screen import print_table

    steps = (x for x in game.log(seat, first=first, last=last) if x.entry.kind in PLAY)
    if as_json:
        stops = ((listed, game.at(listed.entry.number, seat)) for listed in steps)
        return print_json_list(
            _listed_json(listed, now.state.figures) | ({"digest": now.digest} if now.digest else {})
            for listed, now in stops
        )
    cast = game.at(seat=seat).state.figures
    if sys.stdin.isatty() and sys.stdout.isatty():
        return _step_through(
            game, seat, [x.entry.number for x in steps if story(x.entry.events, cast)]
        )
    at = None
    for listed in steps:
        print_entry(listed.entry, cast)
        at = listed.entry.number
    return print_table(game.at(at, seat))


def _step_through(game: Game, seat: str, numbers: list[int]) -> None:
    from questlog.cli.screen import print_table

    moves = {"b": -1, "\x1b[D": -1, "B": -10, "N": 10, "q": len(numbers), "\x1b": len(numbers)}
    at = 0
    while at < len(numbers):
        now = game.at(numbers[at], seat)
        click.clear()
        print_table(now)
        print_entry(game.entry(now.entry, seat), now.state.figures)
        say(
            f"Step {at + 1} of {len(numbers)}. Any key: next, b: back, N or B: ten, q: quit",
            dim=True,
        )
        at = max(0, at + moves.get(click.getchar(), 1))


def as_one_line(words: Sequence[str]) -> str:
    """Among several arguments, one with spaces in it was in quotes that the shell took off."""
    if len(words) == 1:
        return words[0]
    return join([Text(word) if " " in word else word for word in words])


def figure_named(state: State, words: Sequence[str]) -> tuple[str, list[str]]:
    """The figure, or other owner of a sheet, that some words begin with, and the words after it."""
    others = {id: id for id in state.owners if id not in state.figures}
    found = matching.whole(words, others) or figure_among(state.figures.values(), words)
    if not found or found.name not in state.owners:
        raise unknown("figure", found.name if found else words[0], state.owners)
    return found.name, list(words[found.length :])


def _is_a_command(state: State, subject: Sequence[str]) -> bool:
    """One argument in the shell's quotes is a command, unless it is all a name."""
    if len(subject) > 1 or " " not in subject[0] or type(subject[0]) is Text:
        return False
    try:
        return bool(figure_named(state, split(subject[0]))[1])
    except Refused:
        return True


def explain(game: Game, seat: str, subject: list[str], at: int | None = None) -> "Why":
    """An entry number, a figure with perhaps a stat, or `not` and a command."""
    match subject:
        case []:
            told = (x.entry for x in game.log(seat, tail=30) if story(x.entry.events, {}))
            return game.why(max((e.number for e in told if e.kind in PLAY), default=1), seat=seat)
        case [entry] if entry.isdecimal():
            return game.why(int(entry), seat=seat)
        case ["not", *line]:
            return game.why_not(as_one_line(line), at=at, seat=seat)
    state = game.at(at, seat).state
    if _is_a_command(state, subject):
        return game.why_not(subject[0], at=at, seat=seat)
    id, topic = figure_named(state, " ".join(subject).lower().split() or [""])
    return game.why(id, " ".join(topic), at=at, seat=seat)


@click.command()
@on_game
@click.argument("subject", nargs=-1)
@at_option
@json_option
def why(game: Game, seat: str, subject: tuple[str, ...], at: int | None, as_json: bool) -> None:
    """Explain an entry, a figure's number, or a refusal.

    \b
      questlog why FILE 57
      questlog why FILE elf defend
      questlog why FILE not elf search treasure
    """
    report(explain(game, seat, list(subject), at), as_json)


def print_odds(odds: "Odds") -> None:
    for roll in odds.rolls:
        say(f"{roll.figure} rolls {pool_text(roll)}")
    for text in odds.assumed:
        say(f"Assuming: {text}", dim=True)
    for results, chance in odds.outcomes.items():
        say(f"{float(chance):7.1%} {chance!s:>11}  {', '.join(results) or 'nothing changes'}")


@click.command()
@on_game
@click.argument("line", nargs=-1, required=True)
@at_option
@json_option
def odds(game: Game, seat: str, line: tuple[str, ...], at: int | None, as_json: bool) -> None:
    """Give the exact chances of a command, as it would be modified now."""
    found = game.odds(as_one_line(line), at=at, seat=seat)
    if as_json:
        outcomes = [{"results": results, "chance": p} for results, p in found.outcomes.items()]
        print_json(attrs.asdict(found, recurse=False) | {"outcomes": outcomes})
    else:
        print_odds(found)

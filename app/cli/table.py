"""The interactive table."""

import re
import shlex
import sys
from collections.abc import Callable, Iterator
from inspect import unwrap

import click

from questlog.cli import helping
from questlog.cli.auditing import amend, must_be_gm, print_precedents
from questlog.cli.common import on_game, print_next, print_result, say
from questlog.cli.reading import explain, figure_named, print_log, print_odds
from questlog.cli.screen import print_board, print_sheets, print_table
from questlog.engine.commands.catalogue import Description
from questlog.engine.notation import Command, number, split
from questlog.events.entry import DISPUTE
from questlog.events.errors import Displaced, QuestlogError, Refused
from questlog.events.parts import GM, HERO
from questlog.game import Game
from questlog.results import Result
from questlog.session import RECORD_USAGE

LOOKING = {
    "show": "the board and the sheets",
    "sheets": "the sheets alone",
    "actions": "what can be done now",
    "log": "log [N]: the last entries",
    "why": "why [N | FIGURE [STAT] | not COMMAND]",
    "odds": "odds COMMAND: its exact chances",
    "summary": "the story of this evening, and who did what",
    "recap": "how to set the table up again",
    "help": "help [gm] [VERB]: the commands, or one of them in full",
    "quit": "leave; every command is already saved",
}
# A game may have a figure or a verb of one of these names, and the word is then the game's.
UNRESERVED = {
    "shop": "shop [FIGURE]: what can be bought and sold, with prices",
    "amend": "amend N replace LINE | insert LINE | remove: correct an old command",
}
_AMENDMENT = re.compile(
    r"(?P<entry>[0-9]+)"
    r'(?:\s+(?P<change>replace|insert|remove)(?:\s+(?!--)(?P<line>(?:"[^"]*"|[^"])+?))?)?'
    r"(?P<options>\s+--.*)?",
    re.IGNORECASE,
)


def _suits(word: str, rest: list[str]) -> bool:
    """Whether a word of `LOOKING` has a use for the words that follow it."""
    match [word, *rest]:
        case [_] | ["why" | "odds" | "help" | "shop", *_] | ["log", _]:
            return True
    return False


class _Table:
    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.seat = game, seat
        self._actions: tuple[int, list[Command]] = (0, [])

    @property
    def actions(self) -> list[Command]:
        if (last := self.game.last) != self._actions[0]:
            self._actions = last, self.game.actions(self.seat)
        return self._actions[1]

    def reachable(self) -> list[str]:
        """Where the one figure that can move can go."""
        moves = [action for action in self.actions if action.verb == "move" and action.args]
        return (
            [m.args[-1] for m in moves if len(m.args) == 1]
            if len({m.actor for m in moves}) == 1
            else []
        )

    def is_ours(self, word: str) -> bool:
        """Whether the first word of a line is for the terminal, and not for the game."""
        if word not in UNRESERVED:
            return word in LOOKING
        verbs = [command.verb for command in self.game.commands(self.seat) if command.by != GM]
        return word not in (*verbs, *self.game.at(seat=self.seat).state.figures)

    def take(self, word: str, rest: str, line: str) -> None:
        """Act on a line, which is its first word and the rest."""
        if word.startswith("#"):
            return
        if not self.is_ours(word):
            self.play(line)
        elif word == "amend":
            self.amend(rest)
        else:
            self.look(word, rest)

    def look(self, word: str, text: str = "") -> None:
        game, seat, rest = self.game, self.seat, split(text)
        if not _suits(word, rest):
            reason = f"{text[:40]!r} is too much for `{word}`: {LOOKING[word]}."
            raise Refused("malformed", reason)
        looks: dict[str, Callable[[], None]] = {
            "show": lambda: print_table(game.at(seat=seat), self.reachable()),
            "sheets": lambda: print_sheets(game.at(seat=seat)),
            "actions": lambda: say("\n".join(_grouped(self.actions)) or "Nothing, for this seat."),
            "log": lambda: print_log(game, seat, tail=number(rest[0], 1) if rest else 12),
            "why": lambda: say(explain(game, seat, rest)),
            "summary": lambda: say(game.summary(seat)),
            "odds": lambda: print_odds(game.odds(text, seat=seat)),
            "recap": lambda: say(game.recap(seat)),
            "help": lambda: say("\n".join(self._help(rest))),
            "shop": lambda: say("\n".join(self._prices(rest))),
        }
        looks[word]()

    def _help(self, words: list[str]) -> Iterator[str]:
        commands, own = self.game.commands(self.seat), RECORD_USAGE | LOOKING | UNRESERVED
        if words == [GM]:
            must_be_gm(self.seat)
            yield from helping.overview([command for command in commands if command.by == GM])
            yield 'Each may end with a "reason in quotes". `help gm VERB` says more of one.'
        elif len(words) == 1 and words[0] in own:
            yield own[words[0]]
        elif words:
            yield from helping.about(commands, words, self._of_others())
        else:
            yield from helping.overview([command for command in commands if command.by != GM])
            yield "The figure whose turn it is need not be named. Real dice go at the line's end."
            yield f"For the record: {'; '.join(RECORD_USAGE.values())}"
            yield from (f"  {word:<8} {text}" for word, text in (LOOKING | UNRESERVED).items())

    def _of_others(self) -> Iterator[Description]:
        for figure in self.game.at(seat=self.seat).state.figures.values():
            if HERO in figure.tags and self.seat in (GM, figure.seat):
                yield from self.game.commands(self.seat, figure.id)

    def _prices(self, words: list[str]) -> Iterator[str]:
        state = self.game.at(seat=self.seat).state
        id, rest = figure_named(state, words) if words else ("", [])
        if rest:
            raise Refused("malformed", f"Write it as: {UNRESERVED['shop']}.")
        commands = self.game.commands(self.seat, id)
        if not (actor := next((command.actor for command in commands if command.actor), "")):
            raise Refused("rule", "This seat has no figure to shop with.", "core.seats")
        return helping.price_list(commands, state.figures[actor].name)

    def amend(self, text: str) -> None:
        """Run `questlog amend` on the open game."""
        last = self.game.last
        try:
            with amend.make_context("amend", _amend_arguments(text), help_option_names=[]) as given:
                settings = {k: v for k, v in given.params.items() if k not in ("file", "seat")}
                unwrap(amend.callback or print)(self.game, self.seat, **settings)
        except click.UsageError as error:
            raise Refused("malformed", error.format_message()) from None
        except click.Abort:
            say("\nNothing was written.")
        if self.game.last != last:
            print_next(self.game.at(seat=self.seat))

    def play(self, line: str) -> None:
        before, marked = self.game.at(seat=self.seat).state, self.reachable()
        try:
            result = self.game.do(line, self.seat)
        except Refused as refusal:
            say(refusal, fg="red")
            return
        self._tell(result)
        after = result.now.state
        moved = (before.places, before.features, before.seen) != (
            after.places,
            after.features,
            after.seen,
        )
        if moved or self.reachable() not in ([], marked):
            print_board(result.now, self.reachable())
        print_next(result.now)

    def _tell(self, result: Result) -> None:
        print_result(result, then_what=False)
        for entry in (entry for entry in result.entries if entry.kind == DISPUTE):
            print_precedents(self.game, self.seat, entry.number)

    def lines(self) -> Iterator[str]:
        if not sys.stdin.isatty():
            yield from _piped_lines()
            return
        from prompt_toolkit import PromptSession

        from questlog.cli.completion import Suggestions

        session: PromptSession[str] = PromptSession(reserve_space_for_menu=4)
        extra = RECORD_USAGE | LOOKING | UNRESERVED
        while True:
            completer = Suggestions(self.game, self.seat, self.actions, extra)
            try:
                yield session.prompt(f"{self.seat}> ", completer=completer)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return


def _piped_lines() -> Iterator[str]:
    """Read as UTF-8, like a script. Python would use the code page on Windows."""
    for place, line in enumerate(sys.stdin.buffer, 1):
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            say(f"Line {place} of the input is not UTF-8 text, and was left out.", fg="red")


def _amend_arguments(text: str) -> list[str]:
    """The arguments of `questlog amend`, for "12 replace LINE" and any of its options."""
    if not (found := _AMENDMENT.fullmatch(text)):
        raise Refused("malformed", f"Write it as: {UNRESERVED['amend']}.")
    arguments = ["FILE", found["entry"]]
    if found["change"]:
        arguments.append(f"--{found['change'].lower()}")
    if found["line"]:
        arguments.append(found["line"])
    try:
        return [*arguments, *shlex.split(found["options"] or "")]
    except ValueError:
        raise Refused("malformed", "A quote is not closed.") from None


def _grouped(actions: list[Command]) -> Iterator[str]:
    groups: dict[str, list[str]] = {}
    for action in actions:
        groups.setdefault(f"{action.actor} {action.verb}".strip(), []).append(" ".join(action.args))
    for start, ends in groups.items():
        yield click.wrap_text(f"{start} {' | '.join(ends)}", 96, "  ", "      ")


@click.command()
@on_game
def play(game: Game, seat: str) -> None:
    """Play at an interactive table, with completion."""
    game.hold_history()
    table = _Table(game, seat)
    table.look("show")
    if game.at(seat=seat).question:
        say("It follows from this:", dim=True)
        table.look("log", "1")
    say("Tab completes a command, `help` lists them, and `quit` leaves.", dim=True)
    for line in table.lines():
        first, *rest = line.strip().split(maxsplit=1) or ["#"]
        word = "quit" if first.lower() == "exit" else first.lower()
        if word == "quit" and not rest:
            break
        try:
            table.take(word, "".join(rest), line)
        except Displaced:
            raise  # Nothing more can be played here.
        except QuestlogError as error:
            say(error, fg="red")
    say(f"Saved. Receipt: {game.receipt()}")

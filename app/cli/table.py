"""The interactive table."""

import sys
from collections.abc import Callable, Iterator

import click

from questlog.cli.auditing import print_precedents
from questlog.cli.common import on_game, print_next, print_result, say
from questlog.cli.reading import explain, print_log, print_odds
from questlog.cli.screen import print_board, print_sheets, print_table
from questlog.engine.notation import Command, number
from questlog.events.entry import DISPUTE
from questlog.events.errors import Displaced, QuestlogError, Refused
from questlog.events.parts import GM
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
    "help": "help [gm]: the commands",
    "quit": "leave; every command is already saved",
}


def _suits(word: str, rest: list[str]) -> bool:
    """Whether a word of `LOOKING` has a use for the words that follow it."""
    match [word, *rest]:
        case [_] | ["why" | "odds", *_] | ["log", _] | ["help", "gm"]:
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

    def look(self, word: str, rest: list[str]) -> None:
        game, seat = self.game, self.seat
        if not _suits(word, rest):
            reason = f"{' '.join(rest)[:40]!r} is too much for `{word}`: {LOOKING[word]}."
            raise Refused("malformed", reason)
        looks: dict[str, Callable[[], None]] = {
            "show": lambda: print_table(game.at(seat=seat), self.reachable()),
            "sheets": lambda: print_sheets(game.at(seat=seat)),
            "actions": lambda: say("\n".join(_grouped(self.actions)) or "Nothing, for this seat."),
            "log": lambda: print_log(game, seat, tail=number(rest[0], 1) if rest else 12),
            "why": lambda: say(explain(game, seat, rest)),
            "odds": lambda: print_odds(game.odds(" ".join(rest), seat=seat)),
            "summary": lambda: say(game.summary(seat)),
            "recap": lambda: say(game.recap(seat)),
            "help": lambda: self.help(for_gm=rest == [GM]),
        }
        looks[word]()

    def help(self, *, for_gm: bool) -> None:
        verbs = [verb for by in self.game.rulebook.verbs.values() for verb in by.values()]
        held = {action.verb for action in self.actions}
        for verb in (
            v for v in verbs if (v.by == GM) == for_gm and (not v.having or v.name in held)
        ):
            say(f"  {verb.usage:<44} {verb.help}")
        if for_gm:
            say(f"  {'gm allow COMMAND':<44} Allow one command that the rules refuse.")
            say(f"  {'gm cancel':<44} Give up the action that waits for an answer.")
            return say('Each may end with a "reason in quotes".')
        say("The figure whose turn it is need not be named. Real dice go at the end of a line.")
        say(f"For the record: {'; '.join(RECORD_USAGE.values())}")
        return say("\n".join(f"  {word:<8} {text}" for word, text in LOOKING.items()))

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
            yield from (line.removeprefix("\ufeff") for line in sys.stdin)
            return
        from prompt_toolkit import PromptSession

        from questlog.cli.completion import Suggestions

        session: PromptSession[str] = PromptSession(reserve_space_for_menu=4)
        while True:
            completer = Suggestions(self.game, self.seat, self.actions, (*RECORD_USAGE, *LOOKING))
            try:
                yield session.prompt(f"{self.seat}> ", completer=completer)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return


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
    table.look("show", [])
    say("Tab completes a command, `help` lists them, and `quit` leaves.", dim=True)
    for line in table.lines():
        word, *rest = line.lower().split() or ["#"]
        word = "quit" if word == "exit" else word
        if word == "quit" and not rest:
            break
        try:
            if word in LOOKING:
                table.look(word, rest)
            elif not word.startswith("#"):
                table.play(line)
        except Displaced:
            raise  # Nothing more can be played here.
        except QuestlogError as error:
            say(error, fg="red")
    say(f"Saved. Receipt: {game.receipt()}")

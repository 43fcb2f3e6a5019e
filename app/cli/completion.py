"""What may be typed next, for the interactive table."""

from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from questlog.engine.notation import Command
from questlog.events.parts import GM
from questlog.game import Game


class Suggestions(Completer):
    """Completes one word at a time, from the legal actions and the GM's commands."""

    def __init__(
        self, game: Game, seat: str, actions: Sequence[Command], extra: Iterable[str]
    ) -> None:
        self.game, self.is_gm = game, seat == GM
        self.lines: list[Sequence[str]] = [action.words for action in actions]
        # The figure whose turn it is may be left out, and so may the verb of an answer.
        first = actions[0].actor if actions else ""
        self.lines += [
            action.words[1:] for action in actions if action.actor == first and action.words[1:]
        ]
        self.lines += [[word] for word in (*extra, *[GM] * self.is_gm)]

    def next_words(self, typed: Sequence[str]) -> Iterator[str]:
        if typed and typed[0] == GM and self.is_gm:
            return iter(self.game.gm_words(typed[1:]))
        longer = (line for line in self.lines if len(line) > len(typed))
        return (line[len(typed)] for line in longer if list(line[: len(typed)]) == list(typed))

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        *typed, partial = document.text_before_cursor.lower().split(" ")
        typed = [word for word in typed if word]
        typed = typed[typed[:1] == ["odds"] :]
        for word in dict.fromkeys(self.next_words(typed)):
            if word.startswith(partial):
                yield Completion(word, -len(partial))

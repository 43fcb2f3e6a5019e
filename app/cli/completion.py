"""What may be typed next, for the interactive table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from questlog.cli.common import tame
from questlog.engine.commands.catalogue import Choice, Description, Parameter
from questlog.engine.commands.naming import figure_among, verb_at
from questlog.engine.notation import Command, Text, is_number, slug, split
from questlog.events.errors import Refused
from questlog.events.parts import GM, IN_PLAY
from questlog.game import Game

_BEFORE_A_LINE = (["odds"], ["why", "not"], [GM, "allow"])


class Suggestions(Completer):
    """Completes one word at a time. Where the legal actions are listed, it offers only those.

    `extra` has the words of the terminal and the record, each with its help.
    """

    def __init__(
        self, game: Game, seat: str, actions: Sequence[Command], extra: Mapping[str, str]
    ) -> None:
        self.seat, self.actions, self.extra = seat, actions, extra
        now = game.at(seat=seat)
        self.is_asking = now.question is not None
        self.figures = {id: f for id, f in now.state.figures.items() if f.status == IN_PLAY}
        self.commands = cache(lambda figure="": game.commands(seat, figure))

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, _space, partial = document.text_before_cursor.rpartition(" ")
        try:
            choices = list(self._next(split(before)))
        except Refused:  # A quote is still open, or a name could be that of several figures.
            return
        offered, begun = set(), partial.lower()
        for choice in choices:
            spellings = (choice.value, slug(choice.label))
            if choice.value not in offered and any(s.startswith(begun) for s in spellings):
                offered.add(choice.value)
                yield Completion(choice.value, -len(partial), tame(choice.label), tame(choice.help))

    def _next(self, typed: Sequence[str]) -> Iterator[Choice]:
        for opening in _BEFORE_A_LINE:
            if typed[: len(opening)] == opening:
                typed = typed[len(opening) :]
        match typed:
            case []:
                yield from self._first_words()
            case ["help", *whose] if whose in ([], [GM]):
                yield from _verbs([c for c in self.commands() if (c.by == GM) == bool(whose)])
                yield Choice(GM, GM, "The GM's commands")
            case ["why" | "shop"]:
                yield from self._figures()
            case ["gm", *rest]:
                yield from self._after([c for c in self.commands() if c.by == GM], rest)
            case [verb] if self.is_asking:
                yield from self._listed("", verb, [])
            case _:
                yield from self._in_play(typed)

    def _first_words(self) -> Iterator[Choice]:
        if self.is_asking:
            answers = (" ".join(action.args) for action in self.actions)
            yield from (self._named(answer) for answer in answers)
        else:
            yield from self._after(self._without_a_subject(), [])
            yield from (c for c in self._figures() if self.seat in (GM, self.figures[c.value].seat))
        if self.seat == GM:
            yield Choice(GM, GM, "The GM's word")
        yield from (Choice(word, word, help) for word, help in self.extra.items())

    def _figures(self) -> Iterator[Choice]:
        return map(self._named, self.figures)

    def _named(self, word: str) -> Choice:
        return Choice(word, self.figures[word].name if word in self.figures else word)

    def _without_a_subject(self) -> list[Description]:
        """The commands of the table, and of the figure whose turn it is."""
        return [command for command in self.commands() if command.by != GM]

    def _in_play(self, typed: Sequence[str]) -> Iterator[Choice]:
        commands = self._without_a_subject()
        if typed[0] in self.figures or not verb_at(typed, [c.verb for c in commands]):
            found = figure_among(self.figures.values(), typed)
            if not found or found.name not in self.figures:
                return
            commands = [c for c in self.commands(found.name) if c.by == "figure"]
            typed = typed[found.length :]
        yield from self._after(commands, typed)

    def _after(self, commands: Sequence[Description], typed: Sequence[str]) -> Iterator[Choice]:
        """The verbs of some commands or, once one has been typed, its next argument."""
        if not typed:
            yield from _verbs([command for command in commands if self._is_of_use(command)])
        elif said := verb_at(typed, [command.verb for command in commands]):
            command = next(command for command in commands if command.verb == said.name)
            yield from self._arguments(command, typed[said.length :])

    def _is_of_use(self, command: Description) -> bool:
        own = [action.verb for action in self.actions if action.actor == command.actor]
        if command.by == GM or command.verb in own:
            return True
        is_out_of_turn = command.actor and not own  # Acting may pass the turn on.
        return bool(is_out_of_turn) or (command.timely and not command.listed)

    def _arguments(self, command: Description, given: Sequence[str]) -> Iterator[Choice]:
        if command.by == GM:
            legal = []
        else:
            legal = [choice.value for choice in self._listed(command.actor, command.verb, given)]
        described = {choice.value: choice for choice in _described(command.parameters, given)}
        if legal and command.verb != "buy":  # The price of what cannot be afforded is of interest.
            yield from (described.get(word) or self._named(word) for word in legal)
        else:
            yield from described.values()

    def _listed(self, actor: str, verb: str, given: Sequence[str]) -> Iterator[Choice]:
        for action in self.actions:
            begins = (action.actor, action.verb, action.args[: len(given)])
            if begins == (actor, verb, tuple(given)) and len(action.args) > len(given):
                yield self._named(action.args[len(given)])


def _verbs(commands: Sequence[Description]) -> Iterator[Choice]:
    return (Choice(command.verb, command.verb, command.help) for command in commands)


def _described(parameters: Sequence[Parameter], given: Sequence[str]) -> Iterator[Choice]:
    """What the parameters allow next: each that is still open, up to the first that is required."""
    left, words = list(parameters), iter(given)
    for word in words:
        if keyed := next((each for each in left if each.keyword == word), None):
            if next(words, None) is None:
                yield from keyed.choices
                return
            left.remove(keyed)
        elif taker := next((each for each in left if _takes(each, word)), None):
            if taker.required:
                left = left[left.index(taker) + 1 :]
            elif not taker.many:
                left.remove(taker)
    for each in left:
        if each.keyword:
            yield Choice(each.keyword, f"{each.keyword} {each.name}")
        elif each.kind == "stat":
            yield from (Choice(f"{stat.value}=", f"{stat.value}=N") for stat in each.choices)
        else:
            yield from (choice for choice in each.choices if choice.value not in given)
        if each.required:
            return


def _takes(parameter: Parameter, word: str) -> bool:
    if parameter.keyword:
        return False
    if parameter.kind == "number":
        return is_number(word)
    if parameter.required:
        return not is_number(word)  # The 2 of "orc 2" is part of a name.
    is_a_choice = any(choice.value == word for choice in parameter.choices)
    return is_a_choice or (parameter.quoted and type(word) is Text)

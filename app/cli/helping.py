"""Help and price lists for the interactive table, written from the commands' own descriptions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import TextWrapper

from questlog.engine.commands.catalogue import Choice, Description, Parameter
from questlog.engine.commands.naming import verb_at
from questlog.engine.rulebook.verbs import BY_FIGURE
from questlog.events.errors import Refused, unknown
from questlog.events.parts import GM

WIDTH = 96
USAGE_WIDTH = 40
MOST_EXPLAINED = 16  # Choices that each get a line. More are only named.
_KINDS = {
    "figure": "a figure",
    "place": "a place, such as e4",
    "point": "a point in inches, such as 12,8.5",
    "choice": "one of these",
    "flag": "this word, or nothing",
    "stat": "a stat and a number, such as {0}=4 or {0}+1",
    "text": "a name",
}


def _wrapped(text: str, first: str, indent: int) -> str:
    wrapper = TextWrapper(WIDTH, first, " " * indent, break_on_hyphens=False)
    return wrapper.fill(text) or first.rstrip()


def _row(name: str, text: str, width: int, indent: int = 2) -> str:
    """Two columns. A name that is too long for the first has a line to itself."""
    start, margin = " " * indent + name, indent + width + 1
    if len(name) > width:
        return f"{start}\n{_wrapped(text, ' ' * margin, margin)}".rstrip()
    return _wrapped(text, start.ljust(margin), margin)


def overview(commands: Sequence[Description]) -> Iterator[str]:
    in_order = sorted(commands, key=lambda command: (command.by, command.verb))
    return (_row(command.usage, command.help, USAGE_WIDTH) for command in in_order)


def _lacks_choices(command: Description) -> bool:
    return any(p.kind == "choice" and p.required and not p.choices for p in command.parameters)


def _with_choices(command: Description, of_others: Iterable[Description]) -> Description:
    """A figure with no spell says little of `cast`, so it is that of a hero who has one."""
    if command.by != BY_FIGURE or not _lacks_choices(command):
        return command
    alike = (other for other in of_others if (other.by, other.verb) == (command.by, command.verb))
    return next((other for other in alike if not _lacks_choices(other)), command)


def about(
    commands: Sequence[Description], words: Sequence[str], of_others: Iterable[Description]
) -> Iterator[str]:
    """Every command of the name in `words`: the figures', the table's and the GM's."""
    if words[0] == GM:
        commands, words = [command for command in commands if command.by == GM], words[1:]
    verbs = [command.verb for command in commands]
    said = verb_at(words, verbs)
    if not said or said.length < len(words):
        raise unknown("command", " ".join(words), verbs)
    for command in commands:
        if command.verb == said.name:
            yield command.usage
            yield _wrapped(f"{command.help} [{command.rule}]", "  ", 2)
            for parameter in _with_choices(command, of_others).parameters:
                name = f"{parameter.keyword} {parameter.name}".strip()
                yield _row(name, _takes(parameter), 16)
                if parameter.kind != "flag":
                    yield from _choices(parameter.choices, MOST_EXPLAINED)


def _takes(parameter: Parameter) -> str:
    if parameter.kind == "number":
        text = f"a whole number from {parameter.least:,} to {parameter.most:,}"
    elif parameter.kind == "choice" and not parameter.choices:
        text = "there is none to choose just now"
    else:
        text = _KINDS[parameter.kind].format(*(choice.value for choice in parameter.choices), "")
    if parameter.also:
        text += f", or {_KINDS[parameter.also]}"
    if parameter.quoted:
        text += "; one of your own goes in quotes"
    return f"{text} (one or more)" if parameter.many else text


def _choices(choices: Sequence[Choice], most_explained: int) -> Iterator[str]:
    order = list(dict.fromkeys(choice.group for choice in choices))
    by_group = sorted(choices, key=lambda choice: order.index(choice.group))
    is_explained = len(choices) <= most_explained and any(choice.help for choice in choices)
    for group, alike in groupby(by_group, key=lambda choice: choice.group):
        heading = f"{group}: " if group and len(order) > 1 else ""
        if not is_explained:
            yield _wrapped(heading + ", ".join(choice.value for choice in alike), " " * 6, 8)
            continue
        if heading:
            yield f"    {heading}".rstrip()
        width = max(len(choice.value) for choice in choices) + 1
        yield from (_row(choice.value, choice.help, width, 6) for choice in alike)


def price_list(commands: Sequence[Description], name: str) -> Iterator[str]:
    """What the figure of these commands can buy and sell, at that figure's prices."""
    trades = {c.verb: c for c in commands if c.by == "figure" and c.parameters}
    if "buy" not in trades:
        raise Refused("rule", "This game has no shops.")
    for verb, heading in (("buy", f"For sale to {name}:"), ("sell", f"{name} can sell:")):
        wares = trades[verb].parameters[0].choices if verb in trades else ()
        if priced := [ware for ware in wares if ware.help]:
            yield heading
            yield from _choices(priced, len(priced))
        elif verb == "buy":
            yield 'Nothing here has a price. The GM can state one: buy "Old Map" 30'
    if not trades["buy"].timely:
        yield f"{name} cannot buy or sell just now."

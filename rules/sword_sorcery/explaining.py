"""Putting on record why a number is what it is."""

from questlog.engine.api import Figure, Reckoning, Table, words
from questlog.projections.narration import change_text


def explained(table: Table, figure: Figure, reckoning: Reckoning) -> int:
    """The value of a number that no roll records, with each of its modifiers put on record."""
    for modifier in (m for m in reckoning.modifiers if m.op != "base"):
        with table.citing(modifier.rule), table.secretly(modifier.audience):
            table.say(figure, f"{figure}'s {words(modifier.stat)}: {change_text(modifier)}.")
    return reckoning.value


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"

"""The order of play within one cast of a fishing line."""

from enum import StrEnum

from questlog.authoring import STAY, Figure, Machine, Table, To
from questlog.rules.northwind.components import FATE

ATTEMPTS, NEEDED = "attempts-left", "guesses-needed"  # Counters of the angler.


class Fishing(StrEnum):
    WAITING = "waiting"
    GUESSING = "guessing"


def _has_guessed_enough(table: Table, hero: Figure) -> bool:
    return table.counter(hero, NEEDED) <= 0


def _can_guess_no_more(table: Table, hero: Figure) -> bool:
    return table.counter(hero, ATTEMPTS) <= 0 or not table.decks.size(FATE)


FISHING = Machine(
    "fishing",
    "northwind.fishing.guess",
    list(Fishing),
    {
        "cast": {Fishing.WAITING: Fishing.GUESSING},
        "guess": {Fishing.GUESSING: STAY},
        "land": {Fishing.GUESSING: To(Fishing.WAITING, _has_guessed_enough)},
        "lose-fish": {Fishing.GUESSING: To(Fishing.WAITING, _can_guess_no_more)},
        "reel-in": {Fishing.GUESSING: Fishing.WAITING},  # The turn or the quest is cut short.
    },
    per_figure=True,
)

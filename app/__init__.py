"""Questlog referees tabletop dungeon crawls, with exact replay, undo and audit."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from questlog.checking import check
    from questlog.engine.notation import Command
    from questlog.events.errors import Damaged, FileProblem, QuestlogError, Refused
    from questlog.files import import_game, recover, verify
    from questlog.game import Game
    from questlog.simulation import simulate

__all__ = [
    "Command",
    "Damaged",
    "FileProblem",
    "Game",
    "QuestlogError",
    "Refused",
    "check",
    "import_game",
    "recover",
    "simulate",
    "verify",
]

# Lazy, so that importing a lower layer loads nothing above it.
_HOMES = {
    "checking": ("check",),
    "engine.notation": ("Command",),
    "events.errors": ("Damaged", "FileProblem", "QuestlogError", "Refused"),
    "files": ("import_game", "recover", "verify"),
    "game": ("Game",),
    "simulation": ("simulate",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

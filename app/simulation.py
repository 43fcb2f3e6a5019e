"""Simulation, with the shipped packs and the user's files."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path

from questlog.engine.rulebook.book import Library
from questlog.files import AnyPath
from questlog.game import setup_of
from questlog.replays import simulate as simulation
from questlog.replays.audit.verify import Progress
from questlog.rules import find_pack
from questlog.session import read_document


def simulate(
    rules: str | Sequence[str] = ("heroquest",),
    games: int = 100,
    seed: str | int = "",
    *,
    quest: AnyPath = "",
    party: AnyPath = "",
    content: Sequence[AnyPath] = (),
    options: Mapping[str, object] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    save_in: AnyPath | None = ".",
    library: Library = find_pack,
) -> simulation.Summary:
    """Let bots play many games, here or on any executor. Games that fail go to `save_in`."""
    setup = setup_of(rules, quest, party, content, options or {}, seed=str(seed))
    trial = simulation.Trial(library, setup, read_document)
    folder = None if save_in is None else Path(save_in)
    return simulation.simulate(trial, games, executor, progress, folder)

"""Simulation, with the shipped packs and the user's files."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import cache
from pathlib import Path
from typing import Any, TypedDict, Unpack, overload

from questlog.engine.rulebook.book import Library
from questlog.files import AnyPath
from questlog.game import setup_of
from questlog.replays import simulate as simulation
from questlog.replays.history import Progress
from questlog.replays.simulate.comparison import Comparison
from questlog.replays.simulate.summary import Summary
from questlog.replays.simulate.trial import Trial
from questlog.rules import find_pack
from questlog.session import read_document


class _Settings(TypedDict, total=False):
    quest: AnyPath
    party: AnyPath
    content: Sequence[AnyPath]
    options: Mapping[str, object] | None
    executor: Executor | None
    progress: Progress | None
    save_in: AnyPath | None
    library: Library


@overload
def simulate(
    rules: str | Sequence[str] = ...,
    games: int = ...,
    seed: str | int = ...,
    *,
    versus: None = None,
    **settings: Unpack[_Settings],
) -> Summary: ...


@overload
def simulate(
    rules: str | Sequence[str] = ...,
    games: int = ...,
    seed: str | int = ...,
    *,
    versus: Mapping[str, Any],
    **settings: Unpack[_Settings],
) -> Comparison: ...


def simulate(
    rules: str | Sequence[str] = ("heroquest",),
    games: int = 100,
    seed: str | int = "",
    *,
    quest: AnyPath = "",
    party: AnyPath = "",
    content: Sequence[AnyPath] = (),
    options: Mapping[str, object] | None = None,
    versus: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    save_in: AnyPath | None = ".",
    library: Library = find_pack,
) -> Summary:
    """Let bots play many games, here or on any executor. Games that fail go to `save_in`.

    `versus` holds options to change, or other packs under "rules". Each seed is then played
    both ways, and the summary is a `Comparison`.
    """
    options = options or {}
    sides = [(rules, options)]
    if versus is not None:
        changed = {**options, **versus}
        sides.append((changed.pop("rules", rules), changed))
    setups = [
        setup_of(packs, quest, party, content, chosen, seed=str(seed)) for packs, chosen in sides
    ]
    read_once = cache(read_document)
    trials = [Trial.prepare(library, setup, read_once) for setup in setups]
    folder = None if save_in is None else Path(save_in)
    return simulation.simulate(trials, games, executor, progress, folder)

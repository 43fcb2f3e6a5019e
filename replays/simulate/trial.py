"""One set of rules and files, and the games that bots play with it."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Self

from attrs import evolve, frozen

from questlog.engine.decide.driver import follow
from questlog.engine.decide.referee import Decision
from questlog.engine.rulebook.book import Library
from questlog.engine.table.inputs import no_files
from questlog.events import vocabulary as ev
from questlog.events.parts import DEAD, HERO, IN_PLAY
from questlog.events.store.file import FileLog
from questlog.projections.state import State
from questlog.replays import history
from questlog.replays.opening import Setup, opening
from questlog.replays.timeline import Timeline

_NOT_PLAY = (ev.OptionSet, ev.StatChanged)  # They cite rules that have not fired.


@frozen
class Played:
    """How one game went. It has either an outcome or an error."""

    outcome: str
    error: str
    deaths: int
    entries: int
    rounds: int
    rules_fired: Counter[str]

    @property
    def won(self) -> bool:
        return self.outcome == "won"


@frozen
class Trial:
    """All that a worker needs. It holds the text of the user's files, which a worker lacks."""

    library: Library
    setup: Setup
    files: Mapping[str, str]

    @classmethod
    def prepare(cls, library: Library, setup: Setup, read_file: Callable[[str], str]) -> Self:
        """Set up one game, to refuse a bad set-up at once and to gather the files it reads."""
        files: dict[str, str] = {}

        def read_and_keep(name: str) -> str:
            files[name] = read_file(name)
            return files[name]

        _, decisions = opening(library, setup, read_and_keep)
        list(decisions)
        return cls(library, setup, files)

    def _read_file(self, name: str) -> str:
        return self.files[name] if name in self.files else no_files(name)

    def game(self, index: int) -> Iterator[Decision]:
        """It is seeded from the trial's seed and `index` alone, so it goes the same anywhere."""
        setup = evolve(self.setup, seed=f"{self.setup.seed}/{index}", bots=True)
        referee, first = opening(self.library, setup, self._read_file)
        for decision in first:
            yield decision
        yield from follow(referee, decision.state, bots=True)

    def play(self, index: int) -> Played:
        cited: list[str] = []
        deaths = rounds = entries = 0
        outcome = ""
        try:
            for decision in self.game(index):
                outcome, entries = decision.state.outcome, decision.state.entry
                cited += _rules_cited(decision)
                for event in decision.events:
                    if type(event) is ev.RoundBegun:
                        rounds += 1
                    elif isinstance(event, ev.FigureRemoved) and _hero_died(event, decision):
                        deaths += 1
        except Exception as crash:  # A simulation is there to find these.
            return Played("", f"crashed: {crash!r}", deaths, entries, rounds, Counter(cited))
        error = "" if outcome else _why_stuck(decision.state)
        return Played(outcome, error, deaths, entries, rounds, Counter(cited))

    def save(self, index: int, folder: Path) -> Path:
        """Play a failed game again, which goes the same way, into a file."""
        path, copies = folder / f"failed-{index}.questlog", 0
        while os.path.lexists(path):
            copies += 1
            path = folder / f"failed-{index}-{copies}.questlog"
        with FileLog.create(path) as log:
            timeline, game = Timeline(log), self.game(index)
            while True:
                try:
                    decision = next(game)
                except Exception:  # The end of the game, or the same crash again.
                    return path
                timeline.append(decision)


def _why_stuck(state: State) -> str:
    if state.options.get("positions") == "table":
        return "stuck: with no positions it waits for a real GM, so leave out positions=table"
    return "stuck: the bots could not finish it"


def _rules_cited(decision: Decision) -> set[str]:
    rules: set[str] = set()
    for event in decision.events:
        if type(event) is ev.DiceRolled:
            rules.update(history.cited(event))
        elif type(event) not in _NOT_PLAY:
            rules.add(event.rule)
    return rules


def _hero_died(event: ev.FigureRemoved, decision: Decision) -> bool:
    figure = decision.state.figures.get(event.figure)
    if figure is None or HERO not in figure.tags:
        return False
    return event.status == DEAD and figure.status != IN_PLAY

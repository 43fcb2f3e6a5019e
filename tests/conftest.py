"""Shared fixtures, and a check that a full run cites every rule with mechanics."""

from pathlib import Path

import pytest
from hypothesis.internal.conjecture import providers
from stopped import unpack

from questlog import Game
from questlog.events import vocabulary as ev
from questlog.events.errors import Refused
from questlog.replays.history import cited
from questlog.replays.timeline import Timeline
from questlog.rules import find_pack, pack_names

CITED = set()


@pytest.fixture(autouse=True)
def _same_examples_in_any_order(monkeypatch):
    """Hypothesis draws on constants in the modules loaded so far, and has no setting to stop it."""
    if hasattr(providers, "_get_local_constants"):
        monkeypatch.setattr(providers, "_get_local_constants", lambda: providers._local_constants)


@pytest.fixture
def stored(tmp_path):
    """Opens a copy of a game from `fixtures/stopped`."""
    games = []

    def open_game(name):
        games.append(Game.open(unpack(name, tmp_path / f"{len(games)}.questlog")))
        return games[-1]

    yield open_game
    for game in games:
        game.close()


def pytest_addoption(parser):
    parser.addoption("--cites", default="", help="also check the citations of these packs")


@pytest.fixture(autouse=True, scope="session")
def _collect_citations():
    append, refuse = Timeline.append, Refused.__init__

    def noting_append(self, made, *args):
        # Setting a pack's defaults cites their rules without playing them.
        played = (event for event in made.events if not isinstance(event, ev.OptionSet))
        CITED.update(rule for event in played for rule in cited(event))
        return append(self, made, *args)

    def noting_refusal(self, *args, **kwargs):
        refuse(self, *args, **kwargs)
        CITED.add(self.rule)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Timeline, "append", noting_append)
        patch.setattr(Refused, "__init__", noting_refusal)
        yield


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    CITED.update(getattr(node, "workeroutput", {}).get("cited", ()))


def pytest_sessionfinish(session, exitstatus):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["cited"] = sorted(CITED)
        return
    option = config.option
    chosen = option.keyword or option.markexpr or option.collectonly or getattr(option, "lf", False)
    whole = not chosen and [Path(arg).resolve() for arg in config.args] == [Path(__file__).parent]
    packs = ["core", *pack_names()] if whole else filter(None, option.cites.split(","))
    rules = [rule for name in packs for rule in find_pack(name).rules.values()]
    missed = [rule.id for rule in rules if not rule.descriptive and rule.id not in CITED]
    if missed and exitstatus == pytest.ExitCode.OK:
        print(f"\nFAILED: no event, modifier or refusal cited {', '.join(missed)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

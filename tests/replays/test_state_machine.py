"""Every pack, in every mode, under play, overrides, undo, amend and reopening in any order.

QUESTLOG_EXAMPLES=200 searches harder, and with fresh seeds.
"""

import os
from contextlib import suppress
from itertools import pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from playing import new_game, play_randomly

from questlog import Game, Refused, import_game
from questlog.events.entry import AUTO, COMMAND, JOINED, PLAY
from questlog.events.store.codec import pack as packed
from questlog.events.vocabulary import Interposed
from questlog.projections.fold import fold
from questlog.projections.state import State
from questlog.rules import pack_names
from questlog.web import views

MODES = ("start", "fight", "table-dice", "no-positions")
EXAMPLES = os.environ.get("QUESTLOG_EXAMPLES")
SETTINGS = settings(
    max_examples=int(EXAMPLES or 3),
    stateful_step_count=30,
    derandomize=not EXAMPLES,
    database=None,
    deadline=None,
    phases=[Phase.generate, Phase.shrink] if EXAMPLES else [Phase.generate],
    suppress_health_check=list(HealthCheck),
)
# An index is taken modulo the length of whatever it picks from, so that it shrinks.
PICK = st.integers(0, 10_000)
OVERRIDES = (
    "gm wound {} 1",
    "gm wound {} 50",
    "gm heal {} 2",
    "gm remove {}",
    "gm turn {}",
    'gm give {} "odd key"',
    'gm effect {} "hexed" hidden',
    "gm allow {} end",
    "gm fresh-luck",
)


def pick(values, index):
    values = list(values)
    return values[index % len(values)]


def _interposes(event):
    return isinstance(event, Interposed)


class Evening(RuleBasedStateMachine):
    def __init__(self, pack, mode):
        super().__init__()
        self.pack, self.mode = pack, mode
        self.folder = TemporaryDirectory()
        self.digests = {}
        self.copies = 0
        self.game = None

    @initialize(seed=st.integers(0, 99))
    def begin(self, seed):
        self.game, _ = new_game(None, self.pack, seed, self.mode)

    def _path(self, ending):
        self.copies += 1
        return Path(self.folder.name, f"{self.copies}.{ending}")

    def _commands(self):
        return [item.entry for item in self.game.log(tail=40) if item.entry.kind == COMMAND]

    def _typed_commands(self):
        """Less a turn's end that the next command implied, and a setting given at a question."""
        given = [item.entry for item in self.game.log(tail=40) if item.entry.kind != AUTO]
        implied = {entry.number for entry, after in pairwise(given) if after.kind == JOINED}
        whole = (entry for entry in self._commands() if entry.number not in implied)
        return [entry for entry in whole if not any(map(_interposes, entry.events))]

    def _try(self, line):
        """A line that is refused must change nothing."""
        before = self.game.last, self.game.now.digest
        try:
            self.game.do(line)
        except Refused:
            assert (self.game.last, self.game.now.digest) == before

    @rule(picks=st.lists(st.tuples(PICK, PICK), min_size=4, max_size=12))
    def play_listed_actions(self, picks):
        # A verb is picked first, so that a hundred squares to move to do not crowd out the rest.
        for which_verb, which_action in picks:
            actions = self.game.actions()
            assert bool(actions) != self.game.now.over
            if actions:
                verb = pick(sorted({action.verb for action in actions}), which_verb)
                self.game.do(pick((a for a in actions if a.verb == verb), which_action))

    @precondition(lambda self: self.game.now.state.figures)
    @rule(line=st.sampled_from(OVERRIDES), who=PICK)
    def override(self, line, who):
        self._try(line.format(pick(self.game.now.state.figures, who)))

    @precondition(_commands)
    @rule(which=PICK)
    def repeat_an_old_line(self, which):
        self._try(pick(self._commands(), which).line)

    @precondition(_commands)
    @rule()
    def undo_and_redo(self):
        before = self.game.now
        self.game.undo()
        self.game.redo()
        assert (self.game.now.entry, self.game.now.digest) == (before.entry, before.digest)

    @rule(which=PICK)
    def go_back(self, which):
        entry = pick(self.digests, which)
        self.game.undo(to=entry)
        assert self.game.now.entry == entry

    @precondition(_typed_commands)
    @rule(which=PICK)
    def amend_a_command_to_itself(self, which):
        command, digest = pick(self._typed_commands(), which), self.game.now.digest
        preview = self.game.amend(command.number, replace=command.line)
        assert (preview.altered, preview.illegal, preview.needed) == ([], [], [])
        self.game.accept(preview)
        assert self.game.now.digest == digest

    @precondition(_commands)
    @rule(which=PICK, keep=st.booleans())
    def amend_a_command_away(self, which, keep):
        command, digest, last = pick(self._commands(), which), self.game.now.digest, self.game.last
        with suppress(Refused):
            preview = self.game.amend(command.number, remove=True, drop=True)
            assert self.game.last == last
            self.game.accept(preview)
            if keep:
                return
            self.game.undo()
        assert self.game.now.digest == digest

    @rule()
    def reopen(self):
        """The first time, by way of an export, since the game starts in memory."""
        before = self.game.now.state
        if not hasattr(self, "file"):
            self.game.export(export := self._path("jsonl"))
            self.file = self._path("questlog")
            import_game(export, self.file)
        self.game.close()
        self.game = Game.open(self.file)
        assert self.game.now.state == before

    @rule(which=PICK)
    def explain(self, which):
        why = self.game.why(pick(self.digests, which))
        cited = {cause.rule for _, cause in why.cause.walk() if cause.rule}
        assert cited == {citation.rule.id for citation in why.rules}

    @invariant()
    def an_entry_always_has_the_same_digest(self):
        now = self.game.now
        assert self.digests.setdefault(now.entry, now.digest) == now.digest

    def teardown(self):
        try:
            if self.game:
                self._check_the_record()
                for seat in list(self.game.now.state.seats)[-2:]:
                    self._check_the_view_of(seat)
                self.game.close()
        finally:
            self.folder.cleanup()

    def _check_the_record(self):
        verdict = self.game.verify()
        assert verdict.findings == verdict.skipped == []
        assert self.game.replay().state == self.game.now.state
        for entry, digest in self.digests.items():
            assert self.game.at(entry).digest == digest

    def _check_the_view_of(self, seat):
        game, state = self.game, State()
        for entry in (item.entry for item in game.log(seat) if item.entry.kind in PLAY):
            fold(state, entry.number, entry.seat, entry.line, entry.events)
        view = game.at(seat=seat)
        for part in ("figures", "places", "features", "counters", "markers", "pools", "seen"):
            assert getattr(state, part) == getattr(view.state, part)
        assert seat == "gm" or b'"gm"]' not in packed([view.state.features, view.state.effects])
        assert game.receipt() in str(game.recap(seat))
        assert all(0 <= tally.chance <= 1 for tally in game.dice(seat).tallies)
        assert views.table(game, seat, views.Attention())["entry"] == game.now.entry
        game.export(self._path("md"), seat)
        for id, sheet in view.sheets.items():
            assert str(game.why(id, seat=seat)).startswith(sheet.name)


@pytest.mark.parametrize(("pack", "mode"), list(product(pack_names(), MODES)))
def test_an_evening(pack, mode):
    run_state_machine_as_test(lambda: Evening(pack, mode), settings=SETTINGS)


def test_the_same_seed_and_lines_give_the_same_game():
    first, rng = new_game(None, "taint", 7, "fight")
    second, _ = new_game(None, "taint", 7, "fight")
    second.script(play_randomly(first, rng, 40))
    assert second.now.digest == first.now.digest

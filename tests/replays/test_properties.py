"""What must hold in every game, checked on seeded random play of every pack."""

import os
import random

import pytest
from playing import new_game, play_randomly, random_line

from questlog import Game, Refused, import_game
from questlog.events.entry import COMMAND, PLAY
from questlog.events.store.codec import pack as packed
from questlog.projections.fold import fold
from questlog.projections.state import State
from questlog.rules import pack_names
from questlog.web import views

# QUESTLOG_SEEDS=50 searches harder.
SEEDS = range(int(os.environ.get("QUESTLOG_SEEDS", "1")))
MODES = ("start", "fight", "table-dice", "no-positions")
GAMES = [(pack, mode, seed) for pack in pack_names() for mode in MODES for seed in SEEDS]
STEPS = 60


@pytest.fixture(scope="module", params=GAMES, ids=lambda game: "-".join(map(str, game)))
def played(request, tmp_path_factory):
    """A game file, and the digest seen after each of its commands."""
    pack, mode, seed = request.param
    game, rng = new_game(None, pack, seed, mode)
    digests = {}
    for _ in range(STEPS):
        if game.now.over:
            break
        game.do(random_line(game, rng))
        digests[game.now.entry] = game.now.digest
        if rng.random() < 0.08:
            game.undo()
    folder = tmp_path_factory.mktemp("game")
    game.export(folder / "game.jsonl")
    import_game(folder / "game.jsonl", folder / "game.questlog")
    return (folder / "game.questlog").read_bytes(), digests


@pytest.fixture
def path(played, tmp_path):
    (path := tmp_path / "game.questlog").write_bytes(played[0])
    return path


@pytest.fixture
def game(path):
    with Game.open(path) as game:
        yield game


def sample(values, count):
    values = list(values)
    return random.Random(0).sample(values, min(count, len(values)))


def test_every_listed_action_is_accepted(game, played):
    for entry in sample(played[1], 6):
        game.undo(to=entry)
        assert bool(game.actions()) != game.now.over
        for action in sample(game.actions(), 8):
            assert "would be accepted" in str(game.why_not(action.line))


def test_undo_to_any_entry_gives_its_digest_also_after_reopening(path, played):
    for entry in sample(played[1], 6):
        with Game.open(path) as game:
            game.undo(to=entry)
        with Game.open(path) as game:
            assert (game.now.entry, game.now.digest) == (entry, played[1][entry])
            assert game.now.over or game.do(game.actions()[0]).entries


def test_checkpoints_agree_with_a_full_replay(game, played):
    for entry, digest in played[1].items():
        assert game.at(entry).digest == digest
    for entry in sample(played[1], 4):
        assert game.at(entry).state == game.replay(entry).state


def test_a_refused_command_changes_nothing(game, path):
    before, digest, refusals = path.read_bytes(), game.now.digest, 0
    lines = [x.entry.line for x in game.log() if x.entry.kind == COMMAND]
    for line in (*sample(lines, 15), "nobody does this", "dice 99 skulls", "gm"):
        if "would be refused" in str(game.why_not(line)):
            with pytest.raises(Refused):
                game.do(line)
            refusals += 1
    assert refusals >= 3
    assert (path.read_bytes(), game.now.digest) == (before, digest)


def test_it_verifies(game):
    verdict = game.verify()
    assert verdict.findings == verdict.skipped == []


def test_amending_a_command_to_itself_changes_no_digest(game):
    digest, here = game.now.digest, game.now.entry
    commands = [x.entry for x in game.log(tail=60) if x.entry.kind == COMMAND]
    for command in sample(commands, 2):
        preview = game.amend(command.number, replace=command.line)
        assert (preview.altered, preview.illegal, preview.needed) == ([], [], [])
        game.accept(preview)
        assert game.now.digest == digest
        game.undo()
        assert (game.now.entry, game.now.digest) == (here, digest)
    assert game.verify().findings == []


def test_amend_then_undo_restores_the_digest(game):
    digest, last = game.now.digest, game.last
    commands = [x.entry for x in game.log(tail=40) if x.entry.kind == COMMAND]
    for command in sample(commands, 3):
        try:
            preview = game.amend(command.number, remove=True, drop=True)
            assert game.last == last
            game.accept(preview)
        except Refused:
            assert game.last == last
        else:
            game.undo()
        assert game.now.digest == digest
        last = game.last
    assert game.verify().findings == []


def test_a_seat_can_fold_what_it_is_shown_into_the_table_that_it_is_shown(game):
    for seat in game.now.state.seats:
        state = State()
        for entry in (x.entry for x in game.log(seat) if x.entry.kind in PLAY):
            fold(state, entry.number, entry.seat, entry.line, entry.events)
        view = game.at(seat=seat).state
        for part in ("figures", "places", "features", "counters", "markers", "pools", "seen"):
            assert getattr(state, part) == getattr(view, part)
        assert seat == "gm" or b'"gm"]' not in packed([view.features, view.effects])


def test_any_entry_can_be_explained(game, played):
    for entry in sample(played[1], 8):
        why = game.why(entry)
        cited = {cause.rule for _, cause in why.cause.walk() if cause.rule}
        assert cited == {citation.rule.id for citation in why.rules}


def test_every_report_can_be_made_for_every_seat(game, tmp_path):
    for seat in sample(game.now.state.seats, 2):
        assert game.receipt() in str(game.recap(seat))
        assert all(0 <= tally.chance <= 1 for tally in game.dice(seat).tallies)
        assert views.table(game, seat)["entry"] == game.now.entry
        game.export(tmp_path / f"{seat}.md", seat)
        for id, sheet in game.at(seat=seat).sheets.items():
            assert str(game.why(id, seat=seat)).startswith(sheet.name)


def test_the_same_seed_and_lines_give_the_same_game():
    first, rng = new_game(None, "taint", 7, "fight")
    second, _ = new_game(None, "taint", 7, "fight")
    second.script(play_randomly(first, rng, 40))
    assert second.now.digest == first.now.digest

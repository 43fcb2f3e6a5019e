"""A player learns nothing from a line that writes nothing, and never types the engine's luck."""

import random
import re
from functools import cache
from itertools import islice

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import new_game, random_line, refusal, settle
from staging import run

from questlog import Game, Refused
from questlog.engine.decide.referee import Referee
from questlog.engine.table.inputs import Inputs
from questlog.events.vocabulary import CardDrawn, DiceRolled
from questlog.rules import find_pack, pack_names

QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=30)
TAILS = [
    *["", "", "", "dice 1", "6", "total 7", "dice 6 6 6", "dice s s s", "2 skulls 0 blocks"],
    *["1 hit", "card gold-100", "choose yes", "choose no dice 6", "found card", "banana"],
]
OTHER_LINES = ["attack zzz", "zzz", "continue", "undo", "end", "roll", "gm won", "dice 6"]
PICKS = st.lists(st.tuples(st.integers(0, 999), st.sampled_from(TAILS)), min_size=1, max_size=3)


def staged(pack, mode):
    """A game in which a player is to act, that player's seat, and lines worth trying."""
    game, rng = new_game(None, pack, 1, mode)
    for _ in range(60):
        seats = [s for s in game.now.state.seats if s != "gm" and len(game.actions(s)) > 2]
        if seats and not game.now.question:
            break
        game.do(random_line(game, rng))
    by_verb = {}
    for action in game.actions(seats[0]):
        by_verb.setdefault(action.verb, []).append(action.line)
    lines = [line for some in by_verb.values() for line in rng.choices(some, k=4)]
    return game, seats[0], [*lines, *OTHER_LINES]


def seen_by(game, seat):
    return evolve(game.at(seat=seat).state, entry=0, began=0, depth=0)


def hide_things(game, seat, lines, rng):
    """Effects on the figures of other seats, and traps where the player may go."""
    traits = game.rulebook.traits
    effects = [name for name, trait in traits.items() if trait.kind == "effect"]
    others = [f.id for f in game.now.state.figures.values() if f.seat != seat and not f.status]
    secrets = [f"gm effect {id} {rng.choice(effects)} hidden" for id in others]
    squares = re.findall(r"move ([a-z]\d+)", " ".join(lines))
    secrets += [f"gm place {rng.choice(['spear', 'pit'])} {at} hidden" for at in squares]
    for line in secrets:
        entry, view = game.now.entry, seen_by(game, seat)
        try:
            game.do(line)
        except Refused:
            continue
        if seen_by(game, seat) != view:  # It showed, and so is no secret.
            game.undo(to=entry)


@cache
def twins(pack, mode):
    """Two games that look the same to a seat, with other hidden things and other dice to come."""
    plain, seat, lines = staged(pack, mode)
    secret, _, _ = staged(pack, mode)
    hide_things(secret, seat, lines, random.Random(pack))
    assert seen_by(plain, seat) == seen_by(secret, seat)
    assert plain.now.state.effects != secret.now.state.effects
    secret._referee = Referee(find_pack, Inputs(lambda: {1: "another secret"}))
    return [(game, game.now.entry) for game in (plain, secret)], seat, lines


def chosen(lines, picks):
    return [f"{lines[n % len(lines)]} {tail}".strip() for n, tail in picks]


def unrecorded_reply(game, seat, script):
    """The refusal of a script, or None if anything was written."""
    last = game.last
    try:
        game.script(script, seat)
    except Refused as refused:
        return None if game.last > last else re.sub(r"Entry \d+", "Entry", str(refused))
    return None


@pytest.mark.parametrize("mode", ["fight", "table-dice"])
@pytest.mark.parametrize("pack", pack_names())
@QUICK
@given(picks=PICKS)
def test_games_that_differ_in_secrets_answer_a_player_alike(pack, mode, picks):
    games, seat, lines = twins(pack, mode)
    script = chosen([line for line in lines if line != "undo"], picks)
    replies = []
    for game, start in games:
        game.undo(to=start)
        why_not = str(game.why_not(script[0], seat=seat))
        replies.append((game.actions(seat), why_not, unrecorded_reply(game, seat, script)))
    assert replies[0] == replies[1]
    assert not re.search(r"\b_\w", str(replies[0][1:]))


@cache
def engine_game(pack):
    game, seat, lines = staged(pack, "fight")
    return game, game.now.entry, seat, lines


@pytest.mark.parametrize("pack", pack_names())
@QUICK
@given(picks=PICKS)
def test_a_seat_with_engine_luck_never_gets_an_entered_roll_or_card(pack, picks):
    game, start, seat, lines = engine_game(pack)
    game.undo(to=start)
    first = game.last + 1
    for line in chosen(lines, picks):
        unrecorded_reply(game, seat, [line])
        settle(game, random.Random(line))
    for event in (e for n in range(first, game.last + 1) for e in game.entry(n).events):
        if isinstance(event, CardDrawn) or (isinstance(event, DiceRolled) and event.count):
            assert event.key


@pytest.mark.parametrize("pack", pack_names())
def test_lines_that_a_player_can_give_one_by_one_can_be_given_as_a_script(pack):
    game, seat, _ = staged(pack, "table-dice")
    rng, start, lines = random.Random(pack), game.now.entry, []
    while len(lines) < 12 and (actions := game.actions(seat)):
        lines.append(rng.choice(actions).line)
        game.do(lines[-1], seat)
    end = game.now.state
    game.undo(to=start)
    again = game.script(lines, seat).now.state
    assert (again.places, again.counters) == (end.places, end.counters)


def test_hidden_goals_are_not_taken_for_met_in_a_players_script():
    game = Game.create(None, seed=3, dice="table")
    game.script(["roll dice 3 3", "move d2", "end"], "barbarian")
    assert game.now.state.places["barbarian"] == "d2"


@pytest.mark.parametrize("pack", pack_names())
def test_every_offered_answer_is_accepted_with_or_without_its_verb(pack):
    game, rng = new_game(None, pack, 2, "no-positions")
    for _ in range(40):
        if game.now.over:
            break
        if question := game.now.question:
            for option in islice(question.options, 6):
                for line in (option, f"{question.verb} {option}"):
                    assert "would be accepted" in str(game.why_not(line, seat=question.seat))
        game.do(random_line(game, rng))


@pytest.mark.parametrize("dice", ["engine", "table"])
def test_a_trap_cannot_be_felt_for(dice):
    game = Game.create(None, quest="printed", seed=7, dice=dice)
    game.script(["found b2", "gm place spear d2 hidden", "roll dice 6 6"])
    for tail in ("dice 1", "dice s", "1 skull", "choose yes"):
        onto, past = (f"move {square} {tail}" for square in ("d2", "b4"))
        said = [str(refusal(game, line, "barbarian")) for line in (onto, past)]
        assert said[0].replace("d2", "b4") == said[1]
        assert "would be refused" in str(game.why_not(onto, seat="barbarian"))


def test_a_failing_script_leaves_open_the_door_that_it_looked_behind():
    game = Game.create(None, seed=3)
    game.script(["gm move barbarian e3", "roll"])
    with pytest.raises(Refused, match="what it played is saved"):
        game.script(["open e3", "attack zzz"], "barbarian")
    assert game.now.state.features["door-e3-f3"].state == "open"


def test_a_script_with_a_fault_that_the_player_could_foresee_plays_nothing():
    game = Game.create(None, seed=3)
    last = game.do("roll").now.entry
    with pytest.raises(Refused, match="Line 2"):
        game.script(["move d2", "attack zzz"], "barbarian")
    assert game.last == last


@pytest.mark.parametrize(("seat", "kept"), [("barbarian", 1), ("gm", 0)])
def test_a_roll_that_a_player_has_seen_stays_on_the_record(tmp_path, seat, kept):
    with Game.create(path := tmp_path / "g.questlog", seed=3) as game:
        last = game.last
    assert "Line 2" in run("do", path, "barbarian roll", "move zzz", "--as", seat).output
    with Game.open(path) as game:
        assert game.last == last + kept


def test_a_refusal_shows_no_private_name():
    game = Game.create(None, seed=3)
    game.script(["roll", "move d2"])
    for line in ("gm clear barbarian x", "gm set elf x 1", "gm flip quest x off"):
        assert "_" not in str(refusal(game, line))

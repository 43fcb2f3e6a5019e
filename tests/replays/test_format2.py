"""Games that release 0.2.0 stopped anywhere go on whole. Never regenerate these files."""

import random

import pytest
from playing import play_randomly
from stopped import games_in, question_at, some_stops, stop_at, stops_of

from questlog.rules import pack_names

GAMES = games_in("format2")
every_game = pytest.mark.parametrize("name", GAMES)


@pytest.mark.parametrize("pack", pack_names())
def test_every_pack_has_stops_at_a_question_and_in_play(pack):
    games = [name for name in GAMES if name.startswith(f"format2/{pack}.")]
    stops = [stop for name in games for stop in stops_of(name).values()]
    assert {bool(stop["question"]) for stop in stops} == {True, False}


@pytest.mark.parametrize("name", games_in("") + GAMES)
def test_every_stop_in_either_format_shows_the_same_sheets_and_question(stored, name):
    game = stored(name)
    for entry, stop in stops_of(name).items():
        position = game.at(entry)
        assert {id: str(sheet) for id, sheet in position.sheets.items()} == stop["sheets"]
        assert question_at(position) == stop["question"]


@every_game
def test_it_offers_what_it_offered_plays_on_and_verifies(stored, name):
    game, stops, rng = stored(name), stops_of(name), random.Random(name)
    receipts = [game.receipt()]
    for entry in some_stops(name, 6):
        stop_at(game, entry)
        verbs = {f"{action.actor} {action.verb}" for action in game.actions()}
        assert verbs == set(stops[entry]["verbs"]), entry
        play_randomly(game, rng, 2)
    assert game.verify(receipts).findings == []

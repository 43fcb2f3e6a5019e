import random
from collections import Counter

import pytest
from delving import deal
from playing import settle

from questlog import Game
from questlog.rules.warhammer_quest.tiles import Footprint

ROOMS = ["collapsed-passage", "dungeon-cell", "guard-room", "torture-chamber", "well-of-doom"]


def begun(**settings):
    return deal("sewer", "al wizard", **settings).play("card sewer")


def labels(scene, kind="section"):
    return [feature.label for feature in scene.features(kind)]


@pytest.mark.parametrize(
    ("depth", "lower"), [("eight-plus-objective", 9), ("within-last-eight", 8)]
)
def test_the_deck_has_seventeen_cards_with_the_objective_near_the_bottom(depth, lower):
    s = begun(options={"objective-depth": depth})
    assert s.pile("deck") == ("sewer", *["unseen-upper"] * (16 - lower), *["unseen-lower"] * lower)
    assert (s.pool("dungeon"), s.pool("sewer")) == (ROOMS, sorted(f"st{n}" for n in range(1, 27)))
    assert len(s.pile("event")) == 25


def laid_out(seed):
    """Open every doorway of a sewer that the engine deals."""
    game = Game.create(None, "sewer", seed=seed, positions="table", options={"monsters": "by-hand"})
    rng = random.Random(seed)
    for _ in range(40):
        settle(game, rng)
        doors = [
            f for f in game.now.state.features.values() if f.kind == "door" and f.state == "closed"
        ]
        if not doors or game.now.over:
            break
        game.do(f"gm allow barbarian explore {doors[0].id}")
    return game.now.state


@pytest.mark.parametrize("seed", range(6))
def test_eleven_tunnels_five_rooms_and_one_objective_are_dealt(seed):
    state = laid_out(seed)
    cards = [f.label for f in state.features.values() if f.kind == "section"]
    assert len(set(cards)) == len(cards) == 17 - len(state.piles["deck"])
    tunnels, left_over = sum(card.startswith("st") for card in cards), state.piles["deck"]
    assert tunnels <= 11 <= tunnels + len(left_over)
    assert len(set(cards) - set(ROOMS)) == tunnels + 1


def test_the_cards_of_a_blind_tunnel_go_behind_a_hidden_doorway_with_a_back_showing():
    s = begun().play("card st23; dice 2; card sewer")
    (door,) = s.features("door")
    assert (door.label, s.pile(door.id)[0], len(s.pile(door.id))) == ("hidden-doorway", "sewer", 16)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rules", "cards"), [("sewer", 17), ("warhammer-quest", 13)])
def test_no_tiles_overlap_and_no_card_is_lost_or_doubled(rules, cards, seed):
    game = Game.create(None, rules, seed=seed)
    settle(game, random.Random(seed))
    game.script(["gm seat all bot", "continue"])
    for entry in range(game.last // 10, game.last - 12, game.last // 10):
        if (state := game.at(entry).state).paused:
            continue
        sections = [f for f in state.features.values() if f.kind == "section"]
        cells = Counter(cell for section in sections for cell in Footprint.of(section).cells())
        piles = (pile for name, pile in state.piles.items() if name.startswith(("deck", "door")))
        assert (max(cells.values()), len(sections) + sum(map(len, piles))) == (1, cards)


def test_a_tunnel_runs_on_until_a_standard_back():
    s = begun().play("card st1; dice 2; card sewer; card st10; dice 2; card standard")
    assert (labels(s), labels(s, "door")) == (["st1", "st10"], ["open-tunnel-end", "doorway"])
    assert (s.features("door")[1].state, len(s.pile("door-2"))) == ("closed", 15)


def test_or_for_one_tile_alone():
    s = begun(options={"tunnel-chain": "one-tile"})
    s.play("card st1; dice 2; card sewer; card st10; dice 2; card sewer")
    assert (labels(s), s.pile("door-2")[0]) == (["st1", "st10"], "sewer")


def test_an_extra_door_divides_the_deck_and_keeps_its_card_hidden():
    s = begun().play("card st1; dice 1; card right; card sewer; card sewer; card st2").on()
    doors = {door.label: door for door in s.features("door")}
    assert labels(s) == ["st1", "st2"]
    assert (doors["extra-doorway"].state, s.pile(doors["extra-doorway"].id)[0]) == (
        "closed",
        "sewer",
    )
    # Of 16 cards, the first exit clockwise has those at even places, and one of them is now laid.
    assert Counter(s.pile(doors["extra-doorway"].id))["unseen-lower"] == 4
    assert Counter(s.pile(doors["doorway"].id))["unseen-lower"] == 5


def test_the_intersection_rolls_for_no_extra_door():
    s = begun().play("card st19")
    assert (s.question.purpose, len(s.features("door"))) == ("card-back", 3)


def test_a_tile_that_cannot_fit_makes_a_dead_end():
    s = begun().play(
        "card st11; dice 2;" + "card sewer; card st13; dice 2;" * 3 + "card sewer; card st1"
    )
    assert "The st1 does not fit: this is a dead end." in s.story
    (door,) = (door for door in s.features("door") if door.state == "closed")
    assert (len(s.pile(door.id)), s.pile(door.id)[0]) == (13, "=st1")


@pytest.mark.parametrize(("special", "asked"), [("[]", "power"), ('["tunnel-events"]', "event")])
def test_a_tunnel_has_no_event_unless_the_quest_says(sewer, special, asked):
    s = sewer(at="q40", quest=f"special = {special}").play("next; al explore card st1").on()
    assert s.play("al move r40; al end").question.purpose == asked


@pytest.mark.parametrize(
    ("card", "asked"),
    [
        ("guard-room", "event"),
        ("well-of-doom", "event"),
        ("torture-chamber", "event"),
        ("dungeon-cell", "power"),
        ("collapsed-passage", "power"),
    ],
)
def test_which_raised_rooms_bring_an_event(sewer, card, asked):
    s = sewer(at="q40").play(f"next; al explore card {card}").on().play("al move r40; al end")
    assert (s.question.purpose, s.features("water")) == (asked, [])


@pytest.mark.parametrize(("ruling", "asked"), [("first-entry", "power"), ("every-entry", "event")])
def test_coming_back_to_a_room(sewer, ruling, asked):
    s = (
        sewer(at="q40", options={"room-event": ruling})
        .play("next; al explore card guard-room")
        .on()
    )
    s.play("al move r40; al end; card slashed-throat").on().play("al move q40; al move r40; al end")
    assert s.question.purpose == asked

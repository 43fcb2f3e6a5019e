"""What a page is sent, with no server or browser."""

import random

import pytest
from playing import play_randomly, settle

from questlog import Game
from questlog.pages.cards import Lore, cards
from questlog.rules import pack_names
from questlog.web import views


def offered(game, figure):
    turn = ",".join(each.id for each in game.table().to_act())
    table = views.table(game, "gm", views.Attention(figure, turn))
    return [action["line"] for action in table["actions"]]


@pytest.mark.parametrize(
    ("rules", "first", "second", "foe"),
    [
        ("heroquest", "barbarian", "elf", "orc"),
        ("warhammer-quest", "barbarian", "elf", "orc"),
        ("sword-sorcery", "warden", "tracker", "road-reaver"),
    ],
)
def test_with_no_positions_the_gm_can_attack_with_whoever_goes_next(rules, first, second, foe):
    game = Game.create(None, rules, positions="table", seed=3)
    game.script([f"gm place {foe}", f"{first} misses {foe}-1"])
    for line in (f"{second} attack {foe}-1", f"{foe}-1 attack {first}"):
        figure = line.split()[0]
        assert line in offered(game, figure)
    game.do(f"{second} attack {foe}-1")


def test_on_a_map_a_figure_waits_for_its_turn():
    game = Game.create(None, "heroquest", seed=1)
    assert "barbarian roll" in offered(game, "barbarian")
    assert "elf roll" not in offered(game, "elf")


def test_a_doorway_two_squares_wide_is_drawn_as_one_door():
    game = Game.create(None, "warhammer-quest", seed=3)
    shapes = views.table(game, "gm", views.Attention())["picture"].shapes
    (jamb,) = (shape for shape in shapes if shape.style.startswith("jamb"))
    assert jamb.at["d"].count("M") == 1
    assert jamb.at["d"].endswith("1.8")  # Two squares, less a tenth at each end.


def test_a_power_is_on_its_card_once_with_its_side():
    game = Game.create(None, "sword-sorcery", seed=3)
    cards = views.table(game, "gm", views.Attention())["cards"]
    things = next(card for card in cards if card.id == "warden").things
    [brace] = [thing for thing in things if thing.name == "brace"]
    assert brace.note == "face up"
    assert "gives 1 armour" in brace.help
    assert next(t.help for t in things if t.name == "longblade").startswith("Weapon: 1 automatic")


@pytest.mark.parametrize("rules", ["heroquest", "warhammer-quest", "sword-sorcery"])
def test_whatever_is_offered_out_of_turn_is_accepted(rules):
    game, rng = Game.create(None, rules, positions="table", seed=5), random.Random(5)
    foe = "road-reaver" if rules == "sword-sorcery" else "orc"
    game.script(["gm seat monsters person", f"gm place 2 {foe}"])
    for _ in range(12):
        settle(game, rng)
        here = game.now.entry
        for line in offered(game, rng.choice(game.table().figures()).id):
            game.do(line)
            game.undo(to=here)
        play_randomly(game, rng, 1)


@pytest.mark.parametrize(
    ("attack", "count"),
    [("barbarian attack orc-1", "1 black shield"), ("orc-1 attack elf", "1 white shield")],
)
def test_a_count_of_defence_dice_names_the_shield_that_blocks(attack, count):
    game = Game.create(None, positions="table", dice="table")
    game.script(["gm place orc", attack, "2 skulls"])
    answers = views.table(game, "gm", views.Attention())["question"]["answers"]
    assert {"dice 1 block": count}.items() <= {a["line"]: a["label"] for a in answers}.items()


@pytest.mark.parametrize("rules", pack_names())
def test_everything_on_a_sheet_says_what_it_does(rules):
    game, rng = Game.create(None, rules, seed=1), random.Random(1)
    lore, unexplained = Lore.of(game.table()), set()
    for _ in range(40):
        play_randomly(game, rng, 2)
        things = (thing for card in cards(game.now.state, lore) for thing in card.things)
        unexplained |= {thing.name for thing in things if not thing.help}
    assert unexplained == set()


@pytest.mark.parametrize(
    ("rules", "marker", "side"),
    [("taint", "spirit-1", "tainted"), ("sword-sorcery", "brace", "cooldown-2")],
)
def test_a_marker_can_be_flipped_to_a_side_that_none_shows(rules, marker, side):
    flip = next(c for c in Game.create(None, rules, seed=1).commands() if c.verb == "flip")
    assert side in [choice.value for choice in flip.parameters[2].choices_after[marker]]

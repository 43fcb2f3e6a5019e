"""Lines as people say them are played, or else refused with a way forward."""

import pytest
from playing import refusal

from questlog import Game
from questlog.projections.render.board import badges
from questlog.scene import Scene


def real_table(rules="heroquest"):
    return Game.create(None, rules, positions="table", dice="table")


def played(game, *lines):
    for line in lines:
        game.do(line)
    return game


@pytest.mark.parametrize(
    ("said", "ours"),
    [
        ("elf ends his turn", "elf end"),
        ("end turn", "end"),
        ("elf attacks orc 1 with 2 skulls and 1 block", "elf attack orc-1 2 skulls 1 block"),
        ("elf attacks orc 1 two skulls no black shields", "elf attack orc-1 2 skulls 0 blocks"),
        ("elf attacks orc 1 with nothing 1 skull 0 blocks", "elf attack orc-1 1 skull 0 blocks"),
        ("orc 1 wounds the dwarf for 3", "orc-1 wounds dwarf 3"),
        ("elf kills the warrior", "elf kills chaos-warrior-1"),
    ],
)
def test_a_line_in_everyday_words_plays_like_ours(said, ours):
    one, other = (
        played(real_table(), "gm place orc body=3", "gm place chaos warrior", line)
        for line in (said, ours)
    )
    assert one.now.digest == other.now.digest
    assert one.verify().findings == []


@pytest.mark.parametrize("line", ["barbarian opens the door", "open door at e3"])
def test_a_door_is_opened_by_that_word(line):
    game = played(Game.create(None, seed="3"), "move e3")
    assert "Barbarian opens the door at e3-f3." in game.do(line).story


def test_two_dice_may_be_joined_by_and():
    game = played(Game.create(None, dice="table"), "roll", "3 and 4")
    assert game.now.sheets["barbarian"].counters["movement"] == "7"


@pytest.mark.parametrize(
    ("rules", "said", "title"),
    [
        ("heroquest", "the drowned bell", "The Drowned Bell"),
        ("warhammer-quest", "cold stair", "The Cold Stair"),
        ("sewer", "under tanners row", "Under Tanners' Row"),
    ],
)
def test_a_sample_quest_is_named_in_words(rules, said, title):
    game = played(Game.create(None, rules, seed="4"), "gm won", f"gm quest {said}", "depart")
    assert game.now.state.quest == title


@pytest.mark.parametrize(("said", "weeks"), [("to town", 4), ("to the city", 6)])
def test_a_journey_is_to_somewhere(said, weeks):
    game = Game.create(None, "warhammer-quest", seed="2")
    story = played(game, "gm won", "gm quest printed").do(f"travel {said}").story
    assert f"Quest: weeks to go 0 -> {weeks}." in story


def test_starting_wounds_go_on_one_line_by_name():
    game = Game.create(None, "warhammer-quest", positions="table", dice="table", cards="engine")
    game.do("wizard 2, barb 3, elf 5, dwarf 4")
    wounds = {id: sheet.counters["wounds"] for id, sheet in game.now.sheets.items() if sheet.kind}
    assert wounds == {"barbarian": "12/12", "dwarf": "12/12", "elf": "12/12", "wizard": "8/8"}
    assert game.verify().findings == []


def test_starting_wounds_are_not_taken_for_a_stranger():
    assert "'gandalf'" in refusal(real_table("warhammer-quest"), "gandalf 3").reason


@pytest.mark.parametrize(
    ("rules", "said", "nearest"),
    [
        ("heroquest", "elf passes", "elf end"),
        ("heroquest", "place fimir", "gm place fimir"),
        ("heroquest", "gm place two orcs", "gm place 2 orcs"),
        ("heroquest", "gm add 2 goblins", "gm place 2 goblins"),
        ("heroquest", "fimir misses barbarian", "fimir-1 misses barbarian"),
        ("heroquest", "elf attacks fimir", "elf attacks fimir-1"),
        ("heroquest", "elf takes 2 damage", "gm wound elf 2"),
        ("heroquest", "elf casts rock skin on himself", "elf casts rock skin on elf"),
        ("heroquest", "dwarf searches for secret doors", "dwarf searches for traps"),
        ("heroquest", "gm wound elf 1 because of fire", 'gm wound elf 1 "because of fire"'),
        ("sword-sorcery", "next", "end-round"),
        ("mage", "corvin casts explosion", "corvin start explosion"),
    ],
)
def test_a_refusal_offers_the_line_in_our_words(rules, said, nearest):
    game = real_table(rules)
    assert refusal(game, said).nearest == nearest
    game.do(nearest)


def test_money_is_paid_and_the_gm_is_helped_after_a_quest_too():
    game = played(real_table(), "gm add elf gold 30")
    assert refusal(game, "elf gives dwarf 10 gold").nearest == "elf pay 10 dwarf"
    game.do("gm won")
    assert refusal(game, "gm give elf 200 gold").nearest == "gm add elf gold 200"


def test_the_way_from_one_quest_to_the_next_is_told():
    game = Game.create(None, seed="3")
    too_soon = refusal(game, "gm quest drowned-bell")
    assert "won or lost" in too_soon.reason
    assert {"gm won", "gm lost"} <= set(too_soon.allowed)
    game.do("gm won")
    assert "`gm quest`" in refusal(game, "depart").reason
    assert "drowned-bell" in refusal(game, "gm quest").allowed


@pytest.mark.parametrize("line", ["gm place 3 orcs and a goblin", "gm place orc, 2 goblins"])
def test_two_kinds_take_two_lines(line):
    assert refusal(real_table(), line).reason == "Place one kind on each line."


def test_a_command_that_needs_a_gift_names_it():
    scene = Scene("taint", positions="table").play("3 4 5 6")
    assert "without acute-hearing" in scene.refused("barbarian listen").reason


def test_a_waiting_question_names_the_way_out():
    game = played(real_table(), "elf attack orc-1")
    assert "`undo`" in refusal(game, "dwarf attack orc-1").reason


def test_a_long_list_of_choices_ends_in_three_dots():
    assert ", ... [" in str(refusal(real_table(), "elf dances"))


def test_no_badge_on_a_map_of_areas_is_an_areas_name():
    state = Game.create(None, "sword-sorcery", seed="4").now.state
    areas = {row.split()[0] for row in state.board}
    assert "c1" in areas
    assert areas.isdisjoint(badges(state).values())


def test_why_names_a_marker_once():
    game = played(real_table("taint"), "3 4 5 6")
    assert str(game.why("elf", "spirit")).startswith("Elf's spirit is 9 pure.")


def test_an_amend_of_the_set_up_asks_for_the_entry_that_was_amended():
    game = real_table("taint")
    rolled = game.do("3 4 5 6").entries[0].number
    first, *_ = game.amend(rolled, replace="6").needed
    assert first == f"For entry {rolled}: Dwarf rolls 1d6 for spirit."

"""Purity rows after points are given, and the gifts that limit whom an attack can reach."""

import pytest

FAR_ORC = """monsters = [{ kind = "orc", at = "i1" },
    { kind = "mummy", at = "k1", tags = ["magic-user"] }]"""


def test_points_given_later_meet_their_rows(printed):
    scene = printed(pure=5).play("gm spirit barbarian 3; gm taint barbarian dice 4 5")
    assert (scene.purity(), scene["barbarian"].effects) == (7, {"marked", "powerful-limbs"})


def test_catching_up_takes_no_row_twice(printed):
    scene = printed(pure=5, options={"purity-catch-up": "on-first-taint"})
    scene.play("gm spirit barbarian 3; gm taint barbarian dice 4 5 2 3 1 1")
    assert scene["barbarian"].effects == {"marked", "powerful-limbs", "voices", "atrophied-limbs"}
    assert scene.question is None


def test_a_stormwalker_reveals_only_what_he_senses(dungeon):
    scene = dungeon(FAR_ORC, "stormwalker", "gm move barbarian b1")
    assert (scene["orc-1"].in_play, scene["mummy-1"].in_play) == (False, True)
    assert not scene.play("barbarian move c1 total 6")["orc-1"].in_play
    scene.play("barbarian move d1")
    assert (scene["orc-1"].place, scene["orc-1"].effects) == ("i1", set())


def test_a_companion_reveals_what_a_stormwalker_passed_over(dungeon):
    scene = dungeon(FAR_ORC, "stormwalker", "gm move barbarian b1; gm move elf a1")
    assert scene["orc-1"].place == "i1"


def test_a_stormwalker_wakes_a_sensed_monster_only_from_near_by(printed):
    lines = "gm move barbarian b1; gm place orc h1; gm effect orc-1 dormant; gm move barbarian a1"
    scene = printed("stormwalker", lines).play("barbarian move b1 total 6")
    assert scene["orc-1"].effects == {"dormant"}
    assert scene.play("barbarian move c1")["orc-1"].effects == set()


@pytest.mark.parametrize("line", ["gm clear barbarian wings", "gm won"])
def test_the_facing_goes_with_the_wings_or_the_board(printed, line):
    scene = printed("wings spines", "gm clear barbarian spines")
    assert scene["barbarian"].markers["facing"] == "north"
    assert "facing" not in scene.play(line)["barbarian"].markers


@pytest.mark.parametrize(
    ("gift", "line", "rule"),
    [
        ("wings", "orc-1 attack barbarian", "taint.obvious.wings-front"),
        ("allure", "orc-1 attack elf", "taint.slaanesh.allure"),
        ("stormwalker", "barbarian attack orc-1 with crossbow", "taint.tzeentch.stormwalker"),
        ("dulled-vision", "barbarian attack orc-1 with crossbow", "taint.subtle.dulled-vision"),
    ],
)
def test_with_no_positions_a_forbidden_attack_is_asked_about_and_refused(
    unmapped, gift, line, rule
):
    scene = unmapped(gift, "gm place orc", gear=["crossbow"]).play(f"gm turn {line.split()[0]}")
    assert scene.refused(f"{line} choose yes").rule == rule
    scene.play(f"{line}; yes")
    assert (scene.question, scene.rolls(), scene.told("Refused: ")) == (None, [], True)
    assert len(scene.play(f"{line}; no; 0 skulls").rolls("attack")) == 1
    assert scene.game.verify().ok


def test_a_spell_beyond_a_stormwalkers_senses_is_not_spent(unmapped):
    scene = unmapped("stormwalker", "gm place orc", kind="wizard")
    scene.play("wizard cast ball-of-flame orc-1")
    assert scene.question.text == "Is Orc-1 more than 5 squares from Wizard?"
    assert scene.play("yes")["wizard"].items("spent") == []

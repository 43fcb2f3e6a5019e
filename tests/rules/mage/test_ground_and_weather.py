"""What spells leave standing, and what they forbid at a table with no positions."""

import pytest

ARMIES = "a unit 1,1", "bows archers 1,1"


@pytest.mark.parametrize("casts", [1, 2])
def test_changed_ground_does_not_take_a_walls_blocking_of_sight(battle, casts):
    foes, wall = "a unit 21.2,14", "wall box 19.9,19.6 20.1,20.4"
    s = battle("element", foes, "bows archers 21.2,26", terrain=wall)
    for _ in range(casts):
        s.cast("change-terrain", "rougher 16.8,20 east")
    assert s.play("gm turn bows; bows shoot a dice 5")["a"]["strength"] == 7
    s.play("gm move a 20,14; gm move bows 20,26; gm turn bows")
    assert s.refused("bows shoot a").rule == "mage.base.spotting"


def test_a_shot_in_a_storm_is_asked_about_and_refused(battle):
    s = battle("element", *ARMIES, positions="table").cast("storm").play("gm turn bows")
    assert s.refused("bows shoot a choose yes").rule == "mage.element.storm"
    s.play("bows shoot a; yes")
    assert (s.question, s.rolls()) == (None, [])
    assert "Refused: Nobody shoots into, out of or through a storm." in s.story
    assert s.play("bows shoot a; no; dice 5; 0")["a"]["strength"] == 7
    assert s.game.verify().ok


def test_a_shield_keeps_a_measured_storm_off(battle):
    s = battle("element", "bows archers 1,1", "a unit 1,1", positions="table")
    s.play("gm effect bows shield").cast("storm", "bows").play("gm turn bows; bows shoot a")
    assert s.question.text == "Is a in a storm?"


def test_bloodlust_forbids_a_shot_only_while_it_drives_the_unit(battle):
    s = battle("spirit", *ARMIES, positions="table").play("gm effect bows bloodlust")
    assert s.play("gm turn bows; yes").refused("bows shoot a").rule == "mage.spirit.bloodlust"
    assert "bows fight a" in s.actions
    assert s.play("gm turn bows; no; dice 5; bows shoot a dice 5 choose 0")["a"]["strength"] == 7


def test_a_rogue_elemental_does_no_work(battle):
    s = battle("element", *ARMIES, positions="table").cast("conjure-elemental")
    s.play("gm effect elemental-1 rogue; gm turn elemental-1")
    assert s.refused("elemental-1 work").rule == "mage.element.elemental-expiry"


def test_poor_weather_forbids_a_shot_beyond_spotting(battle):
    longbows = "[troops.archers]\nrange = 30"
    s = battle("element", *ARMIES, positions="table", content=longbows).cast("poor-weather")
    assert s.play("gm turn bows").refused("bows shoot a choose yes").rule == "mage.base.spotting"


@pytest.mark.parametrize(("answer", "move"), [("yes", 6), ("no", 8)])
def test_local_weather_asks_who_is_under_it(battle, answer, move):
    s = battle("element", *ARMIES, positions="table", options={"weather-area": "radius-24"})
    s.cast("poor-weather").play(f"gm turn a; a move; {answer}")
    assert s.reminders == [f'Reminder: a moves up to {move}".']

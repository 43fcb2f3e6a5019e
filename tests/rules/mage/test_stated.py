"""What the table states in a battle: its own kinds, numbers, items and results."""

import pytest

from questlog.authoring import Scene
from questlog.events import Killed

ARMIES = "a unit 10,20; z unit 50,5", "b unit 10,21.6; bows archers 40,20"


@pytest.fixture
def s():
    scene = Scene("mage", quest="open-table", positions="table")
    return scene.play("gm place 2 units; gm place spearmen ally; gm place archers ally")


def test_a_placed_figure_is_named_as_the_armies_are(s):
    assert s.game.now.state.figures["unit-2"].name == "Unit 2"


def test_a_new_kind_has_the_rules_of_the_one_it_is_like(s):
    s.play("gm place hag like dark mage named Grizel; gm place troll like reavers")
    assert s["troll-1"].effects == {"hatred"}
    s.play("activate grizel 6")
    assert s.refused("grizel start shield").rule == "mage.school.restriction"
    assert s.play("grizel start doom")["grizel"].markers["spell"] == "doom"


def test_the_gm_is_asked_for_a_number_that_a_kind_lacks(s):
    s.play("gm place wyrm strength=6; spearmen 1 fight wyrm dice 6 1")
    assert s.question.text == "Nobody has stated Wyrm 1's combat. What is it?"
    assert [roll.result for roll in s.play("8").rolls()] == [6 + 3, 1 + 8]


def test_a_new_kind_needs_only_its_life_to_give_and_take_results(s):
    s.play("gm place wyrm strength=5; gm turn wren dice 1; wren wounds wyrm 2")
    s.play("wyrm wounds wren 1 dice 6")
    assert (s["wyrm-1"]["strength"], s["wren"]["strength"]) == (3, 2)


def test_a_number_for_a_while_ends_with_the_activation(s):
    s.play("gm turn wren dice 1; gm add wren combat 1 until turn-end; wren misses")
    assert s["wren"]["combat"] == 3
    assert s.play("unit 1 misses")["wren"]["combat"] == 2


@pytest.mark.parametrize(
    "stated",
    [
        "gm set unit-1 combat 6",
        "gm set unit-1 combat 6 until round-end",
        "gm add unit-1 combat 3 until round-end",
        'gm give unit-1 "Pikes" combat=6',
    ],
)
def test_a_stated_strength_is_added_to_the_die(s, stated):
    s.play(f"{stated}; unit 1 fight spearmen 1 dice 2 1 6")
    assert [roll.result for roll in s.rolls("combat")] == [2 + 6, 1 + 3]


def test_stated_bonuses_change_the_rolls_for_energy_morale_and_pips(s):
    s.play('gm give wren "Staff" energy+2; gm effect unit 1 "Banner" morale+1')
    assert s.play("activate wren 3; start haunt")["wren"]["energy"] == 5
    assert s.play("spearmen 1 wounds unit 1 1 dice 3")["unit-1"].effects == {"banner"}
    s.play('gm place captain; gm give captain "Horn" pips+1; activate captain dice 2')
    assert s["captain-1"]["pips"] == 3


def test_a_stated_range_and_move_count_on_a_map(battle):
    s = battle("dark", *ARMIES)
    assert "more than 18" in s.refused("bows shoot a").reason
    s.play('gm give bows "Longbows" range=30; bows shoot a dice 5')
    assert s["a"]["strength"] == 7
    assert s.refused("z move 50,17").code == "too-far"
    assert s.play("gm add z move 4 until round-end; z move 50,17")["z"].place == "50.0,17.0"


def test_a_potion_is_used_up(s):
    s.play('gm give wren "Draught" heal=2; gm give wren "Flask" damage=3; gm wound wren 2')
    s.play("wren use draught; wren use flask on unit 1")
    assert (s["wren"]["strength"], s["unit-1"]["strength"], s["wren"].items()) == (3, 5, [])


def test_close_combat_brings_a_morale_check_and_a_shot_does_not(s):
    assert not s.play("archers wound unit 1 1").question
    assert s.play("spearmen wound unit 1 1").question.purpose == "morale"
    assert s.play("1")["unit-1"].effects == {"shaken"}


def test_a_result_needs_reach_and_an_enemy(battle):
    s = battle("dark", *ARMIES)
    assert "not in contact" in s.refused("b kills z").reason
    assert "more than 18" in s.refused("bows kills a").reason
    assert "is a friend" in s.refused("a kills z").reason
    assert not s.play("b kills a")["a"].in_play


def test_a_mages_result_finishes_his_spell(s):
    s.play("gm flip corvin spell explosion; gm turn corvin dice 5")
    assert "needs 6 energy" in s.refused("corvin wounds unit 1 2").reason
    s.play("gm turn corvin dice 2; corvin wounds unit 1 2")
    assert (s["corvin"]["energy"], s["unit-1"]["strength"]) == (0, 6)
    assert "spell" not in s["corvin"].markers


def test_another_die_goes_to_the_attacker(s):
    s.play("unit 1 fight spearmen 1 +1 die dice 1 2, 3")
    assert [(roll.count, roll.result) for roll in s.rolls()] == [(2, 6), (1, 6)]


def test_a_hidden_unit_appears_when_an_enemy_spots_it(battle):
    s = battle("dark", "z unit 55,5", "b unit 30,30", terrain="wall line 25,26 33,26")
    s.play("gm place skeletons 30,20 hidden; gm turn z; z move 55,6; gm turn b")
    assert not s["skeletons-1"].in_play
    assert s.play("b move 37,28")["skeletons-1"].place == "30.0,20.0"


def test_figures_with_no_point_stand_at_their_armys_rear(battle):
    s = battle("dark", *ARMIES).play("gm place knights; gm place harpies ally")
    assert (s["knights-1"].place, s["harpies-1"].place) == ("30.0,4.0", "30.0,36.0")


def test_a_second_order_begins_the_next_turn_once_every_mage_has_gone(s):
    s.play("unit 1 misses; unit 2 misses")
    assert s.refused("unit 1 misses").code == "phase"
    s.play("gm effect heroes dazed")
    assert s.refused("unit 2 misses").code == "phase"
    assert s.play("unit 1 misses")["battle"]["round"] == 2


def test_in_the_tables_own_wargame_a_unit_may_wound_a_mage():
    s = Scene("mage", quest="open-table", options={"wargame": "own"})
    s.play("unit-1 wounds wren 1")
    assert (s["wren"]["strength"], s.question) == (2, None)


def test_passing_is_offered_only_where_it_is_allowed(s):
    assert "wren pass" not in s.play("activate wren 1").actions
    assert s.refused("wren pass").nearest == "gm allow wren pass"
    assert "wren pass" in s.play("gm option mage-may-pass yes").actions


def about_to_finish(s):
    return s.play("gm turn corvin dice 6; corvin start explosion; gm turn corvin dice 1")


def test_a_shield_wards_off_a_spell_that_is_entered_as_its_result(s):
    about_to_finish(s).play("gm effect unit-1 shield; corvin kills unit-1 unit-2")
    assert (s["unit-1"].in_play, s["unit-1"].effects, s["unit-2"].in_play) == (True, set(), False)
    assert [event.cause for event in s.game.events(Killed)] == ["explosion"]


def test_in_the_tables_own_wargame_only_a_stated_kill_takes_a_unit_off():
    s = Scene("mage", quest="open-table", options={"wargame": "own"})
    s.play("corvin wounds unit-1 99; dice 3")
    assert (s.story[-1], s["unit-1"].in_play) == ("Reminder: Unit 1 takes 99 hits.", True)
    assert not s.play("gm turn corvin dice 1; corvin kills unit-1")["unit-1"].in_play


def test_a_line_that_is_given_up_says_why(s):
    s.play("corvin start explosion dice 5").play("6")
    assert s.story[-1] == "Nothing asked for '5'."
    assert s.game.verify().findings == []

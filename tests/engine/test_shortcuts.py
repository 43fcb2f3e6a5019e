"""One deed comes to one result: typed ahead, entered as a result, played by name, or amended in."""

import pytest

from questlog.authoring import Scene
from questlog.events import DiceRolled


def taint(lines):
    return Scene("taint", positions="table").play(f"3; 4; 5; 6; {lines}")


def north(lines):
    return Scene("northwind", positions="table").play(lines)


def dungeon(lines):
    scene = Scene("warhammer-quest", quest="printed", positions="table", dice="engine", seed=3)
    return scene.play(lines)


def amended(scene, line, **change):
    (number,) = (each.entry.number for each in scene.game.log() if each.entry.line == line)
    scene.game.accept(scene.game.amend(number, **change))
    assert scene.game.verify().findings == []
    return scene


ATTACK = "barbarian attack orc-1 2 skulls 1 block"


def test_a_defence_against_horns_is_not_used_against_the_sword():
    scene = taint(f"gm effect barbarian horns; gm place orc body=5; {ATTACK}; yes")
    scene.play("1 skull 0 blocks")
    assert amended(scene, "choose yes", replace="no")["orc-1"]["body"] == 5 - (2 - 1)


def test_nor_the_other_way_round():
    scene = taint(f"gm place orc body=5; {ATTACK}")
    answers = ["yes", "0 skulls"]
    amended(scene, ATTACK, insert="gm effect barbarian horns", answers=answers)
    assert scene["orc-1"]["body"] == 5 - (2 - 1)


def test_a_save_keeps_its_own_dice_when_the_attack_becomes_a_result():
    scene = taint(f"gm effect barbarian might; gm place orc body=5; {ATTACK}; 0 blocks")
    assert amended(scene, ATTACK, replace="barbarian wounds orc-1 1")["orc-1"]["body"] == 5 - 1 - 1


def test_an_attack_that_an_answer_ruled_out_does_not_stop_an_amend():
    scene = taint("gm effect elf wings; gm add elf gold 50; orc-1 attack elf; yes")
    assert amended(scene, "gm add elf gold 50", replace="gm add elf gold 15")["elf"]["gold"] == 15


def test_a_defence_that_is_not_needed_takes_no_count_of_a_later_attack():
    scene = north("gm place 2 raiders hp=9 defence=2 armour=0; gm set raider-1 armour 3")
    scene.play("kindler use cinder-burst raider-1; yes; 1 hit 2 hits 2 shields")
    assert (scene["raider-2"]["wounds"], scene.question) == (1 + 2 - 2, None)


def test_nor_of_a_counter_attack():
    scene = taint("gm effect barbarian spines; orc-1 attack barbarian; 0 skulls 1 skull 0 blocks")
    assert (scene["orc-1"].in_play, scene.question) == (False, None)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("elf-familiar cast rock-skin elf", "elf cast heal-body elf"),
        ('elf cast "Blink"', "elf-familiar cast heal-body elf"),
        ("elf cast rock-skin elf", 'elf-familiar cast "Blink"'),
    ],
)
def test_a_hero_and_a_familiar_have_one_spell_between_them(first, second):
    scene = taint(f"gm effect elf familiar; {first}")
    assert scene.refused(second).rule == "taint.tzeentch.familiar-cast"


@pytest.mark.parametrize("deed", ['cast "Fear"', "cast sleep", "breathe"])
def test_a_stormwalker_is_asked_the_range_of_any_spell(deed):
    scene = taint("gm effect wizard stormwalker; gm effect wizard breathe-fire")
    scene.play(f"wizard {deed} orc-1; yes")
    assert scene.story[-1] == "Refused: Wizard cannot sense Orc-1 from so far."


def test_a_werebeast_uses_no_item_that_is_known_by_name_alone():
    scene = north('gm deal warden curse-of-the-beast; gm give warden "Ring"; warden transform')
    assert scene.refused("warden use ring").rule == "northwind.werebeast.form"


def test_using_an_item_in_the_monsters_phase_does_not_end_it():
    scene = taint('gm give elf "Tonic"; gm place 2 orcs; orc-1 wounds elf 2; elf use tonic')
    assert (scene.game.now.phase, scene["quest"]["round"]) == ("monsters", 1)


def test_a_result_with_a_crossbow_is_a_shot():
    scene = taint("gm effect elf might; gm give elf crossbow; gm place orc body=5")
    scene.play("elf wounds orc-1 1 with crossbow")
    assert (scene["orc-1"]["body"], scene.question) == (5 - 1, None)


def test_results_with_a_pistol_crossbow_are_three_shots():
    scene = dungeon("gm place orc; gm give dwarf pistol-crossbow; gm give dwarf quarrels")
    scene.play("dwarf misses orc-1 with pistol-crossbow; dwarf misses with pistol crossbow")
    assert not scene.play("dwarf kills orc-1 with pistol crossbow")["orc-1"].in_play


def test_a_result_names_a_weapon_in_hand():
    scene = north("gm place raider hp=9; warden wounds raider-1 2 with longblade")
    assert "Warden wounds Raider 1 with longblade: wounds 0 -> 2." in scene.story
    assert scene.refused("tracker misses raider-1 with longblade").code == "unknown"


def test_the_only_monster_in_a_dungeon_attacks_in_the_round_in_which_it_is_named():
    scene = dungeon("gm set dwarf wounds 9; orc-1 wounds dwarf 1")
    assert scene["dwarf"]["wounds"] == 9 - 1
    assert scene.game.verify().findings == []


def test_more_monsters_can_be_named_in_that_round():
    scene = dungeon("orc-1 wounds elf 1; orc-2 wounds dwarf 1")
    assert (scene["quest"]["round"], scene.game.now.phase) == (1, "monsters")
    assert scene.play("barbarian misses")["quest"]["round"] == 2


def test_a_damage_roll_after_a_dodge_is_kept_for_another_target():
    scene = dungeon("gm dice all table; gm place orc; orc-1 attack elf; 5; 2; 4")
    amended(scene, "orc-1 attack elf", replace="orc-1 attack dwarf")
    assert [r.faces for r in scene.game.events(DiceRolled) if r.purpose == "damage"] == [("4",)]


FIREBALL = "wizard cast fireball orc-1"


@pytest.mark.parametrize(
    ("line", "instead", "damage"),
    [
        ("choose orc-2 orc-3", "orc-3", [3, 0, 5, 0]),
        ("choose orc-2 orc-3", "orc-3 orc-4", [3, 0, 5, 7]),
        (FIREBALL, "wizard cast fireball orc-3 choose orc-2", [0, 7, 5, 0]),
    ],
)
def test_each_target_of_a_spell_keeps_its_own_roll(line, instead, damage):
    scene = dungeon("gm teach wizard spell fireball; gm set wizard power 9; gm dice wizard table")
    scene.play(f"gm place 4 orcs wounds=20 toughness=0; {FIREBALL}; orc-2 orc-3; 2; 6; 4")
    amended(scene, line, replace=instead)
    assert [20 - scene[f"orc-{n}"]["wounds"] for n in (1, 2, 3, 4)] == damage


def test_each_target_of_a_blast_keeps_its_own_hits():
    scene = north("gm place 3 raiders hp=9 defence=0 armour=0; kindler use cinder-burst raider-1")
    scene.play("raider-2 raider-3; 0 hits; 1 hit; 2 hits")
    amended(scene, "choose raider-2 raider-3", replace="raider-3")
    assert [scene[f"raider-{n}"]["wounds"] for n in (1, 2, 3)] == [1 + 0, 0, 1 + 2]


def test_a_roll_at_one_of_several_targets_names_it():
    scene = dungeon("gm teach wizard spell fireball; gm set wizard power 9; gm dice wizard table")
    scene.play(f"gm place 3 orcs wounds=20; {FIREBALL}; orc-3")
    assert scene.question.text == "Wizard rolls 1d6 for damage against Orc-1."
    assert scene.play("4").question.text == "Wizard rolls 1d6 for damage against Orc-3."

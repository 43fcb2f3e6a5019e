import pytest

from questlog.scene import Scene


def newcomer(die, **options):
    party = '[[hero]]\nclass = "elf"\n'
    return Scene("taint", positions="table", party=party, options=options).play(f"dice {die}")


def sides(scene):
    return list(scene["elf"].markers.values())


@pytest.mark.parametrize(("die", "points"), [(1, 5), (3, 7), (6, 10)])
def test_a_hero_starts_with_a_die_and_four(die, points):
    assert sides(newcomer(die)) == ["pure"] * points


def test_points_are_kept_between_quests():
    scene = newcomer(3).play("gm won; gm quest printed; depart")
    assert (sides(scene), scene.question) == (["pure"] * 7, None)


def test_a_low_die_is_rerolled_once_and_the_second_stands():
    scene = newcomer(2).play("elf reroll dice 1")
    assert len(sides(scene)) == 5
    assert scene.refused("elf reroll").rule == "taint.spirit.reroll"


def test_a_three_is_not_rerolled():
    assert newcomer(3).refused("elf reroll").rule == "taint.spirit.reroll"


def test_the_option_to_reroll_until_three():
    scene = newcomer(1, spirit_reroll="until-three-plus")
    assert len(sides(scene.play("elf reroll dice 2; elf reroll dice 3"))) == 7
    assert scene.refused("elf reroll").rule == "taint.spirit.reroll"


def test_added_points_are_pure_and_undo_nothing(printed):
    scene = printed(lines='gm spirit barbarian 2 "freed the slaves"', pure=5, tainted=["spines"])
    assert (scene.purity(), scene["barbarian"].effects) == (7, {"spines", "marked"})


def test_removal_skips_the_table_and_can_make_a_hero_fall(printed):
    scene = printed(lines="gm spirit barbarian -5")
    assert (scene.purity(), scene["barbarian"].effects) == (5, set())
    assert scene.play("gm spirit barbarian -1")["barbarian"].effects == {"fallen"}
    assert scene.play("gm spirit barbarian 1")["barbarian"].effects == set()


def test_a_marked_heros_losses_are_tainted(printed):
    scene = printed(lines="gm mark barbarian; gm spirit barbarian -1 dice 2 3")
    assert (scene.purity(), len(scene["barbarian"].markers)) == (9, 10)
    assert scene["barbarian"].effects == {"marked", "voices"}
    assert scene.refused("gm mark barbarian").rule == "taint.spirit.marked"


def test_marked_lasts_from_the_first_taint_to_the_last_purifying(printed):
    scene = printed(lines="gm taint barbarian 2; dice 2 3; dice 4 5; gm purify barbarian")
    assert scene["barbarian"].effects == {"marked", "voices"}
    assert scene.play("gm purify barbarian")["barbarian"].effects == set()
    assert scene.refused("gm purify barbarian").rule == "taint.spirit.purify"


def test_tainting_again_rolls_afresh(printed):
    scene = printed(lines="gm taint barbarian dice 2 3; gm purify barbarian")
    assert scene.play("gm taint barbarian dice 4 5")["barbarian"].effects == {
        "marked",
        "powerful-limbs",
    }


def test_the_option_to_keep_a_mutation_when_purified(printed):
    scene = printed("", "gm purify barbarian", {"purify-effects": "keep"}, tainted=["spines"])
    assert (scene.purity(), scene["barbarian"].effects) == (11, {"spines"})


def test_healing_leaves_spirit_alone(printed):
    scene = printed(pure=6, tainted=["voices"], wounds=2, gear=["healing-potion"])
    scene.play("barbarian drink healing-potion; gm won")
    assert (scene["barbarian"]["body"], scene.purity()) == (8, 6)


@pytest.mark.parametrize("line", ["gm taint barbarian", "gm spirit barbarian -1"])
def test_with_no_pure_point_a_hero_is_a_spawn_despite_resist_pain(printed, line):
    scene = printed("resist-pain", pure=1, starting_spirit=8).play(line)
    assert (scene["barbarian"].in_play, scene["barbarian"].place, scene.rolls()) == (False, "", [])


def test_only_the_gm_taints_and_only_heroes(printed):
    scene = printed(lines="gm place orc d3")
    assert scene.refused("gm taint elf", "barbarian").rule == "core.seats"
    assert scene.refused("gm taint orc-1").rule == "taint.spirit.start"


def test_new_points_are_told_in_one_sentence(printed):
    scene = printed()
    first = len(scene["barbarian"].markers) + 1
    story = scene.play("gm spirit barbarian 3").story
    assert story == [f"Barbarian: spirit {first} to {first + 2} are pure."]

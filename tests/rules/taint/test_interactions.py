"""The catalogue's twelve worked cases."""

import pytest

from questlog.scene import Scene

ORC_DEALS_TWO = "gm place orc b3; gm turn orc-1; orc-1 attack barbarian 2 skulls 0 blocks"


def test_low_start_mark_and_floor():
    scene = Scene("taint", positions="table", party='[[hero]]\nclass = "barbarian"\n')
    hero = scene.play("dice 2; reroll dice 1; gm taint barbarian; dice 3; dice 4 5")["barbarian"]
    assert list(hero.markers.values()) == ["tainted", *["pure"] * 4]
    assert hero.effects == {"mark-of-khorne", "powerful-limbs", "fallen", "marked"}
    assert scene.refused("gm purify barbarian").rule == "taint.mark.floor"


def test_dwarf_modifier_and_late_mark(printed):
    scene = printed(lines="gm taint dwarf; dice 1; dice 2 3", kind="dwarf", pure=5)
    before = scene["dwarf"].effects
    assert before == {"voices", "fallen", "marked"}
    after = scene.play("gm taint dwarf; dice 3; dice 3")["dwarf"].effects
    assert after == before | {"mark-of-nurgle", "resist-pain"}


def test_wizard_overflow(printed):
    scene = printed(lines="gm taint wizard; dice 6; dice 3 4", kind="wizard", pure=5)
    before = scene["wizard"].effects
    assert before == {"mark-of-undivided", "acute-hearing", "fallen", "marked"}
    assert scene.play("gm taint wizard; slaanesh; dice 1")["wizard"].effects == before | {
        "crab-claw"
    }


def test_removal_then_taint(printed):
    scene = printed(lines="gm spirit barbarian -2", pure=8, gold=500)
    assert (scene.purity(), scene.question) == (6, None)
    scene.play("gm taint barbarian dice 4 4; gm won; gm quest printed")
    assert (scene.purity(), scene["barbarian"].effects) == (5, {"scaly-skin", "marked"})
    for kind in ("good", "neutral"):
        scene.play(f"gm settlement {kind}")
        assert scene.refused("barbarian buy helmet").rule == "taint.obvious.trade"
    assert scene.play("gm settlement evil; barbarian buy helmet")["barbarian"].items() == ["helmet"]


def test_duplicate_and_purification(printed):
    scene = printed(lines="gm taint barbarian dice 3 3; gm taint barbarian; dice 2 4; dice 5 6")
    assert scene["barbarian"].effects == {"acute-vision", "springheels", "marked"}
    scene.play("gm purify barbarian")
    assert (scene.purity(), scene["barbarian"].effects) == (9, {"acute-vision", "marked"})


@pytest.mark.parametrize(("die", "squares"), [(1, 1), (6, 5)])
def test_movement_stack(printed, die, squares):
    scene = printed("atrophied-limbs very-tall wings", f"barbarian roll dice {die}")
    assert scene.rolls()[0].result == squares


def test_lungs_and_bloodthirst(printed):
    scene = printed(
        "misshapen-lungs bloodthirst", "gm move barbarian a1; gm place orc k1", wounds=2
    )
    scene.play("barbarian move j1 dice 4 5; barbarian attack orc-1 dice white white white")
    assert (scene["barbarian"]["body"], "elf end" in scene.actions) == (3, True)


def test_curse_and_extra_fingers(printed):
    scene = printed("extra-fingers", "gm place orc b3 body=3", cursed=True, gear=["broadsword"])
    scene.play("barbarian attack orc-1; dice skull skull; dice skull white; dice skull skull")
    assert (scene.dice("attack"), scene["orc-1"]["body"]) == ([2], 2)


def test_maggot_sac_and_pustules(printed):
    scene = printed("maggot-sac pustules", ORC_DEALS_TWO, wounds=2)
    assert scene.play("dice black skull; dice black skull")["orc-1"].in_play
    scene.play("dice skull white")
    assert (scene["barbarian"]["body"], scene["orc-1"].in_play, scene.question) == (3, False, None)


@pytest.mark.parametrize(("die", "lives"), [(3, False), (4, True)])
def test_maggot_sac_and_resist_pain(printed, die, lives):
    scene = printed("maggot-sac resist-pain", f"{ORC_DEALS_TWO}; dice black white", wounds=7)
    assert scene["barbarian"]["body"] == -2
    assert scene.play(f"gm turn barbarian; barbarian end dice {die}")["barbarian"].in_play == lives


def test_horns_and_might(printed):
    scene = printed("horns might", "gm place orc b4 body=3; barbarian move b3 total 2")
    assert scene.play("barbarian attack orc-1; dice skull; dice white skull")["orc-1"]["body"] == 2
    assert scene.play("dice skull skull white; dice black skull")["orc-1"]["body"] == 1
    assert not scene.play("dice skull skull")["orc-1"].in_play


def test_wither_and_crab_claw(printed):
    hero = printed("wither crab-claw", f"{ORC_DEALS_TWO}; dice 1 4")["barbarian"]
    assert (hero["attack"], hero["defend"]) == (3, 5)

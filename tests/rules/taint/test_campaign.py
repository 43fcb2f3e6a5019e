"""Undo, why, party files, and changing the rules in mid-campaign."""

import pytest

from questlog import Refused
from questlog.scene import Scene


def test_undoing_a_taint_restores_marker_mutation_and_helmet(printed):
    scene = printed(pure=7, gear=["helmet"])
    before = scene.game.now.digest
    assert scene.play("gm taint barbarian dice 2 2")["barbarian"].items("stowed") == ["helmet"]
    scene.game.undo()
    hero = scene["barbarian"]
    assert (scene.purity(), hero.effects, hero.items("ready")) == (7, set(), ["helmet"])
    assert scene.game.now.digest == before


def test_why_traces_a_dice_pool_to_the_mutation_and_the_deed(printed):
    lines = 'gm taint barbarian "robbed the shrine"; dice 1 1; gm place orc b3'
    game = printed(lines=f"{lines}; barbarian attack orc-1 0 skulls", pure=7).game
    for why in (game.why(game.now.entry), game.why("barbarian", "attack", seat="elf")):
        assert "taint.obvious.extra-fingers" in str(why)
        assert "robbed the shrine" in str(why)


@pytest.mark.parametrize("effects", ["revert", "keep"])
def test_a_party_read_back_is_equal_and_purifies_alike(printed, effects):
    options = {"purify-effects": effects, "mark-floor": "purity-four"}
    played = printed(options=options, pure=8, gear=["helmet", "broadsword"], cursed=True)
    for dice in ("4 5", "2 2", "4 4", "4 dice 1 1", "1", "2 3"):
        played.play(f"gm taint barbarian dice {dice}")
    played.play("gm purify barbarian; gm spirit elf -2; gm mark elf; gm won")
    read = Scene("taint", quest="printed", party=played.game.party(), options=options)
    read.play("found b2; gm won")
    for _ in range(2):
        for hero in ("barbarian", "elf"):
            a, b = played[hero], read[hero]
            assert (a.markers, a.effects, a.items("ready")) == (
                b.markers,
                b.effects,
                b.items("ready"),
            )
            assert (a["attack"], a["defend"], a["move"]) == (b["attack"], b["defend"], b["move"])
        assert played.game.party() == read.game.party()
        for scene in (played, read):
            scene.play("gm allow gm purify barbarian")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tainted": ["spnies"]}, "spines"),
        ({"tainted": ["spines", "spines"]}, "twice"),
        ({"tainted": ["spines"], "pure": 0}, "Chaos Spawn"),
        ({"mark": "korne"}, "khorne"),
    ],
)
def test_a_mistake_in_a_party_file_is_named(printed, keys, message):
    with pytest.raises(Refused, match=message):
        printed(**keys)


def test_the_pack_is_added_in_mid_campaign():
    scene = Scene(positions="table").play("barbarian attack orc-1 0 skulls")
    scene.play("gm pack taint; dice 3; dice 4; dice 5; dice 6; gm taint barbarian dice 4 4")
    assert [len(scene[hero].markers) for hero in ("barbarian", "dwarf", "elf")] == [7, 8, 9]
    assert scene["barbarian"]["defend"] == 3
    assert scene.game.verify().ok


def test_a_rule_is_switched_off_and_on(printed):
    scene = printed("scaly-skin spines bellow", "gm place orc b3")
    for rule in ("obvious.scaly-skin", "obvious.spines", "khorne.bellow"):
        scene.play(f"gm rule off taint.{rule}")
    assert scene["barbarian"]["defend"] == 2
    assert scene.refused("barbarian bellow").rule == "taint.khorne.bellow"
    assert scene.play("gm turn orc-1; orc-1 attack barbarian 0 skulls").question is None
    assert scene.play("gm rule on taint.obvious.scaly-skin")["barbarian"]["defend"] == 3


def test_switching_off_resist_pain_leaves_nobody_immortal(printed):
    scene = printed(lines="gm rule off taint.nurgle.resist-pain", tainted=["resist-pain"], wounds=9)
    assert not scene["barbarian"].in_play


def test_unknown_options_and_values_are_refused_with_the_valid_ones(printed):
    scene = printed()
    assert "mark-floor" in scene.refused("gm option mark-flor purity-four").allowed
    assert list(scene.refused("gm option mark-floor never").allowed) == [
        "five-tainted",
        "purity-four",
    ]
    assert "0 to 50" in scene.refused("gm option farsight-range far").reason
    assert list(scene.refused("gm option settlement ugly").allowed) == ["good", "neutral", "evil"]

import pytest

from questlog.scene import Scene

QUEST = """title = "The Rat King"
stairway = "b2"
wandering = "goblin"
doors = ["e2 f2"]
monsters = [{ kind = "orc", at = "g2", name = "Rat King", goal = true }]
"""
ALONE = '[[hero]]\nclass = "barbarian"\n'


def test_a_whole_quest_with_typed_dice_and_cards():
    scene = Scene(quest=QUEST, party=ALONE).play("open f2")
    assert scene.refused("dice 7 1").rule == "core.entered"
    scene.play("""dice 3 2; move f2; attack rat-king; dice skull white black; dice black skull
        dice skull skull skull; dice white black
        attack rat-king; dice skull skull white; dice black white; end
        search treasure; card gold-50; end""")
    assert (scene["barbarian"]["body"], scene.game.now.over) == (6, False)
    scene.play("move c2 dice 1 2")
    assert (scene.game.now.state.outcome, scene["barbarian"]["gold"]) == ("won", 50)
    assert scene.game.now.state.rolls == {}
    assert scene.game.verify().ok


def test_the_stairway_ends_nothing_before_the_goal():
    scene = Scene(quest=QUEST, party=ALONE).play("move d2 dice 1 2; move c2")
    assert scene["barbarian"].in_play


def test_the_quest_is_lost_with_the_last_hero():
    scene = Scene(quest=QUEST, party=ALONE).play("gm set barbarian body 0")
    assert scene.game.now.state.outcome == "lost"
    assert scene.refused("gm quest printed").rule == "hq.quest.end"
    scene.play("gm join olaf dwarf; gm quest printed; depart; found b2")
    assert "olaf end" in scene.actions


def test_heroes_recover_and_keep_their_things(printed):
    scene = printed("""gm place orc e4; gm set elf body 1; gm set elf mind 1; gm set elf gold 200
        gm give elf speed-potion; barbarian end; dwarf end; elf cast rock-skin; elf roll 3 3""")
    assert scene.refused("elf buy helmet").code == "phase"
    scene.play("gm won; gm quest drowned-bell; elf buy helmet; depart")
    elf = scene["elf"]
    assert [elf[stat] for stat in ("body", "mind", "gold", "defend", "movement")] == [
        6,
        4,
        80,
        3,
        0,
    ]
    assert {"rock-skin", "speed-potion"} < set(elf.items("ready"))
    assert (elf.place, scene["orc-1"].in_play, scene["quest"]["round"]) == ("x18", False, 1)
    assert "barbarian end" in scene.actions
    assert len(scene.game.now.state.pools["treasure"]) == 25


def test_the_dead_stay_dead(printed):
    scene = printed("gm set elf body 0; gm won; gm quest printed; depart; found b2")
    assert not scene["elf"].in_play


def test_heroes_join_sit_out_and_retire(town):
    town.play("gm sit-out elf; gm retire dwarf; gm join olaf dwarf player ann; depart; found b2")
    assert set(town.game.now.state.places) == {"barbarian", "wizard", "olaf"}
    town.play("gm lost; gm quest printed; gm join elf; depart; found b2")
    assert set(town.game.now.state.places) == {"barbarian", "elf", "wizard", "olaf"}


@pytest.mark.parametrize("line", ["gm join olaf dwarf", "gm sit-out elf", "gm retire elf"])
def test_the_party_does_not_change_in_a_quest(printed, line):
    assert printed().refused(line).rule == "hq.quest.end"


def test_nobody_cannot_depart(town):
    town.play("gm sit-out barbarian; gm sit-out dwarf; gm sit-out elf; gm sit-out wizard")
    assert town.refused("depart").rule == "hq.quest.end"


def test_spells_are_drafted_anew_for_each_quest(printed):
    scene = printed("wizard draft fire; elf draft air; gm won; gm quest printed")
    assert scene.refused("elf draft fire").rule == "hq.spell.draft"
    scene.play("wizard draft air; elf draft fire")
    assert set(scene["elf"].items()) == {"ball-of-flame", "fire-of-wrath", "courage"}


def test_the_end_of_a_quest_is_told_briefly(dungeon):
    scene = dungeon('treasure = [{ at = "e4", goal = true }]').play("gm won")
    assert scene.story == ["Phase: over.", "The quest is won."]

import pytest


def test_a_curse_does_not_stack_and_lasts_until_lifted(printed):
    scene = printed(lines='gm curse elf "broke the idol"; gm won; gm quest printed')
    assert (scene["elf"].effects, scene.purity("elf")) == ({"cursed"}, 10)
    assert scene.refused("gm curse elf").rule == "taint.curse.duration"
    assert scene.play("gm uncurse elf")["elf"].effects == set()
    assert scene.refused("gm uncurse elf").rule == "taint.curse.duration"


def test_body_comes_back_between_quests_and_mind_does_not(printed):
    scene = printed(lines="gm won; gm quest printed", cursed=True, wounds=3, mind_lost=1)
    assert scene.refused("barbarian rest").rule == "taint.curse.mind"
    hero = scene.play("depart")["barbarian"]
    assert (hero["body"], hero["mind"]) == (8, 1)


@pytest.mark.parametrize("sought", ["treasure", "traps"])
def test_a_search_is_spent_and_finds_nothing(dungeon, sought):
    quest = 'treasure = [{ at = "d3", gold = 70 }]\ntraps = [{ kind = "pit", at = "e4" }]'
    scene = dungeon(quest, lines=f"barbarian search {sought}", cursed=True)
    assert (scene["barbarian"]["gold"], scene.question) == (0, None)
    assert all(
        trap.audience for trap in scene.game.now.state.features.values() if trap.kind == "trap"
    )
    assert scene.refused("barbarian search traps").code == "phase"
    assert scene.play("elf search treasure")["elf"]["gold"] == 70


def test_extra_attacks_are_rerolled_and_defence_is_not(printed):
    scene = printed("spines", "gm place orc b3; gm turn orc-1", cursed=True)
    scene.play("orc-1 attack barbarian dice s w w dice w s dice s dice w")
    assert [roll.purpose for roll in scene.rolls()] == ["attack", "defence", "spines", "curse"]
    assert (scene["barbarian"]["body"], scene["orc-1"].in_play) == (8, True)

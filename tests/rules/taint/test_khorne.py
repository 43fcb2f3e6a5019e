import pytest


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("attack orc-1 1 skull 0 blocks", 8),
        ("attack orc-1 1 skull 1 block", 7),
        ("cast ball-of-flame orc-1 0 shields", 7),
    ],
)
def test_bloodthirst_wants_a_wound_in_combat(printed, action, body):
    lines = f"gm place orc b3; barbarian {action}; barbarian end"
    assert printed("bloodthirst", lines, spells=["fire"])["barbarian"]["body"] == body


def test_spines_sate_bloodthirst_for_the_next_turn_only(printed):
    scene = printed("bloodthirst spines", "gm place orc b3; end; end")
    scene.play("orc-1 attack barbarian 0 skulls; dice skull; dice white white; barbarian end")
    assert scene["barbarian"]["body"] == 7
    assert scene.play("elf end; barbarian end")["barbarian"]["body"] == 6


def test_bloodthirst_can_kill(printed):
    assert not printed("bloodthirst", "end", wounds=7)["barbarian"].in_play


def test_the_option_of_thirst_only_with_monsters_about(printed):
    scene = printed("bloodthirst", "end; end", {"bloodthirst-when": "monsters-on-board"})
    assert scene["barbarian"]["body"] == 8
    assert scene.play("gm place orc e4; end")["barbarian"]["body"] == 7


def test_rage_closes_with_a_chosen_enemy_and_attacks(printed):
    scene = printed("rage", "gm place orc b4 e4; end; end; end")
    assert scene.question.options == ("orc-1", "orc-2")
    scene.play("orc-1; total 2; 1 skull 0 blocks")
    assert (scene["barbarian"].place, scene["orc-1"].in_play) == ("b3", False)


def test_rage_needs_no_move_when_adjacent(printed):
    assert printed("rage", "gm place orc b3").next_round().question.purpose == "attack"


def test_rage_needs_an_enemy_in_sight(printed):
    assert printed("rage", "gm place orc g3").next_round().question is None


@pytest.mark.parametrize(
    ("dice", "body"),
    [
        ("3 skulls 0 blocks; dice s s", 1),
        ("3 skulls 0 blocks; dice b s", 2),
        ("1 skull 1 block", 5),
    ],
)
def test_might_adds_one_saveable_point_to_a_wound(printed, dice, body):
    scene = printed("might", f"gm place orc b3 body=5; barbarian attack orc-1 {dice}")
    assert (scene["orc-1"]["body"], scene.question) == (body, None)


def test_horns_need_a_charge(printed):
    lines = "gm place orc c3; gm move barbarian b3; barbarian move c4 total 2"
    assert printed("horns", f"{lines}; barbarian attack orc-1").question.purpose == "attack"


@pytest.mark.parametrize("roar", ["bellow", "screech"])
def test_a_roar_stuns_friend_and_foe_in_the_room_once_a_quest(printed, roar):
    scene = printed(roar, f"gm place orc b3 e4 g3; barbarian {roar}; dice b; dice b; dice s")
    assert [roll.figure for roll in scene.rolls()] == ["elf", "orc-1", "orc-2"]
    assert scene.refused("barbarian search traps").code == "phase"
    scene.play("barbarian end")
    assert scene.told("Elf misses a turn")
    assert scene.told("Orc-1 misses a turn")
    assert scene.next_round().refused(f"barbarian {roar}").rule.endswith(roar)
    scene.play(f"gm won; gm quest printed; depart; found b2; barbarian {roar} dice s")


def test_each_roar_has_its_own_use_and_missed_turns_do_not_stack(printed):
    lines = "barbarian bellow dice b; gm turn barbarian; barbarian screech dice b; barbarian end"
    assert printed("bellow screech", lines)["elf"].effects == set()


def test_a_missed_turn_has_no_triggers_but_the_figure_defends(printed):
    lines = "gm effect elf bloodthirst; gm place orc d2; barbarian bellow dice b dice s; end"
    scene = printed("bellow", f"{lines}; orc-1 attack elf 1 skull 1 block")
    assert scene["elf"]["body"] == 6


def test_the_option_that_a_roar_spares_friends(printed):
    lines = "gm place orc b3; barbarian bellow dice b"
    scene = printed("bellow", lines, {"roar-affects": "enemies-only"})
    assert ([roll.figure for roll in scene.rolls()], scene.question) == (["orc-1"], None)


def test_fire_is_a_ball_of_flame_that_takes_the_turn_and_sates_bloodthirst(printed):
    lines = "gm place orc e4 body=3; barbarian breathe orc-1 dice black white"
    scene = printed("breathe-fire bloodthirst", lines)
    assert (scene["orc-1"]["body"], scene["barbarian"]["body"]) == (2, 8)
    assert "elf end" in scene.actions
    assert scene.next_round().refused("barbarian breathe orc-1").rule == "taint.khorne.breathe-fire"


def test_no_fire_out_of_sight_or_after_a_move(printed):
    scene = printed("breathe-fire", "gm place orc e4 g3")
    assert scene.refused("barbarian breathe orc-2").rule == "hq.los.uk"
    scene.play("barbarian move b3 total 2")
    assert scene.refused("barbarian breathe orc-1").rule == "taint.khorne.breathe-fire"

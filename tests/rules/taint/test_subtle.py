import pytest

BEHIND_THE_DOOR = """doors = ["e3 f3"]
monsters = [{ kind = "orc", at = "g2" }, { kind = "goblin", at = "h4" }]"""


def known_traps(scene):
    features = scene.game.at(seat="elf").state.features.values()
    return [trap.places[0] for trap in features if trap.kind == "trap"]


@pytest.mark.parametrize("gear", [[], ["plate"]])
def test_atrophied_limbs_roll_one_die(printed, gear):
    scene = printed("atrophied-limbs", "barbarian roll dice 4", gear=gear)
    assert (scene.dice("movement"), scene.rolls()[0].result) == ([1], 4)


def test_dulled_vision_limits_missiles_and_spells(printed):
    lines = "gm move barbarian a1; gm place orc g1 a6"
    scene = printed("dulled-vision", lines, gear=["crossbow"], spells=["fire"])
    for line in ("attack orc-1", "cast ball-of-flame orc-1"):
        assert scene.refused(f"barbarian {line}").rule == "taint.subtle.dulled-vision"
    assert not scene.play("barbarian attack orc-2 1 skull 0 blocks")["orc-2"].in_play


def test_dulled_vision_limits_revealing(dungeon):
    quest = 'monsters = [{ kind = "orc", at = "g1" }]'
    scene = dungeon(quest, "dulled-vision", "gm move barbarian a1")
    assert not scene["orc-1"].in_play
    assert scene.play("barbarian move b1 total 2")["orc-1"].place == "g1"


@pytest.mark.parametrize(("square", "body"), [("i1", 8), ("j1", 7)])
def test_lungs_count_the_squares_really_moved(printed, square, body):
    lines = f"gm move barbarian a1; barbarian move {square} total 12; barbarian end"
    assert printed("misshapen-lungs", lines)["barbarian"]["body"] == body


def test_lungs_can_kill_after_the_attack(printed):
    lines = "gm place orc b3; barbarian attack orc-1 1 skull 0 blocks"
    scene = printed("misshapen-lungs", lines, wounds=7)
    assert (scene["orc-1"].in_play, scene["barbarian"].in_play) == (False, False)


def test_a_missile_is_no_round_of_combat(printed):
    lines = "gm place orc b4; barbarian attack orc-1 0 skulls"
    assert printed("misshapen-lungs", lines, gear=["crossbow"])["barbarian"]["body"] == 8


@pytest.mark.parametrize(("round", "body"), [("own-attack", 8), ("attack-or-defence", 7)])
def test_the_option_that_defending_is_a_round(printed, round, body):
    lines = "gm place orc b3; gm turn orc-1; orc-1 attack barbarian 0 skulls"
    assert printed("misshapen-lungs", lines, {"combat-round": round})["barbarian"]["body"] == body


@pytest.mark.parametrize(("reach", "seen"), [(3, ["e3"]), (4, ["e3", "e4"])])
def test_farsight_shows_near_traps_in_sight_after_a_move(dungeon, reach, seen):
    pits = ", ".join(f'{{ kind = "pit", at = "{at}" }}' for at in ("e3", "e4", "b5"))
    lines = "barbarian move b3 total 2; barbarian end"
    scene = dungeon(f"traps = [{pits}]", "acute-vision", lines, {"farsight-range": reach})
    assert known_traps(scene) == seen


def test_farsight_shows_a_stormwalker_nothing(dungeon):
    lines = "barbarian move b3 total 2; barbarian end"
    scene = dungeon('traps = [{ kind = "pit", at = "c3" }]', "acute-vision stormwalker", lines)
    assert known_traps(scene) == []


def test_listening_at_a_door_is_free_and_once_a_turn(dungeon):
    scene = dungeon(BEHIND_THE_DOOR, "acute-hearing")
    assert scene.refused("barbarian listen").rule == "taint.subtle.acute-hearing"
    assert scene.play("gm move barbarian e3; barbarian listen").told("hears 2 monsters")
    assert scene.refused("barbarian listen").rule == "taint.subtle.acute-hearing"
    assert "barbarian search traps" in scene.actions


@pytest.mark.parametrize(("reach", "smells"), [(6, "no"), (7, "an")])
def test_foescent_goes_through_walls(dungeon, reach, smells):
    quest = 'monsters = [{ kind = "orc", at = "i2" }]'
    scene = dungeon(quest, "acute-smell", options={"foescent-range": reach}).next_round()
    assert scene.told(f"smells {smells} unseen monster")


def test_with_a_quest_book_the_gm_answers_the_senses(printed):
    scene = printed("acute-smell acute-hearing", "gm place door e3 f3; gm move barbarian e3")
    assert scene.next_round().told("Tell Barbarian if an unseen monster")
    assert not scene.told("smells no")
    assert scene.play("barbarian listen").told("Tell Barbarian how many")
    assert not scene.told("hears 0")


def test_powerful_limbs_add_three_to_the_roll(printed):
    assert printed("powerful-limbs", "barbarian roll dice 1 2").rolls()[0].result == 6


def test_warpsense_places_chaos_within_ten_and_it_stays_inactive(dungeon):
    quest = """monsters = [{ kind = "gargoyle", at = "l3" }, { kind = "orc", at = "g2" },
        { kind = "chaos-warrior", at = "l4" }]"""
    scene = dungeon(quest, "warpsense", "barbarian move b3 total 2")
    placed = [id for id in ("gargoyle-1", "orc-1", "chaos-warrior-1") if scene[id].in_play]
    assert placed == ["gargoyle-1"]
    assert scene.play("barbarian end; elf end")["quest"]["round"] == 2


def test_a_spring_passes_over_traps_with_no_modifiers(dungeon):
    scene = dungeon('traps = [{ kind = "pit", at = "c1" }]', "springheels powerful-limbs")
    scene.play("gm move barbarian a1")
    assert scene.refused("barbarian spring i1").rule == "taint.subtle.springheels"
    hero = scene.play("barbarian spring h1")["barbarian"]
    assert (hero.place, hero["body"], scene.rolls()) == ("h1", 8, [])


def test_a_trap_on_the_landing_square_fires(dungeon):
    scene = dungeon('traps = [{ kind = "pit", at = "b4" }]', "springheels", "barbarian spring b4")
    assert scene["barbarian"]["body"] == 7


def test_no_spring_after_a_roll_or_on_a_broken_leg(printed):
    rolled = printed("springheels", "barbarian roll total 2")
    broken = printed("springheels wither", "gm place orc b3; gm turn orc-1")
    broken.play("orc-1 attack barbarian 3 skulls 0 blocks; dice 1 1 1; gm turn barbarian")
    for scene in (rolled, broken):
        assert scene.refused("barbarian spring d3").rule == "taint.subtle.springheels"


def test_the_option_to_spring_exactly_seven(printed):
    scene = printed("springheels", "gm move barbarian a1", {"spring-distance": "exactly-seven"})
    assert scene.refused("barbarian spring g1").rule == "taint.subtle.springheels"
    assert scene.play("barbarian spring h1")["barbarian"].place == "h1"


def test_burning_gaze_weakens_the_first_attacker_of_each_round(printed):
    scene = printed("burning-gaze", "gm move barbarian c3; gm place orc b3 d3; end; end")
    scene.play("orc-2 attack barbarian 0 skulls; orc-1 attack barbarian 0 skulls")
    assert scene.dice("attack") == [2, 3]
    scene.next_round().play("end; elf end; orc-1 attack barbarian 0 skulls")
    assert scene.dice("attack") == [2]

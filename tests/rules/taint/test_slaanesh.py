import pytest


@pytest.mark.parametrize(
    ("armour", "defend"), [([], 5), (["chain-mail"], 6), (["plate"], 7), (["helmet"], 6)]
)
def test_a_crab_claw_is_five_and_five_with_no_weapon_or_shield(printed, armour, defend):
    scene = printed("tentacles crab-claw", gear=["broadsword", "spear", "shield", *armour])
    hero = scene["barbarian"]
    assert (hero["attack"], hero["defend"], hero.items("ready")) == (5, defend, armour)
    assert scene.refused("barbarian equip spear").rule == "taint.slaanesh.crab-claw"


@pytest.mark.parametrize(("total", "moves"), [(3, False), (4, True)])
def test_crave_pain_compels_only_if_the_roll_reaches(printed, total, moves):
    scene = printed("crave-pain", "gm place orc e4").next_round().play(f"total {total}")
    assert scene["barbarian"].place in (("e3", "d4") if moves else ("b2",))
    assert scene["barbarian"]["defend"] == 1


@pytest.mark.parametrize(("square", "dice"), [("d3", 2), ("g3", 3)])
def test_sweet_breath_goes_by_the_attackers_square(printed, square, dice):
    lines = f"gm move elf {square[0]}2; gm place orc {square}; gm turn orc-1"
    scene = printed("sweet-breath", f"{lines}; orc-1 attack elf 0 skulls")
    assert scene.dice("attack") == [dice]


def test_sweet_breath_weakens_the_bearer_and_does_not_stack(printed):
    lines = "gm effect elf sweet-breath; gm place orc b3; barbarian attack orc-1 0 skulls"
    scene = printed("sweet-breath", lines)
    assert (scene.dice("attack"), scene["barbarian"]["attack"]) == ([2], 2)


def test_sweet_breath_spoils_the_searches_of_others(dungeon):
    quest = 'treasure = [{ at = "d3", gold = 70 }]'
    scene = dungeon(quest, "sweet-breath", "end; elf search treasure; elf end")
    assert scene["elf"]["gold"] == 0
    assert scene.play("barbarian search treasure")["barbarian"]["gold"] == 70


def test_allure_draws_monsters_that_see_and_are_free_and_they_cannot_attack(printed):
    scene = printed("allure", "gm place orc b4 d2 g3; end; end")
    assert [scene[f"orc-{n}"].place for n in (1, 2, 3)] == ["b3", "d2", "g3"]
    assert scene.refused("orc-1 attack barbarian").code == "phase"
    scene.next_round().play("end; elf end; orc-1 attack barbarian 1 skull 0 blocks")
    assert scene["barbarian"]["body"] == 7


@pytest.mark.parametrize(("count", "body"), [("once", 7), ("per-opponent", 6)])
def test_relish_pain_costs_body_in_combat(printed, count, body):
    lines = "gm move barbarian c3; gm place orc b3 d3"
    scene = printed("relish-pain", lines, {"relish-pain-count": count}).next_round()
    assert (scene["barbarian"]["body"], scene.question) == (body, None)


@pytest.mark.parametrize(("die", "body"), [(5, 6), (6, 7)])
def test_relish_pain_heals_on_a_six(printed, die, body):
    scene = printed("relish-pain", wounds=2).next_round().play(f"dice {die}")
    assert scene["barbarian"]["body"] == body


def test_the_healing_comes_before_the_harm(printed):
    scene = printed("relish-pain", "gm place orc b3", wounds=7).next_round().play("dice 6")
    assert (scene["barbarian"].in_play, scene["barbarian"]["body"]) == (True, 1)


def test_the_gm_names_the_opponent_for_pustules(printed):
    scene = printed("relish-pain pustules", "gm move barbarian c3; gm place orc b3 d3").next_round()
    assert scene.question.seat == "gm"
    assert not scene.play("orc-2; dice s s")["orc-2"].in_play

import pytest

from questlog.events import vocabulary as ev


def hit(wounds):
    attack = f"orc-1 attack barbarian {wounds} skulls 0 blocks"
    return f"gm place orc b3 attack=6; gm turn orc-1; {attack}"


def broken(limbs):
    return f"{hit(limbs)}; dice {'1 ' * limbs}; gm turn barbarian"


@pytest.mark.parametrize(
    ("limbs", "attack", "move"), [(1, 2, 2), (2, 0, 2), (3, 0, 1), (4, 0, 0), (5, 0, 0)]
)
def test_limbs_break_in_order_and_mend_between_quests(printed, limbs, attack, move):
    scene = printed("wither", broken(limbs), gear=["battle-axe"])
    assert (scene["barbarian"]["attack"], scene["barbarian"]["move-dice"]) == (attack, move)
    hero = scene.play("gm won")["barbarian"]
    assert (hero["attack"], hero["move-dice"]) == (4, 2)


def test_a_lone_movement_die_is_halved_rounding_up(printed):
    scene = printed("wither atrophied-limbs", broken(3))
    assert scene.play("barbarian roll dice 5").rolls()[0].result == 3


def test_two_broken_legs_cannot_move_whatever_the_bonus(printed):
    scene = printed("wither powerful-limbs", broken(4))
    assert scene.refused("barbarian move d3").rule == "taint.nurgle.wither-leg"


def test_with_nothing_left_to_break_nothing_is_rolled(printed):
    assert printed("wither", f"{broken(4)}; gm spring pit barbarian").question is None


def test_the_option_of_one_wither_die_an_attack(printed):
    assert printed("wither", hit(3), {"wither-roll": "per-attack"}).question.dice == 1


def test_the_option_that_the_second_arm_halves_again(printed):
    scene = printed("wither crab-claw", broken(2), {"wither-halving": "compound"})
    assert scene["barbarian"]["attack"] == 2


def test_pustules_are_saved_point_by_point(printed):
    lines = hit(3).replace("attack=6", "body=5") + "; dice s s; dice b s; dice w w"
    assert printed("pustules", lines)["orc-1"]["body"] == 3


@pytest.mark.parametrize(
    "harm", ["gm spring pit barbarian", "elf attack barbarian 1 skull 0 blocks"]
)
def test_pustules_need_an_adjacent_attacker(printed, harm):
    scene = printed("pustules", f"gm give elf crossbow; gm move elf e2; gm turn elf; {harm}")
    assert (scene["barbarian"]["body"], scene.question) == (7, None)


def test_two_heroes_with_spines_and_pustules_come_to_an_end(printed):
    scene = printed("spines pustules", "gm effect elf spines; gm effect elf pustules")
    scene.play("barbarian attack elf 1 skull 0 blocks; dice s s; dice s; dice s s; dice s s")
    # The blow and its pustule, then the elf's spines and the barbarian's pustule.
    assert (scene["barbarian"]["body"], scene["elf"]["body"], scene.question) == (6, 4, None)


@pytest.mark.parametrize(
    ("beyond", "die", "lives"),
    [(0, 1, False), (0, 2, True), (3, 4, False), (3, 5, True), (5, 6, False)],
)
def test_resist_pain_rolls_at_the_end_of_the_turn(printed, beyond, die, lives):
    scene = printed("resist-pain", f"{hit(beyond + 1)}; gm turn barbarian", wounds=7)
    assert scene["barbarian"]["body"] == -beyond
    assert scene.play(f"barbarian end dice {die}")["barbarian"].in_play == lives


def test_healing_counts_up_from_below_zero_and_stops_the_rolls(printed):
    scene = printed("resist-pain", hit(4), wounds=7, gear=["healing-potion"])
    scene.play("barbarian drink healing-potion; gm turn barbarian; barbarian end")
    assert (scene["barbarian"]["body"], scene.question) == (1, None)


def test_resist_pain_does_not_save_a_mind(printed):
    assert not printed("resist-pain", "gm set barbarian mind 0")["barbarian"].in_play


def test_purifying_resist_pain_away_kills_a_hero_with_no_body(printed):
    scene = printed(lines="gm purify barbarian", tainted=["resist-pain"], wounds=8)
    assert not scene["barbarian"].in_play


def test_bloodthirst_comes_before_the_roll_to_resist(printed):
    assert not printed("resist-pain bloodthirst", "end dice 1", wounds=7)["barbarian"].in_play


@pytest.mark.parametrize(("mark", "shuns"), [("undivided", True), ("nurgle", False)])
def test_fetid_breath_keeps_friends_beyond_five(printed, mark, shuns):
    lines = f"gm effect elf mark-of-{mark}; gm move barbarian a1; gm move elf h1; gm turn elf"
    scene = printed("fetid-breath", f"{lines}; elf move g1 total 4")
    if shuns:
        assert scene.refused("elf move f1").rule == "taint.nurgle.fetid-breath"
    else:
        assert scene.play("elf move f1")["elf"].place == "f1"


def test_the_fetid_move_freely_and_a_friend_too_near_may_only_step_away(printed):
    scene = printed("fetid-breath", "barbarian move b3 total 2; end; elf move d2 total 4")
    assert scene.refused("elf move c2").rule == "taint.nurgle.fetid-breath"


@pytest.mark.parametrize(
    ("chain", "dice", "body"), [("no", "dice b", 6), ("yes", "dice b; dice b; dice s", 5)]
)
def test_maggots_feed_on_any_loss(printed, chain, dice, body):
    scene = printed("maggot-sac", f"gm spring pit barbarian; {dice}", {"maggot-chain": chain})
    assert (scene["barbarian"]["body"], scene.question) == (body, None)


@pytest.mark.parametrize(("square", "dice"), [("b3", 4), ("b4", 3)])
def test_nurglings_help_in_close_combat_and_in_defence(printed, square, dice):
    lines = f"gm place orc {square}; barbarian attack orc-1 0 skulls"
    scene = printed("nurgling-pets", lines, gear=["crossbow"])
    assert (scene.dice("attack"), scene["barbarian"]["defend"]) == ([dice], 3)


@pytest.mark.parametrize(("cursed", "gold", "body"), [(False, 70, 8), (True, 0, 8)])
def test_nurglings_search_for_traps_and_then_treasure(dungeon, cursed, gold, body):
    quest = """treasure = [{ at = "d3", gold = 70 }]\ntraps = [{ kind = "chest", at = "d3" }]"""
    hero = dungeon(quest, "nurgling-pets", "barbarian rummage", cursed=cursed)["barbarian"]
    assert (hero["gold"], hero["body"]) == (gold, body)


def test_a_hero_who_gives_in_to_the_pain_was_killed_by_whoever_felled_them(printed):
    scene = printed("resist-pain", f"{hit(1)}; gm turn barbarian", wounds=7)
    scene.play("barbarian end dice 1")
    assert [event.by for event in scene.events if isinstance(event, ev.Killed)] == ["orc-1"]


def test_maggots_are_credited_to_whoever_struck(printed):
    scene = printed("maggot-sac", "gm place orc b3", {"maggot-chain": "no"})
    scene.play("gm wound barbarian 1 by orc-1 dice black")
    assert "Orc-1 wounds Barbarian with maggot sac: body 7 -> 6." in scene.story

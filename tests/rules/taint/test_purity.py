"""The purity table, Marks and Rewards."""

import pytest

SUBTLE = """atrophied-limbs dulled-vision misshapen-lungs voices acute-vision acute-hearing
    acute-smell powerful-limbs warpsense springheels burning-gaze"""
OBVIOUS = """extra-fingers forked-tongue tentacle-face four-eyes massively-obese spines scaly-skin
    very-tall scorpion-tail tentacles wings"""
REWARDS = {
    "khorne": "bloodthirst rage might horns bellow breathe-fire",
    "nurgle": "wither pustules resist-pain fetid-breath maggot-sac nurgling-pets",
    "tzeentch": "stormwalker bird-head channel steal-magic screech familiar",
    "slaanesh": "crab-claw long-tongue crave-pain sweet-breath allure relish-pain",
}


def gifts(scene, hero="barbarian"):
    return scene[hero].effects - {"marked", "fallen"}


def each_roll(scene, totals):
    for total in totals:
        before, entry = gifts(scene), scene.game.now.entry
        yield from gifts(scene.play(f"gm taint barbarian total {total}")) - before
        scene.game.undo(to=entry)


@pytest.mark.parametrize(("pure", "names"), [(10, SUBTLE), (7, OBVIOUS)])
def test_the_mutation_tables(printed, pure, names):
    assert list(each_roll(printed(pure=pure), range(2, 13))) == names.split()


@pytest.mark.parametrize("god", REWARDS)
def test_the_reward_tables(printed, god):
    assert list(each_roll(printed(pure=4, mark=god), range(1, 7))) == REWARDS[god].split()


def test_the_whole_way_down(printed):
    scene = printed(pure=11)
    for dice, new in [
        ("", set()),
        ("dice 2 3", {"voices"}),
        ("dice 4 5", {"powerful-limbs"}),
        ("dice 1 1", {"atrophied-limbs"}),
        ("dice 2 3", {"four-eyes"}),
        ("dice 4 4", {"scaly-skin"}),
        ("dice 3 dice 6 6", {"mark-of-khorne", "burning-gaze"}),
        ("dice 3", {"might"}),
        ("dice 1 2", {"dulled-vision"}),
        ("dice 4", {"horns"}),
    ]:
        before = gifts(scene)
        assert gifts(scene.play(f"gm taint barbarian {dice}")) == before | new
    assert not scene.play("gm taint barbarian")["barbarian"].in_play


def test_a_low_start_is_not_owed_the_rows_above(printed):
    scene = printed(lines="gm taint barbarian dice 3 4", pure=7)
    assert (scene.purity(), gifts(scene), scene.question) == (6, {"spines"}, None)


def test_the_option_to_catch_up(printed):
    lines = "gm taint barbarian; dice 2 3; dice 4 5; dice 1 1; gm taint barbarian dice 3 4"
    scene = printed("", lines, {"purity-catch-up": "on-first-taint"}, pure=8)
    assert gifts(scene) == {"voices", "powerful-limbs", "atrophied-limbs", "spines"}


def test_the_option_that_a_duplicate_is_nothing(printed):
    scene = printed("voices", "gm taint barbarian dice 2 3", {"duplicate-mutation": "no-effect"})
    assert (gifts(scene), scene.question) == ({"voices"}, None)


@pytest.mark.parametrize(
    ("kind", "marks"),
    [
        ("barbarian", "- nurgle khorne slaanesh tzeentch undivided"),
        ("wizard", "nurgle khorne slaanesh tzeentch undivided undivided"),
        ("dwarf", "- - nurgle khorne slaanesh tzeentch"),
    ],
)
def test_the_mark_table(printed, kind, marks):
    scene = printed(kind=kind, pure=5)
    for die, god in enumerate(marks.split(), 1):
        scene.play(f"gm taint {kind} dice {die} dice 2 3")
        assert gifts(scene, kind) == {"voices", f"mark-of-{god}"} - {"mark-of--"}
        scene.game.undo()


def test_the_option_to_reroll_an_overflow(printed):
    lines = "gm taint wizard; dice 6; dice 1; dice 2 3"
    scene = printed("", lines, {"mark-overflow": "reroll"}, kind="wizard", pure=5)
    assert gifts(scene, "wizard") == {"mark-of-nurgle", "voices"}


def test_a_hero_with_a_mark_rolls_no_second(printed):
    scene = printed(lines="gm taint barbarian dice 2 3", pure=5, mark="nurgle")
    assert gifts(scene) == {"mark-of-nurgle", "voices"}


@pytest.mark.parametrize(
    ("ruling", "dice", "result"),
    [
        ("roll-once", "dice 1", set()),
        ("roll-until-marked", "dice 1 dice 1 dice 3 dice 3", {"mark-of-khorne", "might"}),
        ("never-reroll", "", set()),
    ],
)
def test_a_reward_with_no_mark(printed, ruling, dice, result):
    scene = printed("", f"gm taint barbarian {dice}", {"no-mark-reward": ruling}, pure=4)
    assert (gifts(scene), scene.question) == (result, None)


def test_the_option_that_undivided_picks_the_reward(printed):
    lines = "gm taint barbarian; khorne; horns"
    scene = printed("", lines, {"undivided-choice": "pick-reward"}, pure=4, mark="undivided")
    assert gifts(scene) == {"mark-of-undivided", "horns"}


def test_purifying_stops_at_five_tainted_and_the_mark_stays(printed):
    scene = printed(pure=4, tainted=[*["tainted"] * 5, "voices"], mark="khorne")
    assert gifts(scene.play("gm purify barbarian")) == {"mark-of-khorne"}
    assert scene.refused("gm purify barbarian").rule == "taint.mark.floor"
    assert scene.play("gm allow gm purify barbarian").purity() == 6


def test_no_mark_is_no_floor(printed):
    scene = printed(lines="gm taint barbarian dice 1 dice 2 3; gm purify barbarian", pure=5)
    assert scene["barbarian"].effects == set()


def test_the_option_of_a_floor_at_purity_four(printed):
    keys = {"pure": 3, "tainted": ["voices", "might"], "mark": "khorne"}
    scene = printed("", "gm purify barbarian", {"mark-floor": "purity-four"}, **keys)
    assert scene.refused("gm purify barbarian").rule == "taint.mark.floor"

"""The gifts, when attacks are entered as results and figures are the table's own."""

import pytest


@pytest.mark.parametrize("gift", ["wings", "allure", "very-tall", "sweet-breath", "horns"])
def test_a_result_asks_nothing_about_the_board(unmapped, gift):
    scene = unmapped(gift, "gm place 2 orcs; barbarian kills orc-1; orc-2 wounds barbarian 2")
    assert (scene.question, scene["barbarian"]["body"]) == (None, 6)


@pytest.mark.parametrize("line", ["misses", "misses orc-1", "kills orc-1"])
def test_any_result_is_a_round_of_combat(printed, line):
    scene = printed("misshapen-lungs", f"gm place orc b3; barbarian {line}")
    assert scene["barbarian"]["body"] == 7


@pytest.mark.parametrize(("line", "body"), [("kills orc-1", 8), ("misses orc-1", 7)])
def test_a_kill_slakes_bloodthirst(unmapped, line, body):
    assert unmapped("bloodthirst", f"barbarian {line}; end")["barbarian"]["body"] == body


@pytest.mark.parametrize(("gear", "asked"), [("crossbow", None), ("spear", "spines")])
def test_spines_answer_a_diagonal_result_unless_it_was_a_shot(printed, gear, asked):
    scene = printed("spines", f"gm place orc c3; gm give orc-1 {gear}; gm turn orc-1")
    question = scene.play("orc-1 wounds barbarian 1").question
    assert (question and question.purpose) == asked


def test_wings_forbid_a_result_from_behind(printed):
    scene = printed("wings", "gm place orc b3; gm turn orc-1")
    assert scene.refused("orc-1 wounds barbarian 1").rule == "taint.obvious.wings-front"


def test_an_ally_has_no_spirit_to_lose(unmapped):
    scene = unmapped("", "gm place orc named Gob ally; gm spirit heroes -1")
    assert (scene.purity(), scene.purity("elf")) == (9, 9)
    assert (scene["gob"].in_play, scene["gob"].effects) == (True, set())
    assert scene.refused("gm taint gob").rule == "taint.spirit.start"


def test_warpsense_finds_a_new_kind_that_is_like_one_of_chaos(printed):
    lines = "gm place doomguard h3 like chaos warrior hidden; gm place wyrm h4 body=2 hidden"
    scene = printed("warpsense", lines).next_round()
    assert (scene["doomguard-1"].in_play, scene["wyrm-1"].in_play) == (True, False)


def test_a_number_that_was_never_stated_is_set_plainly(unmapped):
    wyrm = unmapped("", "gm place wyrm body=2; gm set wyrm attack 4")["wyrm-1"]
    assert (wyrm["attack"], wyrm.effects) == (4, set())

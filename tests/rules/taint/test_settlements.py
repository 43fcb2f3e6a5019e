import pytest

FALLEN = "taint.spirit.fallen-settlements"


@pytest.mark.parametrize(
    ("kind", "gifts", "pure", "options", "rule"),
    [
        ("good", "voices", 5, {}, ""),
        ("neutral", "", 5, {}, ""),
        ("evil", "", 5, {}, ""),
        ("good", "", 4, {}, FALLEN),
        ("neutral", "", 4, {}, ""),
        ("evil", "spines", 4, {}, ""),
        ("good", "four-eyes", 5, {}, "taint.obvious.trade"),
        ("neutral", "four-eyes", 5, {}, "taint.obvious.trade"),
        ("good", "four-eyes", 5, {"obvious-good-trade": "allowed"}, ""),
        ("neutral", "bird-head long-tongue", 5, {}, ""),
        ("neutral", "bird-head", 5, {"rewards-are-obvious": "yes"}, "taint.obvious.trade"),
        ("evil", "forked-tongue", 5, {}, "taint.obvious.forked-tongue"),
        (
            "evil",
            "long-tongue",
            5,
            {"long-tongue": "as-forked-tongue"},
            "taint.slaanesh.long-tongue",
        ),
    ],
)
def test_who_may_trade(town, kind, gifts, pure, options, rule):
    scene = town(kind, gifts, options, pure=pure)
    if rule:
        assert scene.refused("barbarian buy helmet").rule == rule
    else:
        assert scene.play("barbarian buy helmet")["barbarian"]["gold"] == 380


def test_a_companion_who_may_trade_buys_for_a_forked_tongue(town):
    scene = town("neutral", "forked-tongue").play("elf buy helmet for barbarian")
    assert (scene["barbarian"].items(), scene["barbarian"]["gold"]) == (["helmet"], 380)
    scene.play("gm effect elf spines")
    assert scene.refused("elf buy shield for barbarian").rule == "taint.obvious.trade"


@pytest.mark.parametrize(("kind", "body"), [("good", 5), ("neutral", 8), ("evil", 8)])
def test_a_fallen_hero_is_healed_anywhere_but_in_a_good_settlement(town, kind, body):
    assert town(kind, pure=4, wounds=3).play("depart")["barbarian"]["body"] == body


def test_an_obvious_mutation_does_not_bar_healing(town):
    assert town("good", "spines", wounds=3)["barbarian"]["body"] == 8


@pytest.mark.parametrize("loss", ["wounds", "mind_lost"])
def test_a_fallen_hero_can_rest_on_the_way_to_a_good_settlement(town, loss):
    scene = town("good", pure=4, **{loss: 1})
    assert scene.refused("barbarian rest").rule == FALLEN
    hero = scene.play("gm settlement evil; barbarian rest; gm settlement good")["barbarian"]
    assert (hero["body"], hero["mind"]) == (8, 2)


def test_a_fallen_hero_is_healed_inside_a_quest(printed):
    scene = printed(pure=4, wounds=4, gear=["healing-potion"], options={"settlement": "good"})
    assert scene.play("barbarian drink healing-potion")["barbarian"]["body"] == 8


def test_the_option_names_the_usual_settlement(printed):
    scene = printed("", "gm won; gm quest printed", {"settlement": "good"}, pure=4, gold=500)
    assert scene.refused("barbarian buy helmet").rule == FALLEN

import pytest

from questlog import Refused

A = "a unit 10,20"


def test_a_full_cycle(battle):
    s = battle("element", A).play("activate mira dice 3; mira start explosion; end-turn")
    s.play("activate mira dice 2; mira hold dice 3; end-turn")
    assert s["mira"]["energy"] == 5
    s.play("activate mira dice 4; mira finish a dice 4")
    assert (s["a"]["strength"], s["mira"]["energy"], s.question) == (6, 0, None)


@pytest.mark.parametrize("action", ["finish a", "hold"])
def test_a_spell_that_was_never_started_cannot_go_on(battle, action):
    refusal = battle("element", A).play("activate mira dice 6").refused(f"mira {action}")
    assert (refusal.code, refusal.rule, refusal.allowed) == (
        "phase",
        "mage.turn.sequence",
        ("start",),
    )


@pytest.mark.parametrize("action", ["finish a", "hold", "start storm"])
def test_one_action_to_a_card_and_then_a_move(battle, action):
    s = battle("element", A).play("activate mira dice 6; mira start explosion")
    assert s.refused(f"mira {action}").code == "phase"
    assert s.play("mira move 14,30")["mira"].place == "14.0,30.0"


def test_a_mage_must_act_unless_he_may_pass(battle):
    s = battle("dark", A)
    assert s.refused("end-turn").rule == "mage.turn.sequence"
    s.play("activate mira dice 2")
    assert {s.refused(line).rule for line in ("mira pass", "activate a")} == {"mage.turn.sequence"}
    assert s.refused("mira move 12,30").code == "phase"
    assert s.play("gm option mage-may-pass yes; mira pass")["mira"]["energy"] == 2


def test_only_his_own_school(battle):
    s = battle("dark", A, options={"create-undead": "disabled"}).play("activate mira dice 2")
    assert s.refused("mira start storm").rule == "mage.school.restriction"
    assert s.refused("mira start create-undead").rule == "mage.school.restriction"


def test_starting_again_keeps_the_store_and_a_failed_hold_does_not(battle):
    s = battle("dark", A).ready("doom", 5).play("mira start despair")
    assert (s["mira"]["energy"], s["mira"].markers["spell"]) == (5, "despair")
    s.play("end-turn; activate mira dice 1; mira hold dice 2")
    assert (s["mira"]["energy"], "spell" in s["mira"].markers) == (0, False)


def test_other_ways_to_hold_and_pay(battle):
    options = {"hold-check": "action-only", "finish-energy": "spend-cost", "energy-die": "d8"}
    s = battle("dark", A, options=options).ready("weakness", 4).play("mira hold; end-turn")
    assert s.play("activate mira dice 8; mira finish a")["mira"]["energy"] == 7


def test_overload_comes_before_the_action(battle):
    s = battle("dark", "a unit 10,24.7; b unit 16.2,30").play("gm effect a shield")
    s.play('gm flip mira spell doom; gm set mira "energy" 9; activate mira dice 5 4')
    assert [s[id]["strength"] for id in ("mira", "a", "b")] == [2, 7, 8]
    assert (s["mira"]["energy"], s["mira"].effects, s["a"].effects) == (0, {"dazed"}, {"shield"})
    assert s.refused("mira finish a").code == "phase"
    assert not s.play("end-turn; activate mira").rolls()
    assert not s["mira"].effects


@pytest.mark.parametrize(("dice", "mira", "a"), [("3", 3, 8), ("6", 2, 7)])
def test_overload_at_any_moment(battle, dice, mira, a):
    s = battle("dark", "a unit 10,26").play('gm set mira "energy" 12')
    assert not s.question
    s.play(f"gm add mira energy 1; dice {dice}")
    assert (s["mira"]["strength"], s["a"]["strength"]) == (mira, a)


def test_the_worst_mishap(battle):
    s = battle("dark", "a unit 10,26").play('gm set mira "energy" 14; dice 6 5')
    assert (s["mira"].in_play, s["a"]["strength"]) == (False, 5)
    s = battle("dark", A, options={"mishap": "mage-removed"}).play('gm set mira "energy" 13')
    assert not s["mira"].in_play


def test_range_is_exact_and_needs_sight(battle):
    foes = "a unit 10,4.7; b unit 36.2,30; c unit 3,30"
    s = battle("dark", foes, terrain="wall line 7,28 7,32").ready("weakness")
    assert [s.refused(f"mira finish {id}").rule for id in "bc"] == ["mage.spell.range"] * 2
    assert s.refused("mira finish").allowed == ("a", "nothing")
    assert s.play("mira finish a")["a"].effects == {"weakness"}


def test_with_no_target_a_spell_fizzles(battle):
    s = battle("light", A).cast("destroy-undead")
    assert (s["mira"]["energy"], "spell" in s["mira"].markers) == (0, False)


def test_two_clocks_and_undo(battle):
    s = battle("element", "a unit 30,20", "bo dark-mage 14,30").next_turn()
    s.cast("storm", "20,10").cast("weakness", "a", by="bo").play("end-turn dice 5")
    assert ([r.purpose for r in s.rolls()], s["a"]["strength"]) == (["weakness"], 7)
    s.play("gm effect mira dazed; gm effect bo dazed")
    before = s.game.now.digest
    for _ in range(2):
        s.play("end-turn dice 5 1")
        assert [r.purpose for r in s.rolls()] == ["storm", "weakness"]
        assert (s["castings"].effects, s["a"].effects, s["a"]["strength"]) == (set(), set(), 7)
        assert not s.game.now.state.features
        s.game.undo()
        assert (s.game.now.digest, s["castings"].effects) == (before, {"storm-1", "weakness-2"})
        assert "storm-1" in s.game.now.state.features


def test_a_second_casting_restarts_the_clock_or_stacks(battle):
    s = battle("spirit", friends=A).cast("spirits-aid", "a").next_turn().cast("spirits-aid", "a")
    assert (s["a"]["combat"], s.next_turn().rolls()) == (5, [])
    s.play("gm option same-spell stack").cast("spirits-aid", "a")
    assert s["a"]["combat"] == 7
    assert s.next_turn("3")["a"]["combat"] == 5
    assert not s.play("gm clear a spirits-aid")["castings"].effects


def test_spells_outlast_their_caster_but_light_does_not(battle):
    s = battle("light", friends=A).cast("shield", "a").cast("light").play("gm remove mira")
    assert (s["castings"].effects, s["a"].effects) == ({"shield-1"}, {"shield"})


def test_a_table_may_change_costs_and_add_spells(battle):
    content = """[spells]
        doom = { cost = 2 }
        palsy = { school = "dark", cost = 3, expires = 4 }
        [traits]
        palsy = { modifiers = [{ stat = "move", amount = -3 }] }"""
    s = battle("dark", A, content=content).cast("doom", "a dice 1 1", energy=2)
    assert s["a"].effects == {"shaken"}
    assert s.cast("palsy", "a", energy=3)["a"]["move"] == 5
    assert s.next_turn().next_turn("4")["a"]["move"] == 8


def test_a_mage_does_not_attack_after_his_action_but_defends_himself(battle):
    s = battle("dark", "a unit 10,28.7; b unit 16,30").play("activate mira dice 1")
    assert s.refused("mira end").rule == "mage.turn.sequence"
    assert "Finishing it will take 7 energy." in s.play("mira start doom").story
    for line in ("mira fight a", "mira charge b"):
        assert s.refused(line).rule == "mage.turn.sequence"
    assert s.play("a fight mira dice 1 6 6")["a"]["strength"] == 7


def test_a_new_spell_must_be_aimed_as_its_working_needs(battle):
    with pytest.raises(Refused, match="the target of storm must be spot"):
        battle("dark", content='[spells]\nsquall = { school = "dark", cost = 3, does = "storm" }')
    fog = '[spells]\nfog = { school = "dark", cost = 3, does = "weather", target = "none" }'
    s = battle("dark", A, content=fog).cast("fog", energy=3)
    assert s.play("a move toward 59,20")["a"].place == "16.0,20.0"


def test_one_missed_card_pays_every_loss(battle):
    s = battle("dark", "bo spirit-mage 10,20", options={"voices-duration": "next-only"})
    s.play('gm set mira "energy" 13; dice 1').cast("voices", "mira", by="bo")
    assert not s.play("activate mira").question
    assert s.play("activate mira dice 2")["mira"]["energy"] == 2

import pytest

from questlog import Refused
from questlog.simulation import simulate


@pytest.mark.parametrize(("ground", "end"), [("open", 28), ("light", 24), ("difficult", 22.6)])
def test_an_inch_costs_one_two_or_three(battle, ground, end):
    s = battle("dark", "a unit 20,20", terrain=f"{ground} box 0,0 60,40")
    assert s.play("a move toward 50,20")["a"].place == f"{end:.1f},20.0"


def test_pips(battle):
    s = battle("dark", "x captain 50,5; a unit 30,20 commander=x; b unit 40,20 commander=x")
    s.play("activate x dice 1; a move 30,22; activate b")
    assert s.refused("b move 40,22").rule == "mage.base.pip"
    assert s.play("gm remove x; b move 40,22 dice 3")["b"].place == "40.0,20.0"
    assert s.play("gm turn b; b move 40,22 dice 4")["b"].place == "40.0,22.0"


@pytest.mark.parametrize(("ruling", "pips"), [("this-turn", 0), ("until-next-card", 4)])
def test_how_long_pips_last(battle, ruling, pips):
    s = battle("dark", "x captain 50,5", options={"pips-last": ruling})
    assert s.play("activate x dice 4").next_turn()["x"]["pips"] == pips


def test_close_combat_morale_and_rout(battle):
    s = battle("dark", "a unit 30,10; z unit 55,5", "b unit 30,18").play("gm effect a confusion")
    assert s.play("activate b").refused("b fight a").rule == "mage.base.close-combat"
    assert s.play("b charge a dice 3 3")["a"]["strength"] == 8
    assert s.play("gm turn b; b fight a dice 4 3 3")["a"].effects == {"shaken", "confusion"}
    s.play("gm clear a confusion; gm turn b; b fight a dice 3 3 4")
    assert (s["a"].effects, s["a"]["strength"]) == ({"routed"}, 6)
    assert s.play("activate a")["a"].place == "30.0,2.0"
    assert not s.play("gm turn a")["a"].in_play


def test_one_opportunity_charge_a_turn(battle):
    s = battle("dark", "a unit 30,10", "b unit 30,20")
    assert not s.play("b move 30,15.7").question
    s.play("gm turn b; b move 30,15.6 choose yes dice 5 1 6")
    assert (s["a"].place, s["b"]["strength"]) == ("30.0,14.0", 7)
    assert not s.play("gm turn b; b move 30,17").question


def test_shooting_into_cover(battle):
    s = battle("dark", "r archers 30,10", "b unit 30,20", "earthwork box 28,19 32,21")
    assert s.play("r shoot b dice 5")["b"]["strength"] == 8
    assert s.play("gm turn r; r shoot b dice 6")["b"]["strength"] == 7


def test_the_battle_ends_and_the_party_goes_on(battle):
    s = battle("light", "a unit 30,10", "b unit 30,20", turns=1)
    s.cast("light").play("gm set a strength 7; gm set mira strength 1").next_turn()
    assert s.game.now.state.outcome == "won"
    assert "light" not in s.game.party().replace("light-mage", "")
    s.play("gm quest harrow-ford; depart")
    assert (s["mira"]["strength"], s["mira"].effects, s["battle"]["round"]) == (3, set(), 1)
    assert battle("dark", "a unit 30,10", "b unit 30,20").play("gm remove b").game.now.over


def test_every_problem_in_a_file_is_reported(battle):
    with pytest.raises(Refused) as refusal:
        battle("dark", "a spearman 70,10 commander=x", terrain="wood circle 5,5")
    assert len(refusal.value.reason.splitlines()) == 5


def test_with_a_tape_measure(battle):
    s = battle("element", "a unit 1,1; b unit 1,1", "c unit 1,1", positions="table")
    s.cast("explosion", "a dice 6")
    assert s.question.text == 'Who is within 1" of a?'
    assert s.play("choose b dice 1")["b"]["strength"] == 7
    s.cast("earthquake", "size 2 choose a b choose a dice 3 3")
    assert (s["a"]["strength"], s["b"]["strength"]) == (4, 7)
    s.cast("poor-weather").cast("storm").play("a move")
    assert s.reminders == ['Reminder: a moves up to 6" (3" in a storm).']
    assert s.play("c opportunity-charge a dice 6 1 6")["a"]["strength"] == 3
    assert not s.game.now.state.places


@pytest.mark.parametrize("positions", ["engine", "table"])
def test_bots_finish(positions):
    summary = simulate("mage", 3, options={"positions": positions}, save_in=None)
    assert (summary.finished, summary.errors) == (3, 0)


def test_a_fleeing_unit_can_be_charged(battle):
    s = battle("dark", "a unit 30,12", "b unit 30,16; c unit 35,4").play("gm effect a routed")
    s.play("activate a choose yes dice 3 3")
    assert (s["a"].place, s["a"]["strength"]) == ("30.0,4.0", 7)
    s = battle("dark", "a unit 1,1", "b unit 1,1", positions="table").play("gm effect a routed")
    assert s.refused("b opportunity-charge a").rule == "mage.base.opportunity-charge"
    assert s.play("activate a choose no; b opportunity-charge a dice 3 3")["a"]["strength"] == 7


def test_nobody_makes_an_opportunity_charge_with_the_rule_off(battle):
    s = battle("dark", "a unit 1,1", "b unit 1,1", positions="table").play("a move")
    assert "b opportunity-charge a" in s.actions
    s.play("gm rule off mage.base.opportunity-charge")
    assert s.refused("b opportunity-charge a").reason == "Opportunity charges are switched off."
    assert not [action for action in s.actions if "opportunity-charge" in action]


def test_both_armies_may_have_a_formation_of_one_name(battle):
    foes, friends = "a unit 10,20 formation=van", "b unit 14,20 formation=van; bo dark-mage 14,30"
    s = battle("light", foes, friends).play("gm set a strength 1; gm set b strength 1")
    s.cast("heal", "van dice 3")
    assert (s["a"]["strength"], s["b"]["strength"]) == (1, 4)
    assert s.ready("doom", by="bo").refused("bo finish van").allowed == ("a", "b")


def test_a_measured_earthquake_catches_units_only_and_asks_for_the_rest(battle):
    s = battle("element", "x captain 1,1; a unit 1,1", "b unit 1,1", positions="table")
    assert s.cast("earthquake", "x a").question.options == ("nobody", "b")
    s.play("choose b; choose nobody; dice 5 5")
    assert [s[id]["strength"] for id in "xab"] == [3, 7, 7]


def test_a_measured_light_wards_the_place_of_a_summoning(battle):
    s = battle("light", "bo dark-mage 1,1", positions="table").cast("light")
    s.cast("create-undead", "choose no choose yes dice 4", by="bo")
    assert (s["undead-1"].in_play, s["bo"]["energy"]) == (False, 0)

import pytest

ROW = "; ".join(
    f"{id} unit {x},20 formation=row" for id, x in zip("abcd", (4, 8, 12, 16), strict=True)
)


def kinds(scene):
    return [feature.label for feature in scene.game.now.state.features.values()]


def test_an_explosion_spreads_until_a_shield(battle):
    s = battle("element", ROW).play("gm effect c shield").cast("explosion", "a dice 6 5", energy=6)
    assert [s[id]["strength"] for id in "abcd"] == [5, 5, 8, 8]
    assert (s["c"].effects, s.question) == (set(), None)


def test_the_last_roll_of_a_chain_still_hurts_even_a_friend(battle):
    s = battle("element", "a unit 10,20; c unit 5.7,20", "b unit 14.2,20")
    s.cast("explosion", "a dice 5 3")
    assert [s[id]["strength"] for id in "abc"] == [5, 6, 8]


def test_earthquake_and_works(battle):
    works = "earthwork box 8,19 11.6,21; stone-fort box 14,20 18,24; palisade box 20,19 24,21"
    s = battle("element", "a unit 10,20; b unit 13.3,19", terrain=works)
    s.cast("earthquake", "a east dice 3 4", energy=7)
    assert (s["a"]["strength"], s["b"]["strength"], kinds(s)) == (7, 8, ["palisade", "palisade"])
    assert s.cast("earthquake", "b dice 5")["b"]["strength"] == 7


def test_changed_ground_slows_and_spares_buildings(battle):
    s = battle("element", "a unit 10,20", terrain="building box 14,19 16,21")
    s.play("gm effect a shield").cast("change-terrain", "rougher 10,20 east", energy=5)
    assert (kinds(s), s["a"].effects) == (["building", "light", "light"], {"shield"})
    assert s.play("activate a").refused("a move 18,20").code == "too-far"
    s.cast("change-terrain", "rougher 10,20").cast("change-terrain", "rougher 10,20")
    assert kinds(s) == ["building", "light", "difficult"]


def test_cleared_woods_hide_nothing(battle):
    s = battle("element", "a unit 10,20", terrain="woods box 5,24 15,27").ready("explosion")
    assert s.refused("mira finish a").rule == "mage.spell.range"
    s.cast("change-terrain", "clearer 10,26.2").cast("explosion", "a dice 1")
    assert s["a"]["strength"] == 7


def test_a_storm_grounds_slows_and_stops_shots(battle):
    foes = "h harpies 10,12; r archers 20,10; far unit 40,10"
    s = battle("element", foes, "a unit 4,10", "marsh box 0,12 20,20").cast(
        "storm", "12,10", energy=7
    )
    assert s.play("activate r").refused("r shoot a").rule == "mage.element.storm"
    assert s.refused("r move 15.9,10").rule == "mage.element.storm"
    assert s.play("r move 16,10; activate h; h move 10,14")["h"].place == "10.0,14.0"
    assert s.play("gm turn h").refused("h move 10,16.1").code == "too-far"
    assert "storm" in kinds(s.next_turn().next_turn("4"))
    assert "storm" not in kinds(s.next_turn("5"))


def test_a_shield_keeps_a_storm_off_and_a_storm_may_follow(battle):
    s = battle("element", "a unit 10,20", options={"storm-follows-target": "yes"})
    s.play("gm effect a shield").cast("storm", "a").play("a move 18,20")
    assert (s["a"].effects, s.game.now.state.features["storm-1"].places) == (set(), ("18.0,20.0",))


def test_the_movement_stack(battle):
    s = battle("element", "", "a unit 20,20; bo spirit-mage 14,30", "light box 15,15 45,25")
    s.cast("spirit-feet", "a", by="bo", energy=4).cast("poor-weather", energy=8)
    assert s.play("a move toward 59,20")["a"].place == "29.0,20.0"
    assert s.cast("storm", "a").play("gm turn a; a move toward 59,20")["a"].place == "33.5,20.0"


def test_poor_weather_costs_a_band_of_spotting(battle):
    content = "[troops]\narchers = { range = 30 }"
    s = battle("element", "r archers 10,4.6", content=content).play("gm effect r shield")
    s.cast("poor-weather").play("activate r")
    assert (s.refused("r shoot mira").rule, s["r"].effects) == ("mage.base.spotting", {"shield"})
    s.next_turn().next_turn("5").play("r shoot mira dice 5")
    assert s["mira"]["strength"] == 2


def test_local_weather(battle):
    s = battle("element", "a unit 40,30; b unit 30,20", options={"weather-area": "radius-24"})
    s.cast("poor-weather").play("a move toward 59,30; b move toward 59,20")
    assert (s["a"].place, s["b"].place) == ("48.0,30.0", "36.0,20.0")


def test_an_elemental_works_and_vanishes(battle):
    s = battle("element", terrain="palisade box 14,28 18,32")
    s.cast("conjure-elemental", "12.2,30", energy=9).next_turn().play("elemental-1 work")
    assert (kinds(s), s["elemental-1"]["combat"]) == (["earthwork"], 5)
    assert not s.next_turn("5")["elemental-1"].in_play


def test_a_rogue_elemental(battle):
    s = battle("element", friends="a unit 18,30", options={"elemental-rogue": "on-one"})
    s.cast("conjure-elemental", "12.2,30").next_turn().next_turn("6 1")
    assert s.play("activate elemental-1 dice 3 3 6")["a"]["strength"] == 7
    assert not s.next_turn("5")["elemental-1"].in_play


def test_voices_on_a_mage(battle):
    s = battle("dark", "bo spirit-mage 10,20").play("activate mira dice 6; mira start doom")
    s.cast("voices", "mira", by="bo", energy=6).next_turn().play("activate mira")
    assert (s.question, "spell" in s["mira"].markers) == (None, False)
    assert not s.next_turn("2").play("activate mira").question
    assert s.next_turn("3").play("activate mira dice 1")["mira"]["energy"] == 7


def test_voices_for_one_card(battle):
    s = battle("spirit", "x individual 10,20", options={"voices-duration": "next-only"})
    assert not s.cast("voices", "x").play("activate x")["x"].effects


def test_bloodlust_aid_and_confusion(battle):
    s = battle("spirit", "b unit 10,18.4", "a unit 10,20").cast("bloodlust", "a dice 1", energy=6)
    s.cast("spirits-aid", "a", energy=5).cast("confusion", "a", energy=4)
    assert not s.play("activate a").question
    s.play("b fight a dice 4 2 6")
    assert [roll.result for roll in s.rolls("combat")] == [7, 8]
    assert (s["a"]["strength"], s["b"]["strength"]) == (8, 7)


def test_bloodlust_charges_the_nearest_with_no_pip(battle):
    foes = "x captain 50,5; a reavers 30,20 commander=x"
    s = battle("spirit", foes, "b unit 50,20; c unit 30,38")
    s.play("gm move mira 12.0,30.0").cast("bloodlust", "a dice 1").play("activate a")
    assert (s["a"].place, s["a"]["combat"]) == ("30.0,28.0", 4)


@pytest.mark.parametrize(("dice", "strength"), [("5", 8), ("6 3 3 6", 7)])
def test_bloodlust_with_no_enemy_to_be_had(battle, dice, strength):
    s = battle("spirit", "x unit 50,20", "a unit 20,20; b unit 20,15", "lake box 30,0 34,40")
    s.cast("bloodlust", "a dice 1").play(f"activate a dice {dice}")
    assert (s["b"]["strength"], "a end" in s.actions) == (strength, strength == 8)


def test_haunt_multiplies_one_d3_and_shares_one_clock(battle):
    s = battle("spirit", ROW).cast("haunt", "d c b size 3 dice 2", energy=10)
    assert [bool(s[id].effects) for id in "abcd"] == [False, True, True, True]
    s.next_turn().next_turn("3")
    assert not any(s[id].effects for id in "abcd")
    s.play("gm option haunt-multiplier always-one").ready("haunt")
    assert s.refused("mira finish row size 2").rule == "mage.spirit.haunt"


def test_spirits_ignore_terrain_and_can_be_banished(battle):
    s = battle("spirit", "bo spirit-mage 30,30", terrain="marsh box 0,20 20,28")
    s.cast("summon", "10,27", energy=7).next_turn().play("spirits-1 move 10,19")
    assert s.cast("summon", "banish spirits-1 dice 2", by="bo", energy=5)["spirits-1"].in_play
    assert not s.cast("summon", "banish spirits-1 dice 3", by="bo")["spirits-1"].in_play
    assert not s["castings"].effects


def test_spirit_feet_take_three_friends_at_most(battle):
    s = battle("spirit", "x unit 30,30", ROW).ready("spirit-feet", 8)
    assert {s.refused(f"mira finish {w}").rule for w in ("x", "a b c d")} == {
        "mage.spirit.spirit-feet"
    }
    s.play("mira finish a b c")
    assert [s[id]["move"] for id in "abcd"] == [12, 12, 12, 8]


def test_each_shield_keeps_its_own_storm_off(battle):
    s = battle("element", "a unit 10,20")
    for centre in ("9,20", "11,20"):
        s.play("gm effect a shield").cast("storm", centre)
    assert s.play("a move toward 59,20")["a"].place == "18.0,20.0"


@pytest.mark.parametrize("centre", ["10,10", "15,10", "20,10"])
def test_no_shot_goes_into_through_or_out_of_a_storm(battle, centre):
    s = battle("element", "r archers 21,10", "a unit 9,10; b unit 36,10").cast("storm", centre)
    assert s.play("activate r").refused("r shoot a").rule == "mage.element.storm"
    assert ("r shoot b" in s.actions) == (centre != "20,10")


def test_a_shield_saves_a_unit_from_an_earthquake_but_not_its_works(battle):
    s = battle("element", "a unit 10,20", "b unit 13.2,20", "earthwork box 8,19 11.6,21")
    s.play("gm effect a shield").cast("earthquake", "a east dice 5")
    assert (s["a"]["strength"], s["a"].effects, s["b"]["strength"], kinds(s)) == (8, set(), 7, [])


def test_confusion_bars_a_charge_until_its_card_has_passed(battle):
    s = battle("spirit", "a unit 10,10", "b unit 10,20").cast("confusion", "a")
    assert not s.play("b move 10,15.6").question
    assert not s.next_turn().play("activate a")["a"].effects
    assert s.play("b move 10,15").question.purpose == "charge"


def test_spirit_feet_do_not_help_in_difficult_ground(battle):
    s = battle("spirit", friends="a unit 20,20", terrain="difficult box 0,0 60,40")
    assert s.cast("spirit-feet", "a").play("a move toward 59,20")["a"].place == "24.0,20.0"

import pytest

LINE = "a unit 10,20 formation=line; b unit 14,20 formation=line"


def test_light_is_tested_before_shield(battle):
    s = battle("light", "bo dark-mage 30,20", "a unit 10,24.7").cast("light").cast("shield", "a")
    assert s.cast("weakness", "a dice 4", by="bo")["a"].effects == {"shield"}
    assert s["bo"]["energy"] == 0
    assert s.cast("weakness", "a dice 3", by="bo")["a"].effects == set()


@pytest.mark.parametrize(("size", "energy", "lit"), [(1, 4, 0), (2, 6, 0), (2, 7, 1), (3, 10, 1)])
def test_sizes_of_light(battle, size, energy, lit):
    s = battle("light", "bo dark-mage 30,20", "a unit 10,20.7")
    s.cast("light", f"size {size}", energy=energy).cast("weakness", "a", by="bo")
    assert bool(s.question) == lit


def test_light_for_one_turn(battle):
    s = battle("light", options={"light-duration": "one-turn"}).cast("light").next_turn()
    assert (s["mira"].effects, s["mira"]["light-radius"]) == (set(), 0)


@pytest.mark.parametrize(("blocks", "left"), [("enemy-spells", 2), ("any-spell", 0)])
def test_shield_and_friendly_spells(battle, blocks, left):
    s = battle("spirit", friends=LINE, options={"shield-blocks": blocks}).play("gm effect a shield")
    assert len(s.cast("spirits-aid", "a")["a"].effects) == left


def test_boost_morale(battle):
    s = battle("light", friends=LINE + "; c unit 18,20")
    s.play("gm effect a routed; gm effect b shaken; gm effect c shaken")
    s.cast("boost-morale", "a dice 4 choose b", energy=5)
    assert [s[id].effects for id in "abc"] == [{"shaken"}, set(), {"shaken"}]


def test_a_rallied_unit_may_stay_brittle(battle):
    options = {"rally-routed": "routs-on-any-later-hit"}
    s = battle("light", "bo element-mage 20,10", LINE, options=options).play("gm effect a routed")
    s.cast("boost-morale", "dice 1").cast("explosion", "a dice 1", by="bo")
    assert s["a"].effects == {"routed"}


def test_heal_is_shared_and_the_surplus_lost(battle):
    s = battle("light", friends=LINE).play("gm set a strength 5; gm set b strength 6")
    s.cast("heal", "line dice 4", energy=5)
    assert s.question.options == ("2", "3")
    assert [s.play("choose 2")["a"]["strength"], s["b"]["strength"]] == [7, 8]
    assert s.cast("heal", "b dice 6")["a"]["strength"] == 8


def test_create_and_destroy_undead(battle):
    s = battle("light", "bo dark-mage 20,20")
    s.cast("create-undead", "20,23", by="bo", energy=9).cast("create-undead", "20,17", by="bo")
    assert [s["undead-1"][stat] for stat in ("strength", "combat", "move")] == [4, 2, 4]
    assert s.refused("activate undead-1").code == "phase"
    assert not s.cast("destroy-undead", "undead-1 undead-2", energy=5).rolls()
    s.cast("destroy-undead", "undead-1 undead-2 dice 2 3", energy=6)
    assert (s["undead-1"]["strength"], s["undead-2"].in_play) == (2, False)
    assert "activate undead-1" in s.next_turn().actions


def test_undead_keep_their_own_hits_when_an_amend_spares_others(battle):
    s = battle("light", "a skeletons 10,20; b skeletons 14,20")
    s.cast("destroy-undead", "a b dice 3 1")
    cast = max(each.entry.number for each in s.game.log() if " finish " in each.entry.line)
    s.game.accept(s.game.amend(cast, replace="mira finish b"))
    assert (s["a"]["strength"], s["b"]["strength"]) == (8, 8 - 1)


def test_destroy_undead_with_one_roll(battle):
    foes = "a skeletons 10,20; b skeletons 14,20; c unit 18,20"
    s = battle("light", foes, options={"destroy-undead-hits": "one-roll-shared"})
    assert s.ready("destroy-undead").refused("mira finish c").rule == "mage.light.destroy-undead"
    s.play("mira finish a b dice 6 choose 5")
    assert (s["a"].in_play, s["b"]["strength"]) == (False, 7)


def test_a_summoning_is_within_four_inches(battle):
    s = battle("dark").ready("create-undead")
    assert s.refused("mira finish 10,24.6").rule == "mage.dark.create-undead"
    assert s.play("mira finish 10,24.7")["undead-1"].place == "10.0,24.7"


@pytest.mark.parametrize(("ruling", "side"), [("remove", None), ("change-sides", "heroes")])
def test_despair(battle, ruling, side):
    s = battle("dark", "x individual 10,20 charisma=1", options={"despair-defection": ruling})
    s.cast("despair", "x", energy=6).next_turn("5").next_turn("4")
    assert (s["x"]["charisma"], s["x"].in_play) == (0, True)
    s.next_turn("6")
    assert (s.game.now.state.figures["x"].side if s["x"].in_play else None) == side
    assert not s["castings"].effects


def test_mindrot_outlasts_its_spell_and_ends_in_coma(battle):
    s = battle("dark", "x captain 10,20").cast("mindrot", "x").next_turn("5").next_turn("1")
    assert (s["x"].effects, s.play("activate x dice 4")["x"]["pips"]) == (set(), 3)
    s.play("gm set x rot 5").cast("mindrot", "x").next_turn("6")
    assert s.game.now.state.figures["x"].status == "dead"


def test_mindrot_and_cost(battle):
    s = battle("dark", LINE).play('gm set mira "rot" 2; gm set mira "energy" 4')
    assert s.play("gm flip mira spell doom; activate mira dice 4")["mira"]["energy"] == 6
    s.play("mira finish line")
    assert (s["mira"]["energy"], s.question) == (0, None)
    assert s.play("end-turn; activate mira dice 1")["mira"]["energy"] == 0


def test_a_mage_who_commands_rots_only_in_his_energy(battle):
    s = battle("light", "x dark-mage 10,20 commands=true").play('gm set x "rot" 2')
    s.play("activate x dice 4 4")
    assert (s["x"]["pips"], s["x"]["energy"]) == (4, 2)


def test_weakness_on_several_units_from_the_next_turn(battle):
    s = battle("dark", LINE).ready("weakness", 7)
    assert s.refused("mira finish a b").rule == "mage.dark.weakness"
    s.play("gm option weakness-targets up-to-three; gm option corruption-first-roll next-turn")
    s.play("mira finish a b").next_turn().next_turn("6 1")
    assert [(s[id]["strength"], s[id].effects) for id in "ab"] == [(7, {"weakness"}), (8, set())]


def test_haunt_and_doom(battle):
    s = battle("dark", LINE, "bo spirit-mage 14,30").cast("haunt", "a dice 1", by="bo", energy=4)
    s.cast("doom", "line dice 5 4 4", energy=7)
    assert (s["a"].effects, s["b"].effects) == ({"haunt", "shaken"}, set())


def test_light_goes_with_its_mage_and_wards_once_against_a_caster_inside(battle):
    s = battle("light", "bo dark-mage 20,30", "li light-mage 24,30; a unit 20,10").cast("light")
    assert not s.play("mira move 14.9,30").cast("weakness", "a", by="bo").rolls()
    s.play("gm clear a weakness").cast("shield", "mira").play("mira move 15,30")
    assert not s.cast("weakness", "a dice 4", by="bo")["a"].effects
    s.cast("light", by="li").cast("weakness", "a dice 3", by="bo")
    assert (s["a"].effects, len(s.rolls("ward"))) == ({"weakness"}, 1)


def test_shield_and_light_leave_a_running_spell_alone(battle):
    s = battle("light", "bo dark-mage 30,20", "a unit 10,26").cast("weakness", "a", by="bo")
    s.cast("shield", "a").cast("light").next_turn("6")
    assert (s["a"]["strength"], s["a"].effects) == (7, {"shield", "weakness"})


def test_a_shield_saves_only_its_bearer_from_doom(battle):
    s = battle("dark", LINE).play("gm effect a shield").cast("doom", "line dice 2 3")
    assert (s["a"].effects, s["b"].effects) == (set(), {"shaken"})


def test_a_refusal_says_what_the_spell_can_take(battle):
    s = battle("light", "x unit 30,20", LINE).ready("heal")
    assert s.refused("mira finish lime").allowed == ("line", "a", "b")
    assert s.refused("mira finish x").reason == "heal is cast on friendly formations, so not on x."
    assert "The formation has no use for the 3 left over." in s.play("mira finish a dice 3").story

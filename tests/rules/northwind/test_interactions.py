"""The twelve worked cases."""

from functools import partial

from souls import stage

from questlog.authoring import Scene, events

quest = partial(stage, "northwind", quest="act = 2")
KINDLER = "kindler"  # 8 HP and Move 3 at Soulrank III.


def test_necrosis_and_spikes():
    s = quest("kindler; mender", "gm spike b1; gm wound kindler 5; gm inflict kindler necrosis-2")
    assert not s.play("kindler move b1 dice 6")["kindler"].in_play
    s.game.undo()
    s.play("kindler move b1 dice 7")
    assert (s["kindler"]["wounds"], s["kindler"].effects) == (5, {"slow"})


def test_two_spikes_in_one_move():
    hero = quest(KINDLER, "gm spike b1; gm spike c1; kindler move d1 dice 8 2")["kindler"]
    assert (hero.place, hero["wounds"], hero.effects) == ("c1", 2, {"slow"})


def test_necrosis_over_time():
    s = quest(KINDLER, "gm inflict kindler necrosis-2; gm inflict kindler necrosis-1")
    assert (s["kindler"].markers["necrosis"], s["kindler"]["wounds"]) == ("ii", 0)
    s.next_round().play("gm inflict kindler necrosis-1")
    assert (s["kindler"].markers["necrosis"], s["kindler"]["hp"]) == ("i", 7)
    assert "necrosis" not in s.next_round()["kindler"].markers
    assert (s["kindler"]["wounds"], s["kindler"]["hp"]) == (1, 8)


def test_journey_death_at_the_floor():
    s = quest("kindler profile = {hp = 5}", "gm wound kindler 5; gm inflict kindler necrosis-1")
    hero = s.play("gm won; gm quest mere-of-teeth; gm wound kindler 1")["kindler"]
    assert (hero.in_play, hero["soulrank"], hero["wounds"], hero["hp"]) == (True, 3, 0, 7)
    assert (hero.items(), s["party"]["soul-points"]) == (["ash-staff", "cinder-burst"], 0)


def test_carried_necrosis():
    s = quest(KINDLER, "gm inflict kindler necrosis-2", positions="table")
    s.play("gm won; gm quest printed; depart")
    assert s["kindler"].markers["necrosis"] == "ii"
    assert [s.next_round()["kindler"].markers.get("necrosis") for _ in range(2)] == ["i", None]


def test_enemy_value_and_dark_wilting():
    s = quest("warden soulrank = 5; mender", "gm place nidhoggr e1")
    s.play("gm inflict warden dark-wilting; gm inflict mender dark-wilting; gm place nidhoggr e1")
    assert [(s[h]["soulrank"], s[h]["dark-wilting"]) for h in ("warden", "mender")] == [
        (4, 1),
        (3, 0),
    ]
    assert (s["nidhoggr-1"]["hp"], s["nidhoggr-2"]["hp"]) == (4 + 15, 4 + 12)
    assert s.play("gm wound nidhoggr-1 19")["warden"]["soulrank"] == 5


def test_fishing_and_the_fate_deck():
    s = quest(lines="gm lay fishing-spot a1 state glass-eel; gm deal warden fishing-rod")
    s.play("warden fish; guess north card north; guess east card west")
    assert s.refused("guess north").rule == "northwind.fishing.guess"
    s.play("guess south card east; guess west card west")
    assert "glass-eel" in s["warden"].items()
    assert len(s.game.now.state.pools["fate"]) == 4


def test_soul_weapon_and_inventory():
    s = quest("warden soul_points = 3", "gm deal warden ember-edge")
    s.play("warden enhance ember-edge; stow ember-edge")
    assert (s["party"]["soul-points"], s["warden"].markers["ember-edge"]) == (2, "front")
    s.next_round().play("warden equip ember-edge; enhance ember-edge")
    assert (s["party"]["soul-points"], s["warden"].markers["ember-edge"]) == (1, "enhanced")
    assert s.next_round()["warden"].markers["ember-edge"] == "front"


def test_twins_and_airborne():
    s = quest("warden cards = []", "gm deal warden hoar-fang; gm place sleet-harpy a1")
    assert s.refused("warden attack sleet-harpy-1").rule == "northwind.airborne.ranged-only"
    s.play("gm effect warden flying; warden attack sleet-harpy-1 0 hits 0 bolts")
    assert s.rolls("attack")[0].count == 4
    s.play("gm turn warden; warden attack sleet-harpy-1 with rime-fang 0 hits 0 bolts")
    assert s.rolls("attack")[0].count == 2


def test_blind_side_and_airborne():
    s = quest("tracker", "gm lay blind-side a1 b1; gm place sleet-harpy b1")
    assert s.refused("tracker attack sleet-harpy-1").rule == "northwind.blind-side.block"
    s.play("sleet-harpy-1 attack tracker 0 hits 1 bolt 2 shields")
    s.play("tracker move b1; attack sleet-harpy-1 1 hit 0 bolts 0 shields")
    assert (s["sleet-harpy-1"]["wounds"], s["sleet-harpy-1"].effects) == (1, {"airborne"})


def test_immobilize_and_spikes():
    s = quest(lines="gm spike b1; gm inflict warden immobilize; gm push warden b1 dice 6")
    assert (s["warden"].effects, s["warden"]["wounds"]) == ({"slow", "immobilized"}, 0)
    for line in ("warden move c1", "warden dash c1"):
        assert s.refused(line).rule == "northwind.incapacitated.immobilize"
    s.play("gm place dryad b1; warden focus; attack dryad-1 0 hits 0 bolts 0 shields; end")
    assert s["warden"].effects == set()


def test_legendary_power_and_death():
    s = quest(
        "warden; mender",
        "gm lay shrine a1; gm rank warden 7 choose hall-of-mirrors choose keen-edge",
    )
    s.play("warden use hall-of-mirrors; gm wound warden 15; gm souls 20")
    s.play("mender end; resurrect warden")
    assert (s["warden"]["soulrank"], s["party"]["soul-points"]) == (6, 14)
    assert s["warden"].items("dormant") == ["hall-of-mirrors", "keen-edge"]
    assert (
        s.play("warden rank-up").refused("warden use hall-of-mirrors").rule
        == "northwind.legendary.once"
    )
    assert (
        s.play("gm won; gm quest mere-of-teeth; depart")["warden"].markers["hall-of-mirrors"]
        == "face-up"
    )


def test_whoever_wilts_a_hero_to_death_has_the_kill():
    s = Scene("northwind", positions="table", dice="engine", seed="16")
    s.play("gm place nidhoggr; gm wound warden 11; nidhoggr-1 attack warden")
    assert [(e.figure, e.by) for e in s.game.events(events.Killed)] == [("warden", "nidhoggr-1")]

"""Cards by name alone, a table's own values, and the other rulings."""

from functools import partial

import pytest
from souls import stage

quest = partial(stage, "northwind", quest="act = 2")


def test_a_soul_weapon_and_a_legendary_power_by_name_alone():
    s = quest(lines="gm souls 1; gm rank warden 7 choose own choose own", positions="table")
    s.play("gm deal warden dawn weapon tags soul; gm deal warden roar power tags legendary")
    s.play("warden enhance dawn; attack dryad-1 with dawn dominating 3 hits 0 shields; use roar")
    assert s.wounds("dryad-1") == [4]
    assert s["warden"].markers["dawn"] == "enhanced"
    assert s.next_round().refused("warden use roar").rule == "northwind.legendary.once"


def test_terrain_and_tokens_with_no_positions():
    s = quest("warden; mender", "warden spiked dice 1", positions="table")
    s.play('gm set quest "stamina-target" 4; gm grant mender stamina-test card south')
    assert s.wounds("warden", "mender") == [1, 1]
    s.play("gm grant warden omen; gm omen warden; gm inflict mender spike choose no dice 6")
    assert (s.wounds("warden", "mender"), s["mender"].effects) == ([0, 1], {"slow"})


def test_a_traded_or_dropped_soul_weapon_reverts():
    s = quest("warden; mender", "gm souls 2; gm deal warden ember-edge; warden enhance ember-edge")
    assert s.play("give ember-edge mender")["mender"].markers["ember-edge"] == "front"
    s.play("mender enhance ember-edge; drop ember-edge; pick-up ember-edge")
    assert (s["mender"].markers["ember-edge"], s["party"]["soul-points"]) == ("front", 0)


def test_a_tables_own_values():
    content = "traits.necrosis-i.numbers.hp = -3\nfate_cards.north = 4"
    s = quest(lines="gm inflict warden necrosis-1", content=content)
    s.play("gm grant warden stamina-test card north")
    assert (s["warden"]["hp"], s["warden"]["wounds"]) == (8, 0)


@pytest.mark.parametrize(
    ("option", "lines", "wounds"),
    [
        (
            "necrosis-lower-rank one-hp",
            "gm inflict warden necrosis-2; gm inflict warden necrosis-1",
            1,
        ),
        ("journey-revival-hp one", "gm won; gm quest mere-of-teeth; gm wound warden 11", 10),
        ("spike-save both", "gm inflict warden slow; gm spike a1 dice 6", 0),
        (
            "carried-conditions tick-at-once",
            "gm inflict warden poison; gm won; gm quest mere-of-teeth; depart",
            1,
        ),
    ],
)
def test_the_other_rulings(option, lines, wounds):
    assert quest(lines=f"gm option {option}; {lines}").wounds("warden") == [wounds]


def test_cumulative_ranks():
    s = quest(lines="gm option incapacitation-ranks cumulative; gm inflict warden daze")
    assert s.refused("warden move b1").rule == "northwind.incapacitated.immobilize"


def test_companions_can_be_spared_the_spikes():
    s = quest(lines="gm option spikes-hit-companions no; gm place wolf b1 hp 4 tags companion")
    assert s.play("gm spike b1")["wolf-1"].effects == set()
    s.play("gm inflict wolf-1 necrosis-2; gm inflict wolf-1 dazed")
    assert (s["wolf-1"]["hp"], s["wolf-1"].effects) == (2, set())


@pytest.mark.parametrize(("counted", "rank"), [("yes", 5), ("no", 3)])
def test_whether_ghosts_count_for_an_enemys_value(counted, rank):
    s = quest("warden soulrank = 6; mender", f"gm option dead-heroes-in-play {counted}")
    s.play("gm wound warden 14; gm place crag-tyrant e1")
    assert (s["crag-tyrant-1"]["soulrank"], s["crag-tyrant-1"]["hp"]) == (rank, 9 + 3 * rank)


@pytest.mark.parametrize(("ruling", "left"), [("every-guess", 3), ("misses-only", 4)])
def test_whether_a_right_guess_is_an_attempt(ruling, left):
    s = quest(lines=f"gm option fishing-attempts {ruling}", positions="table")
    s.play("gm deal warden fishing-rod; warden fish glass-eel; guess north card north")
    assert s["warden"]["attempts-left"] == left


def test_a_fish_by_name_alone():
    s = quest(lines="gm deal warden fishing-rod", positions="table")
    for words in ("trout", "trout correct 3 attempts 2", "maul correct 1 attempts 1"):
        assert s.refused(f"warden fish {words}").code == "malformed"
    s.play("warden fish trout correct 2 attempts 3; guess west card west; guess east card north")
    s.play("guess east card east; gm won; gm quest printed")
    assert s.play("warden sell trout; 35")["warden"]["crowns"] == 35
    s.play("gm deal warden trout; warden cook trout; warden eat trout")
    assert "Reminder: Enter what the trout does, as with `gm heal`." in s.story


def test_an_omen_of_your_own_waits_for_the_gm():
    s = quest(lines="gm wound warden 3; gm grant warden own-omen; gm place cave-gnawer a1")
    assert (
        s.play("warden attack cave-gnawer-1 2 hits 0 bolts")["warden"].markers["omen"] == "question"
    )
    s.play("gm omen warden")
    assert (s["warden"]["wounds"], "omen" in s["warden"].markers) == (3, False)


def test_dice_rolled_at_an_illusory_image_are_no_mistake():
    s = quest("warden; tracker", positions="table")
    s.play("warden attack wotan-1 2 hits 1 bolt 0 shields")
    s.play("tracker use snare-shot wotan-1 2 hits 0 bolts")
    assert (s["wotan-1"]["illusory-image"], s["wotan-1"]["wounds"]) == (0, 0)
    assert s.play("gm turn warden; attack wotan-1 2 hits 0 bolts 0 shields").wounds("wotan-1") == [
        2
    ]


def test_a_quest_sets_its_own_stamina_target():
    s = quest(quest="stamina_target = 2", positions="table")
    assert s.play("gm grant warden stamina-test card east").wounds("warden") == [0]
    s.play("gm won; gm quest printed; depart; gm grant warden stamina-test card east")
    assert s.wounds("warden") == [1]


def test_the_target_holds_on_the_way_to_its_quest(tmp_path):
    path = tmp_path / "pass.toml"
    path.write_text('title = "Pass"\nstamina_target = 4\njourney = ["stamina-test"]')
    s = quest(positions="table").play(f'gm won; gm quest "{path}"; depart; card south')
    assert (s["warden"]["wounds"], s["quest"]["stamina-target"]) == (1, 4)


def test_the_wounds_of_one_who_rises_again_have_a_cause():
    s = quest(lines="gm option journey-revival-hp one; gm won; gm quest mere-of-teeth")
    assert (
        "Warden is wounded by resurrection: wounds 0 -> 10." in s.play("gm wound warden 11").story
    )

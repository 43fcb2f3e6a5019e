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

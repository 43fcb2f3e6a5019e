import pytest
from delving import delve


def casting(*spells, **settings):
    """A wizard on m40 with 7 power and 2 inner power, Bo beside him, and a minotaur by Bo."""
    wizard = f'al wizard | spells = {list(spells)} | gear = ["hand-of-death"]'
    return delve(wizard, "bo dwarf", **settings).put(bo="n40")


def test_power_is_the_roll_and_level_and_what_is_left_is_lost():
    s = casting("ogre-strength").play("al cast ogre-strength al; al cast ogre-strength bo")
    assert (s["al"]["power"], s.each("strength", "al", "bo")) == (1, [5, 5])
    s.to_power().play("dice 2")
    assert (s["al"]["power"], s.each("strength", "al", "bo")) == (3, [3, 3])


def test_inner_power_makes_up_the_rest_once():
    s = casting("levitate", "iron-skin").play("al cast levitate al; al cast iron-skin bo")
    assert (s["al"]["power"], s["al"]["inner-power"]) == (0, 0)
    assert s.refused("al cast levitate bo").rule == "whq.power"
    assert s.next_round()["al"]["inner-power"] == 0


@pytest.mark.parametrize(
    ("spell", "cost"),
    [
        ("ogre-strength bo", 3),
        ("lightning-bolt orc-1 dice 2", 4),
        ("fireball orc-1 dice 1", 5),
        ("freeze orc-1 dice 1", 5),
        ("confuse orc-1", 3),
        ("rebound bo", 4),
        ("levitate bo", 4),
        ("iron-skin bo", 5),
        ("magic-shield bo", 6),
        ("healing-hands", 2),
        ("heal-wounds bo dice 1", 4),
        ("lifebringer bo dice 1", 5),
        ("life-force bo", 5),
    ],
)
def test_casting_numbers_even_in_the_monsters_phase(spell, cost):
    s = casting(spell.split()[0]).play(f"gm place orc q40; next; al cast {spell}")
    assert s["al"]["power"] == 7 - cost


def test_the_hand_of_death_is_read_once_for_nothing():
    s = casting("confuse").play("gm place minotaur q42; al cast hand-of-death minotaur-1 dice 4 5")
    assert (s["minotaur-1"]["wounds"], s["al"]["power"]) == (6, 7)
    assert "hand-of-death" not in s["al"].items()
    late = casting().play("gm place orc q42; next").refused("al cast hand-of-death orc-1")
    assert late.rule == "whq.hand-of-death"


def test_fear_makes_a_lightning_bolt_dearer():
    s = casting("lightning-bolt").play("gm place minotaur q42")
    s.play("al cast lightning-bolt minotaur-1 dice 4; dice 4 5")
    assert (s["minotaur-1"]["wounds"], s["al"]["power"]) == (15 - (9 - 4), 2)


def test_a_fireball_covers_two_squares_by_two():
    s = casting("fireball").play("gm place orc o42; gm place orc p43; gm place orc q42")
    s.play("al cast fireball orc-1 dice 5 4")
    assert s.each("wounds", "orc-1", "orc-2", "orc-3") == [1, 2, 3]


def test_one_die_gives_freeze_its_targets_and_its_wounds():
    s = casting("freeze").play("gm place orc o42; gm place orc p43; gm place orc q42")
    s.play("al cast freeze orc-3 orc-1 orc-2 dice 2")
    assert s.each("wounds", "orc-1", "orc-2", "orc-3") == [1, 3, 1]


def test_a_confused_monster_loses_an_attack():
    s = casting("confuse").play("gm place gigantic-spider o40; al cast confuse gigantic-spider-1")
    assert s["gigantic-spider-1"]["attacks"] == 1
    assert s.next_round()["gigantic-spider-1"]["attacks"] == 2


def test_a_confused_orc_cannot_attack_at_all():
    s = casting("confuse").play("gm place orc o40; al cast confuse orc-1; next")
    assert s.refused("orc-1 attack bo").rule == "whq.melee"


@pytest.mark.parametrize(("die", "wounds"), [(5, [9, 3]), (6, [12, 0])])
def test_rebound(die, wounds):
    s = casting("rebound").play("gm place orc o40; gm place orc q44; al cast rebound bo; next")
    assert s.play(f"orc-1 attack bo dice 4 4 {die}").each("wounds", "bo", "orc-1") == wounds


def test_levitate():
    s = casting("levitate").play("gm place orc o40; al cast levitate bo; al end")
    assert {s.refused(line).rule for line in ("bo attack orc-1", "bo move n41")} == {
        "whq.spell.defence"
    }
    assert s.play("bo end").refused("orc-1 attack bo").rule == "whq.spell.defence"


def test_iron_skin_and_shield():
    s = casting("iron-skin").play("al cast iron-skin bo")
    assert s["bo"]["toughness"] == 6
    s = casting("magic-shield").play("gm place orc o40; al cast magic-shield bo; next")
    assert [s.hit(f"orc-1 attack bo dice {die}") for die in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("spell", "wounds"),
    [
        ("healing-hands", [6, 11]),
        ("heal-wounds al dice 4", [9, 10]),
        ("heal-wounds bo dice 4", [5, 12]),
        ("lifebringer al bo dice 3 1", [8, 11]),
        ("lifebringer al bo dice 3 3", [5, 10]),
    ],
)
def test_healing(spell, wounds):
    s = casting(spell.split()[0]).play(f"gm set al wounds 5; gm set bo wounds 10; al cast {spell}")
    assert s.each("wounds", "al", "bo") == wounds


def test_life_force():
    s = casting("life-force").play("gm place gigantic-spider o40; gm set al wounds 5")
    s.play("al cast life-force bo al; al end; bo attack gigantic-spider-1 dice 3 5")
    assert s.each("wounds", "al", "gigantic-spider-1") == [9, 16]


def test_resurrection_costs_this_dungeons_loot():
    s = casting("resurrection").play("gm set bo gold 100; gm place orc o40")
    s.play("al end; bo attack orc-1 dice 3 6").next_round().play("gm remove bo")
    assert s["bo"]["gold"] == 155
    s.play("al cast resurrection bo")
    assert (s["bo"].in_play, s["bo"]["wounds"], s["bo"]["gold"], s["al"]["power"]) == (
        True,
        12,
        100,
        1,
    )

"""Every cost, expiry roll and stat line, each on both sides of its boundary."""

import pytest

from questlog.events.vocabulary import SpellCast

FOES = "a unit 10,20; x individual 14,20; z skeletons 18,20; y skeletons 22,20; g spirits 4,20"
FRIENDS = "b unit 16,30; c unit 20,30; d unit 24,30"
# The school, the spell, the words that finish it, its cost, and the least roll that ends it.
SPELLS = [
    ("light", "shield", "b", 4, None),
    ("light", "boost-morale", "b", 5, None),
    ("light", "heal", "b", 5, None),
    ("light", "destroy-undead", "z", 4, None),
    ("light", "destroy-undead", "z y", 6, None),
    ("light", "light", "", 4, None),
    ("light", "light", "size 2", 7, None),
    ("light", "light", "size 3", 10, None),
    ("dark", "despair", "x", 6, None),
    ("dark", "mindrot", "x", 6, None),
    ("dark", "weakness", "a", 5, None),
    ("dark", "create-undead", "", 9, None),
    ("dark", "doom", "a", 7, None),
    ("element", "change-terrain", "rougher a", 4, None),
    ("element", "change-terrain", "rougher a east south", 6, None),
    ("element", "storm", "a", 7, 5),
    ("element", "poor-weather", "", 8, 5),
    ("element", "earthquake", "a", 6, None),
    ("element", "earthquake", "a east south", 8, None),
    ("element", "explosion", "a", 6, None),
    ("element", "conjure-elemental", "", 9, 5),
    ("spirit", "confusion", "a", 4, None),
    ("spirit", "voices", "x", 6, 3),
    ("spirit", "haunt", "a", 4, 3),
    ("spirit", "haunt", "a size 2", 7, None),
    ("spirit", "haunt", "a size 3", 10, None),
    ("spirit", "bloodlust", "a", 6, 3),
    ("spirit", "summon", "", 7, 3),
    ("spirit", "summon", "banish g", 5, None),
    ("spirit", "spirits-aid", "b", 5, 3),
    ("spirit", "spirit-feet", "b", 4, 3),
    ("spirit", "spirit-feet", "b c d", 8, None),
]


def was_cast(scene):
    return any(isinstance(event, SpellCast) for event in scene.events)


@pytest.mark.parametrize(("school", "spell", "words", "cost"), [row[:4] for row in SPELLS])
def test_a_spell_fizzles_one_short_of_its_cost(battle, school, spell, words, cost):
    s = battle(school, FOES, FRIENDS).play("gm effect b shaken")
    assert (was_cast(s.cast(spell, words, energy=cost - 1)), s["mira"]["energy"]) == (False, 0)
    assert was_cast(s.cast(spell, words, energy=cost))


@pytest.mark.parametrize(
    ("school", "spell", "words", "ends_on"), [(*row[:3], row[4]) for row in SPELLS if row[4]]
)
def test_a_spell_expires_after_its_first_turn(battle, school, spell, words, ends_on):
    s = battle(school, FOES, FRIENDS).cast(spell, words)
    if s.question:
        s.play("dice 1")
    for dice, left in (("", 1), (ends_on - 1, 1), (ends_on, 0)):
        s.play("gm effect a confusion").next_turn(str(dice))  # So that Bloodlust rolls nothing.
        assert (len(s["castings"].effects), s.question) == (left, None)


@pytest.mark.parametrize(
    ("school", "spell", "host", "line"),
    [
        ("dark", "create-undead", "undead-1", [4, 2, 4]),
        ("element", "conjure-elemental", "elemental-1", [6, 5, 8]),
        ("spirit", "summon", "spirits-1", [4, 3, 8]),
    ],
)
def test_the_summoned_wait_a_turn_and_know_no_fear(battle, school, spell, host, line):
    s = battle(school, "bo dark-mage 10,15; li light-mage 14,15").cast(spell)
    assert [s[host][stat] for stat in ("strength", "combat", "move")] == line
    assert s.refused(f"activate {host}").code == "phase"
    assert not s.cast("doom", f"{host} dice 6", by="bo").question
    s.ready("destroy-undead", by="li")
    assert (f"li finish {host}" in s.actions) == (host == "undead-1")


@pytest.mark.parametrize(
    ("dice", "mira", "a", "dazed"),
    [("2", 3, 8, True), ("3", 2, 7, True), ("5", 2, 7, True), ("6 3 1", None, 6, False)],
)
def test_the_mishap_table(battle, dice, mira, a, dazed):
    s = battle("dark", "a unit 10,24.7", "b unit 10,35.3")
    s.play(f'gm set mira "energy" 14; dice {dice}')
    assert (s["mira"]["strength"] if s["mira"].in_play else None) == mira
    assert (s["a"]["strength"], s["b"]["strength"]) == (a, max(a, 7))
    assert ("dazed" in s["mira"].effects) == dazed


def test_the_numbers_of_the_battle_are_options(battle):
    options = {"unit-strength": 5, "default-charisma": 1, "morale-target": 6}
    s = battle("dark", "a unit 10,20; x individual 14,20", options=options)
    assert (s["a"]["strength"], s["x"]["strength"], s["x"]["charisma"]) == (5, 3, 1)
    assert s.cast("doom", "a dice 1 5")["a"].effects == {"shaken"}


def test_the_numbers_of_magic_are_options(battle):
    options = {"control-limit": 14, "spell-range": 9, "banish-target": 5, "spirit-feet-units": 1}
    foes = "g spirits 10,19.7; h spirits 14,15"
    s = battle("spirit", foes, FRIENDS, options=options).ready("summon", 14)
    assert s.refused("mira finish banish h").rule == "mage.spell.range"
    assert s.play("mira finish banish g dice 4")["g"].in_play
    assert s.ready("spirit-feet").refused("mira finish b c").rule == "mage.spirit.spirit-feet"

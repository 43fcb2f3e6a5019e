"""Names as people say them, and the line that a refusal offers."""

import pytest

from questlog.authoring import Scene


@pytest.fixture
def scene():
    setup = "gm place 2 orcs; gm place gargoyle named Grak; gm place mummy named Zzyzx hidden"
    return Scene(positions="table").play(setup)


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("the barbarian misses orc1", "barbarian misses orc-1"),
        ("barb misses gargoyle", "barbarian misses grak"),
        ("barb attacks gra dice 1 skull 1 block", "barbarian attack grak dice 1 skull 1 block"),
        ("barb kills orcs 1 and 2", "barbarian kills orc-1 and orc-2"),
        ("gm give elf a potion of healing", "gm give elf a healing-potion"),
        ("gm add elf defend 1 until the end of the turn", "gm add elf defend 1 until the turn-end"),
    ],
)
def test_what_is_typed_and_what_is_recorded(scene, typed, recorded):
    assert scene.game.do(typed).entries[0].line == recorded
    assert scene.game.verify().findings == []


def test_a_name_may_begin_with_the(scene):
    scene.play('gm rename orc-1 "The Butcher"; the butcher wounds elf 1')
    assert scene["elf"]["body"] == 5


def test_a_plural_that_fits_several_is_refused_with_them(scene):
    refusal = scene.refused("barb kills orcs")
    assert (refusal.code, refusal.allowed) == ("ambiguous", ("orc-1", "orc-2"))


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("gm set elf body to 3", "gm set elf body 3"),
        ("barb wounds grak for 1", "barb wounds grak 1"),
        ("gm give elf spirit blade attack=4", 'gm give elf "Spirit Blade" attack=4'),
        ("barbarian attack dragon", ""),
    ],
)
def test_the_nearest_line(scene, typed, nearest):
    assert scene.refused(typed).nearest == nearest


def test_the_nearest_line_may_have_another_verb():
    scene = Scene("mage", positions="table").play("activate corvin 6")
    assert scene.refused("corvin casts explosion").nearest == "corvin start explosion"


@pytest.mark.parametrize("typed", ["attack zzyz", "attack mumy", "attack mummy 1", "zzy attack"])
def test_a_players_refusal_names_nothing_hidden(scene, typed):
    told = str(scene.refused(typed, "barbarian")).partition("'. ")[2].lower()
    assert "orc-1" in told
    assert "zzyzx" not in told
    assert "mummy" not in told


@pytest.mark.parametrize(("typed", "new"), [("5", "minotaur-5"), ("2, 4", "minotaur-2")])
def test_a_die_is_not_taken_for_the_number_of_a_new_monster(typed, new):
    scene = Scene("warhammer-quest", positions="table", dice="engine").play("gm place minotaur")
    assert scene.refused(f"barb attacks minotaur {typed}").allowed == ("minotaur-1", new)


def test_an_allowed_command_may_end_in_a_quoted_name(scene):
    assert "Grak casts summon orcs." in scene.play('gm allow grak casts "Summon Orcs"').story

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
        ("gm set elf body = 3", "gm set elf body 3"),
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


@pytest.mark.parametrize(
    ("placed", "subject", "id"),
    [
        ("orc named Grak", "grak", "grak"),
        ('orc named "Grak the Bold"', "grak the bold", "grak-the-bold"),
        ('orc named "Grak the Bold"', "grak", "grak-the-bold"),
        ("orc named Grak", "the orc", "grak"),
        ("orc", "orc", "orc-1"),
    ],
)
def test_a_hidden_figure_comes_out_when_the_gm_names_it(placed, subject, id):
    scene = Scene(positions="table").play(f"gm place {placed} hidden")
    assert scene.refused(f"attack {subject}", "barbarian").code == "unknown"
    scene.play(f"{subject} wounds elf 1")
    assert (scene[id].in_play, scene["elf"]["body"]) == (True, 5)
    assert scene.game.verify().findings == []


def test_a_number_after_a_hero_is_not_the_heros():
    scene = Scene("taint", positions="table", dice="engine").play("gm effect barb wither")
    scene.play("gm dice all table; orc-1 wounds barb 1 dice 3")
    assert scene["barbarian"]["body"] == 7


@pytest.mark.parametrize("line", ['use "Marsh Tonic"', "uses marsh tonic", "quaff marsh tonic"])
def test_the_verb_that_plays_an_item_is_offered(scene, line):
    scene.play('gm give barb "Marsh Tonic" heal=2; gm wound barb 3')
    assert scene.refused(line).nearest == "barbarian drink marsh-tonic"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("gm kill orc-1", "gm remove orc-1"),
        ("gm give heroes 25 gold", "gm add heroes gold 25"),
        ("gm set elf weapon skill 6", "gm set elf ws 6"),
        ("elf drinks healing potion", "elf use healing-potion"),
    ],
)
def test_our_words_are_offered_for_the_tables(typed, offered):
    scene = Scene("warhammer-quest", positions="table", dice="engine", cards="engine", seed=2)
    assert scene.play("gm place orc; gm wound elf 2").refused(typed).nearest == offered


def test_gm_cancel_is_offered_for_cancel(scene):
    assert scene.play("attack orc-1").refused("cancel").nearest == "gm cancel"


@pytest.mark.parametrize("line", ["barb attacks orc 2", "orc 2 wounds elf 1"])
def test_a_command_is_not_taken_for_the_dice_that_are_awaited(scene, line):
    scene.play("barbarian attack orc-1")
    assert scene.refused(line).reason.startswith("A question is waiting: Barbarian rolls")

import pytest

SETS = {
    "fire": {"ball-of-flame", "fire-of-wrath", "courage"},
    "earth": {"heal-body", "rock-skin", "pass-through-rock"},
    "water": {"water-of-healing", "sleep", "veil-of-mist"},
    "air": {"genie", "swift-wind", "tempest"},
}
ROUND = "barbarian end; dwarf end; elf end; wizard end"


@pytest.fixture
def duel(printed):
    """The wizard's turn, with an orc of 5 Body beside the dwarf."""
    return printed("gm place orc d2 body=5; gm turn wizard")


def test_the_wizard_picks_the_elf_picks_and_the_wizard_gets_the_rest(printed):
    scene = printed("wizard draft earth")
    assert scene.refused("elf draft earth").rule == "hq.spell.draft"
    scene.play("elf draft air")
    assert set(scene["elf"].items()) == SETS["air"]
    assert set(scene["wizard"].items()) == SETS["earth"] | SETS["fire"] | SETS["water"]
    assert scene.refused("dwarf draft fire").rule == "hq.spell.draft"


def test_a_card_works_once_a_quest(duel):
    duel.play("wizard cast swift-wind; gm turn wizard")
    assert duel.refused("wizard cast swift-wind").rule == "hq.spell.cast"
    assert duel.refused("elf draft fire").rule == "hq.spell.draft"


@pytest.mark.parametrize(
    ("spell", "faces", "lost"),
    [
        ("ball-of-flame", "s s", 2),
        ("ball-of-flame", "w w", 2),
        ("ball-of-flame", "b s", 1),
        ("ball-of-flame", "b b", 0),
        ("fire-of-wrath", "w", 1),
        ("fire-of-wrath", "b", 0),
    ],
)
def test_fire_is_stopped_by_the_targets_own_shields(duel, spell, faces, lost):
    assert duel.play(f"wizard cast {spell} orc-1 dice {faces}")["orc-1"]["body"] == 5 - lost


def test_either_shield_may_count(duel):
    duel.play("gm option spell-shield-colour either; wizard cast ball-of-flame orc-1 dice w b")
    assert duel["orc-1"]["body"] == 5


def test_a_hostile_spell_may_hit_a_hero(duel):
    assert duel.play("wizard cast ball-of-flame elf dice w b")["elf"]["body"] == 5


def test_fire_of_wrath_reaches_anywhere(duel):
    assert not duel.play("gm place orc y18; wizard cast fire-of-wrath orc-2 dice s")[
        "orc-2"
    ].in_play


def test_courage_lasts_until_no_monster_is_in_sight(duel):
    duel.play("wizard cast courage dwarf; gm turn dwarf; dwarf attack orc-1 1 skull 0 blocks")
    assert (duel.rolls("attack")[0].count, duel["dwarf"]["attack"]) == (4, 4)
    duel.play("gm turn dwarf; dwarf attack orc-1 4 skulls 0 blocks")
    assert duel["dwarf"]["attack"] == 2


@pytest.mark.parametrize(
    ("caster", "spell"), [("elf", "heal-body"), ("wizard", "water-of-healing")]
)
@pytest.mark.parametrize(("before", "after"), [(2, 6), (5, 7)])
def test_healing(printed, caster, spell, before, after):
    scene = printed(f"gm set dwarf body {before}; gm turn {caster}; {caster} cast {spell} dwarf")
    assert scene["dwarf"]["body"] == after


def test_rock_skin_lasts_until_a_wound(duel):
    duel.play("gm turn elf; elf cast rock-skin dwarf")
    assert duel.play("gm turn orc-1; orc-1 attack dwarf 3 skulls 3 blocks")["dwarf"]["defend"] == 4
    assert duel.play("gm turn orc-1; orc-1 attack dwarf 3 skulls 2 blocks")["dwarf"]["defend"] == 2


@pytest.mark.parametrize(("faces", "effects"), [("s b", set()), ("s w", {"asleep"})])
def test_sleep_is_resisted_with_a_die_for_each_mind_point(duel, faces, effects):
    assert duel.play(f"wizard cast sleep orc-1 dice {faces}")["orc-1"].effects == effects


def test_the_mindless_cannot_resist_sleep(duel):
    assert duel.play("gm place zombie e4; wizard cast sleep zombie-1")["zombie-1"].effects


@pytest.mark.parametrize(
    "lines",
    [
        "gm turn dwarf; dwarf attack orc-1 2 skulls",
        "gm turn wizard; wizard cast ball-of-flame orc-1",
    ],
)
def test_a_sleeper_cannot_defend_and_wakes_when_attacked(duel, lines):
    orc = duel.play(f"wizard cast sleep orc-1 dice s s; {lines}")["orc-1"]
    assert (orc["body"], orc.effects, duel.question) == (3, set(), None)


@pytest.mark.parametrize(("die", "phase"), [(5, "heroes"), (6, "monsters")])
def test_a_sleeper_wakes_on_a_six(printed, die, phase):
    scene = printed(f"gm place orc e4; gm effect orc-1 asleep; {ROUND}; dice {die}")
    assert scene.game.now.phase == phase


def test_a_sleeper_drinks_nothing(printed):
    scene = printed("gm effect elf asleep; gm give elf healing-potion")
    assert scene.refused("elf drink healing-potion").rule == "hq.spell.sleep"


def test_the_genie_attacks_anywhere_with_five_dice(duel):
    duel.play("gm place orc y18 body=5; wizard cast genie orc-2 5 skulls 1 block")
    assert duel["orc-2"]["body"] == 1


def test_the_genie_opens_a_door(dungeon):
    scene = dungeon('doors = ["e2 f2"]\nmonsters = [{ kind = "orc", at = "i4" }]', "gm turn wizard")
    assert scene.refused("wizard cast tempest f2").rule == "hq.spell.cast"
    assert scene.play("wizard cast genie f2")["orc-1"].place == "i4"


def test_swift_wind_doubles_one_roll(duel):
    wizard = duel.play("wizard cast swift-wind; wizard roll 1 2 3 4")["wizard"]
    assert (wizard["movement"], wizard["move-dice"]) == (10, 2)


def test_tempest_costs_one_turn(printed):
    scene = printed("gm place orc e4; barbarian end; dwarf end; elf end")
    assert scene.play("wizard cast tempest orc-1; wizard end").game.now.phase == "heroes"
    assert scene.play(ROUND).game.now.phase == "monsters"

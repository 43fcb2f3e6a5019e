"""With no positions a figure ends the turns before its own by acting, but never more than those."""

from contextlib import suppress

import pytest

from questlog import Refused
from questlog.authoring import Scene

ORC = {
    "heroquest": "gm place orc body=9",
    "warhammer-quest": "gm place orc wounds=20",
}


def fight(rules, dice="engine"):
    scene = Scene(rules, positions="table", dice="engine").play(ORC[rules])
    return scene.play(f"gm dice all {dice}") if dice != "engine" else scene


def refused_and_unchanged(scene, line):
    before = scene.game.now.digest
    refusal = scene.refused(line)
    assert scene.game.now.digest == before
    return refusal.reason


@pytest.mark.parametrize("dice", ["engine", "table"])
@pytest.mark.parametrize("rules", ORC)
def test_a_monster_that_must_miss_its_turn_does_not_get_the_next_rounds(rules, dice):
    scene = fight(rules, dice).play('gm effect orc-1 "Stunned" until missed-turn')
    assert refused_and_unchanged(scene, "orc-1 wounds elf 2") == "Orc-1 misses this turn."


@pytest.mark.parametrize("rules", ORC)
def test_nor_does_a_hero(rules):
    scene = fight(rules).play('gm effect elf "Stunned" until missed-turn')
    scene.play("barbarian misses; dwarf misses")
    assert refused_and_unchanged(scene, "elf wounds orc-1 1") == "Elf misses this turn."
    scene.play("orc-1 misses; elf wounds orc-1 1")
    assert (scene["quest"]["round"], scene["elf"].effects & {"stunned"}) == (2, set())


def test_nor_does_one_in_sword_and_sorcery():
    scene = Scene("sword-sorcery", positions="table", dice="engine").play("gm place road-reaver")
    scene.play('gm effect warden "Dizzy" until missed-turn')
    assert refused_and_unchanged(scene, "warden wounds road-reaver-1 1").endswith("this turn.")
    assert scene.play("warden end")["warden"].effects == set()


def test_a_line_that_waited_for_a_failed_waking_roll_is_given_up():
    scene = fight("heroquest", "table").play("wizard cast sleep orc-1 0 shields")
    scene.play("orc-1 attack elf").play("dice 1")
    assert scene.story[-2:] == [
        "Not played, since it would now be refused: orc-1 attack elf",
        "Orc-1 gets no turn for that.",
    ]
    assert (scene.question, scene["quest"]["round"]) == (None, 1)
    assert scene.game.verify().findings == []


def test_one_that_waited_for_a_good_roll_is_played():
    scene = fight("heroquest", "table").play("wizard cast sleep orc-1 0 shields")
    assert scene.play("orc-1 wounds elf 2").play("dice 6")["elf"]["body"] == 6 - 2


def test_a_fallen_warrior_does_not_die_of_a_line_that_could_never_be_played():
    scene = fight("warhammer-quest", "table").play("gm wound elf 30")
    scene.play("barbarian misses; wizard misses; dwarf misses")
    refused_and_unchanged(scene, "elf attack orc-1")
    assert scene["elf"].in_play


def test_a_figure_that_never_has_a_turn_ends_nobodys():
    scene = Scene("outdoors", quest="printed-journey", positions="table", dice="engine")
    scene.play("none; gm battle; nobody; gm place orc")
    reason = refused_and_unchanged(scene, "barbarian-warhorse kills orc-1")
    assert reason == "Barbarian-warhorse has no turn of its own."


@pytest.mark.parametrize("rules", ORC)
@pytest.mark.parametrize("earlier", ["", "dwarf misses;"])
def test_the_first_hero_misses_a_turn_that_he_has_not_begun(rules, earlier):
    scene = fight(rules).play(f'{earlier} gm effect barbarian "Stunned" until missed-turn')
    assert refused_and_unchanged(scene, "barbarian misses") == "Barbarian misses this turn."


@pytest.mark.parametrize("rules", ORC)
def test_a_newcomer_who_is_too_late_for_this_round_acts_in_the_next(rules):
    scene = fight(rules).play("orc-1 misses; gm place orc named Tam ally; tam misses")
    assert scene["quest"]["round"] == 2


def test_a_line_is_not_put_off_for_a_turn_that_is_certain_to_be_missed():
    scene = fight("warhammer-quest", "table").play(
        "gm place orc; orc-1 misses; gm effect dwarf shaken"
    )
    assert refused_and_unchanged(scene, "dwarf attack orc-1") == "Dwarf misses the next turn."


def test_a_warrior_who_was_helpless_when_he_was_up_starts_no_new_round():
    scene = fight("warhammer-quest").play("gm wound barbarian 30")
    assert "Barbarian misses a turn." in scene.story
    scene.play("gm heal barbarian 5")
    assert refused_and_unchanged(scene, "barbarian misses") == "Barbarian misses this turn."


def test_one_who_could_still_be_healed_is_not_called_dead():
    scene = fight("warhammer-quest").play("gm wound dwarf 30; orc-1 misses")
    assert "would be out of play" in refused_and_unchanged(scene, "dwarf misses")


@pytest.mark.parametrize("seat", ["gm", "dwarf"])
def test_the_engines_waking_roll_stands_whatever_it_shows(seat):
    woke = set()
    for seed in range(12):
        scene = Scene(positions="table", dice="engine", seed=seed).play("gm effect dwarf asleep")
        (roll,) = scene.play("dwarf search treasure", seat).rolls("waking")
        woke.add(roll.result == 6)
        assert any(line.startswith("Not played") for line in scene.story) == (roll.result < 6)
        assert scene.game.verify().findings == []
    assert woke == {True, False}


def test_a_hero_who_missed_a_turn_may_begin_the_next_round_if_nobody_is_left_to_go():
    scene = Scene(positions="table", dice="engine")
    scene.play('gm effect barbarian "Stunned" until missed-turn; dwarf move; elf move; wizard move')
    assert scene.play("barbarian move")["quest"]["round"] == 2


def test_on_a_map_the_hero_after_one_who_misses_a_turn_takes_over_by_acting():
    scene = Scene(dice="engine").play('gm effect dwarf "Stunned" until missed-turn; barbarian roll')
    scene.play("barbarian search traps; elf roll")
    assert [roll.figure for roll in scene.rolls()] == ["elf"]


def test_a_player_is_not_advised_to_end_anothers_turn():
    scene = Scene(positions="table", dice="engine").play("elf move", "elf")
    assert "activate dwarf" not in scene.refused("dwarf move", "dwarf").allowed


@pytest.mark.parametrize("rules", ORC)
def test_the_last_hero_to_miss_a_turn_does_not_pass_over_the_monsters(rules):
    scene = fight(rules).play('gm effect wizard "Dizzy" until missed-turn')
    scene.play("barbarian misses; dwarf misses; elf misses")
    if scene.game.now.phase != "monsters":
        scene.play("elf end")
    assert refused_and_unchanged(scene, "wizard misses") == "Wizard misses this turn."


def test_a_turn_that_the_gm_gives_is_kept_if_another_goes_first():
    scene = fight("heroquest").play('gm effect elf "Stunned" until missed-turn; gm turn elf')
    assert scene.play("dwarf misses; elf wounds orc-1 1")["orc-1"]["body"] == 9 - 1


def test_the_gm_may_allow_a_deed_in_a_turn_that_is_to_be_missed():
    scene = Scene("sword-sorcery", positions="table", dice="engine").play("gm place road-reaver")
    scene.play('gm effect warden "Dizzy" until missed-turn; gm allow warden wounds road-reaver-1 1')
    assert scene["road-reaver-1"]["wounds"] == 1


@pytest.mark.parametrize(
    "lines",
    [
        "gm effect orc-1 asleep; gm dice all table; orc-1 misses; dice 1; elf misses",
        "orc-1 misses; gm effect dwarf asleep; gm dice all table; dwarf misses; dice 1",
    ],
)
def test_an_amend_keeps_the_turns_that_a_line_ended_before_it_was_given_up(lines):
    scene = fight("heroquest").play("gm set elf gold 1")
    target, game = scene.game.last, scene.play(lines).game
    digest = game.now.digest
    for _ in range(2):
        game.accept(game.amend(target, replace="gm set elf gold 1"))
        assert game.now.digest == digest
        target = max(x.entry.number for x in game.log() if x.entry.line == "gm set elf gold 1")
    assert game.verify().findings == []


@pytest.mark.parametrize("rules", ORC)
def test_a_monster_that_has_yet_to_act_misses_the_turn_of_its_side(rules):
    scene = fight(rules).play("gm place 2 orcs; orc-2 misses")
    scene.play('gm effect orc-1 "Stunned" until missed-turn')
    assert refused_and_unchanged(scene, "orc-1 wounds elf 2") == "Orc-1 misses this turn."
    assert "stunned" not in scene["orc-1"].effects


@pytest.mark.parametrize(("rules", "second"), [("heroquest", "dwarf"), ("warhammer-quest", "elf")])
def test_on_a_map_too_the_hero_who_is_up_misses_that_turn(rules, second):
    scene = Scene(rules, positions="engine", dice="engine")
    scene.play('gm effect barbarian "Stunned" until missed-turn')
    assert "Barbarian misses a turn." in scene.story
    assert "stunned" not in scene["barbarian"].effects
    assert f"{second} end" in map(str, scene.game.actions())


def test_one_who_has_begun_misses_the_next():
    scene = fight("heroquest").play('elf misses; gm effect elf "Stunned" until missed-turn')
    assert "stunned" in scene["elf"].effects


@pytest.mark.parametrize(("roll", "body"), [(5, 9), (6, 8)])
def test_the_hero_who_is_up_and_falls_asleep_acts_only_if_he_wakes(roll, body):
    scene = fight("heroquest", "table").play(f"gm effect barbarian asleep; dice {roll}")
    with suppress(Refused):
        scene.game.do("barbarian wounds orc-1 1")
    assert (scene["orc-1"]["body"], scene["quest"]["round"]) == (body, 1)


def test_one_who_falls_asleep_in_mid_turn_does_no_more():
    scene = fight("heroquest").play("elf move; gm effect elf asleep")
    refused_and_unchanged(scene, "elf wounds orc-1 1")


def test_to_roll_for_movement_is_to_have_begun():
    scene = Scene(dice="engine").play(
        'barbarian roll; gm effect barbarian "Numb" until missed-turn'
    )
    assert ("numb" in scene["barbarian"].effects, "barbarian end" in scene.actions) == (True, True)

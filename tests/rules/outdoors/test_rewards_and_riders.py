"""Who is paid for what, and what a rider can do with his mount."""

import pytest

QUIET_WEEK = "dice 2 2"


def kill_one(s, kind):
    s.put(al=(2, 2)).foe(kind, 3, 2)
    return s.play(f"gm turn al; al attack {s.figures(kind)[-1].id} dice 6 6")


def test_each_rescued_prisoner_is_escorted_and_pays(road):
    s = road("prisoner prisoner brigands", "al dwarf").on().slay("mercenary").on()
    assert (s["prisoner"].in_play, s["prisoner"].effects) == (True, set())
    assert s["prisoner-2"].effects == {"bound"}
    s.slay("mercenary").on().play("al end")
    assert "prisoner-2 end" in s.play("prisoner end").actions
    s.slay("brigand").play(f"{QUIET_WEEK}; {QUIET_WEEK}")
    assert (s["al"]["gold"], s.game.now.over, s.game.verify().ok) == (200, True, True)


@pytest.mark.parametrize("dead", ["prisoner", "prisoner-2"])
def test_only_the_prisoner_who_lives_pays(road, dead):
    s = road("prisoner prisoner", "al dwarf").on().slay("mercenary").on()
    s.play(f"gm remove {dead}").slay("mercenary")
    while s.question:
        s.play(QUIET_WEEK)
    assert s["al"]["gold"] == 100


def test_a_prisoner_pays_only_those_who_fought_for_him(road):
    s = road("prisoner prisoner", "al dwarf", "bo dwarf").on().slay("mercenary")
    s.play("yes; choose bo; choose bo; dice 6").on().slay("mercenary")
    assert s.play(f"{QUIET_WEEK}; {QUIET_WEEK}").each("gold", "al", "bo") == [200, 100]


@pytest.mark.parametrize(
    ("hazard", "kind", "ending", "gold"),
    [
        ("prisoner", "mercenary", "gm won; dice 2 2", 900 + 55 + 100),
        ("prisoner", "mercenary", "gm turn al; al move off", 900),
        ("prisoner", "mercenary", "gm lost", 900),
        ("brigands", "brigand", "gm lost", 900),
        ("brigands", "brigand", "gm turn al; al move off dice 1", 900 + 55 - 50),
        ("ambush", "goblin", "gm lost; dice 1 1", 900 - 200),
    ],
)
def test_gold_for_a_kill_needs_a_win(road, hazard, kind, ending, gold):
    s = kill_one(road(hazard, "al dwarf | gold = 900").on(), kind)
    assert s["al"]["gold"] > 900
    assert s.play(ending)["al"]["gold"] == gold


def test_a_defeat_leaves_the_gold_of_an_earlier_win(road):
    s = kill_one(road("brigands prisoner", "al dwarf").on(), "brigand").slay("brigand").on()
    assert kill_one(s, "mercenary").play("gm lost")["al"]["gold"] == 55


def test_ogre_strength_on_a_warhorse_drives_the_lance(field):
    s = field('al dwarf | gear = ["warhorse", "lance"]', 'bo wizard | spells = ["ogre-strength"]')
    s.foe("minotaur", 15, 10).play("bo cast ogre-strength al-warhorse")
    s.play("al move contact minotaur-1; al attack minotaur-1 dice 6 6 2 5")
    assert s["minotaur-1"]["wounds"] == 15 - (5 + 5 + 2 - 4)


def test_a_mount_is_no_target_for_a_hostile_spell(field):
    s = field('al wizard | gear = ["horse"] | spells = ["lightning-bolt"]')
    assert s.refused("al cast lightning-bolt al-horse").reason == (
        "lightning-bolt is cast on a monster."
    )


def test_a_rider_gets_back_on_the_same_horse(field):
    s = field('al dwarf | gear = ["horse"]').play("gm set al-horse wounds 6; al dismount")
    assert s["al"]["move"] == 4
    s.next_round().play("al mount")
    assert (s["al"]["move"], s["al-horse"]["wounds"]) == (8, 6)
    assert s.play("gm lost")["al"].items() == ["horse"]


def test_a_prisoner_who_has_had_his_turn_follows_nobody(road):
    s = road("prisoner", "al dwarf").on().put(al=(17, 18)).play("al lead; al end; gm turn al")
    assert s.play("al end")["prisoner"].place == "18.0,18.0"


def test_a_mount_that_is_given_a_turn_can_do_all_that_is_listed(field):
    s = field('al dwarf | gear = ["warhorse"]').foe("brigand", 12, 10).play("gm turn al-warhorse")
    assert "no place of its own" in s.refused("al-warhorse move 5,5").reason
    before = s.game.now.entry
    listed = [action for action in s.actions if action.startswith("al-warhorse ")]
    assert "al-warhorse end" in listed
    for action in listed:
        s.play(action).game.undo(to=before)

import pytest

SLOPE = ("woods box 11,0 12,36", "hill box 12,0 30,36")


def test_woods_hill_and_race(field):
    assert "takes 5" in field("al barbarian").lay(*SLOPE).refused("al move 12,10").reason
    assert field("al elf").lay(*SLOPE).play("al move 12,10")["al"].place == "12.0,10.0"


@pytest.mark.parametrize(
    ("hero", "ground", "x"),
    [
        ("al dwarf", ["woods", "rough"], 12),
        ("al elf", ["woods"], 14),
        ("al elf", ["slope"], 12),
        ('al elf | effects = ["high-elf"]', ["woods"], 12),
        ('al dwarf | effects = ["halfling"]', ["woods"], 14),
        ('al dwarf | effects = ["woodland"]', ["woods"], 14),
        ('al elf | gear = ["horse"]', ["woods"], 14),
        ("al dwarf", ["river", "ford"], 12),
        ("al dwarf", ["river", "bridge"], 14),
    ],
)
def test_the_pace_over_each_ground(field, hero, ground, x):
    s = field(hero).lay(*(f"{kind} box 0,0 36,36" for kind in ground))
    assert s.play("al move toward 30,10")["al"].place == f"{x}.0,10.0"


def test_a_move_may_come_in_parts(field):
    s = field().play("al move 12.5,10")
    assert s.refused("al move 14.1,10").code == "too-far"
    assert s.play("al move 14,10")["al"].place == "14.0,10.0"


def test_where_no_move_ends(field):
    s = field().lay("scree box 11,9 13,11", "river box 0,12 36,13")
    assert s.refused("al move 12,10").rule == "outdoors.move.support"
    assert s.refused("al move 10,12.5").rule == "outdoors.move.obstacle"
    assert s.refused("al move 10,13.6").code == "blocked"
    assert s.play("al move 14,10")["al"].place == "14.0,10.0"


@pytest.mark.parametrize(("cost", "goes_on"), [("whole-turn", False), ("move-only", True)])
def test_crossing_a_fence(field, cost, goes_on):
    s = field(options={"barrier-cost": cost}).lay("fence line 10.6,0 10.6,36")
    assert s.refused("al move 12,10").code == "blocked"
    assert s.play("al cross")["al"].place == "11.2,10.0"
    assert ("al end" in s.actions) == goes_on


def test_leap(field):
    s = field('al elf | effects = ["leap"]').lay("low-wall line 12,0 12,36")
    assert s.play("al move 14,10")["al"].place == "14.0,10.0"


def test_a_natural_one_fails_a_climb(field):
    s = field("al elf").lay("cliff box 10.5,0 30,36").play("al climb dice 1 4")
    assert (s["al"].place, s["al"]["wounds"]) == ("10.0,10.0", 8)
    s.play("gm option check-natural-one ordinary; gm turn al; al climb dice 1")
    assert s["al"].place == "11.0,10.0"
    s.play("gm option climbing gm-only; gm turn al")
    assert s.refused("al climb").rule == "outdoors.move.obstacle"


def test_a_felled_tree_bridges_a_river(field):
    s = field().lay("tree circle 11,10 1", "river box 12,0 13,36").play("al fell dice 4")
    assert s.play("gm turn al; al move 14,10")["al"].place == "14.0,10.0"


def test_a_raft(field):
    s = field().lay("river box 9,0 20,36", "raft box 9,9 11,11").play("al pole 30,10")
    assert s["al"].place == "12.0,10.0"
    assert s.play("gm turn al").refused("al pole 30,10").rule == "outdoors.move.river"


def test_only_base_contact_pins(field):
    s = field().foe("orc", 11.1, 10).play("al move 9,10")
    assert not s.question
    assert s.put(al=(10.1, 10)).play("al move 9,10 dice 4")["al"].place == "10.1,10.0"


def test_flying_high(field):
    s = field('al elf | gear = ["elf-bow"]').foe("giant-bat", 11, 10)
    s.play("next; giant-bat-1 soar; gm turn al")
    assert (s["giant-bat-1"].place, s["giant-bat-1"].in_play) == ("", True)
    assert s.refused("al shoot giant-bat-1").rule == "outdoors.fly.immune"
    s.play("al end; gm turn giant-bat-1; giant-bat-1 land 9,10")
    assert s.refused("giant-bat-1 move 8,10").code == "too-far"
    assert s.play("giant-bat-1 attack al").question.purpose == "to-hit"

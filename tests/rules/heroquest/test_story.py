"""The record says who did what to whom, and by what."""

import pytest

from questlog.events import vocabulary as ev


def told(scene, kind, *fields):
    events = (event for event in scene.events if type(event) is kind)
    return [tuple(getattr(event, field) for field in fields) for event in events]


@pytest.mark.parametrize(
    ("lines", "by", "cause"),
    [
        ("gm give dwarf spear; dwarf attack zombie-1 1 skull 0 blocks", "dwarf", "spear"),
        ("wizard cast fire-of-wrath zombie-1 0 shields", "wizard", "fire-of-wrath"),
        ("gm give elf holy-water; elf douse zombie-1", "elf", "holy-water"),
        ("gm spring pit zombie-1", "", "pit-trap"),
    ],
)
def test_a_death_names_its_cause(unmapped, lines, by, cause):
    unmapped.play(lines)
    assert told(unmapped, ev.Killed, "figure", "by", "cause") == [("zombie-1", by, cause)]


def test_healing_names_the_healer(unmapped):
    unmapped.play("gm wound dwarf 5; elf cast heal-body dwarf")
    assert told(unmapped, ev.Healed, "amount", "by", "cause") == [(4, "elf", "heal-body")]


def test_a_walk_carries_its_distance_and_what_is_left(dungeon):
    scene = dungeon('doors = ["b4 b5"]', "barbarian roll 3 4").play("open b4")
    assert told(scene, ev.Walked, "to", "distance", "left") == [("b4", 2, 5)]
    assert told(scene, ev.Opened, "figure", "feature") == [("barbarian", "door-b4-b5")]


def test_traps_and_treasure(dungeon):
    keys = 'traps = [{ kind = "chest", at = "e4", wounds = 2 }]\n'
    keys += 'treasure = [{ at = "e4", gold = 70, items = ["helmet"] }]'
    scene = dungeon(keys).play("barbarian search treasure")
    assert told(scene, ev.TrapSprung, "figure", "trap", "place") == [("barbarian", "chest", "e4")]
    assert told(scene, ev.Wounded, "amount", "cause") == [(2, "chest-trap")]
    assert told(scene, ev.MoneyFound, "owner", "by") == [("barbarian", 70)]
    assert told(scene, ev.ItemFound, "owner", "name") == [("barbarian", "helmet")]

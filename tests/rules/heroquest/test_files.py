import tomllib

import pytest

from questlog import Refused
from questlog.projections.sheets import sheet
from questlog.scene import Scene

PARTY = """
[[hero]]
name = "Grimbold"
class = "dwarf"
player = "Ann"
gold = 85
wounds = 2
mind_lost = 1
gear = ["Battle Axe", "helmet", "healing-potion", "healing-potion"]
stowed = ["shield"]
keepsakes = ["brass key"]

[[hero]]
name = "Sylvane"
class = "elf"
spells = ["air", "sleep"]
spent = ["genie"]

[[hero]]
class = "wizard"
away = true
"""


def mistake(**files):
    with pytest.raises(Refused) as refusal:
        Scene(**files)
    return refusal.value.reason


def sheet_of(scene, hero):
    state = scene.game.now.state
    items = [sorted(scene[hero].items(how)) for how in ("ready", "stowed", "spent")]
    return sheet(state, hero).stats, state.counters[hero], state.figures[hero], items


def test_a_party_in_mid_campaign():
    scene = Scene(party=PARTY)
    stats = [scene["grimbold"][stat] for stat in ("attack", "defend", "body", "mind", "gold")]
    assert stats == [4, 3, 5, 2, 85]
    assert set(scene["sylvane"].items("ready")) == {"swift-wind", "tempest", "sleep"}
    assert not scene["wizard"].in_play


def test_a_party_written_out_reads_back_the_same():
    first = Scene(party=PARTY).play("grimbold equip shield; grimbold drink healing-potion")
    second = Scene(party=first.game.party())
    assert second.game.party() == first.game.party()
    for hero in ("grimbold", "sylvane", "wizard"):
        assert sheet_of(second, hero) == sheet_of(first, hero)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"dwarf"', '"dwraf"', ["line 4", "Grimbold", "'dwarf'"]),
        ('"helmet"', '"helmit"', ["line 9", "gear", "'helmet'"]),
        ("gold =", "glod =", ["line 6", "hero #1", "'gold'"]),
        ('"sleep"', '"slepe"', ["Sylvane", "spells", "'sleep'"]),
        ('["genie"]', '["courage"]', ["Sylvane", "spent"]),
        ("85", "-1", ["Grimbold", "gold"]),
        ("mind_lost = 1", "mind_lost = 3", ["Grimbold", "mind_lost"]),
        ("wounds = 2", "wounds = -1", ["Grimbold", "wounds"]),
        ("wounds = 2", "wounds = 7", ["Grimbold", "wounds", "at most 6"]),
    ],
)
def test_a_mistake_in_a_party_is_reported_with_its_place(right, wrong, said):
    reason = mistake(party=PARTY.replace(right, wrong))
    assert [words for words in said if words not in reason] == []


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('monsters = [{ kind = "ork", at = "d2" }]', ["line 3", "monsters #1", "'orc'"]),
        ('monsters = [{ kind = "orc", at = "d20" }]', ["monsters #1", "a1 to z19"]),
        ('monsters = [{ kind = "orc", at = "c3" }]', ["stairway is already on"]),
        ('monsters = [{ kind = "orc" }]', ["monsters #1 at", "missing"]),
        ('monsters = [{ kind = "orc", at = "d2", profile = { bodi = 2 } }]', ["'body'"]),
        ('doors = ["e2 f2", "d2 e2"]', ["doors #2", "either side of a wall"]),
        ('doors = ["e2 f2"]\nsecret_doors = ["f2 e2"]', ["secret_doors #1", "doors #1"]),
        ('dors = ["e2 f2"]', ["line 3", "'doors'"]),
        ('furniture = [{ kind = "table", at = "e2 f2" }]', ["furniture #1", "a wall runs"]),
        ('traps = [{ kind = "spaer", at = "d2" }]', ["traps #1", "'spear'"]),
        ('traps = [{ kind = "block", at = "d2", lands = "d4" }]', ["traps #1", "next to it"]),
        ('traps = [{ kind = "chest", at = "d2", wounds = -1 }]', ["traps #1", "below 0"]),
        ('treasure = [{ at = "d2", gold = -5 }]', ["treasure #1", "below 0"]),
        ('wandering = "zombi"\nrubble = ["zz"]', ["'zombie'", "rubble #1"]),
    ],
)
def test_a_mistake_in_a_quest_is_reported_with_its_place(keys, said):
    reason = mistake(quest=f'title = "Test"\nstairway = "b2"\n{keys}')
    assert [words for words in said if words not in reason] == []


@pytest.mark.parametrize("stairway", ["", 'stairway = "e4"', 'stairway = "z19"'])
def test_a_quest_needs_a_stairway_that_fits(stairway):
    assert "stairway" in mistake(quest=f'title = "Test"\n{stairway}')


def test_a_heros_own_mind_is_written_back_with_what_is_lost(tmp_path):
    party = '[[hero]]\nclass = "dwarf"\nprofile = { mind = 5 }\nmind_lost = 1\n'
    scene = Scene(party=party)
    assert scene["dwarf"]["mind"] == 4
    scene.game.export(tmp_path / "party.toml")
    (row,) = tomllib.loads((tmp_path / "party.toml").read_text("utf-8"))["hero"]
    assert row == {"name": "Dwarf", "class": "dwarf", "profile": {"mind": 5}, "mind_lost": 1}

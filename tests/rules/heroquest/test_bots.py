import pytest

import questlog
from questlog.scene import Scene

DUEL = """title = "Duel"
stairway = "b2"
wandering = "goblin"
doors = ["e3 f3"]
monsters = [{ kind = "gargoyle", at = "h3", profile = { body = 4 }, goal = true }]
"""


def test_bots_both_win_and_lose(tmp_path):
    quest, party = tmp_path / "quest.toml", tmp_path / "party.toml"
    quest.write_text(DUEL, encoding="utf-8")
    party.write_text('[[hero]]\nclass = "barbarian"\n', encoding="utf-8")
    summary = questlog.simulate("heroquest", 16, quest=quest, party=party, save_in=None)
    assert summary.finished == 16
    assert 0 < summary.wins < 16


@pytest.mark.parametrize("quest", ["tallow-cellars", "drowned-bell"])
def test_bots_finish_the_sample_quests(quest):
    summary = questlog.simulate("heroquest", 2, quest=quest, save_in=None)
    assert (summary.finished, summary.failures) == (2, [])


def test_a_monster_bot_closes_in_and_attacks():
    scene = Scene(quest="printed").play("found b2; gm place orc e4")
    scene.play("barbarian end; dwarf end; elf end; wizard end")
    assert (scene.question.figure, scene.question.purpose) == ("orc-1", "attack")


def test_a_hero_bot_climbs_into_a_pit_to_end_a_stand_off(printed):
    scene = printed("gm move barbarian c1; gm place rubble b1; gm place pit d1; gm place orc e1")
    scene.play("gm dice barbarian engine; gm seat barbarian bot; continue")
    assert scene["barbarian"].place == "d1"


@pytest.mark.parametrize(
    ("keys", "wins"), [("", 1), ('monsters = [{ kind = "orc", at = "h3" }]', 0)]
)
def test_a_bot_gm_ends_a_quest_that_has_no_goal(tmp_path, keys, wins):
    quest = tmp_path / "quest.toml"
    quest.write_text(f'title = "T"\nedition = "us"\nstairway = "b2"\n{keys}', encoding="utf-8")
    summary = questlog.simulate("heroquest", 1, quest=quest, save_in=None)
    assert (summary.finished, summary.wins) == (1, wins)

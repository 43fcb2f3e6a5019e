import pytest

import questlog
from questlog.events import vocabulary as ev
from questlog.scene import Scene

DUEL = """title = "Duel"
stairway = "b2"
wandering = "goblin"
doors = ["e3 f3"]
monsters = [{ kind = "gargoyle", at = "h3", profile = { body = 4 }, goal = true }]
"""
TRAPPED_CHEST = """furniture = [{ kind = "chest", at = "e4" }]
traps = [{ kind = "chest", at = "e4" }]
treasure = [{ at = "e4", gold = 10, goal = true }]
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


def test_us_bots_win_most_games_of_the_first_sample_quest():
    summary = questlog.simulate("heroquest", 8, options={"hq-edition": "us"}, save_in=None)
    assert summary.finished == 8
    assert summary.wins > 4


def us_bots(tmp_path, keys):
    """The events of a whole game."""
    quest = tmp_path / "quest.toml"
    quest.write_text(f'title = "T"\nedition = "us"\nstairway = "b2"\n{keys}', encoding="utf-8")
    game = questlog.Game.create(None, "heroquest", quest=quest, seed="1", bots=True)
    game.do("continue")
    return [event for item in game.log() for event in item.entry.events]


def test_us_bots_meet_strong_monsters_one_at_a_time_at_a_doorway(tmp_path):
    orcs = (
        f'{{ kind = "orc", at = "{at}", profile = {{ body = 2, attack = 1 }} }}'
        for at in ("h2", "h3", "h4")
    )
    events = us_bots(
        tmp_path, f'doors = ["e3 f3"]\nwandering = "goblin"\nmonsters = [{", ".join(orcs)}]'
    )
    attacks_by_round = []
    for event in events:
        if isinstance(event, ev.RoundBegun):
            attacks_by_round.append(0)
        elif isinstance(event, ev.Attacked) and event.figure.startswith("orc"):
            attacks_by_round[-1] += 1
    assert max(attacks_by_round) == 1


def test_us_bots_disarm_a_chest_before_they_loot_it(tmp_path):
    events = us_bots(tmp_path, TRAPPED_CHEST)
    disarming = [e for e in events if isinstance(e, ev.DiceRolled) and e.purpose == "disarm"]
    assert [roll.figure for roll in disarming] == ["dwarf"]

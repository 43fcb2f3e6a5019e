"""A table's own content, and quests with maps of their own."""

from collections import Counter

import pytest

from questlog import Game, Refused
from questlog.checking import check
from questlog.scene import Scene

CONTENT = """
combat_die = ["skull", "skull", "skull", "skull", "skull", "black-shield"]
board = ["aaaa.bb", "aaaa.bb", "aaaa.bb"]
furniture.altar = { width = 2 }
monsters.troll.profile = { move = 5, attack = 4, defend = 3, body = 3, mind = 1 }
monsters.fimir.profile.body = 7
treasure.ruby = { gold = 300, item = "flail", copies = 2 }
treasure.trap.copies = 0
traits.flail = { kind = "gear", tags = ["weapon"], numbers = { attack = 5, price = 10 } }
traits.helmet.numbers.price = 7
traits.frost = { kind = "spell", tags = ["ice", "hostile"], numbers = { wounds = 3 } }

[heroes.monk]
profile = { attack = 2, defend = 3, body = 5, mind = 5, move-dice = 2 }
spell_sets = 1
"""
QUEST = """title = "Own"
stairway = "a1"
wandering = "Troll"
monsters = [{ kind = "troll", at = "c2" }, { kind = "fimir", at = "d3" }]
furniture = [{ kind = "altar", at = "c1 d1" }]
"""
PARTY = '[[hero]]\nclass = "monk"\ngear = ["flail"]\nspells = ["ice"]\n'


def own(**settings):
    return Scene(content=CONTENT, quest=QUEST, party=PARTY, **settings)


def checked(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return check(path)


def test_quests_and_parties_name_the_additions():
    scene = own().play("monk cast frost troll-1 1 block")
    assert (scene["monk"]["attack"], scene["troll-1"]["body"], scene["fimir-1"]["body"]) == (
        5,
        1,
        7,
    )
    state = scene.game.now.state
    assert {figure.rule for figure in state.figures.values()} == {"core.content"}
    assert state.board[0] == "aaaa.bb"
    assert Scene(content=CONTENT, quest=QUEST, party=scene.game.party())["monk"].items("spent") == [
        "frost"
    ]


def test_own_cards_join_the_deck():
    scene = own().play("gm remove troll-1; gm remove fimir-1")
    deck = Counter(scene.game.now.state.pools["treasure"])
    assert (deck["ruby"], deck["trap"], deck["gold-50"]) == (2, 0, 3)
    scene.play("search treasure card ruby")
    assert (scene["monk"]["gold"], scene["monk"].items().count("flail")) == (300, 2)


def test_own_values_hold_in_the_us_edition():
    scene = own(options={"hq-edition": "us"})
    assert scene["fimir-1"]["body"] == 7
    scene.play("gm won; gm quest printed; gm set monk gold 10; monk buy helmet")
    assert scene["monk"]["gold"] == 3


def test_the_die_has_its_own_faces():
    scene = own().play("gm move monk b2")
    assert scene.refused("attack troll-1 dice w s s s s").code == "impossible-dice"


def test_the_game_goes_on_when_the_files_are_gone(tmp_path):
    texts = {"content": CONTENT, "quest": QUEST, "party": PARTY}
    paths = {name: tmp_path / f"{name}.toml" for name in texts}
    for name, path in paths.items():
        path.write_text(texts[name], encoding="utf-8")
    Game.create(tmp_path / "g", **{**paths, "content": [paths["content"]]}, seed=1).close()
    for path in paths.values():
        path.unlink()
    with Game.open(tmp_path / "g") as game:
        game.script(["gm move monk b2", "attack troll-1", "gm place troll a3"])
        assert game.now.state.counters["troll-2"]["body"] == 3
        assert game.verify().ok


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('treasure.trap.returns = "false"', "treasure trap returns"),
        ("monsters.orc.profile.body = 3.9", "3.9"),
        ("treasure.trap.copeis = 1", "'copies'"),
        ("monsters.orc.profile.atack = 1", "'attack'"),
        ("monsters.imp.profile.body = 1", "lacks move, attack, defend, mind"),
        ("monsters.orc.profile.attack = 1000", "from 0 to 50"),
        ('treasure.ruby.item = "helmit"', "'helmet'"),
        ("treasure.trap.copies = 999999", "from 0 to 100"),
        ('combat_die = ["skul"]', "'skull'"),
        ("combat_die = []", "faces"),
        ('board = ["aa", "a"]', "one length"),
        (f'board = ["{"a" * 501}"]', "at most"),
        ("us.monsters.ork.body = 2", "'orc'"),
    ],
)
def test_a_mistake_in_content_is_an_error(text, said):
    with pytest.raises(Refused) as refusal:
        Scene(content=text)
    assert said in refusal.value.reason


def test_check_reports_faults_of_every_sort_at_once(tmp_path):
    problems = checked(
        tmp_path,
        """title = "Faulty"
        breifing = "Go."
        board = ["aaa#bb", "aaa#bb"]
        stairway = "a1"
        monsters = [
            { kind = "orc", at = "c1", goal = "false" },
            { kind = "orc", at = "d1", nmae = "Grub" },
            { kind = "ork", at = "f2" },
        ]
        """,
    ).problems
    expected = [
        ("line 2", "'briefing'"),
        ("monsters #1 goal", "'false'"),
        ("monsters #2", "'name'"),
        ("monsters #2", "d1 is solid rock"),
        ("monsters #3", "'orc'"),
        ("monsters #3", "No way leads"),
    ]
    assert len(problems) == len(expected)
    for words in expected:
        assert any(all(word in line for word in ("mine.toml", *words)) for line in problems), words


@pytest.mark.parametrize("goal", ["true", "false"])
def test_a_sealed_room_is_a_problem_only_with_the_goal_in_it(tmp_path, goal):
    quest = f'title = "T"\nstairway = "b2"\ntreasure = [{{ at = "h3", goal = {goal} }}]\n'
    found = checked(tmp_path, quest)
    assert bool(found.problems) == (goal == "true")
    assert "treasure at h3" in "".join(found.problems or found.notes)
    opened = checked(tmp_path, quest + 'secret_doors = ["e3 f3"]')
    assert (opened.problems, opened.notes) == ([], [])


@pytest.mark.parametrize("name", ["tallow-cellars", "drowned-bell"])
def test_everything_in_a_sample_can_be_reached(name):
    assert "No way" not in str(list(Scene(quest=name).game.log()))

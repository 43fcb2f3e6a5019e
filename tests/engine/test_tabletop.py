"""What a base game gets without writing it, shown on the one that the guide builds."""

import re
import shutil
from importlib import import_module

import pytest

from questlog import Refused, checking
from questlog.authoring import Pack, PackData, Scene
from questlog.events import vocabulary as ev
from questlog.rules import find_pack

THREE = """
[[hero]]
class = "knight"
[[hero]]
class = "thief"
[[hero]]
class = "thief"
name = "Wren"
"""


def test_the_guides_own_test(barrow, monkeypatch):
    module = import_module("test_barrow")
    monkeypatch.setattr(module, "Scene", barrow)
    module.test_an_evening()


@pytest.fixture
def check_barrow(barrow_files, tmp_path, monkeypatch):
    """Checks a copy of the guide's game, with one slip in one of its files."""

    def check(file="rules.toml", right="", wrong=""):
        folder = shutil.copytree(barrow_files / "barrow", tmp_path / tmp_path.name)
        text = (folder / file).read_text("utf-8")
        (folder / file).write_text(text.replace(right, wrong, 1), "utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        own = {"barrow": import_module(folder.name).pack}
        monkeypatch.setattr(checking, "pack_names", lambda: own)
        monkeypatch.setattr(checking, "find_pack", lambda name: own.get(name) or find_pack(name))
        return checking.check("barrow").problems

    return check


def test_the_guides_game_passes_the_check(check_barrow):
    assert check_barrow() == []


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("figures.toml", "attack = 1", "atack = 1"),
        ("figures.toml", '"axe"', '"axes"'),
        ("quests/first-mound.toml", "wight", "wihgt"),
        ("parties/pair.toml", "thief", "theif"),
        ("rules.toml", "price", "prize"),
        ("__init__.py", 'life="health"', 'life="helth"'),
    ],
)
def test_the_check_finds_a_slip_in_a_base_games_data(check_barrow, file, right, wrong):
    slip = re.findall(r"[a-z]+", wrong)[-1]
    assert slip in check_barrow(file, right, wrong)[0]


def test_a_monster_that_the_gm_made_up_is_asked_for_its_dice(barrow):
    scene = barrow().play("gm place ogre health=3; ogre-1 strike thief")
    assert "Ogre-1's attack" in scene.game.now.question.text
    assert scene.play("2; dice 4 5")["thief"]["health"] == 2


def test_a_hook_on_an_event_is_refused(barrow):
    with pytest.raises(TypeError, match=r"not questlog\.events\.vocabulary\.Wounded"):
        import_module("barrow").pack.on(ev.Wounded, "barrow.bounty")


def test_bots_finish_a_quest_that_verifies(barrow):
    game = barrow(dice="engine", bots=True).play("continue").game
    assert game.now.over
    assert game.verify().intact


def test_undo_why_and_amend_need_no_code(barrow):
    scene = barrow().play("knight strike wight-1 dice 4 4 1")
    game, strike = scene.game, scene.game.last
    assert "Knight wounds Wight-1: health 3 -> 1." in str(game.why("wight-1", "health"))
    game.accept(game.amend(strike, replace="knight strike wight-1 dice 4 1 1"))
    assert scene["wight-1"]["health"] == 2
    game.undo(to=strike - 1)
    assert scene["wight-1"]["health"] == 3


def test_a_refused_verb_uses_nothing_up(barrow):
    scene = barrow()
    assert scene.refused("knight bind rat-1").rule == "barrow.bind"
    scene.play("gm wound thief 3; knight bind thief")
    assert scene["thief"]["health"] == 3


def test_heroes_go_in_any_order_and_the_monsters_keep_their_phase(barrow):
    scene = barrow(party=THREE).play("wren bind wren; thief bind thief; knight bind knight")
    assert scene["quest"]["round"] == 1
    scene.play("rat-1 strike wren dice 4")
    assert (scene["quest"]["round"], scene["wren"]["health"]) == (1, 3)


def test_a_hero_who_stood_by_does_not_begin_the_turn_twice(barrow):
    scene = barrow().play("thief bind thief; knight bind knight")
    begun = [event.owner for event in scene.game.events(ev.TurnBegun)]
    assert begun == ["knight", "thief"]


def test_those_who_say_nothing_pass_when_the_next_round_begins(barrow):
    scene = barrow(party=THREE).play("wren bind wren; thief bind thief").play("wren bind wren")
    assert scene["quest"]["round"] == 2
    assert "The monsters do nothing." in scene.story


def test_acting_twice_running_does_not_pass_for_the_others(barrow):
    scene = barrow().play("knight bind knight; end")
    assert scene.refused("knight bind knight").code == "phase"


@pytest.mark.parametrize("line", ["thief bind thief", "knight bind knight"])
def test_the_books_order_does_not_go_back(barrow, line):
    party = THREE + '[[hero]]\nclass = "knight"\nname = "Last"\n'
    scene = barrow(party=party, options={"turn-order": "book"}).play("wren bind wren")
    assert scene.refused(line).code == "phase"


def test_a_player_lets_another_go_first_but_cannot_end_a_begun_turn(barrow):
    scene = barrow().play("thief bind thief", seat="thief")
    assert scene.refused("knight bind knight", seat="knight").code == "phase"


def test_next_passes_for_everyone_in_the_phase(barrow):
    scene = barrow().play("next")
    assert scene.game.now.phase == "monsters"
    assert scene.play("next")["quest"]["round"] == 2


def test_the_gm_gives_a_fresh_turn(barrow):
    scene = barrow().play("gm wound knight 5; knight bind knight; gm turn knight; bind knight")
    assert scene["knight"]["health"] == 5


def test_a_dead_party_loses(barrow):
    assert barrow().play("gm wound knight 6; gm remove thief").game.now.outcome == "lost"


def test_a_party_is_written_as_it_is_read(barrow):
    scene = barrow().play('knight give axe thief; gm wound thief 1; gm give thief "odd key"')
    again = barrow(party=scene.game.party())
    assert again["knight"].items() == []
    assert again["thief"].items() == ["axe", "odd-key"]
    assert (again["thief"]["health"], again["thief"]["attack"]) == (3, 3)


def test_a_purchase_carries_its_price(barrow):
    scene = barrow().play("gm won; gm quest first-mound; gm set thief gold 29")
    assert "30 gold" in scene.refused("thief buy axe").reason
    scene.play("gm set thief gold 50").play("thief buy axe")
    assert scene.story == ["Thief buys axe for 30 gold, and has 20."]


def test_a_game_with_no_heroes_refuses_a_party():
    bare = Pack(PackData("bare", "Bare", "1"))
    with pytest.raises(Refused, match="this game has no parties"):
        Scene("bare", party=THREE, library=lambda name: bare)

"""The table's own enemies and cards, results, and other dice."""

import gzip
from functools import partial
from pathlib import Path

import pytest
from souls import Quest, stage

from questlog import Game
from questlog.events.vocabulary import Wounded

mapped = partial(stage, "sword-sorcery")
real = partial(stage, "sword-sorcery", positions="table")
north = partial(stage, "northwind", positions="table")


def stand_ins(s):
    return [line for line in s.story if "our stand-in attack" in line]


@pytest.mark.parametrize(
    ("lines", "content"),
    [
        ("gm place troll hp=9", ""),
        ("gm place ogre hp=3; gm place troll like ogre", ""),
        ("gm place troll hp=9 hidden", ""),
        ("", "enemies.troll.profile.hp = 9"),
    ],
)
def test_an_enemy_of_the_tables_own_has_no_attack_of_ours(lines, content):
    s = real(lines=f"{lines}; troll-1 attack warden", content=content)
    assert (s.question.figure, s.question.purpose) == ("troll-1", "hits")
    assert s.play("4 hits 1 shield").wounds("warden") == [4 - 1 - 1]


@pytest.mark.parametrize("line", ["gm place dryad hp=9", "warden misses dryad-1"])
def test_a_name_of_ours_brings_our_attack_only_aloud(line):
    (told,) = stand_ins(north().play(line))
    assert "range 1, 2 automatic, 2 red, bolts for immobilize" in told


def test_what_a_content_file_leaves_of_our_attack_is_told():
    s = north(content="expansion.enemies.dryad.attack = { red = 3, hits = 0, range = 0 }")
    (told,) = stand_ins(s.play("gm place 2 dryads"))
    assert "attack: bolts for immobilize." in told


@pytest.mark.parametrize("words", ["tags named", "red=3"])
def test_the_tables_card_replaces_ours_for_the_whole_campaign(words):
    s = north().play(f"gm place dryad hp=9 {words}")
    assert stand_ins(s) == []
    again = Quest("northwind", party=s.game.party(), quest="printed", positions="table")
    again.play("dryad-1 attack warden 3 hits 0 shields")
    assert (again["dryad-1"]["hp"], again["warden"]["wounds"]) == (9, 3 - 1)


def test_a_kind_like_ours_has_its_rules():
    s = north().play("gm place storm hag like sleet-harpy red=3")
    assert (stand_ins(s), s["storm-hag-1"].effects) == ([], {"airborne"})
    assert "3 red dice and 1 blue die" in s.play("storm hag attacks warden").question.text


def test_the_script_asks_for_the_hits_of_an_enemy_that_it_does_not_know():
    s = mapped(lines="gm place troll b1 hp=9", options={"enemy-turns": "scripted"})
    assert s.play("warden end; 3 hits 0 shields").wounds("warden") == [2]


@pytest.mark.parametrize(
    ("before", "words", "dice"),
    [
        ("", "", "2 red dice and 1 blue die"),
        ("", "+1 die", "3 red dice and 1 blue die"),
        ("", "1 die", "1 blue die"),
        ("gm set tracker blue 3", "", "2 red dice and 3 blue dice"),
        ("gm add tracker red 2 until turn-end", "", "4 red dice and 1 blue die"),
        ('gm give tracker "Ring" blue+1', "", "2 red dice and 2 blue dice"),
        ('gm give tracker "Sling" blue=2', "with sling", "2 blue dice"),
    ],
)
def test_a_prompt_says_which_dice_to_roll(before, words, dice):
    s = real("tracker", f"{before}; tracker attack road-reaver-1 {words}")
    assert s.question.text.startswith(f"Tracker rolls {dice} (counting hits")
    assert s.game.verify().findings == []


def test_other_dice_for_the_defence_and_for_the_engine():
    s = real(lines="warden attack road-reaver-1 2 hits 0 bolts +1 die")
    assert s.question.text.startswith("Road reaver 1 rolls 2 blue dice")
    s.play("2 shields; gm dice all engine; road-reaver-1 attack warden +2 dice")
    assert [roll.count for roll in s.rolls("attack")] == [4]
    assert s.game.verify().findings == []


def test_the_engine_rolls_stated_dice_and_asks_what_bolts_buy():
    content = "faces.red = [" + '"hit bolt",' * 10 + "]"
    s = real("warden profile = {defence = 0}", "gm dice all engine", content=content)
    s.play("gm place troll hp=9 red=2 hits=1; troll-1 attack warden")
    assert s.question.text == "How many more hits does Troll 1 buy with 2 bolts?"
    assert s.play("3").wounds("warden") == [1 + 2 + 3 - 1]


@pytest.mark.parametrize(
    ("line", "wounds"),
    [
        ("gm set warden hits 3", 5),
        ("gm add warden hits 1 until turn-end", 4),
        ("gm set troll-1 armour 2", 1),
        ("gm add troll-1 magic-shields 1 until round-end", 2),
    ],
)
def test_the_gms_numbers_change_an_attack(line, wounds):
    s = real(lines=f"gm place troll hp=9; {line}; warden attack troll-1 2 hits 0 bolts")
    assert s.wounds("troll-1") == [wounds]


def test_range_and_souls_can_be_stated():
    s = mapped(lines="gm place cave-gnawer c1; gm add cave-gnawer-1 souls 2 until quest-end")
    assert s.refused("warden kills cave-gnawer-1").rule == "ss.area"
    assert s.play("gm set warden range 2; warden kills cave-gnawer-1")["party"]["soul-points"] == 3


def test_a_result_has_the_vetoes_and_consequences_of_an_attack():
    s = north("warden; tracker", "gm place sleet-harpy; gm grant tracker omen; gm wound tracker 3")
    assert s.refused("warden kills sleet-harpy-1").rule == "northwind.airborne.ranged-only"
    assert s.play("tracker kills sleet-harpy-1").wounds("tracker") == [3 - 2]
    s.play("warden focus; warden wounds wotan-1 2")
    assert (s["wotan-1"]["illusory-image"], s["wotan-1"]["wounds"]) == (1, 0)
    assert s["warden"].effects == set()


def test_a_result_asks_for_no_damage_type_and_inflicts_what_needs_no_bolt():
    content = 'enemies.cave-gnawer.attack.inflicts = ["slow"]'
    s = north("warden cards = ['ember-edge']", "warden wounds cave-gnawer-1 1", content=content)
    assert s.play("cave-gnawer-1 wounds warden 1")["warden"].effects == {"slow"}


def test_an_ally_acts_and_fights_but_is_no_hero():
    s = mapped(lines="gm place wolf a1 hp=4 red=2 ally; gm place cave-gnawer a1 hp=9")
    s.play("wolf-1 focus; wolf-1 attack cave-gnawer-1 1 hit; cave-gnawer-1 wounds wolf-1 3")
    assert s.wounds("cave-gnawer-1", "wolf-1") == [1 + 1 + 1, 3]  # Focus, and two against one.


def test_hidden_figures_appear_when_they_are_seen():
    s = mapped(lines="gm place 2 trolls e1 hp=9 hidden; gm set warden move 4")
    assert "troll" not in repr(s.game.at(seat="warden").state)
    s.play("warden move b1")
    assert [s[id].place for id in ("troll-1", "troll-2")] == ["e1", "e1"]


def test_a_kind_keeps_its_tags_and_its_name_ends_before_them():
    s = real(lines="gm place 2 ice hounds tags companion hp 4; gm place ice hound")
    assert s.game.now.state.figures["ice-hound-3"].side == "heroes"


def test_the_silent_pass_when_the_round_ends():
    s = real("warden; mender", "gm inflict cave-gnawer-1 stun; gm inflict mender slow")
    s.play("warden misses; end-round")
    assert (s["quest"]["round"], s["cave-gnawer-1"].effects | s["mender"].effects) == (2, set())


def test_saves_are_answered_in_any_order():
    s = real("warden; mender", "gm inflict heroes ko unless save; mender 2, warden 9")
    assert (s["warden"].effects, s["mender"].effects) == (set(), {"ko"})


def test_a_round_takes_a_line_for_each_figure_that_changes_something():
    s = real("warden; tracker; kindler; mender", "gm place 6 raiders hp=3 souls=1")
    lines = [
        "mender kills raider 1",
        "raider 4 wounds kindler 2",
        "warden attacks raider 2 2 hits 0 bolts",
        "raider 5 wounds mender 1",
        "tracker wounds raider 3 2",
    ]
    for line in lines:
        assert s.play(line).question is None
    s.play("mender kills raider 3")
    assert (s["quest"]["round"], s["party"]["soul-points"]) == (2, 3)


def test_the_tables_card_may_have_a_name_of_ours():
    s = real(lines="gm deal warden mend power cooldown=1 heal=5; gm wound warden 6")
    assert s.play("warden use mend").wounds("warden") == [1]


def test_what_the_northern_shops_buy():
    s = north("warden cards = ['ember-edge', 'fishing-rod', 'grey-char']")
    s.play('gm give warden "Pelt" price=14; gm won; gm quest printed')
    assert "warden sell grey-char" in s.actions
    assert s.refused("warden sell ember-edge 50").rule == "northwind.soul-weapon.acquire"
    s.play("warden sell fishing rod; warden sell pelt; warden sell grey char")
    assert s["warden"]["crowns"] == 5 + 7 + 20


def test_cards_described_in_a_game_of_format_1_are_still_known(tmp_path):
    """The first release wrote the file, after these lines. Never regenerate it.

    gm place troll hp 9 armour 1; gm place crag-tyrant hp 7 tags named
    gm deal warden shove power activity combat cooldown 2
    """
    stored = Path(__file__).with_name("own-cards.questlog.gz").read_bytes()
    (path := tmp_path / "game.questlog").write_bytes(gzip.decompress(stored))
    with Game.open(path) as game:
        game.do("warden use shove troll-2 3 hits")
        game.do("crag-tyrant-2 attack warden 3 hits 0 shields")
        state = game.now.state
        assert [state.counters[id]["wounds"] for id in ("troll-2", "warden")] == [3 - 1, 3 - 1]
        assert state.markers["warden"]["shove"] == "cooldown-2"
        assert game.verify().findings == []


def test_the_gm_gives_a_card_of_the_box():
    s = real("warden cards = []", "gm give warden maul; gm give warden mend; gm wound warden 3")
    kinds = {item.name: item.kind for item in s.game.now.state.items["warden"]}
    assert kinds == {"maul": "weapon", "mend": "power"}
    assert s.play("warden use mend").wounds("warden") < [3]


def test_poison_is_credited_to_an_enemy_that_has_died_since():
    content = '[enemies.adder]\nprofile.hp = 1\nattack = { hits = 3, inflicts = ["poison"] }'
    s = real(lines="gm dice all engine; adder-1 attack warden", content=content)
    s.play("warden kills adder-1")
    s.next_round().next_round()
    wounds = [wound for wound in s.game.events(Wounded) if wound.cause == "poison"]
    assert [wound.by for wound in wounds] == ["adder-1", "adder-1"]


def test_a_roll_that_an_earlier_target_did_not_need_leaves_the_answer_for_a_later_one():
    s = real("kindler", "gm place cave-gnawer; gm place road-reaver")
    s.play("kindler use cinder-burst cave-gnawer-1; yes; 2 hits; 2 hits; 1 shield")
    assert s.question is None
    assert s.wounds("road-reaver-1") == [1 + 2 - 1 - 1]


def test_a_death_is_no_healing():
    s = real(lines="gm wound warden 99")
    assert s.game.summary().figures["warden"].healed == 0


FIVE_RINGS = 'gm give warden "Ring" armour+1' + "; gm give warden ring" * 4


def test_all_that_the_gm_has_given_comes_back_from_a_party_file():
    party = real(lines=FIVE_RINGS).game.party()
    again = Quest("sword-sorcery", party=party, positions="table")
    assert [item.name for item in again.game.table().items("warden")].count("ring") == 5


def test_what_is_in_a_full_inventory_can_be_stowed():
    s = real(lines=f"{FIVE_RINGS}; warden stow ring")
    assert s.game.table().item("warden", "ring", "stowed")


def test_a_power_that_the_gm_takes_leaves_no_marker():
    assert "brace" not in real(lines="gm take warden brace").game.table().markers("warden")

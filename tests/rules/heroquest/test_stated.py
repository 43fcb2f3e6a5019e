"""Results, and the monsters, allies and cards that a quest book brings."""

import pytest

from questlog.events import vocabulary as ev
from questlog.scene import Scene


def test_a_round_takes_one_line_for_each_figure_that_changes_something(unmapped):
    unmapped.play("gm place 3 orcs; gm place 3 goblins")
    lines = ["elf kills orc 1", "barb kills goblin 2", "orc 2 wounds elf 2", "gob 1 wounds wiz 1"]
    for line in lines:
        assert unmapped.play(line).question is None
    assert (unmapped["elf"]["body"], unmapped["wizard"]["body"]) == (4, 3)
    assert unmapped.play("dwarf misses")["quest"]["round"] == 2


def test_a_result_needs_reach(printed):
    assert printed("gm place orc e4").refused("barbarian kills orc-1").rule == "hq.combat.reach"


def test_a_result_uses_up_potions_and_wakes_a_sleeper(unmapped):
    unmapped.play("gm place orc body=3; gm effect orc-1 asleep; gm effect orc-1 resilient")
    unmapped.play("gm effect barbarian strong; barbarian wounds orc-1 1")
    assert unmapped["orc-1"].effects == unmapped["barbarian"].effects == set()


@pytest.mark.parametrize("lines", ["kills orc-1 orc-2", "kills orc-1; kills orc-2"])
def test_a_heroic_brew_gives_two_results(unmapped, lines):
    unmapped.play(f"gm place 3 orcs; gm effect barbarian heroic; {lines}")
    assert unmapped.refused("barbarian kills orc-3").code == "phase"


def test_a_bot_asks_for_the_numbers_of_a_new_kind_once():
    scene = Scene(quest="printed").play("found b2; gm place wyrm e4 body=3; next")
    assert (scene.question.purpose, scene.question.seat) == ("move", "gm")
    assert scene.play("6").question.purpose == "attack"
    assert scene.play("5").question.dice == 5
    scene.play("0 skulls; gm place wyrm e2")
    assert (scene["wyrm-2"]["move"], scene["wyrm-2"]["attack"]) == (6, 5)
    assert scene.game.verify().findings == []


def test_sleep_asks_for_a_mind_that_was_never_stated(unmapped):
    unmapped.play("gm place wyrm body=3; wizard cast sleep wyrm")
    assert unmapped.play("4").question.dice == 4


def test_a_mind_that_is_set_is_not_asked_for(unmapped):
    unmapped.play("gm place wyrm body=3; gm set wyrm mind 5; wizard cast sleep wyrm")
    assert unmapped.question.dice == 5


def test_a_new_kind_is_undead_if_it_is_like_one(unmapped):
    unmapped.play("gm give barbarian holy-water; gm place wight like mummy body=5; douse wight")
    assert not unmapped["wight-1"].in_play


@pytest.mark.parametrize("answer", ["wandering monster", "a cave troll"])
def test_a_new_kind_comes_of_a_search(unmapped, answer):
    unmapped.play(f"gm wandering cave troll like fimir attack=5; search treasure found {answer}")
    assert (unmapped.question.figure, unmapped.question.dice) == ("cave-troll-1", 5)


def test_a_quest_file_may_name_a_kind_that_was_stated(printed, tmp_path):
    quest = tmp_path / "lair.toml"
    quest.write_text('title = "Lair"\nstairway = "b2"\nmonsters = [{ kind = "ogre", at = "e4" }]')
    scene = printed(f'gm place ogre e4 like fimir body=4; gm won; gm quest "{quest}"; depart')
    assert scene["ogre-1"]["body"] == 4


def test_an_ally_follows_the_heroes_and_defends_as_they_do(printed):
    scene = printed("gm place scout d2 ally move=1 defend=2 body=3; gm place orc e3")
    scene.play("end; end; end; end; scout move d3; end; orc-1 attack scout dice s s s w b")
    assert (scene["scout-1"].place, scene["scout-1"]["body"]) == ("d3", 1)
    assert scene.play("gm wound barb 9; gm wound dwarf 9; gm wound elf 9; gm wound wiz 9")
    assert scene.game.now.outcome == "lost"


@pytest.mark.parametrize(
    ("lines", "id", "squares"),
    [
        ("gm add barbarian move 2; roll 3 4", "barbarian", 9),
        ("gm set barbarian move-dice 3; roll 1 2 3", "barbarian", 6),
        ("roll +1 die 1 2 3", "barbarian", 6),
        ("gm place orc e4; gm add orc-1 move-dice 1 until turn-end; next; roll 3", "orc-1", 11),
        ('gm give barbarian "Fleet Potion" move+3; drink fleet; roll 3 4', "barbarian", 10),
    ],
)
def test_a_figure_moves_its_dice_and_its_move(printed, lines, id, squares):
    assert printed(lines)[id]["movement"] == squares


def test_a_weapon_of_the_tables_own(printed):
    scene = printed('gm give barbarian "Long Bow" attack=5 ranged=1; gm place orc e4')
    assert scene["barbarian"]["attack"] == 3
    assert scene.play("attack orc-1").question.dice == 5


def test_armour_of_the_tables_own_goes_with_a_helmet(unmapped):
    unmapped.play('gm give wizard "Star Mail" defend=4; gm give elf helmet; gm give elf star mail')
    assert (unmapped["wizard"]["defend"], unmapped["elf"]["defend"]) == (4, 5)


def test_an_effect_outweighs_a_weapon(unmapped):
    unmapped.play('gm give elf "Rune Blade" attack=4; gm effect elf "Fear" attack=1')
    assert unmapped["elf"]["attack"] == 1


def test_a_potion_works_when_drunk_and_once(unmapped):
    hero = unmapped.play('gm give barbarian "Battle Brew" attack+2 heal=1')["barbarian"]
    assert hero["attack"] == 3
    hero = unmapped.play("gm wound barbarian 3; drink battle brew")["barbarian"]
    assert (hero["attack"], hero["body"], hero.items()) == (5, 6, [])
    assert unmapped.play("misses")["barbarian"]["attack"] == 3


def test_a_spell_of_the_tables_own_outlasts_a_draft_and_a_party_file(unmapped):
    unmapped.play('gm give wizard "Lightning" damage=3; wizard draft earth')
    scene = Scene(positions="table", party=unmapped.game.party())
    scene.play("gm place orc body=5; wizard casts lightning at orc 1 1 shield")
    assert (scene["orc-1"]["body"], scene["wizard"].items("spent")) == (3, ["lightning"])


@pytest.mark.parametrize(
    "card", ['"Cap" hands=2', '"Red Potion" attack=4', '"Zap" damage=1 heal=1']
)
def test_a_number_that_would_do_nothing_is_refused(unmapped, card):
    assert unmapped.refused(f"gm give elf {card}").code == "malformed"


def test_a_thing_found_by_name_is_given_its_numbers_later(unmapped):
    unmapped.play('search treasure found rune blade; 0; gm give barbarian "Rune Blade" attack=5')
    assert (unmapped["barbarian"].items(), unmapped["barbarian"]["attack"]) == (["rune-blade"], 5)


def test_only_a_thing_takes_numbers_in_the_books_answer(unmapped):
    assert unmapped.refused("search treasure found 50 gold attack=4").code == "malformed"


@pytest.mark.parametrize("line", ["gm take barbarian amulet", "stow amulet", "give amulet elf"])
def test_body_comes_down_with_its_maximum(unmapped, line):
    unmapped.play('gm give barbarian "Amulet" body+2; gm heal barbarian 2')
    assert unmapped["barbarian"]["body"] == 10
    assert unmapped.play(line)["barbarian"]["body"] == 8


def test_a_monster_casts_each_of_our_spells_once(unmapped):
    unmapped.play("orc-1 casts fire of wrath at the elf 0 shields; gm turn orc-1")
    assert unmapped["elf"]["body"] == 5
    assert unmapped.refused("orc-1 cast fire-of-wrath elf").rule == "hq.spell.cast"
    assert "quotes" in unmapped.refused("orc-1 casts summon orcs").reason


@pytest.mark.parametrize(("colour", "body"), [("own-colour", 4), ("either", 5)])
def test_other_dice_against_a_spell(colour, body):
    scene = Scene(positions="table", options={"spell-shield-colour": colour})
    scene.play("gm place orc body=5; wizard cast ball of flame orc 1 +1 die dice s w b")
    assert scene["orc-1"]["body"] == body


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("search for traps found nothing", "search traps found nothing"),
        ("drinks potion of healing", "drink healing-potion"),
        ("moves toward the orc 1 dice 1 1", "move toward the orc-1 dice 1 1"),
    ],
)
def test_lines_as_people_type_them(printed, typed, recorded):
    game = printed(
        "gm give barbarian healing potion; gm place door e3 f3; gm change e3 open; gm place orc h3"
    ).game
    assert game.do(typed).entries[0].line == f"barbarian {recorded}"


def test_names_of_several_words(unmapped):
    unmapped.play("gm place orc named grak the foul body=2; gm rename elf lord of leaves")
    assert [e.name for e in unmapped.events if isinstance(e, ev.Renamed)] == ["Lord of Leaves"]
    assert str(unmapped.game.why("grak", "the foul body")).startswith("Grak the Foul's body is 2")


@pytest.mark.parametrize(
    ("stating", "then", "figure", "topic"),
    [
        ("gm place ogre like fimir body=4", "gm place ogre", "ogre-2", "kind"),
        ("gm place ogre like fimir body=4", "gm place ogre", "ogre-2", "body"),
        ("gm place ogre like fimir attack=5 hidden", "gm reveal all", "ogre-1", "attack"),
        ("gm place orc attack=5 hidden", "gm reveal all", "orc-1", ""),
        ("gm wandering ogre attack=5 body=2", "gm place ogre; ogre misses", "ogre-1", "attack"),
        ('gm give barbarian "Axe" attack=5', "give axe elf", "elf", "attack"),
        ('gm give barbarian "Torc" mind+1', "give torc elf", "elf", "mind"),
        ('gm give barbarian "Tonic" heal=2', "gm give elf tonic", "elf", ""),
        ('gm effect barbarian "Hex" defend-1', "gm effect elf hex", "elf", "hex"),
    ],
)
def test_why_leads_to_the_entry_that_stated_it(unmapped, stating, then, figure, topic):
    entry = unmapped.game.do(stating).entries[0].number
    why = unmapped.play(then).game.why(figure, topic)
    assert entry in [cause.entry for _, cause in why.cause.walk()]
    assert "core.override" in [citation.rule.id for citation in why.rules]


def test_why_keeps_a_hidden_statement_from_the_players(unmapped):
    unmapped.play('gm place ogre like fimir hidden "the duke in disguise"; gm reveal all')
    assert "duke" not in str(unmapped.game.why("ogre-1", seat="elf"))

"""What must hold between quests, and for the table's own things, in every base game."""

import pytest

from questlog.authoring import Scene

# A hero, another, the stat of their life, and the next quest.
GAMES = {
    "heroquest": ("elf", "dwarf", "body", "printed"),
    "warhammer-quest": ("elf", "dwarf", "wounds", "printed"),
    "sword-sorcery": ("warden", "tracker", "hp", "printed"),
    "mage": ("wren", "corvin", "strength", "open-table"),
}
COUNTING_DOWN = [rules for rules in GAMES if rules != "sword-sorcery"]


def staged(rules, **settings):
    return Scene(rules, positions="table", dice="engine", **settings)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("verb", ["effect", "give"])
def test_other_numbers_for_one_hero_do_not_change_anothers(rules, verb):
    hero, other, *_ = GAMES[rules]
    scene = staged(rules).play(f'gm {verb} {hero} "Zeal" move=11')
    reason = scene.refused(f'gm {verb} {other} "Zeal" move=13').reason
    assert reason.startswith(f"{hero.title()} has zeal with other numbers")
    scene.play(f'gm {verb} {other} "Zeal" move=11; gm {verb} {hero} "Zeal" move=12')
    assert (scene[hero]["move"], scene[other]["move"]) == (12, 12)


def test_hidden_numbers_do_not_show_on_another_bearer():
    scene = staged("heroquest").play('gm effect heroes "Blessed" defend+1')
    scene.refused('gm effect dwarf "Blessed" defend+3 hidden')
    assert scene["barbarian"]["defend"] == 2 + 1


def test_a_party_file_does_not_rewrite_an_item_of_the_campaign(tmp_path):
    (tmp_path / "ulf.toml").write_text(
        'hero = [{ name = "Ulf", class = "dwarf", gear = ["ring"] }]\n'
        'own = [{ name = "ring", kind = "gear", modifiers = [{ stat = "defend", amount = 1 }] }]',
        encoding="utf-8",
    )
    scene = staged("heroquest").play('gm give dwarf "Ring" defend+3; gm won')
    refusal = scene.refused(f'gm join "{tmp_path / "ulf.toml"}"')
    assert "Dwarf has one with other numbers" in refusal.reason


@pytest.mark.parametrize("rules", COUNTING_DOWN)
def test_a_rested_hero_who_gains_life_between_quests_sets_out_unhurt(rules):
    hero, other, life, quest = GAMES[rules]
    scene = staged(rules)
    usual = scene[other][life]
    scene.play(f'gm give {hero} "Belt" {life}+2; gm won; gm quest {quest}')
    assert scene.play(f"{hero} give belt {other}")[other][life] == usual + 2


def test_but_not_one_who_is_wounded_or_in_a_quest():
    scene = staged("heroquest").play('gm give elf "Belt" body+2')
    assert scene["elf"]["body"] == 6
    scene.play("gm won; gm quest printed; gm wound dwarf 1; elf give belt dwarf")
    assert scene["dwarf"]["body"] == 7 - 1


def test_wounds_in_a_party_file_are_kept_beside_such_an_item():
    scene = staged("heroquest").play('gm give elf "Belt" body+2')
    assert staged("heroquest", party=scene.game.party())["elf"]["body"] == 6


@pytest.mark.parametrize("rules", GAMES)
def test_an_item_of_several_words_is_used_without_quotes(rules):
    hero = "corvin" if rules == "mage" else GAMES[rules][0]
    scene = staged(rules).play(f'gm give {hero} "Wand of Recall"; gm turn {hero}')
    scene.play(f"{hero} use wand of recall")
    assert f"{hero.title()} uses wand of recall." in scene.story


@pytest.mark.parametrize("rules", ["heroquest", "sword-sorcery"])
def test_a_keepsake_can_be_put_away(rules):
    hero = GAMES[rules][0]
    scene = staged(rules).play(f'gm give {hero} "Map"; {hero} stow map')
    assert scene.game.table().item(hero, "map").state == "stowed"


def test_a_settlement_sells_what_the_gm_has_priced():
    scene = staged("warhammer-quest").play('gm give elf "Cup" price=80; gm won')
    scene.play("gm quest printed; gm set elf gold 500; gm allow elf buy cup")
    assert scene["elf"]["gold"] == 500 - 80


def test_undoing_a_join_takes_the_hero_off_the_table():
    scene = staged("heroquest").play("gm won; gm join Zed elf")
    assert scene.game.undo().put_back == ["Take Zed off the table."]


def test_refusals_say_how_an_absent_hero_comes_back():
    scene = staged("heroquest").play("gm wound dwarf 7; gm won; gm quest printed; gm sit-out elf")
    assert scene.refused("gm join dwarf").allowed == ("gm move dwarf",)
    assert "`gm join elf`" in scene.refused("barbarian pay 1 elf").reason


@pytest.mark.parametrize("rules", COUNTING_DOWN)
def test_a_hero_who_is_brought_back_between_quests_has_rested(rules):
    hero, _, life, quest = GAMES[rules]
    scene = staged(rules)
    usual = scene[hero][life]
    scene.play(f"gm wound {hero} 1; gm remove {hero}; gm won; gm quest {quest}; gm move {hero}")
    assert scene[hero][life] == usual


def test_a_mage_who_is_brought_back_has_no_spell_under_way():
    scene = staged("mage").play("gm turn wren; wren start haunt; gm remove wren; gm won")
    scene.play("gm quest open-table; gm move wren")
    assert (scene["wren"]["energy"], "spell" in scene["wren"].markers) == (0, False)


def test_nobody_has_fewer_than_no_wounds():
    reason = staged("sword-sorcery").refused("gm add warden wounds -1").reason
    assert reason == "Warden cannot have fewer than 0 wounds."


@pytest.mark.parametrize("name", ["door", "necrosis"])
def test_what_is_no_item_is_not_given_as_one(name):
    assert staged("northwind").refused(f"gm give warden {name}").code == "unknown"


def test_a_skill_that_is_taught_with_other_numbers_needs_another_name():
    scene = staged("warhammer-quest").play('gm won; gm teach elf skill "Wrestler" strength+1')
    assert "other numbers" in scene.refused('gm teach dwarf skill "Wrestler" strength+3').reason


def test_what_all_bear_in_secret_can_be_corrected():
    scene = staged("heroquest").play('gm effect heroes "Hex" defend-1 hidden')
    assert scene.play('gm effect heroes "Hex" defend-2 hidden')["elf"]["defend"] == 2 - 2
    assert scene.game.at(seat="dwarf").sheets["elf"].stats["defend"] == 2


def test_a_dead_monster_does_not_keep_a_name_from_other_numbers():
    scene = staged("heroquest").play('gm place 2 orcs; gm effect orc-1 "Fury" attack+1')
    assert scene.play('gm remove orc-1; gm effect orc-2 "Fury" attack+2')["orc-2"]["attack"] == 5

"""Life follows a maximum that a content file's items and effects move, in every base game."""

import pytest

from questlog.authoring import Scene

CONTENT = """
traits.ring = {{ kind = "{kind}", modifiers = [{{ stat = "{stat}", amount = 2 }}] }}
traits.frail = {{ modifiers = [{{ stat = "{stat}", amount = -2 }}] }}
"""
GAMES = {
    "heroquest": ("elf", "body", "gear"),
    "warhammer-quest": ("elf", "wounds", "item"),
    "mage": ("wren", "strength", "item"),
}


def staged(rules, stat, kind, **settings):
    content = CONTENT.format(stat=stat, kind=kind)
    return Scene(rules, positions="table", dice="engine", content=content, **settings)


@pytest.mark.parametrize("rules", GAMES)
def test_life_goes_with_the_item_that_gave_it(rules):
    hero, stat, kind = GAMES[rules]
    scene = staged(rules, stat, kind)
    life = scene[hero][stat]
    assert scene.play(f"gm give {hero} ring; gm heal {hero} 2")[hero][stat] == life + 2
    assert scene.play(f"gm take {hero} ring")[hero][stat] == life
    assert scene.play(f"gm effect {hero} frail")[hero][stat] == life - 2


def test_a_monster_dies_when_its_maximum_is_gone():
    scene = staged("heroquest", "body", "gear").play("gm place orc; gm effect orc-1 frail")
    assert not scene["orc-1"].in_play


def test_a_hero_dies_without_the_talent_that_kept_him_alive():
    scene = Scene("sword-sorcery", positions="table", dice="engine").play("gm set warden hp 6")
    assert scene.play("gm deal warden thick-skin; gm wound warden 6")["warden"].in_play
    assert not scene.play("gm take warden thick-skin")["warden"].in_play


def test_life_that_a_secret_allows_is_not_taken_away():
    scene = Scene(positions="table").play('gm effect elf "Vigour" body+2 hidden; gm heal elf 2')
    assert scene.play("gm give elf helmet")["elf"]["body"] == 6 + 2


def test_an_exported_warrior_does_not_grow_with_each_export():
    scene = staged("warhammer-quest", "wounds", "item").play("gm give elf ring; gm heal elf 2")
    again = staged("warhammer-quest", "wounds", "item", party=scene.game.party())
    assert again.game.now.sheets["elf"].counters == scene.game.now.sheets["elf"].counters


def test_a_hero_whose_mind_is_gone_dies():
    assert not Scene(positions="table").play('gm effect elf "Dim" mind-9')["elf"].in_play


@pytest.mark.parametrize("curse", ["body-2", "body-9"])
def test_an_export_keeps_life_that_only_a_secret_would_lower(curse):
    scene = Scene(positions="table").play(f'gm wound elf 1; gm effect elf "Curse" {curse} hidden')
    assert Scene(positions="table", party=scene.game.party())["elf"]["body"] == 6 - 1


def between_quests(lines):
    return Scene(positions="table").play(f"gm won; gm quest printed; {lines}")


@pytest.mark.parametrize(
    "lines",
    [
        "gm set elf max body 8",
        "gm add elf max body 2",
        'gm sit-out elf; gm give elf "Ring" body+2; gm join elf',
    ],
)
def test_a_rested_hero_sets_out_with_all_of_a_new_maximum(lines):
    assert between_quests(f"{lines}; depart")["elf"]["body"] == 8


def test_a_new_maximum_heals_neither_the_hurt_nor_anyone_in_a_quest():
    assert between_quests("gm wound elf 1; gm set elf max body 8")["elf"]["body"] == 6 - 1
    assert Scene(positions="table").play("gm set elf max body 8")["elf"]["body"] == 6


def test_a_new_maximum_does_not_show_a_secret_that_lowers_it():
    scene = Scene(positions="table").play('gm effect elf "Curse" body-3 hidden')
    assert scene.play("gm add elf max body 1")["elf"]["body"] == 6


def test_life_set_within_the_known_maximum_leaves_that_maximum_alone():
    scene = Scene(positions="table").play('gm effect elf "Curse" body-3 hidden; gm set elf body 5')
    assert scene.play("gm clear elf curse; gm heal elf 9")["elf"]["body"] == 6

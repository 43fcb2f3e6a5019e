from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

FIGHT = "gm move barbarian e2; gm place orc e3 body=9"
FACES = "SSSWWB"


@pytest.mark.parametrize(
    ("hero", "line"),
    [
        ("barbarian", (3, 2, 8, 2)),
        ("dwarf", (2, 2, 7, 3)),
        ("elf", (2, 2, 6, 4)),
        ("wizard", (1, 2, 4, 6)),
    ],
)
def test_hero_stat_lines(printed, hero, line):
    piece = printed()[hero]
    assert tuple(piece[stat] for stat in ("attack", "defend", "body", "mind")) == line


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("goblin", (10, 2, 1, 1, 1)),
        ("orc", (8, 3, 2, 1, 2)),
        ("fimir", (6, 3, 3, 1, 3)),
        ("skeleton", (6, 2, 2, 1, 0)),
        ("zombie", (4, 2, 3, 1, 0)),
        ("mummy", (4, 3, 4, 1, 0)),
        ("chaos-warrior", (6, 3, 4, 1, 3)),
        ("gargoyle", (6, 4, 4, 1, 4)),
    ],
)
def test_monster_stat_lines(printed, kind, line):
    piece = printed(f"gm place {kind} e4")[f"{kind}-1"]
    assert piece.in_play
    assert tuple(piece[stat] for stat in ("move", "attack", "defend", "body", "mind")) == line


@pytest.mark.parametrize(
    ("attack", "defence", "lost"),
    [("s s s", "w w", 3), ("s s w", "b w", 1), ("s b b", "b b", 0), ("s s s", "s s", 3)],
)
def test_monsters_block_on_black_shields(printed, attack, defence, lost):
    scene = printed(f"{FIGHT}; barbarian attack orc-1; dice {attack}; dice {defence}")
    assert scene["orc-1"]["body"] == 9 - lost


@pytest.mark.parametrize(("defence", "lost"), [("w w", 1), ("b b", 3), ("w s", 2)])
def test_heroes_block_on_white_shields(printed, defence, lost):
    scene = printed(f"{FIGHT}; gm turn orc-1; orc-1 attack barbarian; dice s s s; dice {defence}")
    assert scene["barbarian"]["body"] == 8 - lost


def test_no_skulls_means_no_defence_roll(printed):
    scene = printed(f"{FIGHT}; barbarian attack orc-1; dice white black white")
    assert (scene.question, len(scene.rolls())) == (None, 1)


@pytest.mark.parametrize("answer", ["dice skull skull 6", "dice skull skull", "4 skulls"])
def test_impossible_dice_are_refused(printed, answer):
    scene = printed(f"{FIGHT}; barbarian attack orc-1")
    before = scene.game.now.entry
    assert scene.refused(answer).rule == "core.entered"
    assert scene.game.now.entry == before


def enumerated(attack, defend, shield):
    """The chance of each loss of Body, from every way that the dice can fall."""
    skulls = Counter(roll.count("S") for roll in product(FACES, repeat=attack))
    blocks = Counter(roll.count(shield) for roll in product(FACES, repeat=defend))
    chances = Counter()
    for (hit, ways), (blocked, more) in product(skulls.items(), blocks.items()):
        chances[max(0, hit - blocked)] += Fraction(ways * more, 6 ** (attack + defend))
    return chances


def losses(odds, target):
    found = {n: odds.chance(f"{target} body -{n}") for n in range(1, 9)}
    return +Counter({0: 1 - sum(found.values()), **found})


@pytest.mark.parametrize(
    ("stage", "attack", "defend"),
    [
        ("", 3, 1),
        ("", 3, 2),
        ("gm give barbarian battle-axe", 4, 4),
        ("gm effect barbarian strong", 5, 3),
    ],
)
def test_odds_against_black_shields(printed, stage, attack, defend):
    scene = printed(f"gm move barbarian e2; gm place orc e3 body=9 defend={defend}; {stage}")
    odds = scene.game.odds("barbarian attack orc-1")
    assert losses(odds, "orc-1") == enumerated(attack, defend, "B")


@pytest.mark.parametrize(
    ("stage", "attack", "defend"),
    [("", 1, 2), ("gm give barbarian helmet", 3, 3), ("gm give barbarian plate", 4, 4)],
)
def test_odds_against_white_shields(printed, stage, attack, defend):
    scene = printed(f"gm move barbarian e2; gm place orc e3 attack={attack}; {stage}")
    odds = scene.game.odds("orc-1 attack barbarian")
    assert losses(odds, "barbarian") == enumerated(attack, defend, "W")


@pytest.mark.parametrize("square", ["d3", "e4", "f2"])
def test_reach_is_one_square_along_a_row_or_column_and_no_wall(printed, square):
    scene = printed(f"gm move barbarian e2; gm place orc {square}")
    assert scene.refused("barbarian attack orc-1").rule == "hq.combat.reach"


def test_death_comes_at_no_body_or_no_mind(printed):
    scene = printed(f"{FIGHT}; gm set barbarian body 2; gm turn orc-1")
    scene.play("orc-1 attack barbarian 3 skulls 1 block; gm set elf mind 0")
    assert [scene[hero].in_play for hero in ("barbarian", "dwarf", "elf")] == [False, True, False]


def test_the_gm_can_bring_a_hero_back(printed):
    scene = printed("gm set elf body 0; gm set elf body 2; gm move elf e4")
    assert (scene["elf"].in_play, scene["elf"]["body"]) == (True, 2)

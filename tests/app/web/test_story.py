"""The story that a page tells."""

import re

import pytest

from questlog import Game
from questlog.rules import pack_names
from questlog.web.views import story


def sentences(game, seat="gm"):
    return [beat.text for line in story(game, seat) for beat in line["beats"]]


@pytest.mark.parametrize(
    ("answers", "verb", "dice"),
    [
        (["2 skulls", "1 block"], "hits", "2 skulls against 1 shield"),
        (["3 skulls", "0 blocks"], "kills", "3 skulls against no shields"),
        (["1 skull", "1 block"], "fails to hurt", "1 skull against 1 shield"),
        (["2 skulls"], "attacks", "2 skulls"),
    ],
)
def test_an_attack_with_real_dice_is_one_sentence(answers, verb, dice):
    game = Game.create(None, quest="printed", dice="table")
    game.script(["found b2", "gm move elf e4", "gm place orc b3 body=2", "attack orc-1", *answers])
    assert f"Barbarian {verb} the orc: {dice}." in sentences(game)


@pytest.mark.parametrize("pack", pack_names())
def test_the_story_holds_no_hashes_ids_or_notation(pack):
    game = Game.create(None, pack, seed=2)
    for _ in range(20):
        game.do(game.actions()[0])
    text = "\n".join(sentences(game))
    assert not re.findall(r".*(?:[0-9a-f]{16}|->|[A-Za-z]{3}-\d|\[|Option |\w\.\w+\.\w).*", text)


def test_dice_that_show_symbols_are_scored_in_the_sentence():
    game = Game.create(None, "sword-sorcery", positions="table", seed=4)
    while game.now.question:
        game.do(game.actions()[0])
    game.script(["gm place cave-gnawer", "warden attack cave-gnawer-1"])
    told = "\n".join(sentences(game))
    assert re.search(r"with longblade: \d hits? and \d bolts?", told)
    assert "That is" not in told

"""The story that a page tells."""

import re
from itertools import islice

import pytest

from questlog import Game
from questlog.pages import frames
from questlog.pages.explanations import PlainVoice, shown
from questlog.projections.telling import spoken
from questlog.rules import pack_names
from questlog.rules.sword_sorcery.components import BOX
from questlog.web.views import amendment, story

NOTATION = re.compile(r"[0-9a-f]{16}|->|[A-Za-z]{3}-\d|[][`=]|\bauto |\bgm\b|\w\.\w+\.\w|\d,\d")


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


@pytest.mark.parametrize("positions", ["engine", "table"])
@pytest.mark.parametrize("pack", pack_names())
def test_neither_the_story_nor_why_holds_hashes_ids_or_notation(pack, positions):
    game = Game.create(None, pack, seed=2, positions=positions, bots=True)
    game.do("continue")
    cast, texts = game.now.state.figures, []
    for episode in islice(frames.episodes(game.log()), 120):
        texts += (beat.text for beat in frames.beats(episode, cast))
        why = game.why(episode[-1].entry.number, voice=PlainVoice())
        texts += (cause["text"] for cause in shown(why, cast)["causes"])
    assert [text for text in texts if NOTATION.search(text)] == []


def test_an_attacks_working_is_left_to_why():
    game = Game.create(None, "sword-sorcery", positions="table", dice="table")
    game.script(
        ["gm place road-reaver hp=9", "warden attack road-reaver-1 2 hits 0 bolts 1 shield"]
    )
    why = game.why(game.now.entry, voice=PlainVoice())
    assert "Hits: 3." in str(why)  # The longblade has one automatic hit.
    assert not [text for text in sentences(game) if "Hits:" in text]


def test_an_answer_is_told_with_its_question_unless_what_follows_tells_it():
    game = Game.create(None, positions="table", seed=1)
    game.script(["barbarian search treasure", "found 120 gold"])
    assert sentences(game)[-2:] == [
        "Barbarian searches for treasure.",
        "Barbarian finds 120 gold, and has 120.",
    ]
    journey = Game.create(None, "outdoors", seed=1)  # It begins with a prisoner.
    journey.do("no")
    assert "Try to free him? No." in sentences(journey)


def test_a_figure_keeps_its_name_when_its_quest_is_cleared_away():
    game = Game.create(None, positions="table", seed=1)
    game.script(['gm place orc named "Grak the Red"', "elf misses grak-the-red"])
    game.script(["gm won", "gm quest printed"])
    assert "Elf misses Grak the Red." in sentences(game)


@pytest.mark.parametrize(
    ("remark", "told"),
    [
        ("Go on with `battle`.", "Go on with “Battle”."),
        ("Spend them with `HERO rank-up`.", "Spend them with “Rank up”."),
        ("Your own card: `gm place dryad hp=N tags named`.", "Your own card: “Place”."),
        ("Say `giant-rat-2 ambush WARRIOR`.", "Say “Ambush”."),
        ("A death-blow hits Giant-rat-2.", "A death-blow hits Giant rat 2."),
    ],
)
def test_a_remark_names_buttons_and_figures(remark, told):
    assert spoken(remark, {}) == told


def test_why_and_an_amends_preview_are_sentences():
    game = Game.create(None, quest="printed", dice="table")
    game.script(["found b2", "gm move elf e4", "gm place orc b3 body=9", "attack orc-1"])
    game.script(["2 skulls", "1 block"])
    why = shown(game.why("orc-1", "body", voice=PlainVoice()), game.now.state.figures)
    texts = [cause["text"] for cause in why["causes"]]
    assert texts[0] == "Orc 1 has 8/9 body. Latest changes first:"
    assert "The orc takes 1 damage from Barbarian, and has 8 body left." in texts
    preview = amendment(game.table(), game.amend(game.now.entry, replace="0 blocks"))
    assert [beat.text for beat in preview["now"]] == [
        "Barbarian hits the orc: 2 skulls against no shields.",
        "The orc takes 2 damage, and has 7 body left.",
    ]


def test_dice_that_show_symbols_are_scored_in_the_sentence():
    game = Game.create(None, "sword-sorcery", positions="table", seed=4)
    while game.now.question:
        game.do(game.actions()[0])
    game.script(["gm place cave-gnawer", "warden attack cave-gnawer-1"])
    [beat] = [b for line in story(game, "gm") for b in line["beats"] if "longblade:" in b.text]
    faces = BOX(game.table()).faces
    thrown = [t for t in beat.throws if t.purpose == "attack"]
    symbols = [faces[t.die][int(face) - 1].lower().split() for t in thrown for face in t.faces]
    assert [each for throw in thrown for each in throw.symbols] == symbols
    assert f"with longblade: {sum(each.count('hit') for each in symbols)} hit" in beat.text
    assert not [text for text in sentences(game) if "That is" in text]

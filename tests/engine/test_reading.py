"""Lines as people type them."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playing import new_game

from questlog import Refused
from questlog.authoring import Scene
from questlog.engine.notation import split
from questlog.events import vocabulary as ev
from questlog.rules import pack_names

WHQ = "warhammer-quest"


def real_table(rules="heroquest", **settings):
    return Scene(rules, positions="table", **settings)


def last_line(scene):
    typed = [item.entry for item in scene.game.log() if item.entry.kind in ("command", "joined")]
    return typed[-1].line


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("barb attacks orc 1 0 skulls", "barbarian attack orc-1 0 skulls"),
        ("BARBARIAN Attack Orc-1 0 skulls", "barbarian attack orc-1 0 skulls"),
        ("attacks the orc 0 skulls", "barbarian attack the orc-1 0 skulls"),
        ("attack chaos warrior 1 0 skulls", "barbarian attack chaos-warrior-1 0 skulls"),
        ("attack chaos 0 skulls", "barbarian attack chaos-warrior-1 0 skulls"),
        ("attack orc 2 0 skulls", "barbarian attack orc-2 0 skulls"),
        ("attack orc 2 skulls 2 blocks", "barbarian attack orc-1 2 skulls 2 blocks"),
        ("attack orc 1 white, white, black", "barbarian attack orc-1 white, white, black"),
        ("orc 1 attacks wiz 0 skulls", "orc-1 attack wizard 0 skulls"),
        ("gm give elf hand axe", "gm give elf hand-axe"),
        ("gm give dwarf crossbows", "gm give dwarf crossbow"),
        ("gm give dwarf crossb", "gm give dwarf crossbow"),
        ("gm set elf move dice 3", "gm set elf move-dice 3"),
        ("gm fresh luck", "gm fresh-luck"),
        ("wizard casts ball of flame at orc 1 0 blocks", None),
    ],
)
def test_names_are_read_as_typed_and_recorded_in_full(typed, recorded):
    scene = real_table().play("gm place orc; gm place chaos warrior").play(typed)
    assert last_line(scene) == (recorded or "wizard cast ball-of-flame at orc-1 0 blocks")
    assert scene.game.verify().findings == []


def test_an_ambiguous_name_is_refused_with_its_candidates():
    scene = real_table().play("gm place 2 orcs")
    refusal = scene.refused("attack orc 0 skulls")
    assert (refusal.code, refusal.allowed) == ("ambiguous", ("orc-1", "orc-2"))
    assert scene.refused("gm give elf s").code == "unknown"
    assert "shield" in scene.refused("gm give elf sh").allowed


@pytest.mark.parametrize(
    "dice",
    ["skull, skull, white, black, white", "2 skulls 1 black shield", "dice s s w, black shield w"],
)
def test_combat_dice(dice):
    scene = real_table().play("gm place orc body=5").play(f"attack orc-1 {dice}")
    assert scene["orc-1"]["body"] == 4


@pytest.mark.parametrize("dice", ["3, 4", "3+4", "3 + 4", "3 4", "7", "total 7"])
def test_two_numbered_dice(dice):
    assert Scene().play(f"roll {dice}")["barbarian"]["movement"] == 7


def test_a_sum_is_not_spread_over_two_rolls():
    assert Scene().refused("roll 3+4+1").code == "impossible-dice"


@pytest.mark.parametrize(
    ("words", "dice"), [("+1 die", 4), ("-1 die", 2), ("5 dice", 5), ("+2 dice", 5), ("1 die", 1)]
)
def test_other_dice_for_one_roll(words, dice):
    scene = real_table().play(f"attack orc-1 {words}")
    assert scene.question.dice == dice
    (roll, _) = scene.play("1 skull 1 block").rolls()
    assert (roll.count, roll.modifiers[-1].rule) == (dice, "core.override")
    assert scene.play("gm turn barbarian; attack orc-1").question.dice == 3
    assert scene.game.verify().findings == []


def test_other_dice_for_the_defence_or_at_a_question():
    scene = real_table().play("attack orc-1 1 skull +1 die")
    assert (scene.question.purpose, scene.question.dice) == ("defence", 3)
    assert scene.play("+1 die").question.dice == 4
    assert scene.play("4 blocks").rolls()[0].count == 4
    command = next(x.entry for x in scene.game.log() if "attack" in x.entry.line)
    preview = scene.game.amend(command.number, insert="gm set elf gold 5")
    assert (preview.needed, preview.illegal, len(preview.altered)) == ([], [], 1)
    assert scene.game.verify().findings == []


def test_only_the_gm_changes_dice_and_only_dice_that_are_rolled():
    scene = real_table().play("gm place orc")
    assert scene.refused("attack orc-1 +1 die", "barbarian").code == "seat"
    assert scene.refused("end +1 die").code == "unasked"


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("barbrian atack orc-1", "barbarian attack orc-1"),
        ("gm give elf helmit", "gm give elf helmet"),
        ("gm sett elf bdy 3", "gm set elf body 3"),
        ("elf attack orc-1", None),
    ],
)
def test_a_refusal_shows_the_nearest_line_that_works(typed, nearest):
    scene = real_table().play("gm place orc" if nearest else "elf attack orc-1 0 skulls")
    refusal = scene.refused(typed)
    assert refusal.nearest == (nearest or f"gm allow {typed}")
    assert refusal.nearest in str(refusal)
    scene.play(refusal.nearest)


def test_a_setting_is_accepted_while_a_question_waits():
    scene = real_table().play("gm place orc body=9; attack orc-1 3 skulls")
    assert scene.play("gm cards all engine").question.purpose == "defence"
    (roll,) = scene.play("gm dice monsters engine").rolls()
    assert (roll.purpose, bool(roll.key), scene.question) == ("defence", True, None)
    assert scene["orc-1"]["body"] == 6 + roll.result
    assert scene.game.verify().findings == []
    command = next(x.entry for x in scene.game.log() if "attack" in x.entry.line)
    scene.game.accept(scene.game.amend(command.number, remove=True))
    assert scene.game.now.state.seats["monsters"].dice == "engine"


def test_a_setting_is_for_the_gm_alone():
    scene = real_table().play("attack orc-1")
    assert scene.refused("gm dice all engine", "barbarian").code == "seat"


def test_a_line_waits_for_the_roll_that_ends_the_round():
    scene = real_table(WHQ, dice="engine").play("gm place 2 orcs; gm dice all table")
    scene.play("orc-1 misses").play("elf misses")
    assert scene.question.purpose == "power"
    assert scene.game.at(seat="dwarf").state.deferred is None
    scene.play("4")
    assert [e.figure for e in scene.events if isinstance(e, ev.ResultEntered)] == ["elf"]
    assert scene["quest"]["round"] == 2
    assert scene.game.verify().findings == []
    digest, first = (
        scene.game.now.digest,
        next(x for x in scene.game.log() if "orc" in x.entry.line),
    )
    scene.game.accept(scene.game.amend(first.entry.number, replace=first.entry.line))
    assert scene.game.now.digest == digest


def test_an_amend_does_not_play_a_line_that_was_given_up():
    scene = Scene("mage", positions="table", dice="table").play("gm set corvin energy 1")
    setting = scene.game.last
    scene.play("corvin starts explosion 6").play("1")
    assert "spell" not in scene.game.now.state.markers["corvin"]
    scene.game.accept(scene.game.amend(setting, replace="gm set corvin energy 2"))
    assert scene["corvin"]["energy"] == 2 + 1
    assert "spell" not in scene.game.now.state.markers["corvin"]
    assert scene.game.verify().findings == []


def test_a_line_that_is_wrong_in_itself_is_not_put_off():
    scene = real_table(WHQ, dice="engine").play("gm place 2 orcs; gm dice all table; orc-1 misses")
    assert scene.refused("elf kills nobody-at-all").code == "unknown"


QUICK = settings(
    max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
STRAYS = st.sampled_from(["banana", "banana 3", "3 bananas", "with", "named", "hidden", "+7"])


@pytest.mark.parametrize("mode", ["table-dice", "no-positions"])
@pytest.mark.parametrize("pack", pack_names())
def test_every_word_is_used_and_what_is_printed_reads_back(pack, mode):
    game, _ = new_game(None, pack, 3, mode)

    @QUICK
    @given(st.integers(0, 10_000), st.integers(0, 10_000), STRAYS, st.booleans())
    def check(which, where, stray, shout):
        actions = game.actions()
        if not actions:
            return
        action = actions[which % len(actions)]
        assert tuple(split(action.line)) == action.words
        if not (game.now.question and game.now.question.verb == "found"):
            words = action.line.split()
            words.insert(where % (len(words) + 1), stray)
            with pytest.raises(Refused):
                game.do(" ".join(words))
        entries = game.do(action.line.upper() if shout else action.line).entries
        typed = [entry.line for entry in entries if entry.kind in ("command", "joined")]
        assert action.line in typed or action.verb == "continue"

    check()


def test_a_setting_that_interrupted_a_question_is_no_change_to_an_amend():
    scene = real_table().play("gm place orc body=9; attack orc-1 3 skulls; gm fresh-luck; 1 block")
    command = next(x.entry for x in scene.game.log() if "place" in x.entry.line)
    assert scene.game.amend(command.number, replace=command.line).altered == []

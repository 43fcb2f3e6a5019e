"""A subtle mutation is known to its owner and the GM alone."""

import re
from contextlib import suppress

import pytest

from questlog import Refused
from questlog.events import vocabulary as ev
from questlog.rules.taint.tables import TABLES

QUEST = """doors = ["e3 f3"]
traps = [{ kind = "pit", at = "d4" }]
monsters = [{ kind = "gargoyle", at = "h3" }]"""
PLAY = """gm move barbarian d3; gm place orc e4; end; end; end; barbarian move e3 total 4
    barbarian attack orc-1 0 skulls; elf end; orc-1 attack barbarian 0 skulls"""


def shown(scene, seat):
    """Everything that a seat can get at, but for the rulebook, which names every mutation."""
    game = scene.game
    state = game.at(seat=seat).state
    parts = [state.effects, state.stats, state.markers, state.counters, state.paused]
    parts += [game.actions(seat), game.party(seat), game.recap(seat), game.at(seat=seat).sheets]
    for listed in game.log(seat, first=2):
        events = [event for event in listed.entry.events if not isinstance(event, ev.PackAdded)]
        parts += [listed.entry.line, events, str(game.why(listed.entry.number, seat=seat))]
    for who in ("barbarian", "orc-1"):
        for stat in ("", "attack", "move", "move-dice", "body", "position", "spirit-1"):
            with suppress(Refused):
                parts.append(str(game.why(who, stat, seat=seat)))
    for line in ("barbarian spring d3", "barbarian listen", "barbarian attack orc-1"):
        parts.append(str(game.why_not(line, seat=seat)).replace(line, ""))
    return repr(parts).lower()


def mentions(text, name):
    return bool(re.search(name.replace("-", "."), text))


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("total", "name"), list(enumerate(TABLES.shipped.subtle, 2)))
def test_no_view_names_it(dungeon, unmapped, mapped, total, name):
    taint = f'gm taint barbarian "robbed the shrine" total {total}'
    if mapped:
        scene = dungeon(QUEST, lines=f"{taint}; {PLAY}")
    else:
        scene = unmapped(
            lines=f"{taint}; barbarian roll 4; end; orc-1 attack barbarian 0 skulls; orc-1 end; end"
        )
    assert mentions(shown(scene, "barbarian"), name)
    scene.play("gm purify barbarian")
    for seat in ("elf", "monsters"):
        assert not mentions(text := shown(scene, seat), name)
        assert f"total {total}" not in text.replace("move e3 total 4", "")
    scene.game.undo()
    assert not mentions(shown(scene, "elf"), name)


def test_secret_commands_are_hidden(dungeon):
    lines = "barbarian spring e3; barbarian listen"
    text = shown(dungeon(QUEST, "springheels acute-hearing", lines), "elf")
    assert re.findall("springheels|acute.hearing|barbarian spring|listen|hears", text) == []


def test_the_party_file_and_a_duplicate_keep_the_secret(printed):
    scene = printed(lines="gm taint barbarian; dice 2 3", tainted=["voices"])
    assert scene.game.at(seat="elf").question.text == "A private question is waiting."
    assert not mentions(shown(scene, "elf"), "voices")
    assert '"voices"' in scene.game.party("barbarian")


def test_dice_typed_ahead_of_an_open_question_are_hidden(printed):
    scene = printed(pure=4, starting_spirit=9, mark="undivided")
    scene.play("gm taint barbarian 2 dice 3 dice 2 3")
    assert scene.question.purpose == "god"
    assert "dice 2 3" not in shown(scene, "elf")


def test_a_secret_question_goes_to_the_gm_and_not_to_the_next_player(unmapped):
    scene = unmapped("misshapen-lungs").play("barbarian end")
    assert scene.game.at(seat="elf").question.text == "A private question is waiting."
    assert "far" not in str(scene.refused("elf end", "elf"))


def test_a_refusal_does_not_tell_who_has_what(printed):
    scenes = printed("springheels"), printed()
    assert len({str(scene.refused("barbarian spring d3", "elf")) for scene in scenes}) == 1


def test_what_the_gm_allows_keeps_the_secret(printed):
    lines = "gm move barbarian a1; gm place orc g1; gm allow barbarian attack orc-1 0 skulls"
    text = shown(printed("dulled-vision", lines, gear=["crossbow"]), "elf")
    assert re.findall("dulled.vision|sees no further", text) == []

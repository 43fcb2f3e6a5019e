"""`why` skips the pages of the log on which nothing changed, and misses nothing by that."""

import re

import pytest
from stopped import unpack

from questlog import Game, Refused
from questlog.authoring import Scene
from questlog.events.store.log import MemoryLog
from questlog.projections import provenance

STATED = ["gm set heroes max body 30", "gm heal heroes 30", 'gm give elf "Spirit Blade" attack+1']


def every_why(rules, lines):
    with Game.create(None, rules, seed=2, bots=True) as game:
        game.script([*lines, "continue"])
        game.undo(to=[x.entry.parent for x in game.log() if x.entry.kind == "bot"][-20])
        game.do("continue")
        sheets = game.now.sheets
        told = [str(game.why(id)) for id in sheets]
        for id, sheet in sheets.items():
            markers = [text.split()[0] for text in sheet.markers]
            told += [str(game.why(id, topic)) for topic in (*sheet.counters, *markers, "position")]
        return told


@pytest.mark.parametrize(("rules", "lines"), [("taint", STATED), ("sword-sorcery", [])])
def test_small_pages_tell_the_same_as_one_page(monkeypatch, rules, lines):
    monkeypatch.setattr(provenance, "PAGE", 1 << 30)
    whole = every_why(rules, lines)
    monkeypatch.setattr(provenance, "PAGE", 5)
    assert every_why(rules, lines) == whole


def every_why_of_a_corrected_copy(name, folder):
    """A game of format 1 is amended and forked, and then each seat asks of every number."""
    folder.mkdir()
    with Game.open(unpack(name, folder / "game")) as game:
        if game.now.question:
            game.do("gm cancel")
        hero = next(id for id, figure in game.now.state.figures.items() if "hero" in figure.tags)
        game.script([f"gm add {hero} gold {n}" for n in (1, 2, 4)])
        game.accept(game.amend(game.now.entry - 1, replace=f"gm add {hero} gold 8"))
        with game.fork(folder / "fork") as fork:
            return [
                str(copy.why(id, topic, seat=seat))
                for copy in (game, fork)
                for seat in ("gm", game.now.state.figures[hero].seat)
                for id, sheet in copy.at(seat=seat).sheets.items()
                for topic in (*sheet.counters, "position")
            ]


@pytest.mark.parametrize("name", ["heroquest.fight.1", "heroquest.own.1"])
def test_small_pages_tell_the_same_after_upgrade_amend_and_fork(monkeypatch, tmp_path, name):
    monkeypatch.setattr(provenance, "PAGE", 1 << 30)
    whole = every_why_of_a_corrected_copy(name, tmp_path / "whole")
    monkeypatch.setattr(provenance, "PAGE", 5)
    assert every_why_of_a_corrected_copy(name, tmp_path / "paged") == whole
    assert any("gold 8" in told and "gold 2" not in told for told in whole)


def test_an_old_hero_is_explained_from_as_few_rows_as_a_young_one(monkeypatch):
    read, unchecked = [], MemoryLog.unchecked

    def counted(log, first, last):
        read.append(last - first + 1)
        return unchecked(log, first, last)

    def rows_read(pages):
        game = Game.create(None, seed=1)
        game.script([*STATED, "gm place ogre e4 like fimir body=4"])
        game.script(["gm add dwarf gold 1"] * pages * provenance.PAGE)
        read.clear()
        told = f"{game.why('elf')}\n{game.why('ogre-1')}"
        assert re.search(r"stated by the GM\) \[core.override\]\s+Entry \d+, gm: gm set", told)
        return sum(read)

    monkeypatch.setattr(MemoryLog, "unchecked", counted)
    assert rows_read(8) == rows_read(2)


def test_a_player_is_not_shown_what_changed():
    game = Game.create(None, seed=1)
    game.do("gm place ogre e4 like fimir hidden")
    assert "ogre" in repr(game.now.state.changed)
    assert "ogre" not in repr(game.at(seat="elf").state)


def test_each_walk_is_among_the_changes_to_movement():
    game = Game.create(None, quest="printed", dice="table")
    game.script(["found b2", "gm move barbarian a1", "roll 3 4", "move b1", "move d1"])
    cause = game.why("barbarian", "movement").cause
    assert "movement is 4" in cause.text
    assert [each.entry for each in cause.causes] == [game.last, game.last - 1, game.last - 2]


@pytest.mark.parametrize(
    ("lines", "thing", "told"),
    [
        ("elf give helmet wizard", "helmet", "Elf gives Wizard helmet"),
        ("gm take elf helmet", "Helmet", "gm take elf helmet"),
        ("gm won; gm quest printed; elf sell helmet", "helmet", "Elf sells helmet"),
        ("gm effect elf rock-skin; gm wound elf 1", "rock skinned", "gm wound elf 1"),
    ],
)
def test_why_tells_how_a_thing_was_lost(lines, thing, told):
    scene = Scene(positions="table").play(f"gm give elf helmet; {lines}; gm add dwarf gold 5")
    why = scene.game.why("elf", thing, seat="dwarf")
    assert why.cause.text == f"Elf no longer has {thing.lower()}."
    assert told in str(why)


def test_why_keeps_a_lost_secret():
    scene = Scene(positions="table").play('gm effect elf "Vigour" hidden')
    with pytest.raises(Refused) as never_had:
        Scene(positions="table").game.why("elf", "vigour", seat="dwarf")
    scene.play("gm clear elf vigour")
    assert scene.game.why("elf", "vigour").cause.text == "Elf no longer has vigour."
    with pytest.raises(Refused) as hidden:
        scene.game.why("elf", "vigour", seat="dwarf")
    assert str(hidden.value) == str(never_had.value)


def test_a_loss_that_was_undone_is_not_told():
    scene = Scene(positions="table").play("gm give elf helmet; gm take elf helmet; undo; undo")
    with pytest.raises(Refused, match="There is no stat, effect or item"):
        scene.game.why("elf", "helmet")

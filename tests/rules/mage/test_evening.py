"""The evening in the manual: its output, its final sheets, and the lines that it takes."""

import re
from pathlib import Path

from staging import run

from questlog import Game
from questlog.authoring import events
from questlog.scene import Piece

PAGE = (Path(__file__).parents[3] / "docs" / "evenings" / "mage.md").read_text("utf-8")
TURNS = [re.findall(r"^gm> (.*)", part, re.MULTILINE) for part in PAGE.split("\n## Turn ")]


def play(path):
    """Returns the entries of the set-up, and then those of each turn."""
    settings = {"quest": "open-table", "positions": "table", "dice": "table"}
    with Game.create(path, "mage", **settings) as game:
        return [game.script(lines).entries for lines in TURNS]


def test_the_page_shows_what_is_printed(tmp_path):
    Game.create(
        path := tmp_path / "g.questlog", "mage", quest="open-table", positions="table", dice="table"
    ).close()
    printed = run("play", path, input="\n".join(line for turn in TURNS for line in turn)).output
    printed += run("why", path, "bog", "troll", "2", "combat").output
    for block in re.findall(r"^```console\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE):
        for line in block.splitlines():
            if not line.startswith(("$", "gm>", "...")):
                _, shown, printed = printed.partition(line.removesuffix(" ..."))
                assert shown, line


def test_the_final_sheets(tmp_path):
    play(path := tmp_path / "g.questlog")
    with Game.open(path) as game:
        state = game.now.state
        assert game.verify().findings == []
    pieces = {id: Piece(state, id) for id in state.figures}
    assert {id: piece["strength"] for id, piece in pieces.items() if piece.in_play} == {
        **dict.fromkeys(("ilsabet", "corvin", "wren"), 3),
        "spearmen-1": 8,  # A hit in turn 1, and a draught.
        "spearmen-2": 7,
        "wardens": 8,
        "bog-troll-2": 4,
        "wyrm-1": 6,
    }
    assert [pieces[id]["energy"] for id in ("ilsabet", "corvin", "wren")] == [0, 0, 6]
    assert pieces["spearmen-1"]["combat"] == 3 + 2
    assert pieces["spearmen-2"].effects == {"shield", "shaken"}
    assert pieces["bog-troll-2"].effects == {"hatred", "shaken"}


def test_a_turn_takes_a_line_for_each_figure_and_each_energy_roll(tmp_path):
    doers = (events.Attacked, events.ResultEntered, events.SpellCast, events.ItemUsed)
    for n, entries in enumerate(play(tmp_path / "g.questlog")[1:], 1):
        happened = [event for entry in entries for event in entry.events]
        rolls = [e for e in happened if isinstance(e, events.DiceRolled) and e.purpose == "energy"]
        figures = {e.figure for e in happened if isinstance(e, doers)} | {r.figure for r in rolls}
        figures |= {e.figure.id for e in happened if isinstance(e, events.FigurePlaced)}
        assert len(TURNS[n]) <= len(figures) + len(rolls)
        assert (len(figures), len(rolls)) == {1: (6, 4), 2: (6, 4), 3: (4, 1)}[n]

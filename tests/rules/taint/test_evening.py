"""docs/evenings/heroquest.md, played as it is printed."""

import re
from pathlib import Path

import pytest
from test_docs import run_examples

from questlog import Game
from questlog.scene import Piece, Scene

PAGE = Path(__file__).parents[3] / "docs" / "evenings" / "heroquest.md"
TEXT = PAGE.read_text("utf-8")
SECTIONS = [re.findall(r"(?m)^gm> (.*)", section) for section in TEXT.split("\n## ")[1:]]
OPENING, ROUNDS = SECTIONS[0], SECTIONS[1:7]
# For each round: the lines typed, the figures that act, arrive or are changed, and the cards drawn.
COUNTS = [
    (4, "barbarian elf orc-1 orc-2", 0),
    (8, "elf old-marta dwarf barbarian wizard bog-wight-1 vessik-the-drowned", 1),
    (5, "elf old-marta wizard vessik-the-drowned barbarian", 0),
    (4, "barbarian dwarf vessik-the-drowned skeleton-1 skeleton-2", 0),
    (4, "elf old-marta skeleton-2 vessik-the-drowned", 0),
    (2, "dwarf elf", 0),
]


@pytest.fixture
def table():
    return Scene("taint", positions="table").play("\n".join(OPENING))


def test_the_page_shows_what_is_printed_and_the_party_goes_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(PAGE)
    for name in ("font.questlog", "next.questlog"):
        with Game.open(name) as game:
            assert game.verify().findings == []
            barbarian, dwarf, elf = (
                Piece(game.now.state, id) for id in ("barbarian", "dwarf", "elf")
            )
        assert (dwarf["gold"], dwarf["attack"], dwarf["defend"]) == (80 - 70, 4, 3)
        assert (elf["gold"], elf["defend"]) == (50 + 100 - 100, 3)
        assert (barbarian["body"], barbarian["attack"]) == (8, 3)
        assert barbarian.effects == {"marked", "spines"}
    with Game.open("next.questlog") as game:
        game.do("gm place 2 bog wights")
        assert Piece(game.now.state, "bog-wight-2")["body"] == 2


def test_the_sheets_when_vessik_falls(table):
    table.play("\n".join(line for lines in ROUNDS for line in lines))
    body = {id: sheet.counters["body"] for id, sheet in table.game.now.sheets.items() if sheet.kind}
    heroes = {"barbarian": "7/8", "dwarf": "7/7", "elf": "6/6", "wizard": "3/4"}
    assert body == {**heroes, "old-marta": "1/3"}


def test_a_round_takes_a_line_for_each_figure_and_card_at_most(table):
    for number, (lines, (count, names, cards)) in enumerate(zip(ROUNDS, COUNTS, strict=True), 1):
        figures = names.split()
        story = " ".join(table.play("\n".join(lines)).story)
        assert (table["quest"]["round"], table.question) == (number, None)
        assert all(table.game.now.state.figures[id].name in story for id in figures)
        assert story.count(" draws for ") == cards
        assert len(lines) == count <= len(figures) + cards

from itertools import combinations
from random import Random

import pytest
from attrs import evolve

from questlog.engine.geometry.layout import grid, layout_of
from questlog.rules.heroquest import pieces, traps
from questlog.rules.heroquest.components import BOX

BOARD = BOX.shipped.board
ARCHER = "gm give wizard crossbow; gm turn wizard"
OPEN = "gm place door e3 f3; gm change door-e3-f3 open"


def test_the_board_has_22_rooms_on_26_by_19_squares():
    assert [len(row) for row in BOARD] == [26] * 19
    assert len(set("".join(BOARD)) - {"."}) == 22


def test_sight_is_symmetric():
    doors = [
        pieces.door(grid(BOARD), pair.split())
        for pair in ("e3 f3", "c4 c5", "g4 g5", "c1 c2", "i8 j8")
    ]
    features = [*(evolve(door, state="open") for door in doors), traps.rubble("g3")]
    layout = layout_of(BOARD, features)
    squares = [f"{column}{row}" for column in "abcdefghijk" for row in range(1, 11)]
    figures = set(Random(1).sample(squares, 12))
    for a, b in combinations(squares, 2):
        assert layout.line(a, b) == layout.line(b, a), (a, b)
        assert layout.line(a, b, figures) == layout.line(b, a, figures), (a, b)


@pytest.mark.parametrize("line", ["wizard attack orc-1", "wizard cast tempest orc-1"])
@pytest.mark.parametrize("between", ["", "gm place door e3 f3"])
def test_walls_and_closed_doors_cut_sight(printed, between, line):
    assert printed(f"{ARCHER}; {between}; gm place orc h3").refused(line).rule == "hq.los.uk"


def test_figures_cut_sight_for_spells_but_not_for_missiles(printed):
    scene = printed(f"{ARCHER}; {OPEN}; gm place orc h3; gm move dwarf f3")
    assert scene.refused("wizard cast tempest orc-1").rule == "hq.los.uk"
    assert "wizard attack orc-1" in scene.actions


def test_figures_in_one_room_always_see_each_other(printed):
    scene = printed("gm turn wizard; gm place orc e3 d3; wizard cast tempest orc-1")
    assert scene["orc-1"].effects == {"storm-bound"}

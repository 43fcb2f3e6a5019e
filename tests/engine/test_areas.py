import pytest

from questlog.engine.content.reader import Source
from questlog.engine.decide.referee import Referee
from questlog.engine.geometry.areas import Areas, beyond, read_map, routes_over
from questlog.engine.table.inputs import Inputs
from questlog.events.errors import Refused
from questlog.events.parts import Feature
from questlog.projections.render.drawing import draw
from questlog.projections.state import State
from questlog.rules import find_pack


def mapped(*rows, openings=(), door=""):
    linked = read_map(Source("map", ""), rows, openings)
    state = State(geometry="areas", board=tuple(" ".join((a, *b)) for a, b in linked.items()))
    if door:
        state.features = {"door": Feature("door", "door", "door", ("b1", "c1"), door)}
    return state


def space(*rows, **more):
    return Areas(Referee(find_pack, Inputs()).table(mapped(*rows, **more)))


def test_like_neighbours_and_openings_are_linked_and_a_stair_is_one_step():
    linked = read_map(Source("map", ""), ["AAB", "..B"], ["a1 c2"])
    assert routes_over(linked, "b1") == {
        "b1": (),
        "a1": ("a1",),
        "c2": ("a1", "c2"),
        "c1": ("a1", "c2", "c1"),
    }


@pytest.mark.parametrize(
    ("door", "through"), [("open", True), ("closed", False), ("locked", False)]
)
def test_a_shut_door_bars_the_way_and_the_view(door, through):
    areas = space("AAB", openings=["b1 c1"], door=door)
    assert ("c1" in areas.routes("a1")) == bool(areas.sight_exits("a1", "c1")) == through


def test_sight_is_straight_and_may_pass_either_side_of_a_corner():
    assert space("AA", "AA").sight_exits("a1", "b2") == ["b1", "a2"]
    assert space("AA", ".A").sight_exits("a1", "b2") == ["b1"]
    assert space("AAA", "..A").sight_exits("a1", "c2") == []
    assert space("A.A", openings=["a1 c1"]).sight_exits("a1", "c1") == []


def test_sight_is_the_same_both_ways():
    areas = space("AAAA", "A.AA", "AAA.")
    for a in areas.open_links:
        for b in areas.open_links:
            assert bool(areas.sight_exits(a, b)) == bool(areas.sight_exits(b, a))


def test_north_is_up():
    assert [beyond("a2", "north"), beyond("a2", "east"), beyond("a2", "west")] == ["a1", "b2", ""]


def test_a_bad_opening_is_reported():
    read_map(source := Source("map", ""), ["AB"], ["a1 z9"])
    with pytest.raises(Refused, match="no area 'z9'"):
        source.check()


def test_the_drawing_needs_only_the_state():
    state = mapped("AAB", openings=["b1 c1"], door="locked")
    state.markers = {"b1": {"thorns": "active"}}
    rows = ["".join(text for text, _ in row) for row in draw(state, ["a1"])]
    assert rows[1:3] == [
        "│a1 *       :b1         Lc1         │",
        "│           :thorns     L           │",
    ]

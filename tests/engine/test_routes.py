"""Routes are searched only as far as a question needs, and must answer as a whole search does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from questlog.engine.geometry.layout import Routes, layout_of

LAYOUT = layout_of((".....", ". . .", ".....", ".. ..", "....."), [])
SQUARES = sorted(LAYOUT.grid.area)
squares = st.sampled_from(SQUARES)


def routes_from(start, prices, most=1000):
    return Routes(start, LAYOUT.steps, lambda here, there: prices.get(there, 1), most)


def test_a_route_goes_round_a_dear_square_and_never_through_a_forbidden_one():
    routes = routes_from("a1", {"b1": 9, "a3": None})
    assert routes.cost_to("c1") == 10
    assert routes.cost_to("a3") is None
    assert routes_from("a1", {"b1": 9}).to("c1") == ["a2", "a3", "b3", "c3", "c2", "c1"]


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    start=squares,
    prices=st.dictionaries(squares, st.none() | st.integers(1, 4)),
    most=st.integers(1, 12),
    questions=st.lists(st.lists(squares, max_size=3), max_size=4),
)
def test_the_order_of_questions_changes_no_answer(start, prices, most, questions):
    whole, lazy = routes_from(start, prices, most), routes_from(start, prices, most)
    costs = dict(whole.costs)
    for goals in questions:
        nearest = min((goal for goal in goals if goal in costs), key=costs.get, default=None)
        assert lazy.nearest(goals) == nearest
        if nearest:
            assert lazy.to(nearest) == whole.to(nearest)
        assert [lazy.cost_to(goal) for goal in goals] == [costs.get(goal) for goal in goals]
    assert list(lazy.costs.items()) == list(costs.items())

"""The geometry of an open table, staged with the mage pack's troops and terrain."""

from itertools import combinations, pairwise
from math import dist
from random import Random

import pytest

from questlog import Game
from questlog.engine.decide.referee import Referee
from questlog.engine.geometry.inches import within_inches
from questlog.engine.geometry.pathfinding import Going, Pathfinder
from questlog.engine.table.inputs import Inputs
from questlog.projections.geometry.shapes import apart, place, point
from questlog.projections.geometry.terrain import read_base, read_shape
from questlog.projections.render.drawing import draw
from questlog.rules import find_pack
from questlog.scene import Scene

PARTY = '[[hero]]\nname = "Mira"\nclass = "individual"'
BRIDGE = '[terrain]\nbridge = { look = "planks", layer = 3 }\ncliff = { height = 2 }'


def stage(terrain=(), others=(), at="10,10"):
    pieces = (piece.split(" ", 1) for piece in terrain)
    ground = ", ".join(f'{{ kind = "{kind}", shape = "{shape}" }}' for kind, shape in pieces)
    troops = ", ".join(f'{{ kind = "{kind}", at = "{there}" }}' for kind, there in others)
    quest = (
        f'title = "T"\nterrain = [{ground}]\nfriends = {{ muster = "{at}", troops = [{troops}] }}'
    )
    return Scene("mage", quest=quest, party=PARTY, content=BRIDGE)


def space_of(state):
    return Referee(find_pack, Inputs()).table(state).space


def random_field(seed):
    rng = Random(seed)

    def spot():
        return place((rng.randint(20, 340), rng.randint(20, 280)))

    terrain = [f"{kind} circle {spot()} {rng.randint(2, 9)}" for kind in ("woods", "lake", "hill")]
    terrain += [f"wall line {spot()} {spot()}", f"marsh area {spot()} {spot()} {spot()}"]
    others = [(rng.choice(["unit", "individual"]), spot()) for _ in range(8)]
    return space_of(stage(terrain, others, spot()).game.now.state), rng


@pytest.mark.parametrize("seed", range(12))
def test_distance_and_sight_are_symmetric(seed):
    space, _ = random_field(seed)
    for a, b in combinations(space.standing(), 2):
        assert space.gap(a, b) == space.gap(b, a) >= 0
        assert bool(space.obstruction(a, b)) == bool(space.obstruction(b, a))
        assert space.between(a, b) == space.between(b, a)


def walk(space, figure, way):
    """The cost of a way found another way: in floats, a tiny step at a time."""
    cost, height = 0.0, space.height(way.points[0])
    for (ax, ay), (bx, by) in pairwise(way.points):
        steps = 4 * apart((ax, ay), (bx, by)) + 1
        for n in range(steps):
            at = ax + (bx - ax) * (n + 0.5) / steps, ay + (by - ay) * (n + 0.5) / steps
            under = [p.ground for p in space.terrain if not p.ground.solid and p.shape.covers(at)]
            assert all(ground.cost for ground in under)
            level = max((ground.height for ground in under), default=0)
            rate = max((ground.cost for ground in under), default=1)
            cost += rate * dist((ax, ay), (bx, by)) / steps + 20 * abs(level - height)
            height, near = level, (round(at[0]), round(at[1]))
            if n % 8 == 0:  # Rounding the sample may take it a tenth inside.
                assert all(space.gap(figure, f, near) >= -1 for f in space.table.others(figure))
                walls = (p.shape for p in space.terrain if p.ground.solid)
                assert all(space.gap_to(figure, wall, near) >= -1 for wall in walls)
    return cost + 20 * abs(space.height(way.end) - height)


@pytest.mark.parametrize("seed", range(12))
def test_a_found_way_is_legal_and_costs_what_it_says(seed):
    space, rng = random_field(seed)
    for figure in space.standing()[:5]:
        finder = Pathfinder(space, figure, rng.randint(40, 200), Going())
        way = finder.toward([(rng.randint(20, 340), rng.randint(20, 280))])
        assert way.cost <= finder.allowance
        assert way.cost == sum(finder.leg(a, b) for a, b in pairwise(way.points))
        assert way.cost == pytest.approx(walk(space, figure, way), abs=len(way.points))
        assert finder.free(way.end)


def test_bases_never_overlap_in_play():
    game = Game.create(None, "mage", seed=1, bots=True)
    game.do("continue")
    for entry in range(10, game.now.entry, 5):
        space = space_of(game.at(entry).state)
        assert all(space.gap(a, b) >= 0 for a, b in combinations(space.standing(), 2))


@pytest.mark.parametrize(
    ("there", "near"),
    [("19,10", True), ("19.1,10", False), ("15.4,17.2", True), ("15.5,17.3", False)],
)
def test_eight_inches_is_in_range_and_a_tenth_more_is_not(there, near):
    space = space_of(stage(others=[("individual", there)]).game.now.state)
    assert space.holds(within_inches(8), *space.standing()) == near


@pytest.mark.parametrize(
    ("words", "end"),
    [
        ("to 18,10", "18.0,10.0"),
        ("10,14 14,14", "14.0,14.0"),
        ("10.0,14.0 13.5,14", "13.5,14.0"),
        ("toward 30,10", "18.0,10.0"),
        ("toward unit-1", "10.0,4.3"),
        ("into contact with unit-1", "10.0,4.3"),
    ],
)
def test_ways_to_word_a_move(words, end):
    assert stage(others=[("unit", "10,3")]).play(f"mira move {words}")["mira"].place == end


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("18.1,10", "too-far"),
        ("10,14 14.1,14", "too-far"),
        ("10,4.2", "occupied"),
        ("0.4,10", "occupied"),
        ("50,10", "unknown"),
        ("10", "malformed"),
        ("10.25,3", "malformed"),
        ("sideways", "malformed"),
        ("toward mira", "rule"),
    ],
)
def test_moves_that_are_refused(words, code):
    s = stage(others=[("unit", "10,3")]).play("activate mira")
    assert s.refused(f"mira move {words}").code == code


def test_the_way_goes_round_a_wall_and_over_a_bridge():
    s = stage(["wall line 12,8 12,11"]).play("mira move 14,10")
    assert all(point(at)[1] > 110 for at in s.events[-1].via.split())
    s = stage(["lake box 12,0 14,30"]).play("activate mira")
    assert s.refused("mira move 15,10").code == "blocked"
    s = stage(["lake box 12,0 14,30", "bridge box 11.5,11 14.5,13"]).play("mira move 15,10")
    assert s["mira"].place == "15.0,10.0"


def test_steps_cost_two_inches_and_cliffs_stop():
    s = stage(["hill box 12,0 30,30", "cliff box 0,12 11,30"]).play("activate mira")
    assert s.refused("mira move 16.1,10").code == "too-far"
    assert s.refused("mira move 5,13").code in ("too-far", "blocked")
    assert s.play("mira move 16,10")["mira"].place == "16.0,10.0"


@pytest.mark.parametrize(
    ("terrain", "hidden"),
    [
        (["woods box 12,0 14,30"], False),
        (["woods box 12,0 14.1,30"], True),
        (["woods box 12,0 14,30", "woods box 13,0 14,30"], False),
        (["woods box 12,0 13,30", "woods circle 16,10 1.2"], True),
        (["hill circle 15,10 4"], True),
        (["hill circle 19,10 4"], False),
    ],
)
def test_sight(terrain, hidden):
    space = space_of(stage(terrain, [("individual", "20,10")]).game.now.state)
    assert bool(space.obstruction(*space.standing())) == hidden


def test_a_template_catches_what_it_overlaps():
    space = space_of(stage(others=[("unit", "14,10")]).game.now.state)
    assert space.caught(read_shape("circle 11.5,10 2")) == space.standing()[1:]


@pytest.mark.parametrize("text", ["circle 1,1", "box 1,1 1,5", "area 0,0 9,0 1,1 0,9", "blob"])
def test_bad_shapes(text):
    with pytest.raises(ValueError, match=r"shape|area"):
        read_shape(text)
    with pytest.raises(ValueError, match="length"):
        read_base(text)


def test_the_drawing_shows_every_figure_and_a_key():
    state = stage(["woods circle 20,10 4"], [("individual", "10.7,10.7")]).game.now.state
    text = "\n".join("".join(piece for piece, _ in row) for row in draw(state, ["5.0,10.0"]))
    assert all(part in text for part in ("Mi", "i1", "^^ woods", " *"))

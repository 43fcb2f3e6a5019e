import pytest
from delving import delve


@pytest.fixture
def sewer():
    """Al has Strength, Toughness and Initiative 3, 12 Wounds and 12 Fatigue Points.

    A tile four squares wide covers rows 39 to 42, with its left side on 39, and runs east from j.
    """

    def stage(first="hall", *heroes, at="", **settings):
        scene = delve(*heroes or ["al wizard"], first=first, rules="sewer", **settings)
        return scene.put(al=at) if at and scene["al"].place != at else scene

    return stage

import pytest
from delving import Delve, party_of

BARE = "[fields]\nprisoner = []\nbrigands = []\n"


class Road(Delve):
    routine = Delve.routine | {
        "inner-power": "dice 6",
        **dict.fromkeys(("toll", "vote", "afoot", "rescue", "enemies"), ""),
    }

    def put(self, **places):
        return super().put(**{id: f"{x:.1f},{y:.1f}" for id, (x, y) in places.items()})

    def foe(self, kind, x, y):
        return self.play(f"gm place {kind} {x:.1f},{y:.1f}")

    def lay(self, *pieces):
        for kind, shape in (piece.split(" ", 1) for piece in pieces):
            self.play(f'gm terrain {kind} "{shape}"')
        return self


@pytest.fixture
def road():
    """A journey of the named hazards, at its first question. Monsters are played by hand."""

    def stage(hazards, *heroes, content="", options=(), rules="outdoors", **settings):
        quest = f'title = "Test"\nsetting = "outdoors"\nspecial = {hazards.split()}'
        party = party_of(*heroes)
        options = {"monsters": "by-hand", **dict(options)}
        return Road(
            rules, quest=quest, party=party, content=BARE + content, options=options, **settings
        )

    return stage


@pytest.fixture
def field(road):
    """A bare field with Al at 10,10 to act, and a Brigand for each warrior far away."""

    def stage(first="al dwarf", *others, **settings):
        scene = road("brigands", first, *others, **settings).on()
        return scene.put(al=(10, 10)) if "positions" not in settings else scene

    return stage

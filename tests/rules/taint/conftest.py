"""Every scene on a map starts on a stairway at b2, in the room from b2 to e4.

The first hero is on b2, and the elf on c2. The room from f2 to i4 lies to the east, and the one
from b5 to e9 to the south. Row 1 and column a are corridor.
"""

import json

import pytest

from questlog.scene import Scene


class Stage(Scene):
    def next_round(self):
        """End turns until the next round has begun, or a question is waiting."""
        round = self["quest"]["round"]
        while self["quest"]["round"] == round and not self.question:
            self.play("end")
        return self

    def dice(self, purpose):
        return [roll.count for roll in self.rolls(purpose)]

    def purity(self, hero="barbarian"):
        return list(self[hero].markers.values()).count("pure")

    def told(self, text):
        return any(text in line for line in self.story)


def party_of(kind="barbarian", pure=10, tainted=(), **keys):
    """A hero with these keys, and an elf with 10 pure points."""
    first = {"class": kind, "spirit": [*tainted, *["pure"] * pure], **keys}
    heroes = (first, {"class": "elf", "spirit": ["pure"] * 10})
    rows = ([f"{key} = {json.dumps(value)}" for key, value in hero.items()] for hero in heroes)
    return "".join("\n".join(["[[hero]]", *row, ""]) for row in rows)


def _stage(opening, gifts, lines, options, keys, **settings):
    scene = Stage("taint", party=party_of(**keys), options=options, **settings)
    given = [f"gm effect {keys.get('kind', 'barbarian')} {gift}" for gift in gifts.split()]
    return scene.play(";".join([opening, *given, lines]))


@pytest.fixture
def printed():
    """Gives the first hero some gifts and party keys, and stages lines on the blank board."""

    def stage(gifts="", lines="", options=None, **keys):
        opening = "found b2; gm seat monsters person"
        return _stage(opening, gifts, lines, options, keys, quest="printed")

    return stage


@pytest.fixture
def dungeon():
    """The same in a quest with these keys, of which Questlog knows every secret."""

    def stage(quest, gifts="", lines="", options=None, **keys):
        text = f'title = "Test"\nstairway = "b2"\nwandering = "orc"\n{quest}'
        return _stage("gm seat monsters person", gifts, lines, options, keys, quest=text)

    return stage


@pytest.fixture
def unmapped():
    """The same with no positions."""

    def stage(gifts="", lines="", options=None, **keys):
        return _stage("gm seat monsters person", gifts, lines, options, keys, positions="table")

    return stage


@pytest.fixture
def town(printed):
    def stage(kind, gifts="", options=None, **keys):
        lines = f"gm won; gm quest printed; gm set elf gold 500; gm settlement {kind}"
        return printed(gifts, lines, options, gold=500, **keys)

    return stage

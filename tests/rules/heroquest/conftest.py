"""Every scene starts on a stairway at b2, in the room from b2 to e4.

The barbarian is on b2, the dwarf on c2, the elf on b3 and the wizard on c3. The room from f2 to i4
lies to the east, and the one from b5 to e9 to the south. Row 1 and column a are corridor.
"""

import pytest

from questlog.scene import Scene


@pytest.fixture
def printed():
    """Stages lines on the blank board, with a person playing the monsters."""

    def stage(lines="", **settings):
        scene = Scene(quest="printed", **settings)
        return scene.play(f"found b2; gm seat monsters person; {lines}")

    return stage


@pytest.fixture
def dungeon():
    """Stages lines in a quest that has these keys."""

    def stage(keys="", lines="", **settings):
        quest = f'title = "Test"\nstairway = "b2"\nwandering = "orc"\n{keys}'
        return Scene(quest=quest, **settings).play(f"gm seat monsters person; {lines}")

    return stage


@pytest.fixture
def town(printed):
    return printed("gm won; gm quest printed")


@pytest.fixture
def unmapped():
    return Scene(positions="table")

"""The evening in docs/evenings/sewer.md, played as it is printed."""

import re
from pathlib import Path

from questlog.authoring import Scene

PAGE = (Path(__file__).parents[3] / "docs" / "evenings" / "sewer.md").read_text("utf-8")
PARTY = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
SECTIONS = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])
WARRIORS = ("hrolf", "dagna", "mirabel", "osric")


def play(scene, heading):
    """Returns how many lines were typed."""
    typed = 0
    for block in re.findall(r"```play\n(.*?)```", SECTIONS[heading], re.DOTALL):
        for line in block.splitlines():
            if line.startswith("gm> "):
                scene.play(line.removeprefix("gm> "))
                typed += 1
            else:
                assert line in scene.story
    return typed


def test_the_evening():
    scene = Scene("sewer", quest="printed", positions="table", party=PARTY)
    play(scene, "Down the ladder")
    # The figures that change something, and the rolls, cards and placings.
    for number, (figures, needed) in enumerate([(6, 3), (5, 4), (4, 1)], 1):
        assert play(scene, f"Round {number}") == figures + needed
        assert scene["quest"]["round"] >= number
    play(scene, "The spoils")
    assert [scene[id]["wounds"] for id in WARRIORS] == [26 - 7, 24 - 3, 19 - 6 + 4, 17 - 4 + 3]
    assert [scene[id]["gold"] for id in WARRIORS] == [2400 + 3 * 80, 80 + 900, 80, 80]
    assert (scene["osric"]["power"], scene["osric"]["inner-power"]) == (5 + 3 - 4, 4)

    play(scene, "Home")
    assert scene.game.verify().findings == []
    again = Scene("sewer", quest="printed", positions="table", party=scene.game.party())
    for hrolf in (scene["hrolf"], again["hrolf"]):
        assert [hrolf[stat] for stat in ("wounds", "gold", "ws", "strength")] == [31, 640, 5, 5]
        assert hrolf.items("stowed") == ["sword"]
    assert again["dagna"]["toughness"] == 5
    assert again["osric"].items() == scene["osric"].items()

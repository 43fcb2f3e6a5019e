"""The examples of docs/heroquest.md."""

import re
from pathlib import Path

import pytest

from questlog.scene import Scene

MANUAL = (Path(__file__).parents[2] / "docs" / "heroquest.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("settings", "lines"), re.findall(r"(?s)```questlog (.*?)\n(.*?)```", MANUAL)
)
def test_a_script_plays_to_its_end(settings, lines):
    scene = Scene(**dict(pair.split("=") for pair in settings.split()))
    assert scene.play(lines).question is None


def test_the_files_load():
    party, quest = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)
    assert Scene(party=party, quest=quest)["grimbold"]["attack"] == 4


@pytest.mark.parametrize("line", re.findall(r"`(gm (?:place|spring|wandering) [^`]+)`", MANUAL))
def test_a_line_for_a_printed_quest_is_accepted(printed, line):
    assert printed(line).events

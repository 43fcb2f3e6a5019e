"""The examples of the manual's pages on HeroQuest and HeroScribe."""

import re
from pathlib import Path

import pytest

from questlog.events.vocabulary import Told
from questlog.scene import Scene

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "heroquest.md").read_text(encoding="utf-8")
OWN = (DOCS / "files" / "heroquest.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("settings", "lines"), re.findall(r"(?s)```questlog (.*?)\n(.*?)```", MANUAL)
)
def test_a_script_plays_to_its_end(settings, lines):
    scene = Scene(**dict(pair.split("=") for pair in settings.split()))
    assert scene.play(lines).question is None


def test_the_files_load():
    party, quest, content = re.findall(r"(?s)```toml\n(.*?)```", OWN)
    assert Scene(party=party, quest=quest, content=content)["grimbold"]["attack"] == 4


@pytest.mark.parametrize(
    "line", re.findall(r"`(gm (?:place|spring|wandering) [^`]+)`", MANUAL + OWN)
)
def test_a_line_for_a_printed_quest_is_accepted(printed, line):
    assert printed(line).events


def test_the_heroscribe_example_is_told_as_shown():
    page = (DOCS / "heroscribe.md").read_text(encoding="utf-8")
    quest, shown = re.findall(r"(?s)```(?:xml|text)\n(.*?)```", page)
    events = (event for listed in Scene(quest=quest).game.log() for event in listed.entry.events)
    assert [event.text for event in events if isinstance(event, Told)] == shown.splitlines()

"""The examples of the manual's pages on the Chaos Taints."""

import re
from pathlib import Path

from questlog.rules import find_pack
from questlog.scene import Scene

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "taint.md").read_text(encoding="utf-8")


def test_the_scripts_do_what_the_text_says():
    spines, town = (
        Scene("taint", **dict(pair.split("=") for pair in settings.split())).play(lines)
        for settings, lines in re.findall(r"(?s)```questlog (.*?)\n(.*?)```", MANUAL)
    )
    assert (spines["barbarian"]["body"], spines["orc-1"].in_play) == (7, False)
    assert (town["elf"].items("ready")[-1], town["dwarf"]["body"]) == ("helmet", 7)


def test_the_party_file_loads():
    page = (DOCS / "files" / "taint.md").read_text(encoding="utf-8")
    (party,) = re.findall(r"(?s)```toml\n(.*?)```", page)
    assert Scene("taint", party=party)["grimbold"]["defend"] == 3


def test_the_gms_lines_are_accepted(printed):
    scene = printed(lines="gm dice all engine")
    table = MANUAL.partition("| Line | Does |")[2].partition("\n\n")[0]
    for line in re.findall(r"^\| (`gm .*?`) \|", table, re.MULTILINE):
        assert scene.play(line.replace("`, `", ";").strip("`")).events


def test_every_option_is_listed_with_its_values():
    for name, option in find_pack("taint").data.options.items():
        (row,) = re.findall(rf"^\| `{name}` \| `{option.default}` \|.*", MANUAL, re.MULTILINE)
        assert all(f"`{value}`" in row for value in option.values)

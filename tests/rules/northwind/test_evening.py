"""The evening in the manual, played as it is printed."""

import re
from pathlib import Path

import pytest
from souls import Quest

PAGE = (Path(__file__).parents[3] / "docs" / "evenings" / "northwind.md").read_text("utf-8")
PARTY = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
SECTIONS = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", PAGE, re.MULTILINE))
# Who changes something in each round, read from the story that the page tells.
CHANGERS = {
    1: "sigrun oarsman-2 frost eskil grima ylva",
    2: "eskil grima sigrun frost ylva",
    3: "sigrun gull grima eskil",
    4: "sigrun grima ylva",
}


def lines_of(section):
    """Each typed line, with the output that the page shows for it."""
    typed = re.findall(r"^gm> (.*)\n((?:(?!gm> |```).*\n)*)", SECTIONS[section], re.MULTILINE)
    return [(line, shown.splitlines()) for line, shown in typed]


def test_the_evening():
    s = Quest("northwind", quest="printed", party=PARTY, positions="table")
    for section in SECTIONS:
        for line, shown in lines_of(section):
            printed = s.play(line).story
            assert [text for text in shown if text not in printed] == [], printed
            if section.startswith("Round"):
                assert f"Round {s['quest']['round']}" == section
    # Sigrun keeps the oarsman's 2 wounds, the cordial healed Eskil's 2, and the inn Ylva's 4.
    assert s.wounds("sigrun", "eskil", "ylva") == [2, 0, 0]
    # Necrosis II of round 2 has decayed in two Time Phases.
    assert [s[id]["hp"] for id in ("sigrun", "eskil", "ylva")] == [7 + 2, 5 + 2, 4 + 3]
    assert [s[id]["crowns"] for id in ("sigrun", "eskil", "ylva")] == [0, 25, 15 - 10]
    assert s["party"]["soul-points"] == 3 * 1 + 1 + 4
    assert (s["eskil"].items(), s["ylva"].items()) == (["yew-bow"], ["rime-lance"])
    assert s.game.verify().findings == []


@pytest.mark.parametrize(("round", "typed", "cards"), [(1, 6, 0), (2, 6, 1), (3, 4, 0), (4, 3, 0)])
def test_a_round_takes_a_line_a_figure_and_one_for_its_event_card(round, typed, cards):
    assert len(lines_of(f"Round {round}")) == typed <= len(CHANGERS[round].split()) + cards

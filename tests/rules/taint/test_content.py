"""A table's own roll tables, and these rules with the US edition."""

import pytest

import questlog
from questlog import Refused
from questlog.scene import Scene

PARTY = '[[hero]]\nclass = "barbarian"\nspirit = [{}]\n'
OWN = """
obvious = ["hooves", "spines", "wings", "tentacles", "very-tall", "four-eyes"]
purity.11 = ["obvious"]
traits.hooves.modifiers = [{ stat = "attack", amount = 2 }]
"""


def test_own_tables_are_rolled_on_and_named_in_a_party():
    scene = Scene("taint", content=OWN, party=PARTY.format('"pure", ' * 12))
    assert scene.play("gm taint barbarian; dice 1")["barbarian"]["attack"] == 5
    assert "hooves" in Scene("taint", content=OWN, party=scene.game.party())["barbarian"].effects


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('subtle = ["voices"]', "11 for two, not 1"),
        (OWN.replace('"wings"', '"wigns"'), "'wings'"),
        ('marks = ["none", "none", "none", "none", "none", "none"]', "no roll gives a Mark"),
        ("mark_modifiers.elf = 6", "no roll gives a Mark"),
        ('purity.x = ["subtle"]', "not a number"),
        ('purity.3 = ["rewrad"]', "'reward'"),
        ("starting_bonus = 3.9", "3.9"),
        ("starting_bonus = 999", "from 0 to 10"),
    ],
)
def test_a_mistake_in_a_table_is_an_error(text, said):
    with pytest.raises(Refused) as refusal:
        Scene("taint", content=text)
    assert said in refusal.value.reason


def test_nurglings_make_all_three_searches_of_the_us_edition(printed):
    scene = printed("nurgling-pets", options={"hq-edition": "us"})
    scene.play("barbarian rummage; found nothing; found nothing; found 5 gold")
    assert scene["barbarian"]["gold"] == 5


def test_bots_finish_a_us_game():
    summary = questlog.simulate("taint", 1, options={"hq-edition": "us"}, save_in=None)
    assert (summary.finished, summary.failures) == (1, [])

import random

import pytest
from playing import refusal
from staging import brawl, events

from questlog import Command, Game, Refused
from questlog.engine.notation import Text, join, slug, split
from questlog.engine.pack import Pack
from questlog.engine.phases import Machine
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.rulebook.hooks import Moment
from questlog.events.vocabulary import DiceRolled
from questlog.rules import find_pack
from questlog.rules.heroquest.moments import TurnEnded


def test_what_is_printed_parses_back():
    rng = random.Random(3)
    for _ in range(300):
        text = Text("".join(rng.choices('ab "É,\\\n', k=rng.randrange(6))))
        words = [rng.choice(["elf", "orc-1", "-3", ",", "a/B.toml", text]) for _ in range(5)]
        again = split(join(words))
        assert [(w, type(w)) for w in again] == [(w, type(w)) for w in words]


@pytest.mark.parametrize(
    "line",
    [
        "  Barbarian\tATTACK  Orc-1 \r\n",
        "bärbarian attack órc-1",
        "attack orc-1",
        Command("barbarian", "attack", ("orc-1",)),
    ],
)
def test_a_line_may_be_typed_loosely(line):
    assert brawl().do(line).entries[0].line == "barbarian attack orc-1"


def test_typographic_quotes_are_quotes():
    assert (
        brawl().do("gm add elf gold 5 “Zoë\u2019s share”").entries[0].line
        == 'gm add elf gold 5 "Zoë\u2019s share"'
    )
    assert slug(" Zoë  O\u2019Neil ") == "zoe-oneil"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "The line is empty."),
        ('note "oops', "The quote at column 6 is not closed."),
        ("note oops", 'Write it as: note [private] "TEXT"'),
        ("barbarain end", "Did you mean 'barbarian'?"),
        ("barbarian atack orc-1", "Did you mean 'attack'?"),
        ("barbarian attack", "The command is incomplete: FIGURE attack TARGET [with WEAPON]"),
        ("barbarian end now", "Nothing asked for 'now'."),
        ("gm add elf gold lots", "Expected a whole number"),
        ("gm add elf gold 5 for luck", "'for' is too much"),
        ("dice 3", "No question is waiting"),
        ("elf \x1b[2J", "control character, U+001B at column 5"),
        ("x" * 5000, "at most 4000 characters"),
    ],
    ids=lambda value: value[:25],
)
def test_a_malformed_line_gets_one_clear_message(line, message):
    assert message in refusal(brawl(), line).reason


@pytest.mark.parametrize(
    ("typed", "attack", "defence"),
    [
        ("2 skulls 1 block", ((), 2), ((), 1)),
        ("1 block, 2 hits", ((), 2), ((), 1)),
        ("2, 1", ((), 2), ((), 1)),
        (
            "dice s w s b w",
            (("skull", "white-shield", "skull"), 2),
            (("black-shield", "white-shield"), 1),
        ),
        ("dice skull skull skull 0 shields", (("skull",) * 3, 3), ((), 0)),
    ],
)
def test_real_dice_go_on_the_same_line_and_no_faces_are_invented(typed, attack, defence):
    rolls = events(brawl(dice="table").do(f"attack orc-1 {typed}"), DiceRolled)
    assert [(roll.faces, roll.natural, roll.key) for roll in rolls] == [
        (*attack, ""),
        (*defence, ""),
    ]


def test_a_defence_that_was_rolled_for_nothing_is_let_pass():
    game = brawl(dice="table")
    assert len(events(game.do("attack orc-1 0 skulls 2 blocks"), DiceRolled)) == 1
    assert refusal(game, "move c2 13").code == "impossible-dice"
    assert events(game.do("move e3 12"), DiceRolled)[0].natural == 12


def test_a_machine_with_a_misspelt_phase_is_not_built():
    with pytest.raises(ValueError, match="no phase 'nigth'"):
        Machine("day", "x", ("day", "night"), {"dusk": {"day": "nigth"}})


def test_an_action_out_of_phase_names_the_phase_and_what_it_allows():
    game = brawl()
    game.do("attack orc-1")
    refused = refusal(game, "barbarian attack orc-1")
    assert (refused.code, refused.rule) == ("phase", "hq.turn.structure")
    assert "(acted)" in refused.reason
    assert {"move", "end"} <= set(refused.allowed)


def test_rules_that_trigger_each_other_for_ever_are_refused():
    pack = Pack(PackData("echo", "Echo", "1", base=("heroquest",)))

    @pack.on(TurnEnded, "echo.start")
    @pack.on(Moment, "echo.again")
    def echo(table, figure, moment):
        table.announce(Moment(figure))

    game = Game.create(
        None, "echo", library=lambda name: pack if name == "echo" else find_pack(name)
    )
    with pytest.raises(Refused) as refused:
        game.do("end")
    assert (refused.value.code, refused.value.rule) == ("loop", "core.triggers")


def test_a_figure_that_comes_back_onto_a_map_needs_a_place():
    game = brawl()
    game.do("gm remove dwarf")
    assert refusal(game, "gm move dwarf").reason == "Say where Dwarf goes."
    assert game.do("gm move dwarf d4").now.state.places["dwarf"] == "d4"

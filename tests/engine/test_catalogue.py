"""A form that knows only `game.commands()` writes lines that can be read."""

import pytest

from questlog import Game
from questlog.authoring import Scene
from questlog.engine.commands.params import read_all
from questlog.engine.notation import quote, split

SAMPLE = {"place": "c3", "point": "12,8.5", "text": "word"}


def value_for(parameter):
    if parameter.kind == "number":
        return str(max(parameter.least, 1))
    if parameter.kind == "stat":
        return f"{parameter.choices[0].value}+1"
    if parameter.choices:
        return parameter.choices[-1].value
    return quote("Our Own") if parameter.quoted else SAMPLE.get(parameter.kind)


def described(scene, verb, by="figure", **settings):
    command = next(c for c in scene.game.commands(**settings) if (c.by, c.verb) == (by, verb))
    return {parameter.label: parameter for parameter in command.parameters}


def test_every_parameter_that_a_form_fills_is_read_as_that_parameter():
    game = Scene("mage").play('gm flip corvin spell change-terrain; gm give corvin "Orb"').game
    checked = 0
    for command in game.commands(figure="corvin"):
        verb = game.rulebook.verbs[command.by.replace("table", "")].get(command.verb)
        if not verb:
            continue
        for extra in command.parameters:
            filled = [p for p in command.parameters if p.required or p is extra]
            if not all(map(value_for, filled)):
                continue
            table = game._referee.table(game.now.state)
            words = split(" ".join(f"{p.keyword} {value_for(p)}" for p in filled))
            values, rest = read_all(verb.params, table, table.state.figures["corvin"], words)
            given = [
                p.name for p, v in zip(verb.params, values, strict=True) if v not in (None, [])
            ]
            assert (given, rest) == ([p.name for p in filled], []), (command.usage, words)
            checked += 1
    assert checked > 60


def test_flags_stats_and_quoted_text_are_told_apart():
    scene = Scene("mage")
    effect, place = described(scene, "effect", "gm"), described(scene, "place", "gm")
    assert [effect[label].kind for label in ("Numbers", "Hidden")] == ["stat", "flag"]
    assert "combat" in [choice.value for choice in effect["Numbers"].choices]
    assert (effect["Effect"].quoted, effect["Duration"].quoted) == (True, False)
    assert (place["Named"].quoted, place["Place"].kind) == (True, "point")
    assert described(Scene(), "move", "gm")["Place"].kind == "place"


def test_choices_come_in_groups():
    scene = Scene("mage")
    spells = described(scene, "start", figure="wren")["Spell"].choices
    assert {spell.group for spell in spells} == {"Spirit"}
    assert spells[0].help.startswith("4 energy. A confused unit")
    figures = described(scene, "wound", "gm")["Figure"].choices
    assert {figure.group for figure in figures} == {"Heroes", "Monsters", "Whole sides"}


def test_a_move_in_inches_has_a_route_or_a_goal():
    move = described(Scene("mage"), "move", figure="wren")
    assert [(p.keyword, p.kind, p.many, p.also) for p in move.values()] == [
        ("", "point", True, None),
        ("via", "point", True, None),
        ("toward", "figure", False, "point"),
        ("contact", "figure", False, None),
    ]


@pytest.mark.parametrize(
    ("spell", "labels"),
    [
        ("change-terrain", "Ground Target Point Direction Size Nothing"),
        ("explosion", "Target Nothing"),
        ("light", "Size Nothing"),
        ("summon", "Spell Target Point Nothing"),
    ],
)
def test_finishing_asks_only_for_what_the_spell_needs(spell, labels):
    scene = Scene("mage").play(f"gm flip wren spell {spell}")
    assert list(described(scene, "finish", figure="wren")) == labels.split()


@pytest.mark.parametrize("rules", ["taint", "sewer", "outdoors", "northwind", "mage"])
def test_commands_are_described_at_every_question_of_every_set_up(rules):
    positions = "engine" if rules == "taint" else "table"  # Its samples are played on their maps.
    for quest in Game.create(rules=rules).rulebook.samples("quest"):
        game = Game.create(rules=rules, quest=quest, positions=positions, dice="table", seed=1)
        while game.now.question:
            assert game.commands()
            game.do(game.actions()[-1])

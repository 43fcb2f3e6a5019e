"""What a seat can do now, as data for buttons and forms."""

from collections.abc import Mapping, Sequence

import attrs

from questlog.engine.commands.catalogue import Choice, Parameter, describe, wording
from questlog.engine.commands.listing import is_legal
from questlog.engine.notation import Command, split
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.tabletop import bestiary
from questlog.events.parts import GM, Figure
from questlog.events.vocabulary import Asked
from questlog.pages.cards import figure_icon, label_of
from questlog.pages.frames import Json
from questlog.projections.narration import words
from questlog.projections.render.pictures.icons import icon_for
from questlog.projections.sheets import acting
from questlog.projections.telling import capital, name_of, seat_name, spoken

# Verbs that say too little on a button, by who gives them.
_LABELS = {("figure", "end"): "End turn", ("table", "next"): "Next phase"}


def commands(table: Table, seat: str, actor: Figure | None) -> list[Json]:
    """The descriptions, each with an icon, and `open` if the phase allows it."""
    return [
        attrs.asdict(each, recurse=False)
        | {
            "label": _LABELS.get((each.by, each.verb), label_of(each.verb)),
            "icon": icon_for(each.verb, otherwise=""),
            "open": each.timely,
            "parameters": [_with_names(table, parameter) for parameter in each.parameters],
        }
        for each in describe(table, seat, actor)
    ]


def _with_names(table: Table, parameter: Parameter) -> Parameter:
    """Figures go by the names on their cards."""
    figures = table.state.figures
    if not any(choice.value in figures for choice in parameter.choices):
        return parameter
    choices = (
        attrs.evolve(c, label=name_of(figures[c.value])) if c.value in figures else c
        for c in parameter.choices
    )
    return attrs.evolve(parameter, choices=tuple(choices))


def suggesting(command: Json, suggested: Mapping[tuple[str, str], Sequence[Choice]]) -> Json:
    """A description with a list in place of some text fields, given by verb and parameter."""
    parameters = []
    for each in command["parameters"]:
        choices = tuple(suggested.get((command["verb"], each.name), ()))
        listed = attrs.evolve(each, kind="choice", choices=choices, quoted=False)
        parameters.append(listed if choices else each)
    return command | {"parameters": parameters}


def actions(table: Table, legal: Sequence[Command], described: Sequence[Json]) -> list[Json]:
    choices = {
        (each["actor"], each["verb"]): {c.value: c for p in each["parameters"] for c in p.choices}
        for each in described
    }
    # A listing may name a monster that is not there yet, to show that a typed name brings one in.
    absent = {next_id(table, kind) for kind in _kinds(table)}
    return [
        _action(table, each, choices.get((each.actor, each.verb), {}))
        for each in legal
        if absent.isdisjoint(each.args)
    ]


def turn_taking(table: Table, seat: str, actor: Figure | None) -> str:
    """The line with which a figure goes ahead of whoever is to act, if it may."""
    if not actor or actor.id in acting(table.state):
        return ""
    command = Command("", "activate", (actor.id,))
    return command.line if is_legal(table, seat, command.verb, command.args) else ""


def _action(table: Table, command: Command, choices: Mapping[str, Choice]) -> Json:
    figures = table.state.figures
    chosen = [choices[word] for word in command.args if word in choices and word not in figures]
    return {
        "line": command.line,
        "actor": command.actor,
        "verb": command.verb,
        "args": command.args,
        "label": _wording(table, command.args),
        "subject": chosen[0] if chosen else None,
        "figures": [word for word in command.args if word in figures],
    }


def _wording(table: Table, given: Sequence[str]) -> str:
    figures = table.state.figures
    return " ".join(name_of(figures[word]) if word in figures else words(word) for word in given)


def question(table: Table, asked: Asked, seat: str, number: int, scoring: str = "") -> Json:
    """`number` is the entry that asked, and `scoring` the face that a count of dice is of.

    A question for another seat has no `answers`.
    """
    ids = list(asked.options) if seat in (GM, asked.seat) else []
    answers = [Command("", asked.verb, tuple(split(option))) for option in ids]
    helps = [wording(table, id) for id in ids]
    return {
        "number": number,
        "text": spoken(asked.text, table.state.figures),
        "waitsFor": seat_name(asked.seat),
        "verb": asked.verb,
        "faces": asked.faces,
        "dice": asked.dice,
        "several": asked.verb == "choose" and ids[:1] == ["nobody"] and "all" in ids,
        "answers": [
            {
                "line": answer.line,
                "args": answer.args,
                "label": _answer_label(table, answer.args, scoring),
                "help": help if helps.count(help) == 1 else "",  # One rule may cover them all.
            }
            for answer, help in zip(answers, helps, strict=True)
        ],
    }


def _answer_label(table: Table, given: Sequence[str], scoring: str) -> str:
    if scoring and given[0].isdecimal():
        return f"{given[0]} {words(scoring)}{'' if given[0] == '1' else 's'}"
    return capital(_wording(table, [word for word in given if word != "total"]))


def options(table: Table) -> list[Json]:
    return [
        attrs.asdict(option)
        | {
            "name": name,
            "label": label_of(name),
            "help": wording(table, option.rule),
            "value": table.state.options.get(name, option.default),
        }
        for name, option in table.book.options.items()
    ]


def _kinds(table: Table) -> Mapping[str, bestiary.StatLine]:
    return bestiary.kinds(table) if table.book.parts(bestiary.Bestiary) else {}


def monsters(table: Table) -> list[Json]:
    """The kinds of figure that the GM can place, with their numbers."""
    return [
        {
            "kind": kind,
            "label": label_of(kind),
            "icon": figure_icon(kind),
            "stats": {label_of(name): n for name, n in line.profile.items() if name[0] != "_"},
        }
        for kind, line in _kinds(table).items()
    ]

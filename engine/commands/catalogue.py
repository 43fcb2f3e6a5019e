"""Commands that describe themselves, for help, completion and forms."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from questlog.engine.rulebook.verbs import BY_FIGURE, Kind, Param, Verb
from questlog.engine.table import Table
from questlog.engine.table.holdings import has
from questlog.events.errors import Refused
from questlog.events.parts import GM, HERO, Figure
from questlog.projections.narration import words


@frozen
class Choice:
    """`value` is what to type, and `label` what to show."""

    value: str
    label: str
    help: str = ""


@frozen
class Parameter:
    """One that has a `keyword` follows that word. A number runs from `least` to `most`."""

    name: str
    label: str
    kind: Kind
    required: bool
    keyword: str
    many: bool
    least: int | None
    most: int | None
    choices: tuple[Choice, ...]


@frozen
class Description:
    """`by` is "figure", "table" or "gm". A figure's choices are those of `actor`."""

    verb: str
    by: str
    actor: str
    usage: str
    help: str
    rule: str
    parameters: tuple[Parameter, ...]


def describe(table: Table, seat: str, actor: Figure | None = None) -> list[Description]:
    """Every command that a seat could give, whether or not it is legal just now."""
    actor = actor or _usual_actor(table, seat)
    found = []
    for verb in (named.at(table) for by in table.book.verbs.values() for named in by.values()):
        figure = actor if verb.by == BY_FIGURE else None
        if verb.by == GM and seat != GM:
            continue
        if verb.having and not (figure and has(table, figure, verb.having)):
            continue
        parameters = tuple(_parameter(table, figure, verb, param) for param in verb.params)
        by, id = verb.by or "table", figure.id if figure else ""
        found.append(Description(verb.name, by, id, verb.usage, verb.help, verb.rule, parameters))
    return found


def _usual_actor(table: Table, seat: str) -> Figure | None:
    heroes = [figure for figure in table.figures() if HERO in figure.tags]
    candidates = (*table.to_act(), *heroes, *table.figures())
    return next((figure for figure in candidates if seat in (GM, figure.seat)), None)


def _parameter(table: Table, figure: Figure | None, verb: Verb, param: Param) -> Parameter:
    choices: tuple[Choice, ...] = ()
    if figure or verb.by != BY_FIGURE:
        with suppress(Refused):
            choices = tuple(_choices(table, figure, param))
    label = param.label or words(param.keyword or param.name.strip('"').lower()).capitalize()
    return Parameter(
        param.name,
        label,
        param.kind,
        param.required,
        param.keyword,
        param.many,
        param.least,
        param.most,
        choices,
    )


def _choices(table: Table, figure: Figure | None, param: Param) -> Iterator[Choice]:
    for value in dict.fromkeys(param.samples(table, figure)):
        if value.startswith("_"):
            continue
        named = table.state.figures.get(value) if param.kind == "figure" else None
        label = named.name if named else words(value).capitalize()
        help = param.explain(table, figure, value) if param.explain else wording(table, value)
        yield Choice(value, label, help)


def wording(table: Table, name: str) -> str:
    """What the rules say of an item, an effect or a rule."""
    trait = table.book.traits.get(name)
    rule = table.book.rules.get(trait.rule if trait else name)
    return rule.text if rule else ""

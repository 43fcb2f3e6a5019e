"""Commands that describe themselves, for help, completion and forms."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from questlog.engine.commands.naming import GROUPS
from questlog.engine.notation import Text
from questlog.engine.rulebook.verbs import BY_FIGURE, Kind, Param, Verb
from questlog.engine.table import Table
from questlog.engine.table.holdings import has
from questlog.events.errors import Refused
from questlog.events.parts import GM, HERO, INCHES, OVERRIDE, Figure
from questlog.projections.narration import words

_ANY_TEXT = Text("A Name of Our Own")


@frozen
class Choice:
    """`value` is what to type, `label` what to show, and `group` its heading in a long list."""

    value: str
    label: str
    help: str = ""
    group: str = ""


@frozen
class Parameter:
    """A value is written after any `keyword`. If there may be `many`, they follow one keyword.

    By its `kind`, or the kind that it `also` takes, a value is:

    - "figure" or "choice": one of the `choices`.
    - "place": a square or an area. "point": inches, as in 12,8.5. Many points are a route.
    - "number": a whole number from `least` to `most`.
    - "flag": its one choice, or nothing.
    - "stat": one of the `choices`, then =, + or -, then a number, as in attack+1.
    - "text": anything, for which the `choices` are only suggestions.

    If it is `quoted`, it takes text other than its choices, which is then written in quotes.
    """

    name: str
    label: str
    kind: Kind
    required: bool = True
    keyword: str = ""
    many: bool = False
    least: int | None = None
    most: int | None = None
    choices: tuple[Choice, ...] = ()
    quoted: bool = False
    also: Kind | None = None


@frozen
class Description:
    """`by` is "figure", "table" or "gm". A figure's choices are those of `actor`.

    A line is the actor or "gm", the verb, and the parameters in order. The GM may add a reason in
    quotes. A parameter that has no use just now, such as the size of a simple spell, is left out.
    """

    verb: str
    by: str
    actor: str
    usage: str
    help: str
    rule: str
    parameters: tuple[Parameter, ...] = ()


# These two are read before any verb is, so no pack declares them.
_ALLOW = Description(
    "allow",
    GM,
    "",
    "gm allow COMMAND",
    "Allow one command that the rules refuse.",
    OVERRIDE,
    (Parameter("COMMAND", "Command", "text"),),
)
_CANCEL = Description(
    "cancel", GM, "", "gm cancel", "Give up the action that waits for an answer.", "core.prompt"
)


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
        parameters = tuple(_parameters(table, figure, verb))
        by, id = verb.by or "table", figure.id if figure else ""
        found.append(Description(verb.name, by, id, verb.usage, verb.help, verb.rule, parameters))
    return [*found, _ALLOW, _CANCEL] if seat == GM else found


def _usual_actor(table: Table, seat: str) -> Figure | None:
    heroes = [figure for figure in table.figures() if HERO in figure.tags]
    candidates = (*table.to_act(), *heroes, *table.figures())
    return next((figure for figure in candidates if seat in (GM, figure.seat)), None)


def _parameters(table: Table, figure: Figure | None, verb: Verb) -> Iterator[Parameter]:
    has_its_subject = figure is not None or verb.by != BY_FIGURE
    for param in verb.params:
        choices: tuple[Choice, ...] = ()
        if has_its_subject:
            if not param.applies(table, figure):
                continue
            with suppress(Refused):
                choices = tuple(_choices(table, figure, param))
        yield Parameter(
            param.name,
            param.label or words(param.keyword or param.name.strip('"').lower()).capitalize(),
            _kind(table, param),
            param.required,
            param.keyword,
            param.many,
            param.least,
            param.most,
            choices,
            has_its_subject and _takes_quoted_text(table, figure, param),
            param.also,
        )


def _kind(table: Table, param: Param) -> Kind:
    if param.kind == "place" and table.state.geometry == INCHES:
        return "point"
    # FOR THE LEAD: stating.changes should say kind="stat" itself, and give samples with no "=".
    return "stat" if param.name == "STAT=N" else param.kind


def _takes_quoted_text(table: Table, figure: Figure | None, param: Param) -> bool:
    """The parameter's own reader is asked, so that the form cannot disagree with it."""
    if param.kind not in ("choice", "text") or param.only_if_matched:
        return False
    if not (param.required or param.keyword or param.fits(_ANY_TEXT)):
        return False
    try:
        param.read(table, figure, _ANY_TEXT)
    except Refused:
        return False
    return True


def _choices(table: Table, figure: Figure | None, param: Param) -> Iterator[Choice]:
    for sample in dict.fromkeys(param.samples(table, figure)):
        if sample.startswith("_"):
            continue
        value = sample.removesuffix("=")
        named = table.state.figures.get(value) if param.kind == "figure" else None
        label = named.name if named else _label(table, value)
        help = param.explain(table, figure, value) if param.explain else wording(table, value)
        group = param.group(table, figure, value) if param.group else _group(table, param, value)
        yield Choice(value, label, help, words(group).capitalize())


def _label(table: Table, value: str) -> str:
    return value if value in table.book.rules else words(value).capitalize()


def _group(table: Table, param: Param, value: str) -> str:
    """A figure's side, the kind of an item or a card, or the chapter of a rule."""
    if param.kind == "figure":
        if named := table.state.figures.get(value):
            return named.side
        return "whole sides" if value in GROUPS else ""
    if param.kind in ("choice", "text") and (trait := table.book.traits.get(value)):
        return trait.kind
    return value.rpartition(".")[0] if value in table.book.rules else ""


def wording(table: Table, name: str) -> str:
    """What the rules say of an item, an effect or a rule."""
    trait = table.book.traits.get(name)
    rule = table.book.rules.get(trait.rule if trait else name)
    return rule.text if rule else ""

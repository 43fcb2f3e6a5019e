"""Commands that describe themselves, for help, completion and forms."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, field

from questlog.engine.commands.listing import admits, scratch
from questlog.engine.commands.naming import GROUPS
from questlog.engine.notation import Text
from questlog.engine.rulebook.verbs import BY_FIGURE, Kind, Param, Verb
from questlog.engine.table import Table
from questlog.engine.table.holdings import has
from questlog.events.classes import frozen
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
    Where its choices depend on the parameter before it, `choices_after` has them by that value.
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
    choices_after: Mapping[str, tuple[Choice, ...]] = field(factory=dict, hash=False)


@frozen
class Description:
    """`by` is "figure", "table" or "gm". A figure's choices are those of `actor`.

    A line is the actor or "gm", the verb, and the parameters in order. The GM may add a reason in
    quotes. A parameter that has no use just now, such as the size of a simple spell, is left out.

    It is `timely` if the phases allow it now, and `listed` if `actions` then lists what is legal.
    """

    verb: str
    by: str
    actor: str
    usage: str
    help: str
    rule: str
    parameters: tuple[Parameter, ...] = ()
    timely: bool = True
    listed: bool = False


# These two are read before any verb is, so no pack declares them.
ALLOW = Description(
    "allow",
    GM,
    "",
    "gm allow COMMAND",
    "Allow one command that the rules refuse.",
    OVERRIDE,
    (Parameter("COMMAND", "Command", "text"),),
)
CANCEL = Description(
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
        timely = _is_timely(table, seat, figure, verb)
        listed = verb.listed and (not timely or _has_offers(table, figure, verb))
        texts = verb.usage, verb.help, verb.rule
        found.append(Description(verb.name, by, id, *texts, parameters, timely, listed))
    return [*found, ALLOW, CANCEL] if seat == GM else found


def _usual_actor(table: Table, seat: str) -> Figure | None:
    heroes = [figure for figure in table.figures() if HERO in figure.tags]
    candidates = (*table.to_act(), *heroes, *table.figures())
    return next((figure for figure in candidates if seat in (GM, figure.seat)), None)


def _is_timely(view: Table, seat: str, figure: Figure | None, verb: Verb) -> bool:
    if verb.by == BY_FIGURE and not figure:
        return False
    return admits(scratch(view, seat), figure, verb)


def _has_offers(table: Table, figure: Figure | None, verb: Verb) -> bool:
    return not verb.offers or next(iter(verb.offers(table, figure)), None) is not None


def _parameters(table: Table, figure: Figure | None, verb: Verb) -> Iterator[Parameter]:
    has_its_subject = figure is not None or verb.by != BY_FIGURE
    earlier: list[Choice] = []
    for param in verb.params:
        choices: tuple[Choice, ...] = ()
        if has_its_subject:
            if not param.applies(table, figure):
                continue
            with suppress(Refused):
                choices = tuple(_choices(table, figure, param))
        after = _choices_after(table, param, earlier)
        earlier = [*choices, *(choice for some in after.values() for choice in some)]
        yield Parameter(
            param.name,
            param.label or _title(param.keyword or param.name.strip('"')),
            _kind(table, param),
            param.required,
            param.keyword,
            param.many,
            param.least,
            param.most,
            choices,
            has_its_subject and _takes_quoted_text(table, figure, verb, param),
            param.also,
            after,
        )


def _choices_after(
    table: Table, param: Param, earlier: Sequence[Choice]
) -> dict[str, tuple[Choice, ...]]:
    if not (samples := param.samples_after):
        return {}
    return {
        value: tuple(Choice(word, _title(word)) for word in samples(table, value))
        for value in dict.fromkeys(choice.value for choice in earlier)
    }


def _kind(table: Table, param: Param) -> Kind:
    if param.kind == "place" and table.state.geometry == INCHES:
        return "point"
    return param.kind


def _takes_quoted_text(table: Table, figure: Figure | None, verb: Verb, param: Param) -> bool:
    """The parameter's own reader is asked, so that the form cannot disagree with it."""
    if param is verb.params[0] and verb.given(table, figure, [_ANY_TEXT]) is not verb:
        return True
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
    samples = (word for word in param.samples(table, figure) if not word.startswith("_"))
    values = list(dict.fromkeys(samples))
    # In a list of other things, a namesake such as the spear trap is not the item.
    are_cards = 2 * sum(value in table.book.traits for value in values) > len(values)
    for value in values:
        if param.kind == "figure":
            choice = _figure_choice(table, value)
        elif rule := table.book.rules.get(value):
            choice = Choice(value, value, rule.text, value.rpartition(".")[0])
        elif are_cards and (trait := table.book.traits.get(value)):
            choice = Choice(value, _title(value), wording(table, value), _title(trait.kind))
        else:
            choice = Choice(value, _title(value))
        if param.explain:
            choice = evolve(choice, help=param.explain(table, figure, value))
        if param.group:
            choice = evolve(choice, group=_title(param.group(table, figure, value)))
        yield choice


def _figure_choice(table: Table, value: str) -> Choice:
    if figure := table.state.figures.get(value):
        return Choice(value, figure.name, group=_title(figure.side))
    return Choice(value, _title(value), group="Whole sides" if value in GROUPS else "Others")


def _title(name: str) -> str:
    return words(name).capitalize()


def wording(table: Table, name: str) -> str:
    """What the rules say of an item, an effect or a rule."""
    trait = table.book.traits.get(name)
    rule = table.book.rules.get(trait.rule if trait else name)
    return rule.text if rule else ""

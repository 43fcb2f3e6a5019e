"""What a Sword & Sorcery hero has in a party file."""

from collections.abc import Mapping

from attrs import field

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, inventory
from questlog.rules.sword_sorcery import cards, components, conditions
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.terms import PARTY, RANK, SOULS

USUAL = {"move": 3, "armour": 0, "defence": 0, "combat": 1, "action": 1}


@ql.frozen
class Named:
    """All that Questlog knows of a card that is played by name alone."""

    kind: ql.Name = components.POWER
    activity: ql.Name = components.ACTION
    cooldown: int = 0
    tags: tuple[ql.Name, ...] = ()


@ql.frozen
class Sheet:
    """The game's own keys. `soul_points` join the pool."""

    soulrank: int = 1
    soul_points: int = 0
    conditions: tuple[str, ...] = ()
    named: Mapping[str, Named] = field(factory=dict)


def _classes(table: Table) -> dict[str, ql.StatLine]:
    classes = {}
    for kind, line in components.stock(table).heroes.items():
        rule = components.rule_or_own(table, f"ss.hero.{kind}")
        classes[kind] = ql.StatLine({**USUAL, **line.profile}, line.tags, rule, line.cards)
    return classes


def prepare(table: Table, form: ql.Enrolment, sheet: Sheet) -> Figure:
    """The rank and the cards known by name alone come first, since dealing cards reads both."""
    if 1 <= sheet.soulrank <= components.TOP_RANK:
        table.set_counter(form.figure, RANK, sheet.soulrank)
    else:
        form.problem("soulrank", f"it is from 1 to {components.TOP_RANK}.")
    if sheet.soul_points < 0 or any(said.cooldown < 0 for said in sheet.named.values()):
        form.problem("", "no number here can be below 0.")
    for name, said in sheet.named.items():
        kind = form.known(name, "kind", said.kind or "?", components.KINDS)
        activity = form.known(name, "activity", said.activity or "?", components.ACTIVITIES)
        if kind not in components.KINDS or activity not in components.ACTIVITIES:
            kind, activity = components.POWER, components.ACTION
        tags = tuple(ql.slug(tag) for tag in said.tags)
        noted = components.Card(kind=kind, activity=activity, cooldown=said.cooldown, tags=tags)
        cards.describe(table, ql.slug(name), noted)
    return form.figure


def join(table: Table, form: ql.Enrolment, sheet: Sheet) -> None:
    hero = form.figure
    table.add(PARTY, SOULS, sheet.soul_points)
    for name in map(ql.slug, sheet.named):
        if not table.item(hero, name):
            inventory.bring(table, hero, name)
    names = components.condition_names(table.book.traits)
    known = [name for name in names if conditions.BODY in table.tags(components.ranked(name)[0])]
    known += [f"{conditions.POISON}-{n}" for n in (1, 2, 3)]  # The Time Phases that it has left.
    for word in sheet.conditions:
        if (name := form.known("conditions", "Body Condition", word, known)) in known:
            conditions.inflict(table, hero, name)


def _condition(table: Table, hero: Figure, name: str) -> str:
    effect, side = table.effect(hero, name), table.markers(hero).get(name, "")
    rank = conditions.SIDES.index(side) if side in conditions.SIDES else 0
    if effect:
        rank = effect.value
    return f"{name}-{rank}" if 0 < rank <= 3 else name


def write(table: Table, hero: Figure) -> Sheet:
    ailments = conditions.body_conditions(table, hero)
    return Sheet(
        soulrank=table.counter(hero, RANK),
        soul_points=table.counter(PARTY, SOULS) if hero == ql.heroes(table)[0] else 0,
        conditions=tuple(_condition(table, hero, name) for name in ailments),
    )


def covers(table: Table, hero: Figure, name: str) -> bool:
    return name == RANK or conditions.BODY in table.tags(name)


# No class of ours has magic shields, and a party file may give only stats that some line has.
STRANGER = ql.StatLine({**USUAL, "magic-shields": 0})
pack.use(
    ql.Roster(_classes, stranger=STRANGER, gear_key="cards"),
    ql.Form(Sheet, join, write, covers, prepare),
)

"""What a Sword & Sorcery hero has in a party file."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.tabletop.heroes import heroes
from questlog.engine.tabletop.roster import Enrolment, Form
from questlog.events.parts import GONE, HEROES, READY, STOWED, Figure, Name
from questlog.rules.sword_sorcery import body, gear
from questlog.rules.sword_sorcery.box import (
    CROWNS,
    NAMED,
    PARTY,
    RANK,
    SOULS,
    WOUNDS,
    pack,
    rule_or_own,
    stock,
)
from questlog.rules.sword_sorcery.components import (
    ACTION,
    ACTIVITIES,
    KINDS,
    POWER,
    STATS,
    TOP_RANK,
    Card,
    HeroLine,
    check_names,
    conditions,
    ranked,
)

USUAL = {"move": 3, "armour": 0, "defence": 0, "combat": 1, "action": 1}


@frozen
class Named:
    """All that Questlog knows of a card that is played by name alone."""

    kind: Name = POWER
    activity: Name = ACTION
    cooldown: int = 0
    tags: tuple[Name, ...] = ()


@frozen
class Sheet:
    """With `hp` in its `profile`, a hero may be of any class. `soul_points` join the pool."""

    soulrank: int = 1
    wounds: int = 0
    crowns: int = 0
    soul_points: int = 0
    conditions: tuple[str, ...] = ()
    cards: tuple[str, ...] | None = None
    stowed: tuple[str, ...] = ()
    profile: Mapping[Name, int] = field(factory=dict)
    named: Mapping[str, Named] = field(factory=dict)


def join(table: Table, form: Enrolment, sheet: Sheet) -> None:
    lines, kind = stock(table).heroes, slug(form.figure.kind)
    if "hp" not in sheet.profile and form.known("class", "class", kind, lines) not in lines:
        return
    line, rule = lines.get(kind, HeroLine({})), rule_or_own(table, f"ss.hero.{kind}")
    profile, tags = {**USUAL, **line.profile, **sheet.profile}, (*form.figure.tags, *line.tags)
    _check(table, form, sheet)
    with table.citing(rule):
        hero = table.place(
            evolve(form.figure, kind=kind, side=HEROES, rule=rule, profile=profile, tags=tags)
        )
        for counter, n in ((RANK, sheet.soulrank), (WOUNDS, sheet.wounds), (CROWNS, sheet.crowns)):
            table.set_counter(hero, counter, n)
        table.add(PARTY, SOULS, sheet.soul_points)
        _deal(table, form, hero, sheet, line)
    known = [c for c in conditions(table.book.traits) if body.BODY in table.tags(ranked(c)[0])]
    known += (f"{body.POISON}-{n}" for n in (1, 2, 3))  # The Time Phases that it has left.
    for word in sheet.conditions:
        if (name := form.known("conditions", "Body Condition", word, known)) in known:
            body.inflict(table, hero, name)
    if not table.in_play(hero) or sheet.wounds >= table.stat(hero, "hp"):
        form.problem("wounds", f"{hero} would be dead of them.")
    if form.source.problems:
        table.remove(hero, GONE)


def _check(table: Table, form: Enrolment, sheet: Sheet) -> None:
    check_names(form.source, f"{form.place} profile", "stat", sheet.profile, STATS)
    if not 1 <= sheet.soulrank <= TOP_RANK:
        form.problem("soulrank", f"it is from 1 to {TOP_RANK}.")
    cooldowns = (card.cooldown for card in sheet.named.values())
    if min(sheet.wounds, sheet.crowns, sheet.soul_points, *sheet.profile.values(), *cooldowns) < 0:
        form.problem("", "no number here can be below 0.")
    for name, card in sheet.named.items():
        check_names(form.source, place := f"{form.place} {name}", "kind", [card.kind or "?"], KINDS)
        check_names(form.source, place, "activity", [card.activity or "?"], ACTIVITIES)


def _deal(table: Table, form: Enrolment, hero: Figure, sheet: Sheet, line: HeroLine) -> None:
    if form.source.problems:
        return
    for name, said in sheet.named.items():
        card = Card(kind=said.kind, activity=said.activity, cooldown=said.cooldown)
        gear.describe(table, slug(name), evolve(card, tags=tuple(map(slug, said.tags))))
    named = [slug(name) for name in sheet.named]
    known = [*stock(table).cards, *named, *line.cards]
    ready, stowed = (
        [form.known("cards", "card", word, known) for word in words]
        for words in (line.cards if sheet.cards is None else sheet.cards, sheet.stowed)
    )
    ready += (name for name in named if name not in (*ready, *stowed))
    for name in ready:
        gear.receive(table, hero, name, READY, new=False)
    for name in stowed:
        gear.receive(table, hero, name, STOWED, new=False)


def _condition(table: Table, hero: Figure, name: str) -> str:
    effect, side = table.effect(hero, name), table.markers(hero).get(name, "")
    rank = effect.value if effect else body.SIDES.index(side) if side in body.SIDES else 0
    return f"{name}-{rank}" if 0 < rank <= 3 else name


def write(table: Table, hero: Figure) -> Sheet:
    line, items = stock(table).heroes.get(hero.kind, HeroLine({})), table.items(hero)
    cards = {item.name: gear.card(table, item.name) for item in items}
    return Sheet(
        soulrank=table.counter(hero, RANK),
        wounds=table.counter(hero, WOUNDS),
        crowns=table.counter(hero, CROWNS),
        soul_points=table.counter(PARTY, SOULS) if hero == heroes(table)[0] else 0,
        conditions=tuple(_condition(table, hero, c) for c in body.body_conditions(table, hero)),
        cards=tuple(item.name for item in items if item.state != STOWED),
        stowed=tuple(item.name for item in items if item.state == STOWED),
        profile={k: n for k, n in hero.profile.items() if {**USUAL, **line.profile}.get(k) != n},
        named={
            name: Named(card.kind, card.activity, card.cooldown, card.tags[1:])
            for name, card in cards.items()
            if NAMED in card.tags
        },
    )


def covers(table: Table, hero: Figure, name: str) -> bool:
    return name in (RANK, WOUNDS, CROWNS) or body.BODY in table.tags(name)


pack.use(Form(Sheet, join, write, covers))

"""What a warrior has in a party file."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, field, frozen

from questlog.engine.checks.paths import follow
from questlog.engine.content.reader import Source
from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.table.figures import add_seat
from questlog.engine.tabletop.roster import Enrolment, Form
from questlog.events.parts import GOLD, MOVEMENT, STOWED, Figure, Name
from questlog.rules.warhammer_quest.body import missing
from questlog.rules.warhammer_quest.box import BOX, POWER, WARRIORS, WOUNDS, pack
from questlog.rules.warhammer_quest.gear import belongings, receive


@frozen
class Sheet:
    """Whatever is left out is rolled, drawn or given as for a new warrior.

    `wounds` are those lost. `keepsakes` are things known by name alone. `profile` holds the
    characteristics that differ from a new warrior's.
    """

    starting_wounds: int = 0
    wounds: int = 0
    level: int = 1
    profile: Mapping[Name, int] = field(factory=dict)
    gold: int = 0
    gear: tuple[str, ...] | None = None
    stowed: tuple[str, ...] = ()
    keepsakes: tuple[str, ...] = ()
    spells: tuple[str, ...] | None = None


def roll_rerolling_a_one(table: Table, figure: Figure, purpose: str) -> int:
    die = table.total(figure, purpose)
    return table.total(figure, purpose) if die == 1 else die


def join(table: Table, form: Enrolment, sheet: Sheet) -> None:
    kind = form.known("class", "class", form.figure.kind, BOX(table).warriors)
    if (line := BOX(table).warriors.get(kind)) is None:
        return
    add_seat(table, form.figure.seat)
    with table.citing("whq.setup.wounds"):
        most = sheet.starting_wounds or line.wounds + roll_rerolling_a_one(
            table, form.figure, "starting-wounds"
        )
    if not 0 <= sheet.wounds < most:
        form.problem("wounds", f"a living warrior has lost from 0 to {most - 1}.")
    if sheet.gold < 0 or not 1 <= sheet.level <= 10:
        form.problem("gold and level", "gold is 0 or more, and the level from 1 to 10.")
    if min(sheet.profile.values(), default=0) < 0:
        form.problem("profile", "no characteristic is below 0.")
    profile = {WOUNDS: most, **line.profile, **sheet.profile, "level": sheet.level}
    tags = (*form.figure.tags, *line.tags)
    with table.citing(line.rule):
        hero = table.place(
            evolve(
                form.figure, kind=kind, side=WARRIORS, rule=line.rule, profile=profile, tags=tags
            )
        )
        table.set_counter(hero, WOUNDS, most - sheet.wounds)
        table.set_counter(hero, GOLD, sheet.gold)
    with table.citing("whq.warrior.kit"):
        _equip(table, form, hero, sheet)


def _equip(table: Table, form: Enrolment, hero: Figure, sheet: Sheet) -> None:
    line, traits = BOX(table).warriors[hero.kind], table.book.traits
    things = [name for name, trait in traits.items() if trait.kind not in ("effect", "spell")]
    spells = [name for name, trait in traits.items() if trait.kind == "spell"]
    for word in line.kit if sheet.gear is None else sheet.gear:
        receive(table, hero, form.known("gear", "item", word, things))
    for word in sheet.stowed:
        table.give(hero, form.known("stowed", "item", word, things), STOWED)
    for word in sheet.keepsakes:
        table.give(hero, slug(word))
    for word in sheet.spells or ():
        table.give(hero, form.known("spells", "spell", word, spells))
    for school in line.spells if sheet.spells is None else ():
        if cards := [s for s in spells if school in traits[s].tags and not table.item(hero, s)]:
            table.give(hero, table.pick(hero, f"{school}-spell", cards))


def _veterans_need_profiles(source: Source, data: Mapping[str, Any]) -> None:
    for place, row in follow(data, ["hero", "*"]):
        level = row.get("level") if isinstance(row, dict) else None
        veteran = isinstance(level, int) and level > 1
        if veteran and not (row.get("profile") and row.get("starting_wounds")):
            source.problem(
                f"{place} level",
                f"Questlog has no Battle-level tables, so at level {level} this warrior would "
                "fight as a novice. Add starting_wounds and a profile from his sheet, such as "
                "starting_wounds = 20 and profile = { ws = 4, attacks = 2 }.",
                "level",
            )


pack.file_checks.append(_veterans_need_profiles)


def _stated_profile(table: Table, hero: Figure) -> dict[str, int]:
    stated = {stat: n for stat, n in hero.profile.items() if stat not in (WOUNDS, "level")}
    if hero.profile["level"] > 1:
        return stated
    novice = BOX(table).warriors[hero.kind].profile
    return {stat: n for stat, n in stated.items() if novice.get(stat) != n}


def write(table: Table, hero: Figure) -> Sheet:
    things = belongings(table, hero)
    known = [item for item in things if item.name in table.book.traits]
    spells = tuple(card.name for card in table.items(hero, "spell"))
    return Sheet(
        starting_wounds=table.stat(hero, WOUNDS),
        wounds=missing(table, hero),
        level=hero.profile["level"],
        profile=_stated_profile(table, hero),
        gold=table.counter(hero, GOLD),
        gear=tuple(item.name for item in known if item.state != STOWED),
        stowed=tuple(item.name for item in known if item.state == STOWED),
        keepsakes=tuple(item.name for item in things if item not in known),
        spells=spells if spells or BOX(table).warriors[hero.kind].spells else None,
    )


pack.use(
    Form(Sheet, join, write, lambda table, hero, name: name in (WOUNDS, GOLD, MOVEMENT, POWER))
)

"""What a warrior has in a party file."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, field, frozen

from questlog.engine.checks.paths import follow
from questlog.engine.content.reader import Source
from questlog.engine.table import Table
from questlog.engine.tabletop.bestiary import StatLine
from questlog.engine.tabletop.roster import Enrolment, Form, Roster
from questlog.events.parts import Figure, Name
from questlog.rules.warhammer_quest.abilities import KILLS
from questlog.rules.warhammer_quest.characteristics import roll_rerolling_a_one
from questlog.rules.warhammer_quest.components import BOX
from questlog.rules.warhammer_quest.figures import WARRIORS, WOUNDS
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.spells import POWER


@frozen
class Sheet:
    """Whatever is left out is rolled, drawn or given as for a new warrior.

    A veteran's `profile` is written out in full, since he is not read back without one.
    """

    starting_wounds: int = 0
    level: int = 1
    profile: Mapping[Name, int] = field(factory=dict)
    spells: tuple[str, ...] | None = None


def _classes(table: Table) -> dict[str, StatLine]:
    classes = BOX(table).warriors.items()
    return {kind: StatLine(w.profile, w.tags, w.rule, w.kit) for kind, w in classes}


def _prepare(table: Table, form: Enrolment, sheet: Sheet) -> Figure:
    hero, most = form.figure, sheet.starting_wounds
    if not most:
        with table.citing("whq.setup.wounds"):
            die = roll_rerolling_a_one(table, hero, "starting-wounds")
        most = BOX(table).warriors[hero.kind].wounds + die
    if not 1 <= sheet.level <= 10:
        form.problem("level", "the level is from 1 to 10.")
    return evolve(hero, profile={WOUNDS: most, **hero.profile, "level": sheet.level})


def _learn_spells(table: Table, form: Enrolment, sheet: Sheet) -> None:
    hero, traits = form.figure, table.book.traits
    spells = [name for name, trait in traits.items() if trait.kind == "spell"]
    with table.citing("whq.warrior.kit"):
        if sheet.spells is not None:
            for word in sheet.spells:
                table.give(hero, form.known("spells", "spell", word, spells))
            return
        for school in BOX(table).warriors[hero.kind].spells:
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


def _write(table: Table, hero: Figure) -> Sheet:
    spells = tuple(card.name for card in table.items(hero, "spell"))
    stats = {stat: n for stat, n in hero.profile.items() if stat not in (WOUNDS, "level")}
    return Sheet(
        starting_wounds=table.stat(hero, WOUNDS),
        level=hero.profile["level"],
        profile=stats if hero.profile["level"] > 1 else {},
        spells=spells if spells or BOX(table).warriors[hero.kind].spells else None,
    )


def _covers(table: Table, hero: Figure, name: str) -> bool:
    is_a_spell = any(card.name == name for card in table.items(hero, "spell"))
    return is_a_spell or name in (WOUNDS, "level", POWER, KILLS)


pack.use(Roster(_classes, WARRIORS), Form(Sheet, _learn_spells, _write, _covers, _prepare))

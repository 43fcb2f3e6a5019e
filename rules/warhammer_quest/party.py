"""What a warrior has in a party file, and what he learns between adventures."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from attrs import evolve, field

from questlog.engine import api as ql
from questlog.engine.api import (
    Figure,
    Refused,
    StatChange,
    Table,
    events,
    life,
    stating,
    turns,
)
from questlog.engine.checks.paths import follow
from questlog.rules.warhammer_quest import characteristics, combat
from questlog.rules.warhammer_quest.abilities import KILLS
from questlog.rules.warhammer_quest.components import BOX
from questlog.rules.warhammer_quest.figures import WARRIORS, WOUNDS
from questlog.rules.warhammer_quest.own_cards import SKILL, SPELL
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.spells import POWER

HIGHEST_LEVEL = 10
SLIP = 0.85  # A name that is this like one of ours is taken for a slip of the pen.
_NUMBERS = re.compile(r" ([a-z][a-z-]*[=+-][0-9]+)(?= |$)")


@ql.frozen
class Sheet:
    """Whatever is left out is rolled, drawn or given as for a new warrior.

    A veteran's `profile` is written out in full, since he is not read back without one.
    `starting_wounds` is a number or dice. A spell or a skill is a name, and then any numbers.
    """

    starting_wounds: Any = 0
    level: int = 1
    profile: Mapping[ql.Name, int] = field(factory=dict)
    spells: tuple[str, ...] | None = None
    skills: tuple[str, ...] = ()


def _classes(table: Table) -> dict[str, ql.StatLine]:
    classes = BOX(table).warriors.items()
    return {kind: ql.StatLine(w.profile, w.tags, w.rule, w.kit) for kind, w in classes}


def _starting_wounds(table: Table, form: ql.Enrolment, sheet: Sheet) -> int:
    hero, usual = form.figure, BOX(table).warriors.get(form.figure.kind)
    if given := sheet.starting_wounds or hero.profile.get(WOUNDS):
        ql.check_dice(form.source, f"{form.place} starting_wounds", str(given))
        form.source.check()
        return ql.roll(table, hero, "starting-wounds", str(given))
    if usual:
        return usual.wounds + characteristics.roll_rerolling_a_one(table, hero, "starting-wounds")
    form.problem("starting_wounds", f"we have no {hero.kind}, so give his Starting Wounds.")
    return 1


def _prepare(table: Table, form: ql.Enrolment, sheet: Sheet) -> Figure:
    if not 1 <= sheet.level <= HIGHEST_LEVEL:
        form.problem("level", f"the level is from 1 to {HIGHEST_LEVEL}.")
    with table.citing("whq.setup.wounds"):
        most = _starting_wounds(table, form, sheet)
    return evolve(form.figure, profile={**form.figure.profile, WOUNDS: most, "level": sheet.level})


def _ours(table: Table, sort: str) -> list[str]:
    """The spells that the game knows, or the effects that may stand for skills."""
    return table.book.printed.names_of(SPELL if sort == SPELL else "effect")


def _learn(table: Table, hero: Figure, sort: str, name: str, stated: Sequence[StatChange]) -> None:
    known = table.book.traits.get(name)
    if stated or not known or (known.kind != sort and name not in _ours(table, sort)):
        stating.state_card(table, name, sort, stated, owner=hero)
    if table.book.traits[name].kind == "effect":
        table.gain(hero, name)
    elif not table.item(hero, name):
        table.give(hero, name)


def _read_cards(table: Table, form: ql.Enrolment, sort: str, lines: Sequence[str]) -> None:
    for line in lines:
        name, key = ql.slug(_NUMBERS.sub("", line)), f"{sort}s"
        numbers = _NUMBERS.findall(line)
        alike = get_close_matches(name, _ours(table, sort), cutoff=SLIP)
        if not name or "=" in _NUMBERS.sub("", line):
            form.problem(key, 'write a name and then any numbers, as in "Iron Hide toughness+1".')
        elif alike and not numbers and name not in table.book.traits:
            form.known(key, sort, line, alike)
        else:
            try:
                stated = [stating.read_change(n, stating.card_numbers(table)) for n in numbers]
                _learn(table, form.figure, sort, name, stated)
            except Refused as refusal:
                form.problem(key, refusal.reason)


def _join(table: Table, form: ql.Enrolment, sheet: Sheet) -> None:
    hero, usual = form.figure, BOX(table).warriors.get(form.figure.kind)
    with table.citing("whq.warrior.kit"):
        _read_cards(table, form, SPELL, sheet.spells or ())
        _read_cards(table, form, SKILL, sheet.skills)
        for school in usual.spells if usual and sheet.spells is None else ():
            cards = (s for s in _ours(table, SPELL) if school in table.tags(s))
            if new := [card for card in cards if not table.item(hero, card)]:
                table.give(hero, table.pick(hero, f"{school}-spell", new))


def _has_his_numbers(row: Mapping[str, Any]) -> bool:
    profile = row.get("profile")
    if not profile or not isinstance(profile, dict):
        return False
    return bool(row.get("starting_wounds") or profile.get(WOUNDS))


def _veterans_need_profiles(source: ql.Source, data: Mapping[str, Any]) -> None:
    for place, row in follow(data, ["hero", "*"]):
        level = row.get("level") if isinstance(row, dict) else None
        veteran = isinstance(level, int) and level > 1
        if veteran and not _has_his_numbers(row):
            source.problem(
                f"{place} level",
                f"Questlog has no Battle-level tables, so at level {level} this warrior would "
                "fight as a novice. Add starting_wounds and a profile from his sheet, such as "
                "starting_wounds = 20 and profile = { ws = 4, attacks = 2 }.",
                "level",
            )


pack.file_checks.append(_veterans_need_profiles)


def _write(table: Table, hero: Figure) -> Sheet:
    spells, skills = (tuple(c.name for c in table.items(hero, sort)) for sort in (SPELL, SKILL))
    stats = {stat: n for stat, n in hero.profile.items() if stat not in (WOUNDS, "level")}
    usual = BOX(table).warriors.get(hero.kind)
    # What his items and effects add to his Wounds comes back with them.
    his_own = (each for each in table.reckon(hero, WOUNDS).modifiers if not each.source)
    return Sheet(
        starting_wounds=ql.apply_modifiers(0, his_own).value,
        level=hero.profile["level"],
        profile=stats if hero.profile["level"] > 1 else {},
        spells=spells if spells or (usual and usual.spells) else None,
        skills=skills,
    )


def _covers(table: Table, hero: Figure, name: str) -> bool:
    card = table.item(hero, name)
    return bool(card and card.kind in (SPELL, SKILL)) or name in (WOUNDS, "level", POWER, KILLS)


pack.use(
    ql.Roster(_classes, WARRIORS, stranger=ql.StatLine(), form_gives_life=True),
    ql.Form(Sheet, _join, _write, _covers, _prepare),
)

_STATS, _ON_THE_CARD = stating.changes(stating.stats), stating.changes(stating.card_numbers)
_FEE = ql.whole_number("GOLD", 0).optional("for")


@pack.verb("level-up", "whq.level", ql.FIGURE, _STATS, _FEE, by=ql.GM, sides=False)
def level_up(table: Table, hero: Figure, stated: list[StatChange], fee: int | None) -> None:
    """Between adventures, raise a warrior by one Battle-level, with the numbers from his table."""
    level = hero.profile.get("level", 0)
    if ql.HERO not in hero.tags or level >= HIGHEST_LEVEL:
        raise Refused("rule", f"{hero} has no higher Battle-level to reach.", table.rule)
    if turns.in_a_quest(table):
        raise Refused("rule", "A warrior goes up a level between adventures.", table.rule)
    if not stated:
        line = f"gm level-up {hero.id} wounds+4 ws=5"
        reason = f"Questlog has no Battle-level tables. Give his new numbers, as in `{line}`."
        raise Refused("malformed", reason, table.rule)
    ql.inventory.spend_money(table, hero, fee or 0)
    for change in stating.each_once([StatChange("level", "+", 1), *stated]):
        was = hero.profile.get(change.stat, 1 if change.stat in ("attacks", combat.DAMAGE) else 0)
        if (value := change.applied_to(was)) < (1 if change.stat == WOUNDS else 0):
            raise Refused("malformed", f"That would leave {hero} no {change.stat}.", table.rule)
        table.record(events.Restated, hero.id, change.stat, was, value)
        if change.stat == WOUNDS:
            table.set_counter(hero, WOUNDS, max(1, life.left(table, hero) + value - was))
    table.action.touch(hero)


_SORT = ql.one_of("sort", (SPELL, SKILL))
_CARD = ql.any_name("NAME", lambda table, _: _ours(table, SPELL))


@pack.verb("teach", ql.OVERRIDE, ql.FIGURE, _SORT, _CARD, _ON_THE_CARD, by=ql.GM)
def teach(table: Table, hero: Figure, sort: str, name: str, stated: list[StatChange]) -> None:
    """Give a spell or a skill: one of ours, or in quotes one of your own, with any numbers."""
    _learn(table, hero, sort, name, stated)

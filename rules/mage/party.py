"""The individuals who go from battle to battle: their keys in a party file, and their rest."""

from attrs import evolve

from questlog.engine.api import Enrolment, Figure, Form, StatLine, Table, bestiary, frozen, life
from questlog.rules.mage import troops
from questlog.rules.mage.components import COMPONENTS, INDIVIDUAL
from questlog.rules.mage.energy import ENERGY, SPELL

_EMPTIED = (ENERGY, "pips", "rot", "light-radius")  # Counters that each battle starts without.


def classes(table: Table) -> dict[str, StatLine]:
    lines = bestiary.kinds(table)
    return {kind: line for kind, line in lines.items() if INDIVIDUAL in line.tags}


@frozen
class Keys:
    """What a member of the party has in its file, where it differs from the kind."""

    strength: int | None = None
    charisma: int | None = None


def _prepare(table: Table, form: Enrolment, keys: Keys) -> Figure:
    given = {"strength": keys.strength, "charisma": keys.charisma}
    changes = {stat: value for stat, value in given.items() if value is not None}
    if changes.get("strength", 1) < 1 or changes.get("charisma", 0) < 0:
        form.problem("", "strength is at least 1, and charisma at least 0.")
        return form.figure
    return evolve(form.figure, profile={**form.figure.profile, **changes})


def _join(table: Table, form: Enrolment, keys: Keys) -> None:
    troops.fit_out(table, form.figure)


def _write(table: Table, hero: Figure) -> Keys:
    return Keys(hero.profile["strength"], hero.profile["charisma"])


def _lasts_one_battle(table: Table, effect: str) -> bool:
    return effect[0] == "_" or effect in COMPONENTS(table).spells or "passing" in table.tags(effect)


def _covers(table: Table, hero: Figure, name: str) -> bool:
    return name in ("strength", "charisma", *_EMPTIED) or _lasts_one_battle(table, name)


FORM = Form(Keys, _join, _write, _covers, _prepare)


def rest(table: Table, hero: Figure) -> None:
    """Make a survivor whole."""
    for effect in table.effects(hero):
        if effect.until or _lasts_one_battle(table, effect.name):
            table.lose(hero, effect.name)
    life.recover(table, hero)
    table.set_counter(hero, "charisma", table.stat(hero, "charisma"))
    for counter in _EMPTIED:
        table.set_counter(hero, counter, 0)
    table.unmark(hero, SPELL)

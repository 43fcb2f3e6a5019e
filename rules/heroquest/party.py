"""What a HeroQuest hero has in a party file, beyond what every game's has."""

from questlog.engine.api import Enrolment, Figure, Form, Table, frozen, life
from questlog.rules.heroquest import edition, quest_file, spells
from questlog.rules.heroquest.components import BOX
from questlog.rules.heroquest.pack import pack


@frozen
class Sheet:
    """`spells` names sets or single spells."""

    mind_lost: int = 0
    spells: tuple[str, ...] | None = None


def prepare(table: Table, form: Enrolment, sheet: Sheet) -> Figure:
    """The first hero joins before the first quest is laid out, and is armed by its edition."""
    if not table.state.figures and (document := table.state.documents.get("quest")):
        edition.follow_quest(table, quest_file.read_quest(table, document).edition)
    return form.figure


def join(table: Table, form: Enrolment, sheet: Sheet) -> None:
    hero = form.figure
    if sheet.mind_lost and not 0 < sheet.mind_lost < hero.profile["mind"]:
        form.problem("mind_lost", f"a {hero.kind} has {hero.profile['mind']} mind.")
    with table.citing(hero.rule):
        table.add(hero, "mind", -sheet.mind_lost)
    spells.learn(table, hero, _spells_named(table, form, sheet))


def _spells_named(table: Table, form: Enrolment, sheet: Sheet) -> list[str]:
    if sheet.spells is None:
        return spells.usual_spells(table, form.figure)
    sets, names = spells.sets(table), []
    for word in sheet.spells:
        name = form.known("spells", "spell", word, [*sets, *spells.all_spells(table)])
        names += spells.spell_names(table, name) if name in sets else [name]
    return names


def write(table: Table, hero: Figure) -> Sheet:
    names = [card.name for card in table.items(hero, "spell")]
    whole = [s for s in spells.sets(table) if set(spells.spell_names(table, s)) <= set(names)]
    singles = [name for name in names if not set(table.tags(name)[:1]) & set(whole)]
    return Sheet(
        mind_lost=life.missing(table, hero, "mind"),
        spells=(*whole, *singles) if names or BOX(table).heroes[hero.kind].spell_sets else None,
    )


def is_spell(table: Table, hero: Figure, name: str) -> bool:
    return any(card.name == name for card in table.items(hero, "spell"))


pack.use(Form(Sheet, join, write, covers=is_spell, prepare=prepare, counters=["mind"]))

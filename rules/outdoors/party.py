"""What these rules add to a warrior: Luck, things good once in a dungeon, and a Druid's mana."""

from attrs import frozen

from questlog import authoring as ql
from questlog.authoring import READY, Figure, Refused, Table
from questlog.rules.outdoors import geometry, lances, situation
from questlog.rules.outdoors.pack import pack
from questlog.rules.warhammer_quest import api as whq

LUCK, FULL_LUCK, MANA = "luck", "__luck", "mana"
ONCE = "once-per-dungeon"  # The tag of a skill or item.
MANA_GAIN, MOST_MANA, FROM_THE_WOODS = 3, 12, 2


@frozen
class Sheet:
    """`used` names what he has already had the good of until the next dungeon is over."""

    luck: int = 0
    luck_spent: int = 0
    used: tuple[str, ...] = ()
    had_free_lance: bool = False


def _join(table: Table, form: ql.Enrolment, sheet: Sheet) -> None:
    hero = form.figure
    if not 0 <= sheet.luck_spent <= sheet.luck:
        form.problem("luck", "luck is 0 or more, and no more than that can be spent.")
    table.set_counter(hero, FULL_LUCK, sheet.luck)
    table.set_counter(hero, LUCK, sheet.luck - sheet.luck_spent)
    for word in sheet.used:
        name = form.known("used", "unused item", word, _unused(table, hero))
        if item := table.item(hero, name, READY):
            table.turn(hero, item, ql.SPENT)
    if sheet.had_free_lance:
        table.gain(hero, lances.GRANTED)


def _write(table: Table, hero: Figure) -> Sheet:
    left = max(table.counter(hero, LUCK), 0)
    full = max(table.counter(hero, FULL_LUCK), left)
    return Sheet(full, full - left, had_free_lance=bool(table.effect(hero, lances.GRANTED)))


pack.use(ql.Form(Sheet, _join, _write, lambda table, hero, name: name in (LUCK, MANA)))


def _unused(table: Table, figure: Figure) -> list[str]:
    return [item.name for item in table.items(figure, state=READY) if ONCE in table.tags(item.name)]


@pack.verb(
    "spend",
    "outdoors.hazard.carry-over",
    ql.one_of("thing", lambda table, figure: [LUCK, *_unused(table, figure)]),
    step="handle",
    order=9,
)
def spend(table: Table, warrior: Figure, name: str) -> None:
    """Mark off Luck, or something good once in a dungeon. The GM applies what it does."""
    if item := table.item(warrior, name, READY):
        table.turn(warrior, item, ql.SPENT)
    elif table.counter(warrior, LUCK) > 0:
        table.add(warrior, LUCK, -1)
    else:
        raise Refused("rule", f"{warrior} has no Luck until a dungeon is over.", table.rule)


@pack.on(ql.QuestOver, "outdoors.hazard.carry-over", where=whq.indoors)
def _luck_returns(table: Table, warrior: Figure, _: ql.QuestOver) -> None:
    table.set_counter(warrior, LUCK, table.counter(warrior, FULL_LUCK))


@pack.on(ql.TurnStarted, "outdoors.druid.woods")
def _regain_mana(table: Table, druid: Figure, _: ql.TurnStarted) -> None:
    if not situation.battle(table) or not situation.is_a(table, druid, "druid"):
        return
    if situation.on_inches(table):
        field = geometry.field_of(table)
        woods = field.tagged("woods") if field.stands(druid) else []
        wooded = any(piece.shape.covers(field.at(druid)) for piece in woods)
    else:
        wooded = table.confirm(druid, "woods", f"Is {druid} in woods?", usually=False)
    gain = table.stat(druid, "mana-gain", base=MANA_GAIN)
    if wooded:
        gain += FROM_THE_WOODS
    room = table.stat(druid, "most-mana", base=MOST_MANA) - table.counter(druid, MANA)
    table.add(druid, MANA, max(min(gain, room), 0))

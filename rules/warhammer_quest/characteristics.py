"""Characteristics: asking for those that we lack, testing them, and rolling again."""

from questlog.engine.api import HERO, OVERRIDE, Figure, StatName, Table, bestiary
from questlog.rules.warhammer_quest.components import BOX
from questlog.rules.warhammer_quest.moments import Draft, Failed

PASS_MARK = 7


def lacks(table: Table, figure: Figure, stat: str) -> bool:
    """Whether a figure is of the table's own class or kind, and nobody has given this number."""
    if HERO not in figure.tags:
        return bestiary.lacks(table, figure, stat)
    profile = table.state.figures[figure.id].profile
    return stat not in profile and figure.kind not in BOX(table).warriors


def knowing(table: Table, figure: Figure, stat: StatName) -> Figure:
    """The figure with a number that a rule needs. If it lacks that, the GM is asked."""
    if stat in figure.profile:
        return figure
    if HERO not in figure.tags:
        return bestiary.supply(table, figure, stat)
    if lacks(table, figure, stat):
        with table.citing(OVERRIDE):
            bestiary.fill_in(table, figure, stat, bestiary.ask_for(table, figure, stat))
    return table.state.figures[figure.id]


def passes(table: Table, figure: Figure, characteristic: StatName, bonus: int = 0) -> bool:
    """Roll a test. House rules can lower "fumble", the face that always fails."""
    figure = knowing(table, figure, characteristic)
    score = table.stat(figure, characteristic, "test") + bonus
    die = table.total(figure, f"{characteristic}-test")
    fumble = table.reckon(figure, "fumble", base=1)
    verdict, rule = "passes", "whq.test"
    if die + score < PASS_MARK:
        verdict = "fails"
    elif die <= fumble.value:
        verdict, rule = "fails on a natural 1", "whq.test.natural"
    elif die == 1 and fumble.modifiers:
        rule = fumble.modifiers[0].rule
    table.say(figure, f"{figure} {verdict}: {die} + {score} against {PASS_MARK}.", rule)
    if verdict == "passes":
        return True
    return second_chance(table, figure) and passes(table, figure, characteristic, bonus)


def second_chance(table: Table, figure: Figure) -> bool:
    table.announce(failed := Failed(figure, Draft()))
    return failed.draft.settled


def roll_rerolling_a_one(table: Table, figure: Figure, purpose: str) -> int:
    die = table.total(figure, purpose)
    return table.total(figure, purpose) if die == 1 else die

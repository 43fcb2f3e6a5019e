"""Tests of a characteristic, and rolls that may be made again."""

from questlog.engine.table import Table
from questlog.events.parts import Figure
from questlog.rules.warhammer_quest.moments import Draft, Failed

PASS_MARK = 7


def passes(table: Table, figure: Figure, characteristic: str, bonus: int = 0) -> bool:
    """Roll a test. House rules can lower "fumble", the face that always fails."""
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
    with table.citing(rule):
        table.say(figure, f"{figure} {verdict}: {die} + {score} against {PASS_MARK}.")
    if verdict == "passes":
        return True
    return second_chance(table, figure) and passes(table, figure, characteristic, bonus)


def second_chance(table: Table, figure: Figure) -> bool:
    table.announce(failed := Failed(figure, Draft()))
    return failed.draft.settled


def roll_rerolling_a_one(table: Table, figure: Figure, purpose: str) -> int:
    die = table.total(figure, purpose)
    return table.total(figure, purpose) if die == 1 else die

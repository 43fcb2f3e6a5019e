"""Wounds, healing, death, tests of a characteristic, and gold."""

from questlog.engine.table import Table
from questlog.engine.tabletop.moments import Overruled
from questlog.events.parts import DEAD, GOLD, HERO, Figure
from questlog.rules.warhammer_quest.box import WARRIORS, WOUNDS, pack, under_way
from questlog.rules.warhammer_quest.moments import Draft, Failed, Falling, Healing

DOWN, KILLS, LOOT = "down", "_kills", "_loot"
PASS_MARK = 7


def missing(table: Table, figure: Figure) -> int:
    return max(0, table.stat(figure, WOUNDS) - table.counter(figure, WOUNDS))


def wound(table: Table, figure: Figure, amount: int, by: Figure | None = None) -> int:
    """Take Wounds off, with nothing deducted. Returns how many were lost."""
    lost = max(0, min(amount, table.counter(figure, WOUNDS))) if table.in_play(figure) else 0
    if lost and not table.add(figure, WOUNDS, -lost):
        _fall(table, figure, by)
    if by and (link := table.effect(by, "life-linked")) and link.source in table.state.figures:
        with table.citing(link.rule):
            heal(table, table.state.figures[link.source], lost, by)
    return lost


def _fall(table: Table, figure: Figure, by: Figure | None) -> None:
    with table.citing("whq.zero-wounds"):
        if HERO in figure.tags:
            table.gain(figure, DOWN)
        else:
            table.remove(figure, DEAD)
    if by and by.side == WARRIORS and figure.side != WARRIORS:
        with table.citing("whq.reward"):
            earn(table, by, figure.profile.get("bounty", 0))
            table.add(by, KILLS, 1)
    table.announce(Falling(figure))


def heal(table: Table, figure: Figure, amount: int, by: Figure) -> None:
    amount = min(amount, missing(table, figure))
    if amount > 0 and table.in_play(figure) and not table.prevented(Healing(by, figure)):
        table.add(figure, WOUNDS, amount)
        table.lose(figure, DOWN)


@pack.on(Overruled, "whq.zero-wounds")
def _as_the_gm_left_it(table: Table, figure: Figure, _: Overruled) -> None:
    if table.counter(figure, WOUNDS) > 0:
        table.lose(figure, DOWN)
    elif table.in_play(figure) and not table.effect(figure, DOWN):
        _fall(table, figure, None)


def earn(table: Table, warrior: Figure, gold: int) -> None:
    table.add(warrior, GOLD, gold)
    if under_way(table):
        table.add(warrior, LOOT, gold)


def passes(table: Table, figure: Figure, characteristic: str, bonus: int = 0) -> bool:
    """Roll a test. House rules can lower "fumble", the face that always fails."""
    score = table.stat(figure, characteristic, "test") + bonus
    die = table.total(figure, f"{characteristic}-test")
    fumble = table.reckon(figure, "fumble", base=1)
    fumbled = die + score >= PASS_MARK and die <= fumble.value
    passed = die + score >= PASS_MARK and not fumbled
    spared = [modifier.rule for modifier in fumble.modifiers if passed and die == 1]
    with table.citing("whq.test.natural" if fumbled else next(iter(spared), "whq.test")):
        verdict = "passes" if passed else "fails on a natural 1" if fumbled else "fails"
        table.say(figure, f"{figure} {verdict}: {die} + {score} against {PASS_MARK}.")
    return passed or (second_chance(table, figure) and passes(table, figure, characteristic, bonus))


def second_chance(table: Table, figure: Figure) -> bool:
    table.announce(failed := Failed(figure, Draft()))
    return failed.draft.settled

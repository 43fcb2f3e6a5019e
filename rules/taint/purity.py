"""The purity table, and rolling for mutations, Marks and Rewards."""

from collections.abc import Sequence

from questlog.authoring import EVERYONE, OWN_RULE, Change, Figure, Query, Table
from questlog.rules.taint.pack import pack
from questlog.rules.taint.tables import NO_MARK, ONE_DIE, TABLES, UNDIVIDED


def mark_of(table: Table, hero: Figure) -> str:
    return next((god for god in TABLES(table).marks if table.effect(hero, f"mark-of-{god}")), "")


def mutate(table: Table, hero: Figure, name: str, marker: str) -> None:
    """The marker that brought a mutation takes it away again when it is purified."""
    with table.secretly(hero.seat if "secret" in table.tags(name) else EVERYONE):
        table.gain(hero, name, source=marker)


def apply_row(table: Table, hero: Figure, marker: str, purity: int) -> None:
    if str(purity) in TABLES(table).purity:
        _take_row(table, hero, marker, str(purity))
    else:
        table.say(hero, f"Purity {purity} brings {hero} nothing.", "taint.purity.above-nine")


def catch_up(table: Table, hero: Figure, marker: str, lowest: int) -> None:
    """The rows that a hero who started low has passed over, down to the `lowest`."""
    if table.option("purity-catch-up") != "on-first-taint":
        return
    if owed := [purity for purity in TABLES(table).purity if int(purity) >= lowest]:
        table.say(hero, f"{hero} started low, and is owed the rows above.", "taint.purity.lookup")
    for purity in owed:
        _take_row(table, hero, marker, purity)


def _take_row(table: Table, hero: Figure, marker: str, purity: str) -> None:
    row = TABLES(table).purity[purity]
    ours = row == TABLES.shipped.purity.get(purity)
    with table.citing(f"taint.purity.{purity}" if ours else OWN_RULE):
        table.say(hero, f"Purity {purity}: {', then '.join(row) or 'nothing is left'}.")
        for result in row:
            _RESULTS[result](table, hero, marker)


def _roll_on(table: Table, hero: Figure, purpose: str, results: Sequence[str], marker: str) -> None:
    dice = 1 if len(results) == ONE_DIE else 2
    while not all(table.effect(hero, name) for name in results):
        name = results[table.total(hero, purpose, dice) - dice]
        if not table.effect(hero, name):
            return mutate(table, hero, name, marker)
        with table.citing("taint.purity.duplicate"):
            if table.option("duplicate-mutation") == "no-effect":
                return table.say(hero, f"{hero} has {name} already, and gains nothing.")
            table.say(hero, f"{hero} has {name} already, and rolls again.")
    return None


def _subtle(table: Table, hero: Figure, marker: str) -> None:
    with table.secretly(hero.seat), table.citing("taint.subtle.hidden"):
        _roll_on(table, hero, "subtle-mutation", TABLES(table).subtle, marker)


def _obvious(table: Table, hero: Figure, marker: str) -> None:
    _roll_on(table, hero, "obvious-mutation", TABLES(table).obvious, marker)


@pack.modifier("mark-roll", "taint.mark.modifiers")
def calling(table: Table, hero: Figure, query: Query) -> Change | None:
    bonus = TABLES(table).mark_modifiers.get(hero.kind, 0)
    clamped = table.option("mark-overflow") == "clamp" and not _is_mark(query.base + bonus)
    return Change("add", bonus) if bonus and not clamped else None


def _is_mark(roll: int) -> bool:
    return 1 <= roll <= ONE_DIE


def _mark(table: Table, hero: Figure, _: str = "") -> None:
    if not mark_of(table, hero):
        while not _is_mark(roll := table.total(hero, "mark", stat="mark-roll")):
            table.say(hero, f"There is no Mark {roll}, so {hero} rolls again.")
        if (god := TABLES(table).marks[roll - 1]) != NO_MARK:
            return table.gain(hero, f"mark-of-{god}")
        table.say(hero, f"No god marks {hero}.", "taint.mark.none")
    return None


def _reward(table: Table, hero: Figure, marker: str) -> None:
    with table.citing("taint.mark.before-reward"):
        ruling = table.option("no-mark-reward")
        if ruling == "roll-once":
            _mark(table, hero)
        while ruling == "roll-until-marked" and not mark_of(table, hero):
            _mark(table, hero)
        if not mark_of(table, hero):
            return table.say(hero, f"With no Mark, {hero} gets no Reward.")
    if (god := mark_of(table, hero)) == UNDIVIDED:
        with table.citing("taint.mark.undivided"):
            gods = list(TABLES(table).rewards)
            god = table.choose(hero, "god", f"Whose Reward does {hero} seek?", gods)
            wanted = [name for name in TABLES(table).rewards[god] if not table.effect(hero, name)]
            if wanted and table.option("undivided-choice") == "pick-reward":
                gift = table.choose(hero, "gift", "Which Reward?", wanted)
                return mutate(table, hero, gift, marker)
    with table.citing("taint.reward.roll"):
        return _roll_on(table, hero, "reward", TABLES(table).rewards[god], marker)


_RESULTS = {"subtle": _subtle, "obvious": _obvious, "mark": _mark, "reward": _reward}

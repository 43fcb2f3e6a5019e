"""What bots make of these rules: heroes use their gifts, and a bot GM punishes greed."""

from collections.abc import Iterator

from questlog.authoring import GM, HEROES, ROOM, Figure, Idea, Table, Text, turns
from questlog.rules.taint.pack import pack
from questlog.rules.taint.spirit import PURE, TAINTED, points

ROUNDS_PER_TAINT = 2


@pack.bot()
def use_gifts(table: Table, hero: Figure) -> Iterator[Idea]:
    if table.has(hero, "may-reroll-spirit"):
        yield ("reroll",)
    gifts = [name for name in ("bellow", "screech", "breathe-fire") if table.has(hero, name)]
    foes = table.space.who(ROOM, hero, table.enemies(hero)) if gifts and table.mapped else []
    if len(foes) < 2:
        return
    for gift in gifts:
        if gift == "breathe-fire":
            yield "breathe", foes[0].id
        else:
            yield (gift,)


@pack.bot(GM)
def punish_greed(table: Table, _: None) -> Iterator[Idea]:
    """Every other round, the richest hero who has something left to lose is tainted."""
    party = [hero for hero in table.state.figures.values() if hero.side == HEROES]
    tainted = sum(len(points(table, hero, TAINTED)) for hero in party)
    living = [hero for hero in table.figures(HEROES) if len(points(table, hero, PURE)) > 1]
    richest = max(living, key=lambda hero: table.counter(hero, "gold"), default=None)
    due = tainted < turns.round_number(table) // ROUNDS_PER_TAINT
    if due and richest and (gold := table.counter(richest, "gold")):
        yield "taint", richest.id, Text(f"kept {gold} gold from the others")

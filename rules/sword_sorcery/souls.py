"""Reading Soulranks and the pool of Soul Points: who is dead, and what the party can afford."""

from questlog.engine.api import HERO, Figure, Table, party
from questlog.rules.sword_sorcery.components import BOX, POWER, TOP_RANK
from questlog.rules.sword_sorcery.terms import GHOST, PARTY, RANK, SOULS


def ghosts(table: Table) -> list[Figure]:
    return [figure for figure in table.state.figures.values() if figure.status == GHOST]


def top_rank(table: Table, *, dead: bool = True) -> int:
    heroes = party(table)
    if dead:
        heroes += ghosts(table)
    return max((table.counter(hero, RANK) for hero in heroes), default=1)


def gem_limit(table: Table, hero: Figure, kind: str) -> int:
    """How many powers, or talents, the Soul Gem allows at the hero's rank."""
    numbers, rank = BOX(table).numbers, min(max(table.counter(hero, RANK), 1), TOP_RANK)
    limits = numbers.gem_powers if kind == POWER else numbers.gem_talents
    return table.stat(hero, "gem-limit", base=limits[rank - 1])


def rank_cost(table: Table, hero: Figure) -> int | None:
    costs, rank = BOX(table).numbers.rank_costs, max(table.counter(hero, RANK), 1)
    return costs[rank - 1] if HERO in hero.tags and rank < TOP_RANK else None


def has_shrine(table: Table) -> bool:
    return not table.mapped or bool(table.features.of("shrine"))


def spenders(table: Table) -> list[Figure]:
    """The heroes who have something to decide about the pool of Soul Points."""
    pool = table.counter(PARTY, SOULS)
    affordable = any(table.counter(ghost, RANK) <= pool for ghost in ghosts(table))
    if affordable and has_shrine(table):
        return party(table)
    costs = ((hero, rank_cost(table, hero)) for hero in party(table))
    return [hero for hero, cost in costs if cost is not None and cost <= pool]

"""Wounds, Saves, conditions, Soulrank, death and resurrection."""

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.rulebook.verbs import TABLE, Param
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.engine.tabletop.moments import Overruled
from questlog.events.errors import Refused
from questlog.events.parts import DEAD, GM, HERO, Figure
from questlog.rules.sword_sorcery.box import (
    BLUE,
    BOX,
    ENEMIES,
    GHOST,
    PARTY,
    RANK,
    SOULS,
    WOUNDS,
    explained,
    ghosts,
    on_journey,
    pack,
)
from questlog.rules.sword_sorcery.components import (
    POWER,
    RANKS,
    TALENT,
    TOP_RANK,
    conditions,
    ranked,
)
from questlog.rules.sword_sorcery.moments import Afflicted, Died, RankChanged, Wounded

KO, FIRE, POISON = "ko", "fire", "poison"
BODY = "body"  # Tags the trait of a Body Condition, which is an effect or else a token.
SPECIAL = "special"  # The kind, or a tag, of a trait whose arrival is up to the triggers.
SIDES = ("", "i", "ii", "iii")  # A token's side, by rank.
TURN_COUNTERS = ("_moved", "_movement", "_combat", "_action")


def wound(table: Table, figure: Figure, amount: int, by: Figure | None = None) -> None:
    if amount > 0 and table.in_play(figure):
        table.add(figure, WOUNDS, amount)
        table.announce(Wounded(figure))
        check_death(table, figure, by)


def heal(table: Table, figure: Figure, amount: int | None = None) -> None:
    """With no amount, every wound."""
    wounds = table.counter(figure, WOUNDS)
    table.add(figure, WOUNDS, -(wounds if amount is None else min(amount, wounds)))


def saves(table: Table, figure: Figure) -> bool:
    if figure.side == ENEMIES:
        return False
    with table.citing("ss.save.odds"):
        passed = table.total(figure, "save", 1, BLUE, stat="save") >= int(
            table.option("save-target")
        )
    with table.citing("ss.save"):
        table.say(figure, f"{figure} {'makes' if passed else 'fails'} the Save.")
    return passed


def inflict(table: Table, figure: Figure, word: str, by: Figure | None = None) -> None:
    """Give a condition, such as "slow" or "fire-2", or any other trait."""
    name, rank = (word, 1) if word in table.book.traits else ranked(word)
    trait, held = table.book.traits[name], table.effect(figure, name)
    if not table.in_play(figure):
        return
    with table.citing(trait.rule):
        if SPECIAL in (trait.kind, *trait.tags):
            table.announce(Afflicted(figure, name, rank, by))
        elif not held or (name == FIRE and rank > held.value):
            numbered = name == FIRE or word != name
            _afflict(table, figure, name, rank if numbered else trait.numbers.get("lasts", 0))
        elif BODY in trait.tags and (name != FIRE or rank == held.value):
            with table.citing("ss.condition.repeat"):
                wound(table, figure, 1, by)


def _afflict(table: Table, figure: Figure, name: str, value: int) -> None:
    table.gain(figure, name, value=value)
    if name == FIRE:
        table.say(figure, f"The Fire is of rank {RANKS[value]}.")
    elif name == POISON:
        table.say(figure, f"The Poison lasts {value} more Time Phase{'s' * (value > 1)}.")


def body_conditions(table: Table, figure: Figure) -> list[str]:
    held = (*(effect.name for effect in table.effects(figure)), *table.markers(figure))
    return [name for name in held if BODY in table.tags(name)]


def cure(table: Table, figure: Figure, *names: str) -> None:
    """With no names, every Body Condition."""
    for name in names or body_conditions(table, figure):
        table.lose(figure, name)
        table.unmark(figure, name)
        table.action.touch(figure)


def cure_one(table: Table, figure: Figure) -> None:
    if held := body_conditions(table, figure):
        cure(table, figure, table.choose(figure, "cure", f"What does {figure} lose?", held))


def tick(table: Table, figure: Figure, name: str) -> None:
    """Fire or Poison, in a Time Phase."""
    if (effect := table.effect(figure, name)) and table.in_force(effect.rule):
        left = effect.value or table.book.traits[name].numbers.get("lasts", 1)
        with table.citing(effect.rule):
            if left > 1:
                _afflict(table, figure, name, left - 1)
            else:
                table.lose(figure, name)
            wound(table, figure, left if name == FIRE else 1)


def clear_passing(table: Table, figure: Figure) -> None:
    """End all that would end by itself, but for Body Conditions."""
    for effect in table.effects(figure):
        if effect.until and BODY not in table.tags(effect.name):
            table.lose(figure, effect.name)
    for counter in TURN_COUNTERS:
        table.set_counter(figure, counter, 0)


def check_death(table: Table, figure: Figure, by: Figure | None = None) -> None:
    if not table.in_play(figure) or table.counter(figure, WOUNDS) < table.stat(figure, "hp"):
        return
    area = table.place_of(figure)
    table.remove(figure, DEAD)
    if figure.side == ENEMIES:
        with table.citing("ss.soul.points"):
            table.add(PARTY, SOULS, figure.profile["souls"])
    elif HERO in figure.tags:
        _give_up_the_ghost(table, figure)
    table.announce(Died(figure, area, by))


def _give_up_the_ghost(table: Table, hero: Figure) -> None:
    with table.citing("ss.soul.death"):
        table.remove(hero, GHOST)
        heal(table, hero)
        cure(table, hero)
        clear_passing(table, hero)
        if loses_rank(table, hero):
            set_rank(table, hero, table.counter(hero, RANK) - 1)


@pack.on(Overruled, "ss.soul.death")
def after_the_gms_word(table: Table, figure: Figure, _: Overruled) -> None:
    table.action.touch(figure)
    if figure.status == DEAD and HERO in figure.tags:
        _give_up_the_ghost(table, figure)
        table.announce(Died(figure, "", None))
    check_death(table, figure)
    if HERO in figure.tags:
        table.announce(RankChanged(figure))


def set_rank(table: Table, hero: Figure, rank: int) -> None:
    table.set_counter(hero, RANK, min(rank, TOP_RANK))
    table.action.touch(hero)
    table.announce(RankChanged(hero))
    check_death(table, hero)


def loses_rank(table: Table, hero: Figure) -> bool:
    """Whether a hero is above the floor. If not, the record says what holds the rank."""
    floor = table.reckon(hero, "lowest-rank", base=1)
    if table.counter(hero, RANK) > floor.value:
        return True
    for modifier in floor.modifiers:
        with table.citing(modifier.rule):
            table.say(hero, f"{hero} cannot fall below Soulrank {RANKS[floor.value]}.")
    return False


def gem_limit(table: Table, hero: Figure, kind: str) -> int:
    """How many powers, or talents, the Soul Gem allows at the hero's rank."""
    numbers, rank = BOX(table).numbers, min(max(table.counter(hero, RANK), 1), TOP_RANK)
    limits = numbers.gem_powers if kind == POWER else numbers.gem_talents
    return table.stat(hero, "gem-limit", base=limits[rank - 1])


@pack.modifier("hp", "ss.soul.rank")
def hardier_by_rank(table: Table, figure: Figure, _: Query) -> Change | None:
    above = table.counter(figure, RANK) - 1
    return Change("add", above) if above > 0 and HERO in figure.tags else None


def rank_cost(table: Table, hero: Figure) -> int | None:
    costs, rank = BOX(table).numbers.rank_costs, max(table.counter(hero, RANK), 1)
    return costs[rank - 1] if HERO in hero.tags and rank < TOP_RANK else None


def must_afford(table: Table, cost: int, rule: str = "") -> None:
    if (pool := table.counter(PARTY, SOULS)) < cost:
        table.refuse(f"That costs {cost} Soul Points, and the party has {pool}.", rule)


def pay_souls(table: Table, cost: int) -> None:
    table.add(PARTY, SOULS, -min(cost, table.counter(PARTY, SOULS)))


@pack.verb("rank-up", "ss.soul.rank-cost", step="spend-souls", order=-5)
def rank_up(table: Table, hero: Figure) -> None:
    """In the Time Phase, pay Soul Points for the next Soulrank."""
    if (cost := rank_cost(table, hero)) is None:
        raise Refused("rule", f"{hero} can rise no higher.", "ss.soul.rank")
    if on_journey(table):
        table.refuse("Ranks are bought in the Time Phase.")
    must_afford(table, cost)
    pay_souls(table, cost)
    table.say(hero, f"{hero} reaches Soulrank {RANKS[(rank := table.counter(hero, RANK) + 1)]}.")
    set_rank(table, hero, rank)
    numbers = BOX(table).numbers
    for kind, limits in ((POWER, numbers.gem_powers), (TALENT, numbers.gem_talents)):
        if limits[rank - 1] > limits[rank - 2]:
            table.remind(hero, f"{hero}'s Soul Gem has room for another {kind}, by `gm deal`.")


def has_shrine(table: Table) -> bool:
    return not table.mapped or on_journey(table) or bool(table.features.of("shrine"))


A_GHOST = Param("HERO", params.ANY_FIGURE.read, lambda t, _: [g.id for g in ghosts(t)])


@pack.verb("resurrect", "ss.soul.resurrect", A_GHOST, by=TABLE, step="spend-souls")
def resurrect(table: Table, ghost: Figure) -> None:
    """In the Time Phase, raise a ghost at a Shrine for Soul Points equal to their rank."""
    if ghost.status != GHOST:
        raise Refused("rule", f"{ghost} is not a ghost.", table.rule)
    if not has_shrine(table):
        raise Refused("rule", "There is no Shrine. `gm lay shrine AREA` adds one.", table.rule)
    cost = table.reckon(ghost, "resurrection-cost", base=table.counter(ghost, RANK))
    must_afford(table, cost.value)
    pay_souls(table, explained(table, ghost, cost))
    shrines = [shrine.places[0] for shrine in table.features.of("shrine")]
    area = table.choose(ghost, "shrine", "At which Shrine?", shrines) if shrines else ""
    table.place(ghost, area)


AMOUNT = params.whole_number("N", 1, 999)
CONDITION = params.one_of("condition", lambda table, _: conditions(table.book.traits))
UNLESS = params.one_of("word", ("unless-save",)).optional()


@pack.verb("wound", "core.override", params.FIGURE, AMOUNT, by=GM)
def gm_wound(table: Table, figure: Figure, amount: int) -> None:
    """Inflict wounds, with no defence."""
    wound(table, figure, amount)


@pack.verb("heal", "core.override", params.FIGURE, AMOUNT, by=GM)
def gm_heal(table: Table, figure: Figure, amount: int) -> None:
    """Heal wounds."""
    heal(table, figure, amount)


@pack.verb("grant", "ss.condition.list", params.FIGURE, CONDITION, UNLESS, by=GM)
@pack.verb("inflict", "ss.condition.list", params.FIGURE, CONDITION, UNLESS, by=GM)
def gm_inflict(table: Table, figure: Figure, word: str, save: str | None) -> None:
    """Give a condition or token by its rules, such as slow or fire-2."""
    if not (save and saves(table, figure)):
        inflict(table, figure, word)


@pack.verb("cure", "core.override", params.FIGURE, params.any_name("CONDITION").optional(), by=GM)
def gm_cure(table: Table, figure: Figure, name: str | None) -> None:
    """Remove one Body Condition, or all of them."""
    if name and name not in (held := body_conditions(table, figure)):
        raise Refused("rule", f"{figure} has no Body Condition {name!r}.", table.rule, held)
    cure(table, figure, *filter(None, [name]))


@pack.verb("rank", "ss.soul.rank", params.ANY_FIGURE, params.whole_number("N", 1, TOP_RANK), by=GM)
def gm_rank(table: Table, hero: Figure, rank: int) -> None:
    """Set a hero's Soulrank, with all that follows from it."""
    set_rank(table, hero, rank)


@pack.verb("souls", "core.override", params.NUMBER, by=GM)
def gm_souls(table: Table, amount: int) -> None:
    """Add Soul Points to the party's pool, or with a minus sign take them."""
    pay_souls(table, -amount)

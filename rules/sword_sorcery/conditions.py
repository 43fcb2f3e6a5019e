"""Saves and conditions."""

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, life
from questlog.rules.sword_sorcery import components, moments
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.phases import TURN, in_battle
from questlog.rules.sword_sorcery.terms import Lasts

FIRE, POISON = "fire", "poison"
BODY = "body"  # Tags the trait of a Body Condition, which is an effect or else a token.
SPECIAL = "special"  # The kind, or a tag, of a trait whose arrival is up to the triggers.
SIDES = ("", "i", "ii", "iii")  # A token's side, by rank.


def saves(table: Table, figure: Figure) -> bool:
    if figure.side == ql.MONSTERS:
        return False
    with table.citing("ss.save.odds"):
        target = int(table.option("save-target"))
        passed = table.total(figure, "save", 1, components.BLUE, stat="save") >= target
    table.say(figure, f"{figure} {'makes' if passed else 'fails'} the Save.", "ss.save")
    return passed


def inflict(table: Table, figure: Figure, word: ql.TraitName, by: Figure | None = None) -> None:
    """Give a condition, such as "slow" or "fire-2", or any other trait."""
    name, rank = (word, 1) if word in table.book.traits else components.ranked(word)
    trait, held = table.book.traits[name], table.effect(figure, name)
    if not table.in_play(figure):
        return
    with table.citing(trait.rule):
        if SPECIAL in (trait.kind, *trait.tags):
            table.announce(moments.Afflicted(figure, name, rank, by))
        elif not held or (name == FIRE and rank > held.value):
            numbered = name == FIRE or word != name
            value = rank if numbered else trait.numbers.get("lasts", 0)
            _afflict(table, figure, name, value, by.id if by else "")
        elif BODY in trait.tags and (name != FIRE or rank == held.value):
            with table.citing("ss.condition.repeat"):
                life.wound(table, figure, 1, by, cause=name)


def _afflict(table: Table, figure: Figure, name: str, value: int, source: str) -> None:
    table.gain(figure, name, value=value, source=source)
    if name == FIRE:
        table.say(figure, f"The Fire is of rank {components.RANKS[value]}.")
    elif name == POISON:
        table.say(figure, f"The Poison lasts {ql.counted(value, 'more Time Phase')}.")


def body_conditions(table: Table, figure: Figure) -> list[str]:
    held = [effect.name for effect in table.effects(figure)] + list(table.markers(figure))
    return [name for name in held if BODY in table.tags(name)]


def cure(table: Table, figure: Figure, *names: ql.TraitName) -> None:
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
                _afflict(table, figure, name, left - 1, effect.source)
            else:
                table.lose(figure, name)
            by = table.state.figures.get(effect.source)
            life.wound(table, figure, left if name == FIRE else 1, by, cause=name)


def clear_passing(table: Table, figure: Figure) -> None:
    """End all that would end by itself, but for Body Conditions."""
    for effect in table.effects(figure):
        if effect.until and BODY not in table.tags(effect.name):
            table.lose(figure, effect.name)


@pack.after(TURN, "end", rule="ss.phase.battle", order=1)
def wear_off(table: Table, figure: Figure) -> None:
    if in_battle(table):
        table.expire(figure, Lasts.TURN_TAKEN)


CONDITION = ql.one_of("condition", lambda table, _: components.condition_names(table.book.traits))
UNLESS = evolve(ql.one_of("save", ("unless-save",)).optional(), label="Allows a Save")


@pack.verb("grant", "ss.condition.list", ql.FIGURE, CONDITION, UNLESS, by=ql.GM)
@pack.verb("inflict", "ss.condition.list", ql.FIGURE, CONDITION, UNLESS, by=ql.GM)
def gm_inflict(table: Table, figure: Figure, word: str, save: str | None) -> None:
    """Give a condition or token by its rules, such as slow or fire-2."""
    if not (save and saves(table, figure)):
        inflict(table, figure, word)


def _ailments(table: Table, _: object) -> list[str]:
    return [name for figure in table.figures() for name in body_conditions(table, figure)]


AILMENT = ql.any_name("CONDITION", _ailments).optional()


@pack.verb("cure", ql.OVERRIDE, ql.FIGURE, AILMENT, by=ql.GM)
def gm_cure(table: Table, figure: Figure, name: str | None) -> None:
    """Remove one Body Condition, or all of them."""
    if not name:
        cure(table, figure)
    elif name in (held := body_conditions(table, figure)):
        cure(table, figure, name)
    else:
        raise Refused("rule", f"{figure} has no Body Condition {name!r}.", table.rule, held)

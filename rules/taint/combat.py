"""The ground rules of a fight: the least that dice give, rounds of combat, saves and targets."""

from collections.abc import Sequence

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, life
from questlog.rules.heroquest import api as hq
from questlog.rules.heroquest.api import AttackMade
from questlog.rules.taint.pack import pack

NOBODY, ANOTHER = "nobody", "another"


@ql.moment
class RoundFought(ql.Moment):
    """A figure has fought a round of combat."""


@pack.modifier("attack defend", "taint.base.dice-pool")
def fewest_dice(table: Table, figure: Figure, _: Query) -> Change:
    return Change("at-least", int(table.option("minimum-combat-dice")))


@pack.modifier("move", "taint.base.movement", when="roll")
def least_movement(table: Table, figure: Figure, _: Query) -> Change:
    return Change("at-least", 1)


def is_round(tags: tuple[str, ...]) -> bool:
    """Whether an attack is a round of combat."""
    return hq.MAIN in tags and hq.MELEE in tags


@pack.on(AttackMade, "taint.base.combat-round", order=5)
@pack.on(hq.WasAttacked, "taint.base.combat-round", order=5)
def count_round(table: Table, figure: Figure, attack: AttackMade | hq.WasAttacked) -> None:
    counts = isinstance(attack, AttackMade) or table.option("combat-round") == "attack-or-defence"
    if counts and is_round(attack.tags) and table.in_play(figure):
        table.announce(RoundFought(figure))


@pack.on(hq.Missed, "taint.base.combat-round")
def count_miss(table: Table, figure: Figure, _: hq.Missed) -> None:
    if not table.mapped or table.space.any_enemy(ql.TOUCHING, figure):
        table.announce(RoundFought(figure))


def choose_target(
    table: Table, hero: Figure, purpose: str, text: str, options: Sequence[str]
) -> Figure | None:
    """With no positions, the target may be a monster that has not been named to us yet."""
    word = table.choose(hero, purpose, text, options if table.mapped else [*options, ANOTHER])
    if word == ANOTHER:
        samples = [ql.next_id(table, "orc")]
        word = table.ask_text(hero, f"{purpose}-name", "Which monster?", samples, hero.seat)
    return None if word == NOBODY else ql.FIGURE.read(table, hero, word)


def too_far(table: Table, hero: Figure, declaring: hq.Declaring, reach: int) -> bool:
    """With no positions, ask whether the target of a missile or a spell is beyond a reach."""
    text = f"Is {declaring.target} more than {reach} squares from {hero}?"
    return declaring.how != hq.MELEE and table.confirm(hero, "too-far", text, usually=False)


def extra_attack(table: Table, hero: Figure, target: Figure, name: str) -> None:
    if table.in_play(hero) and table.in_play(target):
        hq.strike(table, hero, target, 1, name, hq.MELEE, name)


def saveable(table: Table, victim: Figure, by: Figure, cause: str, *tags: str) -> None:
    """One point of damage, unless the victim blocks it."""
    if table.in_play(victim):
        table.say(victim, f"{victim} may save against a point of damage.", "taint.base.save")
        if not hq.defend(table, victim, by):
            life.wound(table, victim, 1, by, *tags, cause=cause)

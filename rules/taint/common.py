"""The pack, its tables, and the conventions that its rules share."""

from collections.abc import Callable, Sequence

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.geometry.layout import distance
from questlog.engine.pack import Pack
from questlog.engine.rulebook.chapter import PackData
from questlog.engine.rulebook.hooks import Moment, moment
from questlog.engine.table import Table
from questlog.engine.table.figures import next_id
from questlog.engine.table.modifiers import Query
from questlog.engine.table.space import ROOM
from questlog.events.parts import Feature, Figure
from questlog.rules import read_data
from questlog.rules.heroquest import book, movement, sight
from questlog.rules.heroquest.body import wound
from questlog.rules.heroquest.box import BLACK
from questlog.rules.heroquest.combat import defend, strike
from questlog.rules.heroquest.dice import combat_die
from questlog.rules.heroquest.moments import MAIN, MELEE, AttackMade, Declaring, WasAttacked
from questlog.rules.heroquest.turns import spend
from questlog.rules.taint.tables import TABLES

# The order of triggers that fall together: taint.base.timing.
RELISH_HEAL, RELISH_HARM, STEAL, CHANNEL, FORCED_MOVE = range(1, 6)
BLOODTHIRST, RESIST_PAIN = range(1, 3)
MAGGOTS, PUSTULES, WITHER = range(1, 4)

NOBODY, ANOTHER = "nobody", "another"


@moment
class RoundFought(Moment):
    """A figure has fought a round of combat."""


pack = Pack(read_data(__file__, "rules.toml", PackData), boxes=[TABLES])


@pack.modifier("attack defend", "taint.base.dice-pool")
def fewest_dice(table: Table, figure: Figure, _: Query) -> Change:
    return Change("at-least", int(table.option("minimum-combat-dice")))


@pack.modifier("move", "taint.base.movement", when="roll")
def least_movement(table: Table, figure: Figure, _: Query) -> Change:
    return Change("at-least", 1)


def is_round(tags: tuple[str, ...]) -> bool:
    """Whether an attack is a round of combat."""
    return MAIN in tags and MELEE in tags


@pack.on(AttackMade, "taint.base.combat-round", order=5)
@pack.on(WasAttacked, "taint.base.combat-round", order=5)
def count_round(table: Table, figure: Figure, attack: AttackMade | WasAttacked) -> None:
    counts = isinstance(attack, AttackMade) or table.option("combat-round") == "attack-or-defence"
    if counts and is_round(attack.tags) and table.in_play(figure):
        table.announce(RoundFought(figure))


def choose_target(
    table: Table, hero: Figure, purpose: str, text: str, options: Sequence[str]
) -> Figure | None:
    """With no positions, the target may be a monster that has not been named to us yet."""
    word = table.choose(hero, purpose, text, options if table.mapped else [*options, ANOTHER])
    if word == ANOTHER:
        samples = [next_id(table, "orc")]
        word = table.ask_text(hero, f"{purpose}-name", "Which monster?", samples, hero.seat)
    return None if word == NOBODY else params.FIGURE.read(table, hero, word)


def too_far(table: Table, hero: Figure, declaring: Declaring, reach: int) -> bool:
    """With no positions, ask whether the target of a missile or a spell is beyond a reach."""
    text = f"Is {declaring.target} more than {reach} squares from {hero}?"
    return declaring.how != MELEE and table.confirm(hero, "too-far", text, usually=False)


def compel(
    table: Table, hero: Figure, text: str, targets: Callable[[], Sequence[Figure]], **how: bool
) -> Figure | None:
    """A forced move at the start of a turn, which Relish pain or Channel may have ended."""
    return movement.compel(table, hero, text, targets, **how) if table.in_play(hero) else None


def bearers(table: Table, name: str) -> list[Figure]:
    return [figure for figure in table.figures() if table.effect(figure, name)]


def extra_attack(table: Table, hero: Figure, target: Figure, name: str) -> None:
    if table.in_play(hero) and table.in_play(target):
        strike(table, hero, target, 1, name, MELEE, name)


def saveable(table: Table, victim: Figure, by: Figure, *tags: str) -> None:
    """One point of damage, unless the victim blocks it."""
    if table.in_play(victim):
        with table.citing("taint.base.save"):
            table.say(victim, f"{victim} may save against a point of damage.")
        if not defend(table, victim, by):
            wound(table, victim, 1, by, *tags)


def once(table: Table, hero: Figure, name: str, span: str) -> None:
    """Use up something that works once a "turn" or once a "quest". Refuses a second use."""
    if table.effect(hero, f"_used-{name}"):
        table.refuse(f"{hero} has used {name} this {span}.")
    with table.secretly(table.rule_audience):
        table.gain(hero, f"_used-{name}", f"{span}-end")


def roar(table: Table, hero: Figure, name: str, effect: str) -> None:
    once(table, hero, name, "quest")
    if spend(table, hero):
        everyone = table.option("roar-affects") == "all-others"
        hearers = table.others(hero) if everyone else table.enemies(hero)
        for figure in table.space.who(ROOM, hero, hearers):
            if table.count(
                figure, name, combat_die(table), 1, BLACK, ("black-shield", "black", "shield")
            ):
                table.gain(figure, effect)
        if not table.mapped:
            table.remind(hero, "Unnamed monsters in the room miss a turn on a black shield too.")


def unknown_to_us(table: Table, hero: Figure, reminder: str) -> bool:
    """With a quest book, only the GM knows what is hidden, and is reminded to look."""
    if unknown := book.in_use(table):
        table.remind(hero, reminder)
    return unknown


def hidden_near(
    table: Table, hero: Figure, kind: str, reach: Callable[[Feature], int]
) -> list[Feature]:
    here, hidden = table.place_of(hero), table.features.of(kind, hidden=True)
    near = (f for f in hidden if here and distance(here, f.places[0]) <= reach(f))
    return sorted(near, key=lambda feature: feature.places)


def sense(table: Table, hero: Figure, reach: Callable[[Feature], int]) -> None:
    """Put hidden monsters on the board, where they do nothing until they are seen."""
    for hidden in hidden_near(table, hero, "monster", reach):
        monster = sight.appear(table, hidden)
        table.gain(monster, "dormant")
        table.tell(hero, f"{hero} senses {monster}.")

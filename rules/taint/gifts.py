"""What several gifts share: who bears them, their order, how often they work, what they sense."""

from collections.abc import Callable

from questlog.authoring import ROOM, Feature, Figure, Table, Until, bestiary, distance
from questlog.rules.heroquest.api import BLACK, appear, book_in_use, combat_die

# The order of triggers that fall together, as taint.base.timing rules it.
RELISH_HEAL, RELISH_HARM, STEAL, CHANNEL, FORCED_MOVE = range(1, 6)  # As a turn starts.
BLOODTHIRST, RESIST_PAIN = range(1, 3)  # As it ends.
MAGGOTS, PUSTULES, WITHER = range(1, 4)  # On being wounded.


def bearers(table: Table, name: str) -> list[Figure]:
    return [figure for figure in table.figures() if table.effect(figure, name)]


def once(table: Table, hero: Figure, name: str, until: Until) -> None:
    """Use up something that works once a turn or once a quest. Refuses a second use.

    It is an effect and not a tally, because an effect can be kept secret.
    """
    if table.effect(hero, f"_used-{name}"):
        table.refuse(f"{hero} has used {name} this {until.removesuffix('-end')}.")
    with table.secretly(table.rule_audience):
        table.gain(hero, f"_used-{name}", until)


def roar(table: Table, hero: Figure, name: str, effect: str) -> None:
    once(table, hero, name, Until.QUEST_END)
    everyone = table.option("roar-affects") == "all-others"
    hearers = table.others(hero) if everyone else table.enemies(hero)
    nouns = ("black-shield", "black", "shield")
    for figure in table.space.who(ROOM, hero, hearers):
        if table.count(figure, name, combat_die(table), 1, BLACK, nouns):
            table.gain(figure, effect)
    if not table.mapped:
        table.remind(hero, "Unnamed monsters in the room miss a turn on a black shield too.")


def unknown_to_us(table: Table, hero: Figure, reminder: str) -> bool:
    """With a quest book, only the GM knows what is hidden, and is reminded to look."""
    if unknown := book_in_use(table):
        table.remind(hero, reminder)
    return unknown


def hidden_near(
    table: Table, hero: Figure, kind: str, reach: Callable[[Feature], int]
) -> list[Feature]:
    here, hidden = table.place_of(hero), table.features.of(kind, hidden=True)
    near = (f for f in hidden if here and distance(here, f.places[0]) <= reach(f))
    return sorted(near, key=lambda feature: feature.places)


def sense(table: Table, hero: Figure, reach: Callable[[tuple[str, ...]], int]) -> None:
    """Put out hidden monsters, within the `reach` for their tags. They do nothing until seen."""
    near = hidden_near(table, hero, "monster", lambda f: reach(bestiary.lurker_tags(table, f)))
    for hidden in near:
        monster = appear(table, hidden)
        table.gain(monster, "dormant")
        table.tell(hero, f"{hero} senses {monster}.")

"""What several gifts have in common: who bears them, and how often they can be used."""

from questlog.authoring import ROOM, Figure, Table, Until
from questlog.rules.heroquest.api import BLACK, combat_die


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

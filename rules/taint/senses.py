"""Sensing what is hidden."""

from collections.abc import Callable

from questlog.authoring import Feature, Figure, Table, bestiary, distance
from questlog.rules.heroquest.api import appear, book_in_use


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

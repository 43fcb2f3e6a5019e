"""Carrying on a game that the first version of the pack last played."""

from questlog.engine.table import Table
from questlog.events.parts import EVERYONE, NOBODY
from questlog.rules.sword_sorcery import cards, enemies
from questlog.rules.sword_sorcery.components import Card
from questlog.rules.sword_sorcery.pack import pack
from questlog.rules.sword_sorcery.terms import PARTY


# FOR THE LEAD: this belongs in rules/format1.py.
@pack.upgrade
def restate(table: Table, version: str) -> None:
    """What the table said of its cards was kept in markers, and a hidden enemy was a "lurker"."""
    for marker, said in table.markers(PARTY).items():
        if marker.startswith("_enemy-") and "=" in said:
            pairs = [word.partition("=") for word in said.split()]
            numbers = {stat: int(n) for stat, _, n in pairs if n}
            tags = [tag for tag, _, n in pairs if not n]
            enemies.describe(table, marker.removeprefix("_enemy-"), numbers, tags, EVERYONE)
        elif marker.startswith("_"):
            kind, activity, cooldown, *tags = said.split()
            card = Card(kind=kind, activity=activity, cooldown=int(cooldown), tags=tuple(tags))
            cards.describe(table, marker[1:], card)
    with table.secretly(NOBODY):
        for lurker in table.features.of("lurker", hidden=True):
            enemies.post(table, lurker.label, lurker.places[0], lurker.id)

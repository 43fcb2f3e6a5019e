"""The treasure deck and the wandering monster."""

from collections.abc import Sequence

from questlog.engine import api as ql
from questlog.engine.api import Figure, Table, bestiary, inventory, life, turns
from questlog.rules.heroquest import combat, edition, sight
from questlog.rules.heroquest.components import BOX, TreasureCard

DECK = "treasure"
WANDERING = "_wandering"  # The quest's secret effect, whose source has a kind for each monster.
MOST_WANDERERS = 12


def shuffle_deck(table: Table) -> None:
    with table.citing(f"hq.treasure.{edition.edition_name(table)}"):
        table.decks.clear(DECK)
        table.decks.shuffle_in(DECK, edition.deck(table))


def draw(table: Table, hero: Figure) -> None:
    if not table.decks.size(DECK):
        return table.say(hero, "The treasure deck is empty.")
    with table.citing(f"hq.treasure.{edition.edition_name(table)}"):
        name = table.draw(hero, DECK)
        by_name = TreasureCard(item=name)  # The GM may add cards by name.
        card = BOX(table).treasure.get(name, by_name)
        if card.returns and table.in_force("hq.treasure.return"):
            with table.citing("hq.treasure.return"):
                table.decks.shuffle_in(DECK, [name])
        times = table.total(hero, "gold", card.gold_dice) if card.gold_dice else 1
        inventory.find_money(table, hero, card.gold * times)
        if card.item:
            inventory.find(table, hero, ql.slug(card.item))
        if card.effect:
            table.gain(hero, ql.slug(card.effect))
        life.wound(table, hero, card.wounds, cause=name)
        if card.ends_turn:
            turns.cut_short(table, hero)
    return wander(table, hero) if card.wandering else None


def name_wanderers(table: Table, group: Sequence[str]) -> None:
    with table.secretly():
        table.gain(ql.QUEST, WANDERING, source=" ".join(group))


def _wanderers(table: Table) -> list[str]:
    if named := table.effect(ql.QUEST, WANDERING):
        return named.source.split()
    text = "Which is this quest's wandering monster?"
    with table.secretly():  # The choice includes kinds that nobody has met yet.
        kind = table.choose(ql.QUEST, "wandering", text, list(bestiary.kinds(table)), ql.GM)
    name_wanderers(table, [kind])
    return [kind]


def wander(table: Table, hero: Figure, kind: str = "") -> None:
    """Bring on one monster of a kind, or else the quest's wandering monsters."""
    with table.citing("hq.search.wandering"):
        for each in [kind] if kind else _wanderers(table):
            if table.in_play(hero):
                _pounce(table, hero, each)


def _pounce(table: Table, hero: Figure, kind: str) -> None:
    place = sight.nearest_free(table, table.place_of(hero)) if table.mapped else ""
    if table.mapped and not place:
        table.say(hero, "There is no room for the wandering monster.")
        return
    table.say(hero, "A wandering monster appears.")
    monster = bestiary.summon(table, kind, place)
    if table.space.allows(ql.BESIDE, monster, hero):
        combat.main_attack(table, monster, hero)

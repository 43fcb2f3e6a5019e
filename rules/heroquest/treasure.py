"""The treasure deck and the wandering monster."""

from questlog.engine.notation import slug
from questlog.engine.table import Table
from questlog.engine.table.space import BESIDE
from questlog.engine.tabletop import inventory
from questlog.engine.tabletop.bestiary import kinds, summon
from questlog.engine.tabletop.life import wound
from questlog.events.parts import GM, QUEST, Figure
from questlog.rules.heroquest import sight
from questlog.rules.heroquest.combat import main_attack
from questlog.rules.heroquest.components import BOX, TreasureCard
from questlog.rules.heroquest.edition import deck, edition_name
from questlog.rules.heroquest.turns import cut_short

DECK = "treasure"
WANDERING = "_wandering"  # The quest's secret effect, whose source is the kind of monster.


def shuffle_deck(table: Table) -> None:
    with table.citing(f"hq.treasure.{edition_name(table)}"):
        table.decks.clear(DECK)
        table.decks.shuffle_in(DECK, deck(table))


def draw(table: Table, hero: Figure) -> None:
    if not table.decks.size(DECK):
        return table.say(hero, "The treasure deck is empty.")
    with table.citing(f"hq.treasure.{edition_name(table)}"):
        name = table.draw(hero, DECK)
        by_name = TreasureCard(item=name)  # The GM may add cards by name.
        card = BOX(table).treasure.get(name, by_name)
        if card.returns and table.in_force("hq.treasure.return"):
            with table.citing("hq.treasure.return"):
                table.decks.shuffle_in(DECK, [name])
        times = table.total(hero, "gold", card.gold_dice) if card.gold_dice else 1
        inventory.find_money(table, hero, card.gold * times)
        if card.item:
            inventory.find(table, hero, slug(card.item))
        if card.effect:
            table.gain(hero, slug(card.effect))
        wound(table, hero, card.wounds, cause=name)
        if card.ends_turn:
            cut_short(table, hero)
    return wander(table, hero) if card.wandering else None


def name_wanderer(table: Table, kind: str) -> None:
    with table.secretly():
        table.gain(QUEST, WANDERING, source=kind)


def wander(table: Table, hero: Figure, kind: str = "") -> None:
    with table.citing("hq.search.wandering"):
        if not kind and not table.effect(QUEST, WANDERING):
            text = "Which is this quest's wandering monster?"
            name_wanderer(table, table.choose(QUEST, "wandering", text, list(kinds(table)), GM))
        named = table.effect(QUEST, WANDERING)
        place = sight.nearest_free(table, table.place_of(hero)) if table.mapped else ""
        if table.mapped and not place:
            return table.say(hero, "There is no room for the wandering monster.")
        table.say(hero, "A wandering monster appears.")
        monster = summon(table, kind or (named.source if named else ""), place)
        if table.space.allows(BESIDE, monster, hero):
            main_attack(table, monster, hero)
    return None

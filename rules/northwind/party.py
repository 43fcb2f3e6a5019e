"""What these rules add to a hero in a party file."""

from attrs import frozen

from questlog.authoring import Enrolment, Figure, Form, Table, inventory, slug
from questlog.rules.northwind import decks, enemies, fishing, legends
from questlog.rules.northwind.components import BOX, OWN
from questlog.rules.northwind.pack import pack
from questlog.rules.northwind.phases import ATTEMPTS, NEEDED
from questlog.rules.sword_sorcery.api import RANK, TALENT, TOP_RANK


@frozen
class Saga:
    """`omen` is the condition on its front. `cooked` and `extra_talent` name cards held."""

    omen: str = ""
    extra_talent: str = ""
    cooked: tuple[str, ...] = ()


def join(table: Table, form: Enrolment, saga: Saga) -> None:
    hero = form.figure
    if saga.omen:
        fronts = dict.fromkeys([omen.when for omen in BOX(table).omen_cards.values()] + [OWN])
        decks.show_omen(table, hero, form.known("omen", "Omen condition", saga.omen, fronts))
    if len(legends.legendary(table, hero, TALENT)) > 1:
        form.problem("cards", "a hero has one Soulrank VII Talent at most.")
    if saga.extra_talent:
        talents = [item.name for item in table.items(hero, TALENT)] + [OWN]
        talent = form.known("extra_talent", "Talent", saga.extra_talent, talents)
        table.mark(hero, legends.EXTRA_TALENT, talent)
    for word in saga.cooked:
        if form.known("cooked", "fish held", word, caught := fishing.creel(table, hero)) in caught:
            table.turn(hero, inventory.held(table, hero, slug(word)), fishing.COOKED)
    if table.counter(hero, RANK) >= TOP_RANK:
        form.source.check()  # Mistakes are told before a legend is asked to choose cards.


def write(table: Table, hero: Figure) -> Saga:
    markers = table.markers(hero)
    cooked = tuple(item.name for item in table.items(hero, state=fishing.COOKED))
    return Saga(markers.get(decks.OMEN_FRONT, ""), markers.get(legends.EXTRA_TALENT, ""), cooked)


def covers(table: Table, hero: Figure, name: str) -> bool:
    """These counters end with the cast or the quest, so the file leaves them out."""
    return name in (ATTEMPTS, NEEDED, enemies.IMAGE, enemies.GROWTH)


pack.use(Form(Saga, join, write, covers))

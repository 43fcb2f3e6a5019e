"""What a Journey carries over, what it sells, and the Soulrank floor of Act II."""

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.modifiers import Query
from questlog.events.parts import HERO, QUEST, Figure
from questlog.rules.northwind.box import BOX, act_two, pack
from questlog.rules.sword_sorcery import body, gear
from questlog.rules.sword_sorcery.box import CROWNS, RANK, TURN, WOUNDS, on_journey
from questlog.rules.sword_sorcery.moments import Died, QuestBegun, Recovering, Ticking

FLOOR = 3


@pack.veto(Recovering, "northwind.journey.carry-over")
def no_rest(table: Table, hero: Figure, _: Recovering) -> str | None:
    ailing = table.counter(hero, WOUNDS) or body.body_conditions(table, hero)
    return f"{hero}'s wounds and Body Conditions are carried on." if ailing else None


@pack.veto(Ticking, "northwind.journey.carry-over")
def carried_in(table: Table, hero: Figure, _: Ticking) -> str | None:
    first = table.counter(QUEST, "round") == 1 and HERO in hero.tags
    waits = first and table.option("carried-conditions") == "last-first-round"
    return f"{hero}'s conditions last through the first round." if waits else None


def pay(table: Table, hero: Figure, price: int) -> None:
    if (purse := table.counter(hero, CROWNS)) < price:
        table.refuse(f"That costs {price} crowns, and {hero} has {purse}.")
    table.add(hero, CROWNS, -min(price, purse))


@pack.verb("inn", "northwind.journey.healing", step="trade")
def inn(table: Table, hero: Figure) -> None:
    """On a Journey, pay to heal every wound."""
    if not table.counter(hero, WOUNDS):
        table.refuse(f"{hero} is unhurt.")
    pay(table, hero, BOX(table).northwind.inn)
    body.heal(table, hero)


@pack.verb("healer", "northwind.journey.healing", step="trade")
def healer(table: Table, hero: Figure) -> None:
    """On a Journey, pay to lose every Body Condition."""
    if not body.body_conditions(table, hero):
        table.refuse(f"{hero} has no Body Condition.")
    pay(table, hero, BOX(table).northwind.healer)
    body.cure(table, hero)


POLE = params.one_of(
    "item",
    lambda table, _: BOX(table).poles,
    valid=lambda table, _: [*BOX(table).poles, *BOX(table).soul_weapon_cards],
)


@pack.verb("buy", "northwind.fishing.pole", POLE, step="trade")
def buy(table: Table, hero: Figure, name: str) -> None:
    """On a Journey, buy a Pole at an Emporium."""
    if name not in BOX(table).poles:
        table.refuse("Soul Weapons are not for sale.", "northwind.soul-weapon.acquire")
    pay(table, hero, gear.card(table, name).price)
    gear.receive(table, hero, name)


@pack.on(Died, "northwind.journey.death")
def rise_again(table: Table, figure: Figure, _: Died) -> None:
    if on_journey(table) and HERO in figure.tags:
        hero = table.place(figure)
        if table.option("journey-revival-hp") == "one":
            table.set_counter(hero, WOUNDS, table.stat(hero, "hp") - 1)
        table.advance(TURN, "offer", hero)


@pack.on(QuestBegun, "northwind.soulrank.minimum")
def raise_to_the_floor(table: Table, hero: Figure, _: QuestBegun) -> None:
    if act_two(table) and table.counter(hero, RANK) < FLOOR:
        body.set_rank(table, hero, FLOOR)


@pack.modifier("lowest-rank", "northwind.soulrank.floor")
def floor(table: Table, hero: Figure, _: Query) -> Change | None:
    return Change("set", FLOOR) if act_two(table) else None


@pack.modifier("resurrection-cost", "northwind.soulrank.resurrect")
def at_the_floor(table: Table, hero: Figure, _: Query) -> Change | None:
    return Change("set", FLOOR) if act_two(table) and table.counter(hero, RANK) <= FLOOR else None

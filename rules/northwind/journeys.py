"""What a Journey carries over, its shops, inns and healers, and the Soulrank floor of Act II."""

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Table, inventory, life, turns, words
from questlog.rules.northwind import fishing, weapons
from questlog.rules.northwind.components import BOX
from questlog.rules.northwind.pack import act_two, pack
from questlog.rules.sword_sorcery import api as ss
from questlog.rules.sword_sorcery.api import RANK

FLOOR = 3


@pack.veto(ql.Recovering, "northwind.journey.carry-over")
def no_rest(table: Table, hero: Figure, _: ql.Recovering) -> str | None:
    ailing = table.counter(hero, ss.WOUNDS) or ss.body_conditions(table, hero)
    return f"{hero}'s wounds and Body Conditions are carried on." if ailing else None


@pack.veto(ss.Ticking, "northwind.journey.carry-over")
def carried_in(table: Table, hero: Figure, _: ss.Ticking) -> str | None:
    first = turns.round_number(table) == 1 and ql.HERO in hero.tags
    waits = first and table.option("carried-conditions") == "last-first-round"
    return f"{hero}'s conditions last through the first round." if waits else None


def _wares(table: Table) -> list[str]:
    """Soul Weapons are among them so that a buyer is told why they cannot be had."""
    box = BOX(table)
    return list(dict.fromkeys([*box.poles, *ss.EMPORIUM.wares(table), *box.soul_weapon_cards]))


def _not_for_sale(table: Table, name: str) -> ql.Objection | None:
    if weapons.soul_weapon(table, name):
        return ql.Objection("Soul Weapons are not for sale.", "northwind.soul-weapon.acquire")
    return None


def _unsellable(table: Table, hero: Figure, name: str) -> ql.Objection | None:
    if inventory.held(table, hero, name).state == fishing.COOKED:
        return ql.Objection("The market buys only raw fish.", "northwind.fishing.sell")
    return _not_for_sale(table, name)


def _offer(table: Table, name: str) -> int:
    fish = BOX(table).fish_cards.get(name)
    return fish.price if fish else ss.EMPORIUM.list_price(table, name) // 2


def _appraise(table: Table, hero: Figure, name: str) -> int | None:
    if name not in fishing.creel(table, hero):
        return None
    return table.ask_number(hero, "price", f"How many crowns is the {words(name)} worth?", 0, 9999)


pack.use(
    evolve(
        ss.EMPORIUM,
        rule="northwind.fishing.pole",
        wares=_wares,
        objection=lambda table, hero, name: _not_for_sale(table, name),
        sale_rule="northwind.fishing.sell",
        offer=_offer,
        unsellable=_unsellable,
        appraise=_appraise,
        loot=fishing.creel,
    )
)


@pack.verb("inn", "northwind.journey.healing", step="trade")
def inn(table: Table, hero: Figure) -> None:
    """On a Journey, pay to heal every wound."""
    if not table.counter(hero, ss.WOUNDS):
        table.refuse(f"{hero} is unhurt.")
    inventory.spend_money(table, hero, BOX(table).northwind.inn)
    life.heal(table, hero, cause="inn")


@pack.verb("healer", "northwind.journey.healing", step="trade")
def healer(table: Table, hero: Figure) -> None:
    """On a Journey, pay to lose every Body Condition."""
    if not ss.body_conditions(table, hero):
        table.refuse(f"{hero} has no Body Condition.")
    inventory.spend_money(table, hero, BOX(table).northwind.healer)
    ss.cure(table, hero)


@pack.on(ql.Died, "northwind.journey.death", order=1)
def rise_again(table: Table, figure: Figure, _: ql.Died) -> None:
    if ss.on_journey(table) and ql.HERO in figure.tags:
        hero = table.place(figure)
        if table.option("journey-revival-hp") == "one":
            life.lose_life(table, hero, life.left(table, hero) - 1, cause="resurrection")


@pack.on(ql.QuestBegun, "northwind.soulrank.minimum")
def raise_to_the_floor(table: Table, hero: Figure, _: ql.QuestBegun) -> None:
    if act_two(table) and table.counter(hero, RANK) < FLOOR:
        ss.set_rank(table, hero, FLOOR)


@pack.modifier("lowest-rank", "northwind.soulrank.floor")
def floor(table: Table, hero: Figure, _: Query) -> Change | None:
    return Change("set", FLOOR) if act_two(table) else None


@pack.modifier("resurrection-cost", "northwind.soulrank.resurrect")
def at_the_floor(table: Table, hero: Figure, _: Query) -> Change | None:
    return Change("set", FLOOR) if act_two(table) and table.counter(hero, RANK) <= FLOOR else None

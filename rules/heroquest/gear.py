"""Equipment and potions: buying, wearing, handing over and drinking."""

from collections.abc import Iterator, Sequence

from questlog.engine.commands import params
from questlog.engine.commands.params import one_of, whole_number
from questlog.engine.content.traits import Change
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.table.effects import Gained, Lost
from questlog.engine.table.holdings import ban_on
from questlog.engine.table.modifiers import Query
from questlog.engine.table.space import BESIDE
from questlog.events.errors import Refused
from questlog.events.parts import HERO, READY, STOWED, Figure, ItemState
from questlog.projections.state import Item
from questlog.rules.heroquest.body import heal
from questlog.rules.heroquest.box import ACTIVE, ROUND, TURN, pack
from questlog.rules.heroquest.edition import edition, trait
from questlog.rules.heroquest.moments import Trading

WORN_SINGLY = ("helmet", "shield", "body-armour")


def number(table: Table, name: str, which: str) -> int:
    return trait(table, name).numbers.get(which, 0)


def _protect_with(name: str) -> None:
    """The editions disagree on these, so they have numbers where others have modifiers."""

    @pack.modifier("defend", pack.data.traits[name].rule, having=name)
    def protection(table: Table, figure: Figure, _: Query) -> Change | None:
        if any(row.stat == "defend" for row in trait(table, name).modifiers):
            return None  # The table's own content has said what it does.
        armour = number(table, name, "armour")
        return Change("set", armour) if armour else Change("add", number(table, name, "defend"))


for _name in ("chain-mail", "plate", "rock-skinned"):
    _protect_with(_name)


def hands(table: Table, hero: Figure) -> int:
    return table.stat(hero, "hands", base=2)


def unfit(table: Table, hero: Figure, name: str) -> tuple[str, str] | None:
    """The rule and reason, if a hero may not use a piece of equipment."""
    item = trait(table, name)
    if item.kind != "gear":
        return None
    for_wizard = "wizard-only" in item.tags
    if "any-hero" not in item.tags and for_wizard != ("wizard" in hero.tags):
        return item.rule, f"The {hero.kind} cannot use the {name}."
    if ban := ban_on(table, hero, *item.tags):
        return ban[0], f"{hero} cannot use the {name} because of {ban[1]}."
    return None


def _clashes(table: Table, hero: Figure, name: str, other: str) -> bool:
    """Several weapons may be at hand at once, but a shield leaves only one hand to use them."""
    tags, others = table.tags(name), table.tags(other)
    if any(tag in tags and tag in others for tag in WORN_SINGLY):
        return True
    needed = number(table, name, "hands") + number(table, other, "hands")
    return "shield" in (*tags, *others) and needed > hands(table, hero)


def _in_the_way(table: Table, hero: Figure, name: str) -> list[Item]:
    return [i for i in table.items(hero, "gear", READY) if _clashes(table, hero, name, i.name)]


@pack.unfit
def _objection(table: Table, hero: Figure, name: str) -> tuple[str, str] | None:
    if name not in table.book.traits or HERO not in hero.tags:
        return None
    if objection := unfit(table, hero, name):
        return objection
    if rivals := _in_the_way(table, hero, name):
        return "hq.combat.gear", f"{hero} cannot use the {name} with the {rivals[0].name}."
    return None


def receive(table: Table, hero: Figure, name: str) -> None:
    """Give an item: ready if it can be used alongside what is worn, and otherwise stowed."""
    usable = not unfit(table, hero, name) and not _in_the_way(table, hero, name)
    table.give(hero, name, READY if usable else STOWED)


@pack.on(Gained, "hq.combat.gear")
@pack.on(Lost, "hq.combat.gear")
def shed_gear(table: Table, hero: Figure, change: Gained | Lost) -> None:
    """An effect may force equipment off. It is kept."""
    for item in table.items(hero, "gear", READY) if change.effect in table.book.traits else ():
        crowded = "shield" in table.tags(item.name) and len(_in_the_way(table, hero, item.name)) > 1
        if (problem := unfit(table, hero, item.name)) or crowded:
            with table.citing(problem[0] if problem else "hq.combat.gear"):
                table.turn(hero, item, STOWED)


def held(kind: str, state: ItemState | None = None) -> Param:
    def names(table: Table, hero: Figure) -> list[str]:
        return list(dict.fromkeys(item.name for item in table.items(hero, kind, state)))

    return one_of(f"{state} {kind or 'item'}".strip().replace(" ", "-"), names)


def _item(table: Table, hero: Figure, name: str, state: ItemState | None = None) -> Item:
    item = table.item(hero, name, state)
    assert item, "the parameter offers only what is held"
    return item


def _must_have_time(table: Table, hero: Figure) -> None:
    if table.phase(ROUND) != "town" and table.phase(TURN, hero) not in ACTIVE:
        table.refuse(f"{hero} can do that only in their own turn, or in town.", "hq.turn.structure")


@pack.verb("equip", "hq.combat.gear", held("gear", STOWED), order=8)
def equip(table: Table, hero: Figure, name: str) -> None:
    """Put on or take up stowed equipment, stowing whatever is in its way."""
    _must_have_time(table, hero)
    if problem := unfit(table, hero, name):
        table.refuse(problem[1], problem[0])
    for item in _in_the_way(table, hero, name):
        table.turn(hero, item, STOWED)
    table.turn(hero, _item(table, hero, name, STOWED), READY)


@pack.verb("stow", "hq.combat.gear", held("gear", READY), order=8)
def stow(table: Table, hero: Figure, name: str) -> None:
    """Take equipment off, and keep it."""
    _must_have_time(table, hero)
    table.turn(hero, _item(table, hero, name, READY), STOWED)


def _must_be_within_reach(table: Table, hero: Figure, friend: Figure) -> None:
    _must_have_time(table, hero)
    if HERO not in friend.tags or friend.id == hero.id:
        raise Refused("rule", f"{friend} is not another hero.", table.rule)
    if table.phase(ROUND) != "town" and not table.space.allows(BESIDE, hero, friend):
        table.refuse(f"{friend} is not beside {hero}.")


@pack.verb("give", "hq.combat.gear", held(""), params.FIGURE, listed=False)
def give(table: Table, hero: Figure, name: str, friend: Figure) -> None:
    """Hand an item to a hero beside you, or to any hero in town."""
    _must_be_within_reach(table, hero, friend)
    item = table.item(hero, name, STOWED) or _item(table, hero, name)
    if item.kind == "spell":
        table.refuse("A spell cannot be handed over.", "hq.spell.draft")
    table.take(hero, item)
    receive(table, friend, name)


def _spend_gold(table: Table, hero: Figure, amount: int) -> None:
    if (gold := table.counter(hero, "gold")) < amount:
        table.refuse(f"That takes {amount} gold, and {hero} has {gold}.")
    table.add(hero, "gold", -min(gold, amount))


@pack.verb("pay", "hq.quest.end", whole_number("GOLD", 1), params.FIGURE, listed=False)
def pay(table: Table, hero: Figure, amount: int, friend: Figure) -> None:
    """Hand gold to a hero beside you, or to any hero in town."""
    _must_be_within_reach(table, hero, friend)
    _spend_gold(table, hero, amount)
    table.add(friend, "gold", amount)


def for_sale(table: Table, hero: Figure | None = None) -> list[str]:
    priced = (name for name, item in table.book.traits.items() if "price" in item.numbers)
    return [name for name in priced if name not in edition(table).unsold]


def _wares(table: Table, hero: Figure) -> Iterator[Sequence[str]]:
    return ([name] for name in for_sale(table) if not table.item(hero, name))


@pack.verb(
    "buy",
    "hq.quest.end",
    one_of("item", for_sale),
    params.FIGURE.optional("for"),
    step="shop",
    offers=_wares,
)
def buy(table: Table, buyer: Figure, name: str, friend: Figure | None) -> None:
    """Buy equipment in town. Bought `for` another hero, it is paid with that hero's gold."""
    owner = friend or buyer
    table.action.must_control(owner)
    table.check(Trading(buyer))
    if problem := unfit(table, owner, name):
        table.refuse(problem[1], problem[0])
    with table.citing(table.book.traits[name].rule):
        _spend_gold(table, owner, number(table, name, "price"))
        receive(table, owner, name)


def heals(table: Table, name: str) -> bool:
    return number(table, name, "heal") > 0 or number(table, name, "heal-dice") > 0


def bestow(table: Table, figure: Figure, name: str) -> None:
    """The healing or the lasting effect of a potion or a spell."""
    dice = number(table, name, "heal-dice")
    rolled = table.total(figure, "healing", dice) if dice else 0
    heal(table, figure, number(table, name, "heal") + rolled)
    for tag in table.tags(name)[-1:]:
        if tag in table.book.traits:
            table.gain(figure, tag, trait(table, tag).until)


@pack.verb("drink", "hq.potion", held("potion"), order=6)
def drink(table: Table, hero: Figure, name: str) -> None:
    """Drink a potion, in anyone's turn."""
    table.take(hero, _item(table, hero, name))
    bestow(table, hero, name)

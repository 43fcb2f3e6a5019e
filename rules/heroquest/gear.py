"""What armour and potions do, and equipment that an effect forces off."""

from collections.abc import Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Table, inventory, life, matching
from questlog.engine.tabletop.overrides.numbers import adjust
from questlog.rules.heroquest import armoury, own_cards
from questlog.rules.heroquest.edition import number, trait
from questlog.rules.heroquest.pack import pack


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


@pack.on(ql.Gained, "hq.combat.gear")
@pack.on(ql.Lost, "hq.combat.gear")
def shed_gear(table: Table, hero: Figure, change: ql.Gained | ql.Lost) -> None:
    """An effect may force equipment off. It is kept."""
    if change.effect not in table.book.traits:
        return
    for item in table.items(hero, "gear", ql.READY):
        rivals = armoury.in_the_way(table, hero, item.name)  # A shield is one of its own.
        crowded = "shield" in table.tags(item.name) and len(rivals) > 1
        if (problem := inventory.unfit(table, hero, item.name)) or crowded:
            with table.citing(problem.rule if problem else "hq.combat.gear"):
                table.turn(hero, item, ql.STOWED)


def heals(table: Table, name: str) -> bool:
    return number(table, name, "heal") > 0 or number(table, name, "heal-dice") > 0


def bestow(table: Table, figure: Figure, name: str, by: Figure) -> None:
    """The healing or the lasting effect of a potion or a spell."""
    dice = number(table, name, "heal-dice")
    rolled = table.total(figure, "healing", dice) if dice else 0
    life.heal(table, figure, number(table, name, "heal") + rolled, by=by, cause=name)
    life.heal(table, figure, number(table, name, "mind"), "mind", by=by, cause=name)
    for stat, until in own_cards.BOOSTS.items():
        if amount := number(table, name, stat):
            adjust(table, figure, stat, "add", amount, until)
    for tag in table.tags(name)[-1:]:
        if tag in table.book.traits:
            table.gain(figure, tag, trait(table, tag).until)


def _potions(table: Table, hero: Figure) -> list[str]:
    return list(dict.fromkeys(item.name for item in table.items(hero, "potion")))


def _any_potion(table: Table, _: object) -> list[str]:
    return table.book.names_of("potion")


def _match_potion(table: Table, hero: Figure, words: Sequence[str]) -> ql.Match | None:
    """The healing-potion is also a "potion of healing"."""
    known = _any_potion(table, hero)
    spellings = {f"potion-of-{name.removesuffix('-potion')}": name for name in known}
    spellings |= {name: name for name in known}
    return matching.whole(words, spellings) or matching.find("potion", words, _potions(table, hero))


POTION = evolve(ql.one_of("potion", _potions, valid=_any_potion), match=_match_potion)


@pack.verb("drink", "hq.potion", POTION, order=6)
def drink(table: Table, hero: Figure, name: str) -> None:
    """Drink a potion, in anyone's turn."""
    potion = inventory.held(table, hero, name)
    with inventory.using(table, hero, name):
        table.take(hero, potion)
    bestow(table, hero, name, hero)

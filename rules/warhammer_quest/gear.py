"""What warriors carry: readying it, handing it over, using it up and breaking it."""

from collections.abc import Iterator, Sequence

from questlog.engine.commands import params
from questlog.engine.content.traits import Change
from questlog.engine.table import Table
from questlog.engine.table.holdings import ban_on, holdings
from questlog.engine.table.modifiers import Query
from questlog.engine.table.space import TOUCHING
from questlog.engine.tabletop.markets import number
from questlog.events.errors import Refused
from questlog.events.parts import READY, STOWED, Figure
from questlog.projections.state import Item
from questlog.rules.warhammer_quest.body import heal, missing
from questlog.rules.warhammer_quest.box import WARRIORS, pack, under_way, warriors
from questlog.rules.warhammer_quest.moments import Damaged, Draft, Falling, Healing, Using
from questlog.rules.warhammer_quest.turns import BLOWS

SLOTS = {"weapon", "bow", "body", "shield", "helmet", "cloak"}  # One of each is ready at a time.
ROPE_BREAKS_ON = 2


def belongings(table: Table, figure: Figure, tag: str = "") -> list[Item]:
    things = (item for item in table.items(figure) if item.kind != "spell")
    return [item for item in things if not tag or tag in table.tags(item.name)]


def _rivals(table: Table, figure: Figure, name: str) -> list[Item]:
    """The ready items that cannot be used together with this one."""

    def clash(a: set[str], b: set[str]) -> bool:
        return bool(a & b & SLOTS) or ({"two-handed", "shield"} <= a | b)

    tags = set(table.tags(name))
    return [i for i in table.items(figure, state=READY) if clash(tags, set(table.tags(i.name)))]


@pack.unfit
def _objection(table: Table, figure: Figure, name: str) -> tuple[str, str] | None:
    if rivals := _rivals(table, figure, name):
        return "whq.warrior.kit", f"{figure} cannot use the {name} with the {rivals[0].name}."
    return None


def _shunned(table: Table, figure: Figure, name: str) -> tuple[str, str] | None:
    return ban_on(table, figure, name, *table.tags(name))


def receive(table: Table, figure: Figure, name: str) -> None:
    stowed = _rivals(table, figure, name) or _shunned(table, figure, name)
    table.give(figure, name, STOWED if stowed else READY)


def _names(table: Table, figure: Figure) -> list[str]:
    return list(dict.fromkeys(item.name for item in belongings(table, figure)))


ITEM = params.one_of("item", _names)


@pack.verb("ready", "whq.warrior.kit", ITEM, step="rummage", order=8)
def ready(table: Table, figure: Figure, name: str) -> None:
    """Take up a stowed weapon or piece of armour, and stow what it replaces."""
    if not (item := table.item(figure, name, STOWED)):
        raise Refused("rule", f"{figure} has no stowed {name}.", table.rule)
    if ban := _shunned(table, figure, name):
        table.refuse(f"{figure} will not use {name}, being {ban[1]}.", ban[0])
    if table.counter(figure, BLOWS):
        table.refuse(f"{figure} cannot change gear between attacks.")
    for rival in _rivals(table, figure, name):
        table.turn(figure, rival, STOWED)
    table.turn(figure, item, READY)


def _must_touch(table: Table, figure: Figure, other: Figure) -> None:
    if other.side != WARRIORS:
        table.refuse(f"{other} is not one of the party.")
    if (
        other.id != figure.id
        and under_way(table)
        and not table.space.allows(TOUCHING, figure, other)
    ):
        table.refuse(f"{other} is not next to {figure}.")


@pack.verb("give", "whq.warrior.kit", ITEM, params.FIGURE, step="rummage", listed=False)
def give(table: Table, figure: Figure, name: str, other: Figure) -> None:
    """Hand something, such as the lantern, to a neighbour."""
    _must_touch(table, figure, other)
    item = table.item(figure, name, STOWED) or table.item(figure, name, READY)
    if not item or other.id == figure.id:
        raise Refused("rule", f"{figure} cannot hand {name} to {other}.", table.rule)
    table.take(figure, item)
    receive(table, other, name)


def _uses(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    for name in _names(table, figure):
        if "usable" in table.tags(name):
            yield from ((name, w.id) if w.id != figure.id else (name,) for w in warriors(table))


@pack.verb(
    "use", "whq.shop.general", ITEM, params.FIGURE.optional(), step="rummage", offers=_uses, order=7
)
def use(table: Table, figure: Figure, name: str, patient: Figure | None) -> None:
    """Use a potion, bandages or the like on oneself or a neighbour. `use rope` tests the rope."""
    patient, item = patient or figure, table.item(figure, name, READY)
    if not item or not {"usable", "rope"} & set(table.tags(name)):
        raise Refused("rule", f"{figure} has no {name} that can be used like that.", table.rule)
    _must_touch(table, figure, patient)
    if amount := number(table, name, "heal"):
        if not missing(table, patient):
            table.refuse(f"{patient} is unhurt.")
        if not table.permits(lambda: table.check(Healing(figure, patient))):
            return
    with table.citing(table.book.traits[name].rule):
        using = Using(figure, name, patient, Draft())
        if not table.permits(lambda: table.check(using)):
            return
        table.announce(using)
        holds = "rope" in table.tags(name) and table.total(figure, "rope") > ROPE_BREAKS_ON
        if not using.draft.settled and not holds:
            table.take(figure, item)
            heal(table, patient, amount, figure)


def _ruin(table: Table, figure: Figure, tag: str) -> None:
    for item in belongings(table, figure, tag):
        if item.state == READY:
            with table.citing(table.book.traits[item.name].rule):
                table.say(figure, f"{figure}'s {item.name.replace('-', ' ')} is ruined.")
                table.take(figure, item)


@pack.on(Damaged, "whq.shop.armour")
def _split_by_a_six(table: Table, figure: Figure, damaged: Damaged) -> None:
    if 6 in damaged.faces:
        _ruin(table, figure, "fragile")


@pack.on(Falling, "whq.shop.armour")
def _torn_in_the_fall(table: Table, figure: Figure, _: Falling) -> None:
    _ruin(table, figure, "flimsy")


def burdens(table: Table, figure: Figure) -> dict[str, int]:
    """What each piece of armour that is worn takes off a figure's Move."""
    worn = (name for name in holdings(table, figure) if number(table, name, "burden"))
    light = {"dwarf-made"} if "dwarf" in figure.tags else set()
    return {n: number(table, n, "burden") for n in worn if light.isdisjoint(table.tags(n))}


@pack.modifier("move", "whq.shop.armour")
def _weighed_down(table: Table, figure: Figure, _: Query) -> Change | None:
    worn = burdens(table, figure)
    return Change("add", -sum(worn.values()), f"{figure.id}/{min(worn)}") if worn else None

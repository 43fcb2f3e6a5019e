"""What warriors carry: what goes together, using it up and breaking it."""

from collections.abc import Iterator, Sequence

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Table, inventory, life, stating
from questlog.rules.warhammer_quest.combat import wielded
from questlog.rules.warhammer_quest.figures import warriors
from questlog.rules.warhammer_quest.moments import Damaged, Draft, Falling, Using
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import TURN, Turn

SLOTS = {"weapon", "bow", "body", "shield", "helmet", "cloak"}  # One of each is ready at a time.
ROPE_BREAKS_ON = 2


def _rivals(table: Table, figure: Figure, name: str) -> list[ql.Item]:
    """The ready items that cannot be used together with this one."""

    def clash(a: set[str], b: set[str]) -> bool:
        return bool(a & b & SLOTS) or ({"two-handed", "shield"} <= a | b)

    tags = set(table.tags(name))
    return [i for i in table.items(figure, state=ql.READY) if clash(tags, set(table.tags(i.name)))]


def _in_the_way(table: Table, figure: Figure, name: str) -> list[ql.Item]:
    """Nothing stands in the way of a weapon that the GM states, since `take_up` makes room."""
    is_stated = table.rule == ql.OVERRIDE and name not in table.book.printed.traits
    return [] if is_stated else _rivals(table, figure, name)


def _displaced(table: Table) -> list[tuple[Figure, ql.Item]]:
    """What a warrior still holds beside a newer weapon of the table's own."""
    found = []
    for warrior in warriors(table) if table.state.stated else ():
        for name in filter(None, (wielded(table, warrior, slot) for slot in ("weapon", "bow"))):
            if name not in table.book.printed.traits:
                found += [(warrior, i) for i in _rivals(table, warrior, name) if i.name != name]
    return found


@pack.step("take-up", "whq.warrior.kit", lambda table: bool(_displaced(table)), order=-5)
def take_up(table: Table) -> None:
    for warrior, item in _displaced(table):
        table.turn(warrior, item, ql.STOWED)


pack.use(
    ql.Inventory(
        "whq.warrior.kit",
        in_the_way=_in_the_way,
        worn=("weapon", "armour", "item"),
        bound=("spell", "skill"),
        reach=ql.TOUCHING,
    )
)


def _stowed(table: Table, figure: Figure) -> list[str]:
    return [item.name for item in table.items(figure, state=ql.STOWED)]


@pack.verb("ready", "whq.warrior.kit", ql.one_of("item", _stowed), step="handle", listed=False)
def ready(table: Table, figure: Figure, name: str) -> None:
    """Another name for `equip`."""
    inventory.equip(table, figure, name)


@pack.veto(ql.Handling, "whq.warrior.kit")
def _no_change_of_gear(table: Table, figure: Figure, handling: ql.Handling) -> str | None:
    if handling.deed not in ("equip", "stow"):
        return None
    ql.must_not_be_banned(table, figure, "change gear", "ready", "equip")
    fighting = table.phase(TURN, figure) == Turn.FIGHTING
    return f"{figure} cannot change gear between attacks." if fighting else None


def _uses(table: Table, figure: Figure) -> Iterator[Sequence[str]]:
    for name in dict.fromkeys(item.name for item in inventory.belongings(table, figure, "usable")):
        yield from ((name, w.id) if w.id != figure.id else (name,) for w in warriors(table))


@pack.verb(
    "use",
    "whq.shop.general",
    inventory.BELONGING,
    ql.FIGURE.optional(),
    step="handle",
    offers=_uses,
    order=7,
)
def use(table: Table, figure: Figure, name: str, patient: Figure | None) -> None:
    """Use a potion, bandages or the like on oneself or a neighbour. `use rope` tests the rope."""
    if name not in table.book.printed.traits and "usable" not in table.tags(name):
        with table.citing(ql.OVERRIDE):
            stating.use_by_name(table, figure, name, patient)
        return
    patient, item = patient or figure, table.item(figure, name, ql.READY)
    if not item or not {"usable", "rope"} & set(table.tags(name)):
        raise ql.Refused("rule", f"{figure} has no {name} that can be used like that.", table.rule)
    inventory.must_be_within_reach(table, figure, patient)
    if amount := table.number(name, "heal"):
        if not life.missing(table, patient):
            table.refuse(f"{patient} is unhurt.")
        if not table.permits(lambda: table.check(ql.Healing(figure, patient))):
            return
    with table.citing(table.book.traits[name].rule):
        using = Using(figure, name, patient, Draft())
        if not table.permits(lambda: table.check(using)):
            return
        with inventory.using(table, figure, name, patient):
            table.announce(using)
            holds = "rope" in table.tags(name) and table.total(figure, "rope") > ROPE_BREAKS_ON
            if is_spent := not using.draft.settled and not holds:
                table.take(figure, item)
        if is_spent:
            life.heal(table, patient, amount, by=figure, cause=name)


def _ruin(table: Table, figure: Figure, tag: str) -> None:
    for item in inventory.belongings(table, figure, tag):
        if item.state == ql.READY:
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
    worn = (name for name in ql.holdings(table, figure) if table.number(name, "burden"))
    light = {"dwarf-made"} if "dwarf" in figure.tags else set()
    return {n: table.number(n, "burden") for n in worn if light.isdisjoint(table.tags(n))}


@pack.modifier("move", "whq.shop.armour")
def _weighed_down(table: Table, figure: Figure, _: Query) -> Change | None:
    worn = burdens(table, figure)
    return Change("add", -sum(worn.values()), f"{figure.id}/{min(worn)}") if worn else None

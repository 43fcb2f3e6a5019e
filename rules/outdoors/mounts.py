"""Horses, warhorses and barding. In a battle, a mount is a figure with no place of its own."""

from questlog import authoring as ql
from questlog.authoring import TOUCHING, Change, Figure, Query, Refused, Table, life, turns
from questlog.authoring.inches import BASE, place, read_base
from questlog.rules.outdoors.components import BOX
from questlog.rules.outdoors.geometry import field_of
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import MOUNTED, battle, must_be_outdoors, on_inches, test
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

RIDER_BASE = "2.0"
CHANGING = "_changing"  # An effect: the figure gets on or off at the end of its turn.
RIDERLESS = "_bolted"  # An effect of one who has got down. Its value is his mount's lost Wounds.
AT_THE_MOUNT = 3  # The highest roll that sends a blow at the mount, if they are told apart.


def animal(table: Table, warrior: Figure) -> str:
    """The best mount that a warrior has at hand."""
    return next((kind for kind in ("warhorse", "horse") if table.item(warrior, kind)), "")


def mount_of(table: Table, rider: Figure) -> Figure | None:
    return table.effect_source(rider, MOUNTED)


def _barding(table: Table, rider: Figure) -> str:
    mount = mount_of(table, rider)
    worn = [name for name in BOX(table).barding if table.has(rider, name)]
    return worn[-1] if worn and mount and mount.kind == "warhorse" else ""


def _make_room(table: Table, rider: Figure) -> None:
    field = field_of(table)
    if field.stands(rider):
        spot = field.free_spot(read_base(RIDER_BASE), field.at(rider), rider)
        if spot and spot != field.at(rider):
            table.move(rider, place(spot))


def get_on(table: Table, rider: Figure) -> None:
    kind = animal(table, rider)
    name = f"{rider.id}-{kind}".capitalize()
    mount = ql.bestiary.summon(table, kind, name=name, side=whq.BYSTANDERS)
    if waiting := table.effect(rider, RIDERLESS):
        life.start(table, mount, min(waiting.value, life.most(table, mount) - 1))
        table.lose(rider, RIDERLESS)
    if on_inches(table):
        _make_room(table, rider)
    table.mark(rider, BASE, RIDER_BASE)
    table.gain(rider, MOUNTED, source=mount.id)
    if whq.burdens(table, rider):
        table.say(rider, f"{rider}'s armour slows the {kind}.", "outdoors.mount.rider-armour")


def get_off(table: Table, rider: Figure) -> None:
    if mount := mount_of(table, rider):
        table.remove(mount, ql.GONE)
    table.lose(rider, MOUNTED)
    table.unmark(rider, BASE)


def _get_down(table: Table, rider: Figure) -> None:
    if mount := mount_of(table, rider):
        table.gain(rider, RIDERLESS, value=life.missing(table, mount))
        table.say(rider, f"The {mount.kind} waits off the table.", "outdoors.mount.horse-kick")
    get_off(table, rider)


def _change(table: Table, figure: Figure) -> None:
    if table.effect(figure, MOUNTED):
        _get_down(table, figure)
    elif animal(table, figure):
        get_on(table, figure)


def _must_have_a_mount(table: Table, figure: Figure) -> None:
    must_be_outdoors(table)
    if not table.effect(figure, MOUNTED) and not animal(table, figure):
        rule = "outdoors.mount.mule" if table.item(figure, "mule") else table.rule
        raise Refused("rule", f"{figure} has no horse on the field.", rule)


@pack.verb("mount", "outdoors.mount.mounting", step="toil", order=8)
def mount_up(table: Table, figure: Figure) -> None:
    """Spend the turn getting into the saddle."""
    _must_have_a_mount(table, figure)
    if table.effect(figure, MOUNTED):
        raise Refused("rule", f"{figure} is mounted already.", table.rule)
    dismount(table, figure)


@pack.verb("dismount", "outdoors.mount.mounting", step="toil", having=MOUNTED, order=8)
def dismount(table: Table, figure: Figure) -> None:
    """Spend the turn getting down."""
    table.gain(figure, CHANGING, ql.Until.TURN_END)


@pack.on(ql.TurnEnded, "outdoors.mount.mounting", having=CHANGING, order=10)
def _change_is_made(table: Table, figure: Figure, _: ql.TurnEnded) -> None:
    _change(table, figure)


@pack.verb("stunt", "outdoors.mount.stunts", step="prepare", listed=False)
def stunt(table: Table, figure: Figure) -> None:
    """Vault into or out of the saddle as part of the move."""
    _must_have_a_mount(table, figure)
    if test(table, figure, "initiative"):
        _change(table, figure)
        return
    _get_down(table, figure)
    turns.cut_short(table, figure)
    life.wound(table, figure, table.total(figure, "fall"), cause="fall")


@pack.on(moments.Locating, "outdoors.mount.mounting")
def _under_its_rider(table: Table, mount: Figure, locating: moments.Locating) -> None:
    locating.hosts.extend(rider for rider in table.figures() if mount_of(table, rider) == mount)


@pack.modifier("move", "outdoors.mount.speed", having=MOUNTED)
def _speed(table: Table, rider: Figure, _: Query) -> Change | None:
    mount = mount_of(table, rider)
    return Change("set", table.stat(mount, "move")) if mount else None


@pack.modifier("move", "outdoors.mount.barding", having=MOUNTED)
def _weight(table: Table, rider: Figure, _: Query) -> Change | None:
    name = _barding(table, rider)
    burden = table.number(BOX(table).barding[name], "burden") if name else 0
    return Change("add", -burden, f"{rider.id}/{name}") if burden else None


@pack.modifier("armour", "outdoors.mount.barding")
def _plates(table: Table, mount: Figure, _: Query) -> Change | None:
    if mount.side != whq.BYSTANDERS:
        return None
    riders = (warrior for warrior in whq.warriors(table) if mount_of(table, warrior) == mount)
    for name in filter(None, (_barding(table, rider) for rider in riders)):
        rows = table.book.traits[BOX(table).barding[name]].modifiers
        return Change("add", sum(row.amount for row in rows if row.stat == "armour"))
    return None


@pack.modifier("price", "outdoors.mount.barding")
def _twice_the_price(table: Table, _: Figure, query: Query) -> Change | None:
    for name, armour in BOX(table).barding.items():
        if name in query.tags:
            return Change("set", 2 * table.number(armour, "price"))
    return None


@pack.veto(ql.Attempt, "outdoors.mount.no-barding")
def _only_for_a_warhorse(table: Table, buyer: Figure, attempt: ql.Attempt) -> str | None:
    if attempt.verb != "buy" or attempt.arguments[0] not in BOX(table).barding:
        return None
    owner = attempt.arguments[-1] or buyer
    return None if table.item(owner, "warhorse") else "Only a warhorse is barded."


@pack.modifier("ws", "outdoors.mount.defence", when="defence")
def _high_in_the_saddle(table: Table, rider: Figure, _: Query) -> Change | None:
    bonus = _defence(table, rider)
    return Change("add", bonus[0], rule=bonus[1]) if bonus else None


def _defence(table: Table, rider: Figure) -> tuple[int, str] | None:
    if "rider" in rider.tags:
        return 1, "outdoors.ambush.harder-to-hit"
    if not table.effect(rider, MOUNTED) or table.option("mount-targeting") != "simple":
        return None
    barding = _barding(table, rider)
    if barding == "heavy-barding" or (barding and table.option("barding-bonus") == "any-barding"):
        return 2, "outdoors.mount.defence-barded"
    return 1, "outdoors.mount.defence"


@pack.on(moments.Aiming, "outdoors.mount.targeting", order=-3)
def _rider_or_mount(table: Table, _: Figure, aiming: moments.Aiming) -> None:
    blow = aiming.blow
    if blow.kind == whq.MELEE and not blow.sure and (bonus := _defence(table, blow.target)):
        table.say(blow.target, f"{blow.target} defends at +{bonus[0]} Weapon Skill.", bonus[1])
    apart = table.option("mount-targeting") == "separate" and not blow.sure
    mount = mount_of(table, blow.target) if apart else None
    if mount and table.total(blow.attacker, "rider-or-mount") <= AT_THE_MOUNT:
        blow.target = mount


@pack.on(moments.Falling, "outdoors.mount.targeting")
def _slain_under_him(table: Table, mount: Figure, _: moments.Falling) -> None:
    for rider in whq.warriors(table):
        if (riding := table.effect(rider, MOUNTED)) and riding.source == mount.id:
            table.lose(rider, MOUNTED)
            table.unmark(rider, BASE)
            table.discard(rider, mount.kind)


def _lash_out(table: Table, rider: Figure, mount: Figure, target: Figure) -> None:
    for dread in whq.DREADS:
        if table.stat(target, dread) and not table.effect(mount, f"_faced-{target.kind}"):
            table.say(mount, f"{mount} tests at Battle-level 0.", "outdoors.mount.fear")
            whq.face_dread(table, mount, target, dread)
    whq.strike(table, moments.Blow(mount, target, whq.MELEE))
    if not table.in_play(target):
        whq.earn(table, rider, table.stat(target, "bounty"))


@pack.on(ql.TurnEnded, "outdoors.mount.warhorse", having=MOUNTED)
def _hooves(table: Table, rider: Figure, _: ql.TurnEnded) -> None:
    mount = mount_of(table, rider)
    if not mount or not battle(table) or whq.has_toiled(table, rider) or not whq.able(table, rider):
        return
    attacks = table.stat(mount, "attacks")
    if attacks and not table.mapped and turns.spent(table, rider, whq.RESULT):
        table.remind(mount, f"Enter what {mount} does with `gm wound MONSTER N by {rider.id}`.")
        return
    for _attack in range(attacks):
        near = [foe for foe in whq.foes(table, rider) if table.space.allows(TOUCHING, rider, foe)]
        options = near if table.mapped and near else [*near, None]
        if target := table.choose(rider, "hooves", f"Whom does {mount} attack?", options):
            _lash_out(table, rider, mount, target)


@pack.verb("kick", "outdoors.mount.horse-kick", ql.FIGURE, ql.FIGURE, by=ql.GM, step="intervene")
def kick(table: Table, owner: Figure, target: Figure) -> None:
    """Have a warrior's horse kick a figure."""
    if not table.item(owner, "horse"):
        raise Refused("rule", f"{owner} has no horse.", "outdoors.mount.horse")
    damage = table.total(owner, "kick") + BOX(table).creatures["horse"].profile.get("strength", 0)
    life.wound(table, target, whq.after_armour(table, target, damage), owner, cause="kick")

"""Setting a hazard's battle up, leaving it, and settling it."""

from collections.abc import Sequence

from attrs import evolve

from questlog import authoring as ql
from questlog.authoring import DEAD, Figure, Table, bestiary, events, inventory, life, turns
from questlog.authoring import inches as geo
from questlog.authoring.inches import INCH, place, read_base
from questlog.rules.outdoors import ambush, deployment, lances, mounts, party, prisoner, situation
from questlog.rules.outdoors.components import AMBUSH, BOX, BRIGANDS, OWN, PRISONER
from questlog.rules.outdoors.geometry import field_of
from questlog.rules.outdoors.movement import Leaving
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.phases import ROUND
from questlog.rules.outdoors.situation import ASIDE, BATTLE, CLEAR, FLED, battle, is_a
from questlog.rules.warhammer_quest import api as whq

ENEMY, HEAD_START = "_enemy", "_head-start"
DRAWN_FOR = 36  # The size of table that the box's fields are laid out on.


def begin(table: Table, hazard: str, fighters: Sequence[Figure]) -> None:
    kind = {PRISONER: "mercenary", BRIGANDS: "brigand"}.get(hazard) or ambush.riders(table)
    with table.citing(f"outdoors.{hazard}.count"):
        count = table.total(None, "enemies", len(whq.warriors(table)))
    _join_battle(table, hazard, fighters, kind, count)


@pack.verb("battle", "whq.book", by=ql.GM, step="pitch-battle")
def own_battle(table: Table) -> None:
    """Fight a hazard from the book on an open field. The GM places the enemy."""
    _join_battle(table, OWN, whq.warriors(table))


def _join_battle(
    table: Table, hazard: str, fighters: Sequence[Figure], kind: str = "", count: int = 0
) -> None:
    table.mark(ql.QUEST, BATTLE, hazard)
    table.mark(ql.QUEST, ENEMY, kind or hazard)
    for hero in ql.heroes(table):
        table.set_counter(hero, whq.LOOT, 0)  # Only this battle's gold is at stake in it.
    for warrior in whq.warriors(table):
        if warrior not in fighters:
            table.remove(warrior, ASIDE)
    if table.mapped:
        _lay_the_field(table, hazard)
    _make_ready(table, fighters)
    with table.citing("outdoors.prisoner.setup" if hazard == PRISONER else "outdoors.hazard.setup"):
        _deploy(table, hazard, kind, count)
    with table.citing("outdoors.base.turn"):
        table.advance(ROUND, "give-battle")
        turns.begin_round(table)
    _who_goes_first(table, hazard, fighters)


def _lay_the_field(table: Table, hazard: str) -> None:
    size = int(table.option("table-size"))
    with table.citing("outdoors.base.table"):
        geo.lay_table(table, (size * INCH, size * INCH))
    shift = (size - DRAWN_FOR) * INCH // 2
    with table.citing("outdoors.ambush.woods" if hazard == AMBUSH else "outdoors.hazard.setup"):
        for piece in BOX(table).fields.get(hazard, ()):
            piece = evolve(piece, shape=geo.shifted(piece.shape, shift, shift))
            geo.lay(table, piece, BOX(table).terrain[piece.kind])


def _make_ready(table: Table, fighters: Sequence[Figure]) -> None:
    with table.citing("outdoors.hazard.fresh"):
        for warrior in fighters:
            life.heal(table, warrior)
            whq.roll_inner_power(table, warrior)
    with table.citing("outdoors.mount.mounting"):
        owners = [warrior for warrior in fighters if mounts.animal(table, warrior)]
        afoot = owners and table.choose_several(owners[0], "afoot", "Who begins on foot?", owners)
        for warrior in fighters:
            if warrior in owners and warrior not in afoot:
                mounts.get_on(table, warrior)
            lances.take_up_arms(table, warrior)


def _deploy(table: Table, hazard: str, kind: str, count: int) -> None:
    field = field_of(table) if table.mapped else None
    size = mounts.RIDER_BASE if kind and "rider" in whq.monster_kinds(table)[kind].tags else ""
    base, foot, guards = read_base(size or "1"), read_base("1"), []
    if hazard == PRISONER:
        spot = deployment.near(field, foot, deployment.centre(field)) if field else ""
        prisoner.bring_on_bound(table, spot)
    for nth in range(count):
        if not field:
            enemy = bestiary.summon(table, kind)
        elif hazard == PRISONER:
            enemy = bestiary.summon(table, kind, deployment.for_a_guard(field, base))
            guards.append(enemy)
        else:
            spot = deployment.for_an_attacker(field, base, nth, count)
            enemy = bestiary.summon(table, kind, spot)
        if size:
            table.mark(enemy, geo.BASE, size)
    if field:
        for warrior in whq.warriors(table):
            table.move(warrior, deployment.for_a_warrior(field, field.base(warrior), guards))
    with table.citing("outdoors.prisoner.escort"):
        for id in prisoner.escorted(table):
            spot = deployment.for_a_warrior(field, foot, guards) if field else ""
            prisoner.bring_on(table, id, spot)
    if not field:
        table.remind(None, _SET_UP[hazard])


_SET_UP = {
    OWN: "Set the field up from the book, and bring the enemy on with `gm place`.",
    PRISONER: 'Ring the prisoner with the Mercenaries, and put the warriors 4" or more from them.',
    AMBUSH: 'Put an 8" wood in the middle, the warriors in it, and the enemy 12" from its centre.',
    BRIGANDS: 'Put the warriors within 4" of the centre, and the Brigands 12" from it.',
}


def _who_goes_first(table: Table, hazard: str, fighters: Sequence[Figure]) -> None:
    if hazard == AMBUSH:
        with table.citing("outdoors.hazard.setup"):
            for figure in table.figures(fighters[0].side):
                table.advance(whq.TURN, "skip", figure)
    elif hazard == PRISONER:
        table.say(None, "The warriors act first.", "outdoors.prisoner.first-action")
        with table.citing("outdoors.prisoner.thief"):
            for thief in (warrior for warrior in fighters if is_a(table, warrior, "ambush-skill")):
                table.gain(thief, HEAD_START, whq.Lasts.COMBAT)
                table.advance(whq.TURN, "grant", thief)


@pack.on(ql.TurnEnded, "outdoors.prisoner.thief", having=HEAD_START, order=30)
def _still_to_have_his_turn(table: Table, thief: Figure, _: ql.TurnEnded) -> None:
    table.lose(thief, HEAD_START)
    table.advance(whq.TURN, "reset", thief)


@pack.verb("deploy", "outdoors.hazard.setup", geo.waypoints.POINT, step="intervene", listed=False)
def deploy(table: Table, warrior: Figure, at: geo.Point) -> None:
    """Start somewhere else, before any warrior has done anything."""
    first_round = 2 if battle(table) == AMBUSH else 1  # The ambushers have a round to themselves.
    is_late = turns.round_number(table) > first_round
    begun = is_late or any(whq.has_been_busy(table, each) for each in whq.warriors(table))
    if not situation.on_inches(table) or begun or ql.HERO not in warrior.tags:
        raise ql.Refused("rule", "Warriors deploy before the first of them acts.", table.rule)
    field = field_of(table)
    field.must_be_free(place(at), warrior)
    monsters = table.figures(ql.MONSTERS) if battle(table) == PRISONER else []
    guards = [monster for monster in monsters if field.stands(monster)]
    if not deployment.may_start_at(field, field.base(warrior), at, guards):
        if guards:
            table.refuse('That is within 4" of a Mercenary.', "outdoors.prisoner.setup")
        else:
            table.refuse('That is more than 4" from the centre.')
    table.move(warrior, place(at))


@pack.on(Leaving, "outdoors.hazard.flee")
def _run_off(table: Table, figure: Figure, _: Leaving) -> None:
    hazard, captive = battle(table), prisoner.being_freed(table)
    if figure.kind == PRISONER:
        prisoner.escape(table, figure)
        return
    mounts.get_off(table, figure)
    if ql.HERO in figure.tags and hazard == PRISONER:
        safe = captive and captive.status == prisoner.ESCAPED
        with table.citing(f"outdoors.prisoner.{'escape' if safe else 'early-exit'}"):
            table.remove(figure, CLEAR if safe else FLED)
        return
    table.remove(figure, FLED)
    if ql.HERO in figure.tags and hazard == AMBUSH:
        ambush.rob(table, figure)
    elif ql.HERO in figure.tags and hazard == BRIGANDS:
        inventory.lose_money(table, figure, ql.roll(table, figure, "gold", whq.RANSOM))


@pack.before(ROUND, "win-battle", rule="outdoors.hazard.choice")
def _victory(table: Table) -> None:
    _conclude(table, won=True)


@pack.before(ROUND, "lose-battle", rule="outdoors.hazard.choice")
def _defeat(table: Table) -> None:
    _conclude(table, won=False)


def _conclude(table: Table, *, won: bool) -> None:
    hazard, kind = battle(table), table.markers(ql.QUEST)[ENEMY]
    if hazard == OWN:
        table.say(None, f"The battle is {'won' if won else 'lost'}.", "whq.book")
    elif won:
        _spoils(table, hazard, kind)
    else:
        rule = "outdoors.ambush.defeat" if hazard == AMBUSH else "outdoors.hazard.flee"
        table.say(None, "The battle is lost.", rule)
        _forfeit_the_gold(table, hazard)
        if hazard == AMBUSH:
            for warrior in whq.warriors(table):
                ambush.rob(table, warrior)
    with table.citing("outdoors.prisoner.escort"):
        fighters = [hero for hero in ql.heroes(table) if hero.status not in (ASIDE, ql.AWAY)]
        prisoner.settle(table, fighters, won=won)
    for hero in [figure for figure in table.state.figures.values() if ql.HERO in figure.tags]:
        _regroup(table, hero, recovers=won and hero.status != FLED)


@pack.after(ROUND, "win-battle", "lose-battle", rule="outdoors.hazard.choice")
def _back_to_the_road(table: Table) -> None:
    whq.clear_the_field(table)
    table.record(events.BoardLaid, "", ())
    for marker in (BATTLE, ENEMY):
        table.unmark(ql.QUEST, marker)


def _spoils(table: Table, hazard: str, kind: str) -> None:
    if hazard != AMBUSH:
        rule = f"outdoors.{hazard}.loot"
        table.say(None, "Victory! The gold is paid, and there is no card.", rule)
    elif kind == "wolf-rider":
        table.say(None, "Victory! Wolf riders have no card.", "outdoors.ambush.wolf-no-treasure")
    elif whq.warriors(table):
        with table.citing("outdoors.ambush.victory"):
            table.say(None, "Victory!")
            whq.draw_treasure(table)


def _forfeit_the_gold(table: Table, hazard: str) -> None:
    """Kills are paid as they are made, so a defeat takes their gold back."""
    slain = (f for f in table.state.figures.values() if f.side == ql.MONSTERS and f.status == DEAD)
    at_stake = sum(table.stat(monster, "bounty") for monster in slain)
    rule = "outdoors.ambush.victory" if hazard == AMBUSH else f"outdoors.{hazard}.loot"
    with table.citing(rule):
        for hero in ql.heroes(table):
            ran_off_with_it = hero.status == FLED and hazard != PRISONER
            if not ran_off_with_it:
                inventory.lose_money(table, hero, min(table.counter(hero, whq.LOOT), at_stake))
                table.set_counter(hero, whq.LOOT, 0)


def _regroup(table: Table, hero: Figure, *, recovers: bool) -> None:
    """A dropped lance and a riderless mount are found again only after a win."""
    if hero.status in (ASIDE, FLED, CLEAR):
        table.place(hero)
    mounts.get_off(table, hero)
    if table.lose(hero, lances.DROPPED) and recovers:
        table.give(hero, lances.LANCE, ql.STOWED)
    if table.lose(hero, mounts.RIDERLESS) and not recovers:
        table.discard(hero, mounts.animal(table, hero))
    lances.take_up_arms(table, hero)
    table.lose(hero, situation.ALOFT)
    table.expire(hero, situation.Span.BATTLE)
    for pool in (whq.INNER, party.MANA):
        table.set_counter(hero, pool, 0)


@pack.verb("won", ql.OVERRIDE, by=ql.GM, step="win-battle", where=battle)
def declare_won(table: Table) -> None:
    """Declare the quest or battle won."""


@pack.verb("lost", ql.OVERRIDE, by=ql.GM, step="lose-battle", where=battle)
def declare_lost(table: Table) -> None:
    """Declare the quest or battle lost."""


@pack.verb("withdraw", "outdoors.hazard.flee", by=ql.TABLE, step="lose", listed=False, where=battle)
def withdraw(table: Table) -> None:
    """Give the quest up. A battle on the road is left one warrior at a time."""
    raise ql.Refused("rule", "Each warrior leaves with `move off`.", table.rule)

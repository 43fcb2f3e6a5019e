"""The prisoner: his guards, his bonds, his run for the edge, and his escort to safety."""

from collections.abc import Sequence
from itertools import chain, count

from questlog import authoring as ql
from questlog.authoring import Figure, Refused, Table, bestiary, inventory, life
from questlog.authoring.inches import apart
from questlog.rules.outdoors import geometry, movement
from questlog.rules.outdoors.components import PRISONER
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import battle, on_inches
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

BOUND, LOOSENED, FOLLOWING = "bound", "_loosened", "_following"
ESCORT = "escorting"  # The quest's marker: the IDs of those rescued, as far as the settlement.
CAPTIVE = "_captive"  # The quest's marker, in a fight to free a prisoner: his ID.
ESCAPED, REWARD = "escaped", 100


def bring_on(table: Table, id: str, place: str) -> Figure:
    seat = whq.leader(table).seat
    name = id.capitalize()
    return bestiary.summon(table, PRISONER, place, name=name, side=whq.WARRIORS, seat=seat)


def bring_on_bound(table: Table, place: str) -> None:
    """A new prisoner, who is numbered if the party is escorting others."""
    ids = chain([PRISONER], (f"{PRISONER}-{n}" for n in count(2)))
    id = next(id for id in ids if id not in escorted(table))
    table.mark(ql.QUEST, CAPTIVE, id)
    table.gain(bring_on(table, id, place), BOUND)


def escorted(table: Table) -> list[str]:
    return table.markers(ql.QUEST).get(ESCORT, "").split()


def _owed_by(id: str) -> str:
    """The effect of each warrior who fought for this prisoner."""
    return f"_owed{id.removeprefix(PRISONER)}"


def being_freed(table: Table) -> Figure | None:
    """The prisoner whom this battle is about, whatever has become of him."""
    if battle(table) != PRISONER:
        return None
    return table.state.figures.get(table.markers(ql.QUEST).get(CAPTIVE, PRISONER))


def settle(table: Table, fighters: Sequence[Figure], *, won: bool) -> None:
    """After a battle, the dead owe nothing, and a prisoner who was freed joins the escort."""
    escort = []
    for id in escorted(table):
        if (man := table.state.figures.get(id)) and man.status != ql.DEAD:
            escort.append(id)
        else:
            for hero in ql.heroes(table):
                table.lose(hero, _owed_by(id))
    if won and (freed := being_freed(table)) and freed.status != ql.DEAD:
        escort.append(freed.id)
        table.add(ql.QUEST, whq.WEEKS, 1)
        for hero in fighters:
            table.gain(hero, _owed_by(freed.id))
    table.unmark(ql.QUEST, CAPTIVE)
    if escort:
        table.mark(ql.QUEST, ESCORT, " ".join(dict.fromkeys(escort)))
    else:
        table.unmark(ql.QUEST, ESCORT)


def captive(table: Table) -> Figure | None:
    """The prisoner, while he is on the table in the fight to free him."""
    prisoner = being_freed(table)
    return prisoner if prisoner and not prisoner.status else None


def _at_hand(table: Table, warrior: Figure) -> Figure:
    if not (prisoner := captive(table)) or warrior not in whq.warriors(table):
        raise Refused("rule", "There is no prisoner for a warrior to help.", table.rule)
    if not table.space.allows(ql.TOUCHING, warrior, prisoner):
        table.refuse(f"{warrior} is not next to the prisoner.")
    return prisoner


def _loosen(table: Table, prisoner: Figure) -> None:
    table.lose(prisoner, BOUND)
    table.gain(prisoner, LOOSENED, ql.Until.ROUND_END)


@pack.verb("untie", "outdoors.prisoner.bindings", step="toil", order=4)
def untie(table: Table, warrior: Figure) -> None:
    """Spend the turn untying the prisoner."""
    if not table.effect(prisoner := _at_hand(table, warrior), BOUND):
        table.refuse("The prisoner is not bound.")
    _loosen(table, prisoner)


@pack.verb("lead", "outdoors.prisoner.follow", step="prepare", order=8)
def lead(table: Table, warrior: Figure) -> None:
    """Tell the prisoner to follow this warrior at the end of his turn."""
    if table.effect(prisoner := _at_hand(table, warrior), FOLLOWING):
        table.refuse("The prisoner has been told whom to follow.")
    table.gain(prisoner, FOLLOWING, ql.Until.ROUND_END, source=warrior.id)


def _gets_loose(table: Table, prisoner: Figure) -> bool:
    """Use up his turn, and find whether he can move in it."""
    table.advance(whq.TURN, "skip", prisoner)
    if not table.effect(prisoner, BOUND) and not table.effect(prisoner, LOOSENED):
        free = whq.break_free(table, prisoner)
        table.expire(prisoner, ql.Until.TURN_END)
        return free
    if not table.space.any_enemy(whq.PINS, prisoner):
        return True
    if table.option("prisoner-unties-self") == "yes" and table.effect(prisoner, BOUND):
        _loosen(table, prisoner)
    return False


@pack.on(ql.TurnEnded, "outdoors.prisoner.follow", order=20)
def _follow(table: Table, warrior: Figure, _: ql.TurnEnded) -> None:
    prisoner = captive(table)
    told = prisoner and table.effect(prisoner, FOLLOWING)
    if not prisoner or not told or told.source != warrior.id:
        return
    if table.phase(whq.TURN, prisoner) == whq.Turn.WAITING:
        with ql.until_refused(table, prisoner):
            _go_after(table, prisoner, warrior)


def _go_after(table: Table, prisoner: Figure, warrior: Figure) -> None:
    if not _gets_loose(table, prisoner):
        return
    if on_inches(table) and geometry.field_of(table).stands(warrior):
        table.say(prisoner, f"The prisoner follows {warrior}.")
        movement.approach(table, prisoner, warrior)
    else:
        most = table.stat(prisoner, "move")
        table.remind(prisoner, f'The prisoner follows {warrior}, up to {most}".')


@pack.on(ql.TurnDue, "outdoors.prisoner.alone")
def _run_for_it(table: Table, prisoner: Figure, _: ql.TurnDue) -> None:
    """One who is being escorted has a turn like anyone else's."""
    if prisoner.kind != PRISONER or prisoner != captive(table):
        return
    with ql.until_refused(table, prisoner):
        if _gets_loose(table, prisoner) and _reaches_the_edge(table, prisoner):
            escape(table, prisoner)


def escape(table: Table, prisoner: Figure) -> None:
    with table.citing("outdoors.prisoner.escape"):
        table.remove(prisoner, ESCAPED)


def _reaches_the_edge(table: Table, prisoner: Figure) -> bool:
    if not on_inches(table):
        text = "The prisoner runs for an edge, away from his captors. Does he reach it?"
        return table.confirm(prisoner, "edge", text, usually=False)
    field, finder = geometry.field_of(table), movement.pathfinder(table, prisoner)
    (x, y), exits = finder.start, finder.exits()
    for captor in field.by_distance(prisoner, table.figures(ql.MONSTERS))[:1]:
        cx, cy = field.at(captor)
        exits = [(ex, ey) for ex, ey in exits if (ex - x) * (cx - x) + (ey - y) * (cy - y) <= 0]
    goal = min(exits or finder.exits(), key=lambda at: apart(at, finder.start))
    way = finder.toward([goal])
    table.say(prisoner, "The prisoner runs for the edge.")
    movement.go(table, prisoner, way)
    return way.end == goal


@pack.veto(ql.Attempt, "outdoors.prisoner.profile")
def _no_fighter(table: Table, figure: Figure, attempt: ql.Attempt) -> str | None:
    fights = figure.kind == PRISONER and attempt.verb in ("attack", "shoot", "kills", "wounds")
    return "The prisoner cannot fight." if fights else None


@pack.on(moments.Queueing, "outdoors.prisoner.execution")
def _his_guards_go_first(table: Table, _: Figure, queueing: moments.Queueing) -> None:
    if prisoner := captive(table):
        beside_him = table.space.who(whq.PINS, prisoner, queueing.monsters)
        queueing.monsters.sort(key=lambda monster: monster not in beside_him)


@pack.on(moments.Targeting, "outdoors.prisoner.execution", order=10)
def _whom_to_attack(table: Table, monster: Figure, targeting: moments.Targeting) -> None:
    everyone, prisoner = targeting.candidates, captive(table)
    nearest = geometry.field_of(table).by_distance(monster, everyone) if on_inches(table) else []
    if battle(table) != PRISONER:
        everyone[:] = [f for f in everyone if f.kind != PRISONER or f in nearest[:1]]
    elif prisoner and prisoner in everyone and table.space.holds(whq.PINS, monster, prisoner):
        table.say(monster, f"{monster} goes for the prisoner.")
        everyone[:] = [prisoner]
    else:
        others = [figure for figure in nearest if figure != prisoner]
        everyone[:] = others[:1] if nearest else [f for f in everyone if f.kind != PRISONER]


@pack.on(moments.Aiming, "outdoors.prisoner.execution")
def _no_roll_needed(table: Table, monster: Figure, aiming: moments.Aiming) -> None:
    blow = aiming.blow
    if table.option("prisoner-execution") == "automatic" and blow.target == captive(table):
        blow.stopped = True
        left = table.counter(blow.target, whq.WOUNDS)
        life.wound(table, blow.target, left, monster, cause="execution")


@pack.on(moments.Arrived, "outdoors.prisoner.reward")
def _pays_up(table: Table, warrior: Figure, _: moments.Arrived) -> None:
    for id in escorted(table):
        if table.lose(warrior, _owed_by(id)):
            inventory.find_money(table, warrior, REWARD)
    if warrior == whq.warriors(table)[-1]:
        table.unmark(ql.QUEST, ESCORT)

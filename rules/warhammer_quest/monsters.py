"""Monsters run themselves: they arrive, pick targets, close in and attack."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, bestiary, turns
from questlog.engine.geometry.shoving import nearest_free
from questlog.rules.warhammer_quest import abilities, characteristics, combat, moments, settings
from questlog.rules.warhammer_quest.figures import (
    WOUNDS,
    Lasts,
    at_the_table,
    foes,
    leader,
    warriors,
)
from questlog.rules.warhammer_quest.geometry import board, on_squares, squares
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND, TURN, Round, Turn

TARGET = "target"  # The marker of the figure that a monster goes for.
ALWAYS = 1  # The ambush rating "A".
MOST_OF_A_KIND = 60


def _stat_lines(table: Table) -> dict[str, ql.StatLine]:
    """A monster has one Attack unless its profile says otherwise."""
    lines = {}
    for kind, monster in settings.monster_kinds(table).items():
        profile = {**monster.profile, "attacks": monster.profile.get("attacks", 1)}
        lines[kind] = ql.StatLine(profile, monster.tags, monster.rule)
    return lines


def _shares(table: Table, monsters: Sequence[Figure]) -> Iterator[Figure]:
    """A warrior for each monster: evenly, with those left over going to different ones."""
    party = [w for w in warriors(table) if table.counter(w, WOUNDS)] or warriors(table)
    if "gang-up" in monsters[0].tags:
        yield from [table.pick(None, "target", party)] * len(monsters)
        return
    yield from party * (len(monsters) // len(party))
    for _ in range(len(monsters) % len(party)):
        party.remove(unlucky := table.pick(None, "target", party))
        yield unlucky


def _deploy(table: Table, monsters: Sequence[Figure]) -> list[Figure]:
    """Find targets and places for monsters of one kind. Returns those that found room."""
    if not monsters or at_the_table(table):
        return list(monsters)
    shoots = combat.can_shoot(table, monsters[0])
    targets = [leader(table)] * len(monsters) if shoots else _shares(table, monsters)
    with table.citing("whq.monster.placement"):
        for monster, target in zip(monsters, targets, strict=True):
            table.announce(moments.Deploying(monster, target))
            if table.in_play(monster) and not shoots:
                table.mark(monster, TARGET, target.id)
    return [monster for monster in monsters if table.in_play(monster)]


def arrive(table: Table, numbers: Mapping[str, str]) -> list[Figure]:
    """Roll for each kind's number and place them. Returns those that found room."""
    placed: list[Figure] = []
    if not warriors(table):
        return placed
    for kind, dice in numbers.items():
        count = min(ql.roll(table, None, f"{kind}-number", dice), MOST_OF_A_KIND)
        placed += _deploy(table, [bestiary.summon(table, kind) for _ in range(count)])
    _join_the_fight(table, placed)
    return placed


def _placed_by_the_gm(table: Table, figures: Sequence[Figure]) -> None:
    if figures[0].side == ql.MONSTERS:
        _join_the_fight(table, _deploy(table, figures))
    elif table.mapped:
        for ally in figures:
            table.announce(moments.Deploying(ally, leader(table), cornered=True))


pack.use(ql.Bestiary(_stat_lines), ql.Placing(arrive=_placed_by_the_gm))


@pack.on(moments.Entering, "whq.monster.placement")
def _come_into_view(table: Table, _: Figure, entering: moments.Entering) -> None:
    floor = squares(table, entering.section) if on_squares(table) else []
    for hidden in bestiary.lurkers(table):
        if hidden.places and hidden.places[0] in floor:
            there = hidden.places[0]
            free = [there] if board(table).free(there) else nearest_free(board(table), there)
            if free:
                bestiary.emerge(table, hidden, free[0])


def _join_the_fight(table: Table, monsters: Sequence[Figure]) -> None:
    if table.phase(ROUND) == Round.MONSTERS:
        with table.citing("whq.event.timing"):
            for monster in monsters:
                table.advance(TURN, "skip", monster)
    ambushers = [monster for monster in monsters if table.stat(monster, "ambush") > 0]
    if ambushers and at_the_table(table):
        first = ambushers[0].id
        ways = f"`{first} ambush WARRIOR`, or `gm wound WARRIOR N by {first}`"
        table.remind(None, f"An ambush! For each attack that matters, say {ways}.", "whq.ambush")
    else:
        _spring(table, ambushers)


def _spring(table: Table, ambushers: Sequence[Figure]) -> None:
    spent: list[Figure] = []
    magic = [monster for monster in ambushers if "magic-ambush" in monster.tags]
    for group in (magic, [monster for monster in ambushers if monster not in magic]):
        if group and group is not magic:
            table.announce(moments.Ambushing(group[0]))
        for monster in group:
            target = table.state.figures.get(table.markers(monster).get(TARGET, ""))
            if monster not in spent and target and _can_strike(table, monster, target):
                spent += _from_ambush(table, monster, target)


def _from_ambush(table: Table, monster: Figure, target: Figure) -> list[Figure]:
    with table.citing("whq.ambush"):
        rating = table.stat(monster, "ambush")
        if rating > ALWAYS and rating > table.total(
            monster, "ambush", stat="ambush-roll", other=target
        ):
            return []
        table.say(monster, f"{monster} attacks from ambush.")
        return _fight(table, monster, target)


@pack.verb("ambush", "whq.ambush", ql.ENEMY, step="intervene", listed=False)
def ambush(table: Table, monster: Figure, target: Figure) -> None:
    """Roll the ambush of a monster that has just been placed. It takes none of its turn."""
    if table.stat(monster, "ambush") < 1:
        table.refuse(f"{monster} does not ambush.")
    if table.action.sender != ql.GM:
        raise Refused("seat", "Only the GM springs an ambush.", "core.seats")
    if table.effect(monster, "_ambushed"):
        table.refuse(f"{monster} has had its ambush.")
    combat.may_strike(table, monster, target)
    table.gain(monster, "_ambushed")
    _from_ambush(table, monster, target)


def _can_strike(table: Table, monster: Figure, target: Figure) -> bool:
    return (
        table.in_play(monster)
        and any(foe.id == target.id for foe in foes(table, monster))
        and combat.in_reach(table, monster, target)
        and not table.objection(moments.Attacking(monster, target, "", combat.MELEE))
    )


def _gang(table: Table, monster: Figure, target: Figure) -> list[Figure]:
    if "gang-up" not in monster.tags or not table.in_force("whq.gang-up"):
        return []
    kin = [m for m in table.figures(ql.MONSTERS) if m.kind == monster.kind and m.id != monster.id]
    if table.mapped:
        return table.space.who(ql.TOUCHING, target, kin)
    return [m for m in kin if table.markers(m).get(TARGET, target.id) == target.id]


def _fight(table: Table, monster: Figure, target: Figure) -> list[Figure]:
    """All of a monster's attacks. Returns the others whose attack this was, too."""
    if gang := _gang(table, monster, target):
        with table.citing("whq.gang-up"):
            table.say(monster, f"{len(gang) + 1} gang up: +{len(gang)} to hit and to Strength.")
    for _ in range(combat.attacks(table, monster)):
        if _can_strike(table, monster, target):
            combat.strike(table, moments.Blow(monster, target, combat.MELEE, gang=len(gang)))
    return gang


def choose_target(table: Table, monster: Figure) -> Figure | None:
    near = foes(table, monster)
    candidates = [foe for foe in near if not table.has(foe, "levitating")]
    table.announce(moments.Targeting(monster, candidates))
    if not candidates:
        return None
    if "fly" in monster.tags:
        with table.citing("whq.fly"):
            return table.pick(None, "target", candidates)
    engaged = [foe for foe in candidates if combat.in_reach(table, monster, foe)]
    old = table.markers(monster).get(TARGET)
    if kept := [foe for foe in engaged if foe.id == old]:
        return kept[0]
    others = [m for m in table.figures(ql.MONSTERS) if m.id != monster.id]
    if "gang-up" in monster.tags and (kept := [foe for foe in candidates if foe.id == old]):
        return (engaged or kept)[0]
    load = Counter(table.markers(other).get(TARGET) for other in others)
    if combat.can_shoot(table, monster) and not engaged:
        engaged = [foe for foe in candidates if table.space.allows(ql.CLEAR_SIGHT, monster, foe)]
    least = min(load[foe.id] for foe in engaged or candidates)
    return table.pick(None, "target", [f for f in engaged or candidates if load[f.id] == least])


@pack.verb("act", "whq.phase.monsters", ql.ENEMY.optional(), step="hunt-when-told", order=-1)
def act(table: Table, monster: Figure, target: Figure | None = None) -> None:
    """Let a monster take its whole turn, against a target of its own choice unless one is named."""
    if monster.side != ql.MONSTERS:
        table.refuse("Only monsters act by themselves.")
    table.commit()
    _hunt(table, monster, target)
    turns.end_turn(table, monster)


@pack.after(TURN, "hunt", rule="whq.phase.monsters")
def _play_by_rule(table: Table, monster: Figure) -> None:
    with ql.until_refused(table, monster):
        _hunt(table, monster)
    turns.end_turn(table, monster)


def _hunt(table: Table, monster: Figure, target: Figure | None = None) -> None:
    if table.mapped:
        monster = characteristics.knowing(table, monster, "move")
    with table.citing("whq.monster.target"):
        if target := target or choose_target(table, monster):
            table.mark(monster, TARGET, target.id)
    if target and not combat.has_a_shot(table, monster, target):
        table.announce(moments.Closing(monster, target))
    if target and combat.has_a_shot(table, monster, target):
        combat.shoot(table, monster, target)
    elif target:
        candidates = (target, *foes(table, monster))
        within_reach = (foe for foe in candidates if _can_strike(table, monster, foe))
        if victim := next(within_reach, None):
            _with_its_gang(table, monster, victim)


def _with_its_gang(table: Table, monster: Figure, target: Figure) -> None:
    gangs_up = "gang-up" in monster.tags
    waiting = turns.in_phase(table, Turn.WAITING, side=ql.MONSTERS) if gangs_up else []
    for other in waiting:
        if other.kind == monster.kind and table.markers(other).get(TARGET) == target.id:
            table.announce(moments.Closing(other, target))
            table.advance(TURN, "skip", other)
    for other in _fight(table, monster, target):
        if table.in_play(other) and table.phase(TURN, other) in (Turn.WAITING, Turn.READY):
            table.advance(TURN, "skip", other)


def end_combat(table: Table) -> None:
    for figure in table.state.figures.values():
        if figure.side == ql.MONSTERS:
            table.remove(figure, ql.GONE)
        else:
            table.expire(figure, Lasts.COMBAT)
            table.set_counter(figure, abilities.KILLS, 0)


pack.use(
    ql.Marker(TARGET, "whq.monster.target", lambda table: [f.id for f in table.figures(ql.HEROES)])
)

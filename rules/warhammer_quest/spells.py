"""The wizard's power, and what each spell does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Figure, Refused, Table, events, inventory, life, stating, turns
from questlog.engine.commands.catalogue import wording
from questlog.rules.warhammer_quest import abilities, geometry, moments, phases, rounds, wounds
from questlog.rules.warhammer_quest.characteristics import roll_rerolling_a_one
from questlog.rules.warhammer_quest.combat import DAMAGE, after_armour, saves
from questlog.rules.warhammer_quest.figures import WOUNDS, Lasts, able, fallen, warriors
from questlog.rules.warhammer_quest.pack import pack
from questlog.rules.warhammer_quest.phases import ROUND, TURN, Round, Turn

POWER, INNER = "power", "inner-power"
FOUND = "_found-"  # With an item's name, the counter of those found in this dungeon.
Spell = Callable[[Table, Figure, Sequence[Figure]], None]
SPELLS: dict[str, Spell] = {}


def spell(run: Spell) -> Spell:
    SPELLS[run.__name__.replace("_", "-")] = run
    return run


def known(table: Table, figure: Figure) -> list[str]:
    return [item.name for item in table.items(figure) if item.kind in ("spell", "scroll")]


def roll_inner_power(table: Table, wizard: Figure) -> None:
    if table.items(wizard, "spell"):
        table.set_counter(wizard, INNER, roll_rerolling_a_one(table, wizard, INNER))


@pack.on(ql.QuestBegun, "whq.power.inner", order=-10)
def _start_with_inner_power(table: Table, wizard: Figure, _: ql.QuestBegun) -> None:
    if not table.counter(wizard, INNER):
        roll_inner_power(table, wizard)


@pack.after(ROUND, "draw-power", rule="whq.power")
def _draw_power(table: Table) -> None:
    for wizard in warriors(table):
        if table.items(wizard, "spell"):
            base = phases.power_roll(table) + table.stat(wizard, "level")
            table.set_counter(wizard, POWER, table.stat(wizard, POWER, base=base))


@pack.on(ql.RoundEnded, "whq.power")
def _power_fades(table: Table, wizard: Figure, _: ql.RoundEnded) -> None:
    table.set_counter(wizard, POWER, 0)


def _cost(table: Table, caster: Figure, name: str, targets: Sequence[Figure]) -> int:
    if not (base := table.number(name, "cost")):
        return 0
    return table.reckon(caster, "casting", base=base, other=next(iter(targets), None)).value


def affordable(table: Table, caster: Figure, name: str, targets: Sequence[Figure] = ()) -> bool:
    power = table.counter(caster, POWER) + table.counter(caster, INNER)
    return _cost(table, caster, name, targets) <= power


def _must_suit(table: Table, caster: Figure, name: str, target: Figure) -> None:
    tags = table.tags(name)
    if (target.status == ql.DEAD and ql.HERO in target.tags) != ("raises" in tags):
        raise Refused("rule", f"{name} is not for {target}.", table.rule)
    if "raises" not in tags:
        ql.must_be_in_play(target)
    table.consult(locating := moments.Locating(target, [target]))
    host = locating.hosts[-1]
    if tags and ("hostile" in tags) == (host.side == caster.side):
        table.refuse(f"{name} is cast on {'a monster' if 'hostile' in tags else 'a warrior'}.")
    for tag, relation, where in (("sight", ql.SIGHT, "sight"), ("section", ql.ROOM, "section")):
        if tag in tags and host.id != caster.id and not table.space.allows(relation, caster, host):
            table.refuse(f"{target} is not in {caster}'s {where}.")
    table.check(moments.Casting(caster, target))
    if "healing" in tags:
        table.check(ql.Healing(caster, target))


def _check(table: Table, caster: Figure, name: str, targets: Sequence[Figure]) -> None:
    least, most = table.number(name, "least", 1), table.number(name, "most", 1)
    if not least <= len(targets) <= most:
        count = f"{least} to {most}" if least < most else str(least)
        noun = "target" if most == 1 else "targets"
        raise Refused("malformed", f"{name} takes {count} {noun}.", table.rule)
    table.check(moments.Casting(caster, caster))
    for target in targets:
        _must_suit(table, caster, name, target)
    if "warriors-phase" in table.tags(name) and table.phase(ROUND) != Round.WARRIORS:
        table.refuse(f"{name} is read in the Warriors' Phase.")
    if not affordable(table, caster, name, targets):
        cost = _cost(table, caster, name, targets)
        table.refuse(f"{name} needs {cost} power, which {caster} lacks.", "whq.power")


def castings(table: Table, caster: Figure) -> Iterator[Sequence[str]]:
    for name in known(table, caster):
        if table.number(name, "most", 1):
            yield from ((name, id) for id in table.state.figures)
        if not table.number(name, "least", 1):
            yield (name,)


def _card_text(table: Table, _: Figure, name: str) -> str:
    cost = table.number(name, "cost")
    return f"{cost} power. {wording(table, name)}".strip() if cost else wording(table, name)


SPELL = evolve(ql.one_of("spell", known), explain=_card_text)
TARGETS = ql.ANY_FIGURE.optional(many=True)


@pack.verb("cast", "whq.power", SPELL, TARGETS, step="cast", offers=castings, order=6)
def cast(table: Table, caster: Figure, name: str, targets: Sequence[Figure]) -> None:
    """Cast a spell, at any point in the turn. Inner power makes up what the turn's power lacks."""
    trait = table.book.traits.get(name)
    with table.citing(trait.rule if trait else table.rule):
        if not table.permits(lambda: _check(table, caster, name, targets)):
            return
        if table.number(name, "cost"):
            for target in targets:
                abilities.face_dread(table, caster, target, "fear")
        if not affordable(table, caster, name, targets):
            table.say(caster, f"{caster} is too afraid to find the power for it.")
            return
        table.record(events.SpellCast, caster.id, name, targets[0].id if targets else "")
        if table.phase(TURN, caster) == Turn.WAITING:
            table.gain(caster, rounds.CAST_EARLY, ql.Until.ROUND_END)
        else:
            turns.spend(table, caster, "spells")
        _pay_for(table, caster, name, _cost(table, caster, name, targets))
        if name in SPELLS:
            SPELLS[name](table, caster, targets)
        elif name in table.book.printed.traits:
            _enchant(table, caster, name, targets)
        else:
            _work_as_stated(table, caster, name, targets)


def _pay_for(table: Table, caster: Figure, name: str, cost: int) -> None:
    short = max(0, cost - table.counter(caster, POWER))
    with table.citing("whq.power"):
        table.add(caster, POWER, short - cost)
    with table.citing("whq.power.inner-use"):
        table.add(caster, INNER, -min(short, table.counter(caster, INNER)))
    if (card := table.item(caster, name)) and card.kind == "scroll":
        table.take(caster, card)


def _unresisting(table: Table, caster: Figure, targets: Sequence[Figure]) -> Iterator[Figure]:
    for target in ql.each_target(table, caster, targets):
        if table.objection(moments.Casting(caster, target)):
            continue
        if not saves(table, target, "magic-resistance", "whq.magic-resistance"):
            yield target


def _enchant(table: Table, caster: Figure, name: str, targets: Sequence[Figure]) -> None:
    """A spell with no function of its own gives the effects among its tags."""
    for target in _unresisting(table, caster, targets):
        for tag in table.tags(name):
            if (trait := table.book.traits.get(tag)) and trait.kind == "effect":
                table.gain(target, tag)


def _work_as_stated(table: Table, caster: Figure, name: str, targets: Sequence[Figure]) -> None:
    """A spell of the table's own: dice of damage, Wounds healed, and stats for this turn."""
    stats = (stat for stat in stating.stats(table) if stat != DAMAGE)
    amounts = {stat: amount for stat in stats if (amount := table.number(name, stat))}
    dice, cure = table.number(name, DAMAGE), table.number(name, "heal")
    if not targets or not (amounts or dice or cure):
        table.remind(caster, "The GM states what it does.")
        return
    for target in _unresisting(table, caster, targets):
        if amounts:
            changes = tuple(ql.Modifier(stat, "add", n, ql.OVERRIDE) for stat, n in amounts.items())
            stating.state(table, ql.Statement(f"under-{name}", "effect", modifiers=changes))
            table.gain(target, f"under-{name}", ql.Until.ROUND_END)
        life.heal(table, target, cure, by=caster, cause=name)
        if dice:
            damage = table.total(caster, DAMAGE, ql.Reckoning(dice))
            life.wound(table, target, after_armour(table, target, damage), caster, cause=name)


@spell
def hand_of_death(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    for target in _unresisting(table, caster, targets):
        damage = table.total(caster, DAMAGE, ql.Reckoning(2))
        life.wound(table, target, damage, caster, cause="hand-of-death")


@spell
def lightning_bolt(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    for target in _unresisting(table, caster, targets):
        damage = table.total(caster, DAMAGE, ql.Reckoning(2))
        lost = after_armour(table, target, damage)
        life.wound(table, target, lost, caster, cause="lightning-bolt")


@spell
def fireball(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    caught = [*targets, *table.space.who(geometry.BLAST, targets[0], table.enemies(caster))]
    for target in _unresisting(table, caster, caught):
        damage = table.total(caster, DAMAGE, ql.Reckoning(1)) + table.stat(caster, "level")
        life.wound(table, target, after_armour(table, target, damage), caster, cause="fireball")


@spell
def freeze(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    """Those named are frozen first, and then others in the section, the weakest first."""
    cold = table.total(caster, "freeze")
    rest = [foe for foe in table.figures(ql.MONSTERS) if foe not in targets]
    rest = table.space.who(ql.ROOM, caster, rest) if cold > len(targets) else []
    rest.sort(key=lambda foe: table.counter(foe, WOUNDS))
    for target in _unresisting(table, caster, [*dict.fromkeys([*targets, *rest])][:cold]):
        life.wound(table, target, cold, caster, cause="freeze")


@spell
def healing_hands(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    for warrior in warriors(table):
        life.heal(table, warrior, 1, by=caster, cause="healing-hands")


@spell
def heal_wounds(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    amount = table.total(caster, "healing", ql.Reckoning(1))
    life.heal(table, targets[0], amount, by=caster, cause="heal-wounds")


@spell
def lifebringer(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    patients = list(dict.fromkeys(targets))
    dice = ql.faces(table, caster, "healing", len(patients))
    if len(set(dice)) < len(dice):
        table.say(caster, "Two dice match, and the spell fails.")
        return
    for patient, die in zip(patients, dice, strict=True):
        life.heal(table, patient, die, by=caster, cause="lifebringer")


@spell
def life_force(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    """The Wounds that the first target deals heal the second or, with one named, himself."""
    table.gain(targets[0], "life-linked", source=targets[-1].id)


@pack.on(ql.Wounded, "whq.spell.healing")
def _drain_life(table: Table, victim: Figure, wound: ql.Wounded) -> None:
    dealer = wound.by
    if not dealer or dealer.side == victim.side:
        return
    patient = table.effect_source(dealer, "life-linked")
    if patient and table.in_play(patient):
        life.heal(table, patient, wound.amount, by=dealer, cause="life-force")


@spell
def resurrection(table: Table, caster: Figure, targets: Sequence[Figure]) -> None:
    warrior = table.place(targets[0])
    table.announce(moments.Deploying(warrior, caster, cornered=True))
    table.advance(TURN, "skip", warrior)
    life.heal(table, warrior, by=caster, cause="resurrection")
    table.expire(warrior, Lasts.ESCAPE, ql.Until.ROUND_END, ql.Until.TURN_END, ql.Until.MISSED_TURN)
    inventory.lose_money(table, warrior, table.counter(warrior, wounds.LOOT))
    table.set_counter(warrior, wounds.LOOT, 0)
    for item in inventory.belongings(table, warrior):
        if table.counter(warrior, FOUND + item.name):
            table.add(warrior, FOUND + item.name, -1)
            table.take(warrior, item)


@pack.modifier(phases.HAS_A_LAST_WORD, "whq.zero-wounds")
def _might_save_a_life(table: Table, figure: Figure, _: ql.Query) -> ql.Change | None:
    if not fallen(table):
        return None
    cures = (n for n in known(table, figure) if "healing" in table.tags(n))
    remedies = any(table.number(item.name, "heal") for item in inventory.belongings(table, figure))
    can_help = remedies or any(affordable(table, figure, name) for name in cures)
    return ql.Change("add", 1) if can_help else None


def _legal(table: Table, caster: Figure) -> dict[str, tuple[str, list[Figure]]]:
    found = {}
    for name, *ids in castings(table, caster):
        with suppress(Refused):
            _check(table, caster, name, targets := [table.state.figures[id] for id in ids])
            found[" ".join([name, *ids]).replace(" ", "-on-")] = name, targets
    return found


@pack.on(moments.Ambushing, "whq.ambush")
def _just_in_time(table: Table, _: Figure, __: moments.Ambushing) -> None:
    for wizard in warriors(table):
        may_cast = able(table, wizard) and table.action.waiver is None
        if may_cast and (options := _legal(table, wizard)):
            text = f"Does {wizard} cast a spell before the ambush?"
            if choice := options.get(table.choose(wizard, "spell", text, ["no", *options])):
                cast(table, wizard, *choice)

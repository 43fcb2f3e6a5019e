"""The twelve spells, and sharing them out. What each one does is a row of rules.toml."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from questlog.engine import api as ql
from questlog.engine.api import Feature, Figure, Refused, Table, bestiary, events, life, turns
from questlog.rules.heroquest import (
    combat,
    gear,
    geometry,
    moments,
    movement,
    own_cards,
    sight,
    traps,
)
from questlog.rules.heroquest.components import BOX
from questlog.rules.heroquest.edition import edition, number, trait
from questlog.rules.heroquest.moments import SPELL, Aiming
from questlog.rules.heroquest.pack import pack
from questlog.rules.heroquest.phases import ROUND, TURN, Round

SETS = ("earth", "fire", "water", "air")
Target = Figure | Feature


def spell_names(table: Table, in_set: str = "") -> list[str]:
    """A spell that the GM has stated in play is in no set, and not among these."""
    printed = table.book.printed.names_of("spell")
    return [name for name in printed if in_set in ("", *table.tags(name)[:1])]


def sets(table: Table) -> list[str]:
    """A spell's first tag is its set, so a table's own spells can make new ones."""
    return list(dict.fromkeys((*SETS, *(t for s in spell_names(table) for t in table.tags(s)[:1]))))


def all_spells(table: Table, _: object = None) -> list[str]:
    return table.book.names_of("spell")


def _at_least(table: Table, target: Figure, purpose: str, dice: int, least: int) -> int:
    faces = table.faces(target, purpose, pool=ql.Reckoning(dice), any_order=True)
    return len([face for face in faces if int(face) >= least])


def _mind(table: Table, figure: Figure) -> int:
    return table.counter(bestiary.supply(table, figure, "mind"), "mind")


def _saves(table: Table, target: Figure, spell: str, dice: int) -> int:
    """How many of a spell's wounds the target avoids."""
    if edition(table).numbered_saves:
        return _at_least(table, target, spell, dice, 5)
    return _shields(table, target, spell, 0 if table.has(target, "asleep") else dice)


def _resists(table: Table, target: Figure, spell: str) -> bool:
    if number(table, spell, "spares-undead") and "undead" in target.tags:
        return True
    mind = _mind(table, target)
    if edition(table).numbered_saves:
        return bool(_at_least(table, target, spell, mind, 6))
    return bool(_shields(table, target, spell, mind))


def _shields(table: Table, target: Figure, spell: str, dice: int) -> int:
    with table.citing("hq.spell.shield-colour"):
        if table.option("spell-shield-colour") == "either":
            pool = ql.changed_pool(table, target, spell, ql.Reckoning(dice))
            return max(0, pool.value) - traps.skulls(table, target, spell, pool)
        return combat.blocks(table, target, spell, ql.Reckoning(dice))


def take_effect(
    table: Table, caster: Figure, spell: ql.TraitName, target: Target, *tags: str
) -> None:
    with table.citing(table.book.traits[spell].rule):
        table.record(events.SpellCast, caster.id, spell, target.id)
        if isinstance(target, Feature):
            if table.mapped:
                sight.open_door(table, caster, target)
        elif dice := number(table, spell, "attack"):
            combat.strike(table, caster, target, ql.Reckoning(dice), spell, SPELL, *tags)
        elif wounds := number(table, spell, "wounds"):
            saved = _saves(table, target, spell, wounds)
            life.wound(table, target, wounds - saved, caster, SPELL, *tags, cause=spell)
            table.expire(target, moments.Lasts.ATTACKED)
        elif number(table, spell, "resisted") and _resists(table, target, spell):
            table.say(target, f"{target} resists.")
        else:
            gear.bestow(table, target, spell, caster)


def check_spell_target(table: Table, caster: Figure, spell: ql.TraitName, target: Target) -> None:
    if isinstance(target, Feature):
        if "opens-doors" not in table.tags(spell):
            raise Refused("rule", f"{spell} needs a figure as its target.", "hq.spell.cast")
    elif target.id != caster.id:
        if "anywhere" not in trait(table, spell).tags:
            sight.must_see(table, caster, target, SPELL)
        table.check(Aiming(caster, target, SPELL))


def may_cast(table: Table, caster: Figure, spell: str, target: Target) -> bool:
    """Refuse a target that the rules forbid, asking about the real board if need be."""
    check_spell_target(table, caster, spell, target)
    if isinstance(target, Feature) or target.id == caster.id:
        return True
    needs_sight = "anywhere" not in table.tags(spell)
    return sight.board_allows(table, moments.Declaring(caster, target, SPELL, needs_sight))


def _may_cast_by_name(table: Table, caster: Figure, spell: str, target: Figure) -> bool:
    """Only the table knows whether its own spell needs a line of sight."""
    if target.id != caster.id:
        table.check(Aiming(caster, target, SPELL))
        if not sight.board_allows(table, moments.Declaring(caster, target, SPELL, False)):
            return False
    table.announce(moments.Cast(caster, spell, caster))
    return True


# Like a potion, an item of the table's own is used in anyone's turn.
pack.use(
    ql.OwnCards(own_cards.NUMBERS, own_cards.interpret, use_step="", may_cast=_may_cast_by_name)
)


def spell_targets(table: Table, caster: Figure, spell: ql.TraitName) -> list[Figure]:
    """Every figure that a spell could be cast on, those whom it suits first."""
    others = [f for f in table.others(caster) if not table.objection(Aiming(caster, f, SPELL))]
    if table.mapped and "anywhere" not in trait(table, spell).tags:
        others = table.space.who(ql.CLEAR_SIGHT, caster, others)
    return sorted([caster, *others], key=lambda figure: not _suits(table, caster, spell, figure))


def _suits(table: Table, caster: Figure, spell: str, target: Figure) -> bool:
    return (target.side != caster.side) == ("hostile" in table.tags(spell))


def _holders(table: Table, caster: Figure) -> list[Figure]:
    table.consult(preparing := moments.Preparing(caster, [caster]))
    return preparing.holders


def castable(table: Table, caster: Figure) -> list[str]:
    holders = _holders(table, caster)
    return [card.name for holder in holders for card in table.items(holder, "spell", ql.READY)]


def _target(table: Table, caster: Figure, word: str) -> object:
    if not table.mapped and (word == "door" or ql.is_square(word)):
        return Feature("door", "door", "door", ())  # Which one is known only on the real board.
    if not ql.is_square(word):
        return ql.FIGURE.read(table, caster, word)
    closed = geometry.closed_doors(table)
    if found := [door for door in closed if word in door.places]:
        return found[0]
    places = [place for door in closed for place in door.places]
    raise Refused("rule", f"There is no closed door at {word}.", "hq.spell.genie", places)


def _match_target(table: Table, caster: Figure, words: Sequence[str]) -> ql.Match | None:
    return None if words[0] == "door" else movement.figure_unless_square(table, caster, words)


def _read_spell(table: Table, caster: Figure, word: str) -> str:
    if (name := ql.slug(word)) in all_spells(table):
        return name
    refusal = ql.unknown("spell", word, all_spells(table), table.rule)
    refusal.reason += " Put it in quotes to cast it by name alone."
    raise refusal


def _offers(table: Table, caster: Figure) -> Iterator[Sequence[str]]:
    for spell in castable(table, caster):
        yield from ([spell, f.id] for f in table.figures() if _suits(table, caster, spell, f))
        if "opens-doors" in table.tags(spell):
            yield from ([spell, door.places[0]] for door in table.features.of("door"))


CARD = evolve(ql.one_of("spell", castable, valid=all_spells), read=_read_spell)
TARGET = evolve(ql.FIGURE, name="FIGURE|DOOR", also="place", read=_target, match=_match_target)


@pack.verb(
    "cast",
    "hq.spell.cast",
    CARD,
    evolve(TARGET, label="On").optional(),
    step="act",
    offers=_offers,
    order=4,
)
def cast(table: Table, caster: Figure, spell: str, target: Target | None) -> None:
    """Cast a spell on a figure, or with no target on the caster. In quotes, it may be any spell."""
    holder = next((h for h in _holders(table, caster) if table.item(h, spell, ql.READY)), None)
    # Only the quest book knows a monster's spells, so the GM's word gives it the card.
    is_the_gms = caster.side == ql.MONSTERS and table.action.sender == ql.GM
    is_new = is_the_gms and not table.item(caster, spell)
    if holder is None and not is_new:
        table.refuse(f"{caster} has no unspent {spell}.", allowed=castable(table, caster))
    if target is None and "hostile" in table.tags(spell):
        raise Refused("malformed", f"Name a target for {spell}.", "hq.spell.cast")
    if not may_cast(table, caster, spell, target or caster):
        return
    if is_new:
        table.give(caster, spell, ql.SPENT)
    elif holder and (card := table.item(holder, spell, ql.READY)):
        table.turn(holder, card, ql.SPENT)
    take_effect(table, caster, spell, target or caster)
    table.announce(moments.Cast(caster, spell, holder or caster))


@pack.on(ql.TurnDue, "hq.spell.sleep", having="asleep")
def stir(table: Table, sleeper: Figure, _: object) -> None:
    if turns.misses_turn(table, sleeper):
        return
    if edition(table).numbered_saves:
        wakes = bool(_at_least(table, sleeper, "waking", _mind(table, sleeper), 6))
    else:
        wakes = table.total(sleeper, "waking") == 6
    if wakes:
        table.lose(sleeper, "asleep")
    else:
        table.advance(TURN, "skip", sleeper)


@pack.on(ql.Gained, "hq.spell.sleep", having="asleep")
def fall_asleep(table: Table, sleeper: Figure, gained: ql.Gained) -> None:
    if gained.effect != "asleep":
        return
    if turns.step_back(table, sleeper):
        stir(table, sleeper, gained)
    else:
        turns.cut_short(table, sleeper)


@pack.on(ql.TurnStarted, "hq.spell.courage", having="courageous")
def courage_fades(table: Table, hero: Figure, _: object) -> None:
    if not table.space.any_enemy(ql.SIGHT, hero):
        table.lose(hero, "courageous")


@pack.on(ql.Died, "hq.spell.courage")
@pack.on(moments.MoveEnded, "hq.spell.courage")
def courage_fades_at_once(table: Table, _: Figure, moment: object) -> None:
    """With no positions it is asked once a turn, and not after every change."""
    if not table.mapped:
        return
    for hero in table.figures():
        if table.effect(hero, "courageous"):
            courage_fades(table, hero, moment)


def _set_count(table: Table, hero: Figure) -> int:
    return BOX(table).heroes[hero.kind].spell_sets


def sets_held(table: Table, hero: Figure) -> list[str]:
    held = {item.name for item in table.items(hero)}
    return [name for name in sets(table) if held.intersection(spell_names(table, name))]


def learn(table: Table, hero: Figure, names: Sequence[str]) -> None:
    """Make these the spells that a hero holds."""
    with table.citing("hq.spell.draft"):
        for card in table.items(hero, "spell"):
            if card.name not in names and card.name in spell_names(table):
                table.take(hero, card)
        for name in names:
            if not table.item(hero, name):
                table.give(hero, name)


def usual_spells(table: Table, hero: Figure) -> list[str]:
    """A hero with one set starts with the first, and one with more with the last ones."""
    count = _set_count(table, hero)
    chosen = SETS[:count] if count < 2 else SETS[-count:]
    return [spell for name in chosen for spell in spell_names(table, name)]


@pack.verb("draft", "hq.spell.draft", ql.one_of("set", lambda table, _: sets(table)), order=9)
def draft(table: Table, hero: Figure, chosen: str) -> None:
    """Choose a set of spells, in town or in the first round before any is cast."""
    casters = [caster for caster in ql.party(table) if _set_count(table, caster)]
    casters.sort(key=lambda caster: _set_count(table, caster))
    picks = {h.id: pick.source for h in casters if (pick := table.effect(h, "_draft"))}
    spent = any(table.items(caster, "spell", ql.SPENT) for caster in casters)
    if hero not in casters:
        raise Refused("rule", f"{hero} casts no spells.", table.rule)
    if hero.id in picks or chosen in picks.values():
        table.refuse(f"{hero if hero.id in picks else chosen} has been settled already.")
    if table.phase(ROUND) != Round.TOWN and (spent or turns.round_number(table) > 1):
        table.refuse("Spells are chosen before the quest gets under way.")
    for other in casters:
        if other.id not in picks and _set_count(table, other) > _set_count(table, hero):
            table.refuse(f"{other} chooses before {hero}.")
    table.gain(hero, "_draft", ql.Until.QUEST_END, source=chosen)
    picks[hero.id] = chosen
    free = [name for name in sets(table) if name not in picks.values()]
    for caster in casters:
        held = sets_held(table, caster)
        free.sort(key=lambda name: name not in held)
        mine = [picks[caster.id]] if caster.id in picks else []
        while free and len(mine) < _set_count(table, caster):
            mine.append(free.pop(0))
        learn(table, caster, [spell for name in mine or held for spell in spell_names(table, name)])

"""The Rewards of Tzeentch."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Refused, Table, bestiary, turns
from questlog.rules.heroquest import api as hq
from questlog.rules.taint.combat import choose_target, too_far
from questlog.rules.taint.gifts import CHANNEL, STEAL, bearers, once, roar, sense, unknown_to_us
from questlog.rules.taint.pack import pack

MAGIC_USER = "magic-user"
FAMILIAR = "taint.tzeentch.familiar"


def _sensing_range(table: Table, hero: Figure, uses_magic: bool) -> int:
    if table.option("stormwalker-ten") == "hero":
        uses_magic = bool(table.items(hero, "spell"))
    return hq.number(table, "stormwalker", "magic" if uses_magic else "squares")


@pack.on(hq.Stepped, "taint.tzeentch.stormwalker", having="stormwalker")
@pack.on(ql.TurnStarted, "taint.tzeentch.stormwalker", having="stormwalker")
def stormwalker(table: Table, hero: Figure, moment: object) -> None:
    if isinstance(moment, ql.TurnStarted):
        near, far = (_sensing_range(table, hero, magic) for magic in (False, True))
        reminder = f"{hero} senses figures within {near} squares, or {far} with magic."
        unknown_to_us(table, hero, reminder)
    sense(table, hero, lambda tags: _sensing_range(table, hero, MAGIC_USER in tags))


@pack.veto(hq.Discovering, "taint.tzeentch.stormwalker", having="stormwalker")
def only_the_near(table: Table, hero: Figure, monster: hq.Discovering) -> str | None:
    reach = _sensing_range(table, hero, MAGIC_USER in monster.tags)
    sensed = ql.distance(table.place_of(hero), monster.place) <= reach
    return None if sensed else f"{hero} senses nothing from so far."


@pack.veto(hq.Aiming, "taint.tzeentch.stormwalker", having="stormwalker")
@pack.veto(hq.Declaring, "taint.tzeentch.stormwalker", having="stormwalker")
def only_the_sensed(table: Table, hero: Figure, aim: hq.Aiming | hq.Declaring) -> str | None:
    uses_magic = MAGIC_USER in aim.target.tags or bool(table.items(aim.target, "spell"))
    reach = _sensing_range(table, hero, uses_magic)
    if isinstance(aim, hq.Declaring):
        sensed = not too_far(table, hero, aim, reach)
    else:
        sensed = table.space.allows(ql.within(reach), hero, aim.target)
    return None if sensed else f"{hero} cannot sense {aim.target} from so far."


@pack.veto(hq.Noticing, "taint.tzeentch.stormwalker-blind", having="stormwalker")
def blind(table: Table, hero: Figure, noticing: hq.Noticing) -> str | None:
    kind = noticing.feature.kind
    return f"{hero} sees no {kind}s." if kind in ("door", "trap") else None


def _channelled_at(table: Table, hero: Figure, spell: str) -> list[Figure]:
    legal = hq.spell_targets(table, hero, spell)
    if table.option("channel-targets") == "one":
        text = f"{hero} must cast {spell}. On whom?"
        target = choose_target(table, hero, "channel-target", text, [f.id for f in legal])
        return [target] if target else []
    if table.mapped or "anywhere" in table.tags(spell):
        return legal
    return [hero, *table.space.who(ql.CLEAR_SIGHT, hero, legal)]


@pack.on(ql.TurnStarted, "taint.tzeentch.channel", having="channel", order=CHANNEL)
def channel(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    spent = {card.name for id in table.state.figures for card in table.items(id, "spell", ql.SPENT)}
    if table.in_play(hero) and (cards := [s for s in hq.spell_names(table) if s not in spent]):
        spell = table.pick(hero, "channel", cards)
        for target in _channelled_at(table, hero, spell):
            if table.in_play(hero) and table.in_play(target):
                hq.take_effect(table, hero, spell, target)


def _victims(table: Table, hero: Figure) -> list[Figure]:
    casters = (other for other in table.others(hero) if table.items(other, "spell", ql.READY))
    fresh = (caster for caster in casters if not table.effect(hero, f"_robbed-{caster.id}"))
    return [caster for caster in fresh if table.space.allows(ql.SIGHT, hero, caster)]


@pack.on(ql.TurnStarted, "taint.tzeentch.steal-magic", having="steal-magic", order=STEAL)
def offer_theft(table: Table, hero: Figure, _: ql.TurnStarted) -> None:
    victims = _victims(table, hero) if table.in_play(hero) else []
    text = f"From which caster in sight does {hero} steal a spell?"
    if victims and not table.mapped:  # Nobody may be in sight, so it is not asked every turn.
        table.remind(hero, f"{hero} may `steal` a spell from a caster in sight.")
    elif victim := table.choose(hero, "theft", text, [None, *victims]):
        steal(table, hero, victim)


@pack.verb(
    "steal", "taint.tzeentch.steal-magic", ql.FIGURE, having="steal-magic", step="free", order=7
)
def steal(table: Table, hero: Figure, victim: Figure) -> None:
    """Once a turn, take a random spell from a caster in sight."""
    if victim not in (victims := _victims(table, hero)):
        reason = f"{hero} sees no spell to take from {victim}."
        raise Refused("rule", reason, table.rule, [other.id for other in victims])
    if table.option("steal-magic-limit") == "per-turn":
        once(table, hero, "steal-magic", ql.Until.TURN_END)
    else:
        table.gain(hero, f"_robbed-{victim.id}", ql.Until.QUEST_END)
    cards = {card.name: card for card in table.items(victim, "spell", ql.READY)}
    spell = table.pick(hero, "stolen-spell", list(cards))
    table.take(victim, cards[spell])
    table.give(hero, spell)
    if not table.lose(victim, f"_stolen-{spell}"):
        table.gain(victim, f"_owed-{spell}")
    table.gain(hero, f"_stolen-{spell}")


@pack.on(ql.QuestOver, "taint.tzeentch.steal-magic")
def hand_back(table: Table, hero: Figure, _: ql.QuestOver) -> None:
    for spell in hq.all_spells(table):
        if table.lose(hero, f"_stolen-{spell}"):
            table.discard(hero, spell)
        if table.lose(hero, f"_owed-{spell}"):
            table.give(hero, spell)


@pack.verb("screech", "taint.tzeentch.screech", having="screech", step="act", order=4)
def screech(table: Table, hero: Figure) -> None:
    """Once a quest: everyone in the room may miss a turn."""
    roar(table, hero, "screech", "deafened")


def _familiar_id(hero: Figure) -> str:
    return f"{hero.id}-familiar"


def _lacks_familiar(table: Table) -> Figure | None:
    owed = (h for h in bearers(table, "familiar") if _familiar_id(h) not in table.state.figures)
    hero = next(owed, None)
    return hero if hero and turns.in_a_quest(table) and table.in_force(FAMILIAR) else None


@pack.step("familiar", FAMILIAR, _lacks_familiar, order=6)
def call_familiar(table: Table, hero: Figure) -> None:
    profile, name = table.book.traits["familiar"].numbers, f"{hero}'s familiar"
    figure = Figure(_familiar_id(hero), name, "familiar", hero.side, hero.seat, FAMILIAR)
    place = hq.nearest_free(table, table.place_of(hero)) if table.mapped else ""
    familiar = bestiary.bring_on(table, figure, ql.StatLine(profile, rule=FAMILIAR), place)
    table.gain(familiar, hq.FOLLOWS, source=hero.id)
    if table.mapped and not place:
        table.remove(familiar, "no-room")
    else:
        table.announce(ql.Spawned(familiar))


def _master(table: Table, figure: Figure) -> Figure | None:
    return hq.leader(table, figure) if figure.kind == "familiar" else None


def _stray(table: Table) -> Figure | None:
    familiars = (figure for figure in table.figures() if figure.kind == "familiar")
    masters = bearers(table, "familiar") if table.in_force(FAMILIAR) else []
    return next((f for f in familiars if _master(table, f) not in masters), None)


@pack.step("dismiss", FAMILIAR, _stray, order=6)
def dismiss(table: Table, familiar: Figure) -> None:
    table.say(familiar, f"{familiar} vanishes.")
    table.remove(familiar, ql.GONE)


@pack.on(ql.TurnEnded, FAMILIAR, having="familiar")
def set_the_pace(table: Table, hero: Figure, _: ql.TurnEnded) -> None:
    familiar = table.state.figures.get(_familiar_id(hero))
    if table.mapped and familiar and table.in_play(familiar) and hq.rolled(table, hero) is None:
        hq.roll_movement(table, hero)


@pack.modifier("move", FAMILIAR, having=hq.FOLLOWS)
def keep_pace(table: Table, familiar: Figure, query: Query) -> Change | None:
    hero = _master(table, familiar)
    if not hero or ql.SHEET in query.tags or (pace := hq.rolled(table, hero)) is None:
        return None
    return Change("set", pace)


@pack.on(hq.Preparing, "taint.tzeentch.familiar-cast", having=hq.FOLLOWS)
def share_spells(table: Table, familiar: Figure, preparing: hq.Preparing) -> None:
    if master := _master(table, familiar):
        preparing.holders.append(master)


@pack.on(hq.Cast, "taint.tzeentch.familiar-cast")
def one_spell_a_turn(table: Table, caster: Figure, _: hq.Cast) -> None:
    if table.has(hero := _master(table, caster) or caster, "familiar"):
        table.gain(hero, "_has-cast", ql.Until.ROUND_END, source=caster.id)


@pack.veto(ql.Attempt, "taint.tzeentch.familiar-cast")
def no_second_spell(table: Table, caster: Figure, attempt: ql.Attempt) -> str | None:
    if attempt.verb != "cast":
        return None
    hero = _master(table, caster) or caster
    if table.effect(hero, "_has-cast"):
        first = table.effect_source(hero, "_has-cast") or hero
        return f"{first} has cast this turn's spell." if first.id != caster.id else None
    return None

"""Close combat, charges and shooting."""

from collections.abc import Iterator

from questlog.engine import api as ql
from questlog.engine.api import Change, Figure, Query, Refused, Table, events
from questlog.engine.geometry.api import INCH, Way, within_inches
from questlog.engine.geometry.waypoints import Course, way_for
from questlog.engine.tabletop.bestiary import supply
from questlog.rules.mage import battlefield, components, harm, moments, movement, weather
from questlog.rules.mage.element import lower
from questlog.rules.mage.pack import pack
from questlog.rules.mage.phases import ACTIVATION, ONE_ACTION, Activation
from questlog.rules.mage.weather import exposed_to_a_storm, in_storm, spots, spotting_range, storms

SHOTS_HIT_ON = 5
CHARGE_RANGE = 4
TURNCOAT = "_turncoat"  # An effect: for this activation, a unit takes its friends for enemies.
CHARGED = "_charged"  # An effect: the unit has made this turn's opportunity charge.
_STORMBOUND = "Nobody shoots into, out of or through a storm.", "mage.element.storm"


@pack.modifier("combat", "mage.base.close-combat", when="roll")
def own_strength(table: Table, figure: Figure, _: Query) -> Change:
    return Change("add", figure.profile["combat"], f"{figure.id}/close-combat-strength")


@pack.modifier("set-combat", "mage.base.close-combat")
def strength_as_set(table: Table, figure: Figure, _: Query) -> Change:
    return Change("add", table.stat(figure, "combat"), f"{figure.id}/close-combat-strength")


def _score(table: Table, figure: Figure) -> int:
    """What sets a figure's close combat strength must not set its die as well."""
    is_set = any(each.op in ("set", "exactly") for each in table.reckon(figure, "combat").modifiers)
    stat = "set-combat" if is_set else "combat"
    return table.total(figure, "combat", components.ONE_DIE, stat=stat, tags=["roll"])


@ql.merging
def _loser(table: Table, figure: Figure, other: Figure) -> Figure | None:
    ours, theirs = _score(table, figure), _score(table, other)
    if ours == theirs:
        return None
    return other if ours > theirs else figure


@ql.merging
def clash(table: Table, figure: Figure, other: Figure) -> None:
    with table.citing("mage.base.close-combat"):
        figure, other = supply(table, figure, "combat"), supply(table, other, "combat")
        table.record(events.Attacked, figure.id, other.id, "")
        if not (loser := _loser(table, figure, other)):
            table.say(figure, "Neither gives ground.")
            return
        winner = other if loser == figure else figure
        harm.hit(table, loser, winner)
        harm.check_morale(table, loser)


def must_be_free_to_attack(table: Table, figure: Figure, other: Figure) -> None:
    if figure == other:
        raise Refused("rule", f"{figure} cannot attack itself.", table.rule)
    if figure.side == other.side and not table.has(figure, TURNCOAT):
        table.refuse(f"{other} is a friend.")


def must_be_in_contact(table: Table, figure: Figure, other: Figure) -> None:
    if not table.space.allows(ql.TOUCHING, figure, other):
        table.refuse(f"{figure} is not in contact with {other}.", "mage.base.close-combat")


@pack.verb("fight", "mage.base.close-combat", ql.ENEMY, step="attack")
def fight(table: Table, figure: Figure, other: Figure) -> None:
    """Fight an enemy in base contact. This ends the activation."""
    must_be_free_to_attack(table, figure, other)
    must_be_in_contact(table, figure, other)
    clash(table, figure, other)
    ql.settle(table, ACTIVATION, figure)


def _within_a_move(table: Table, figure: Figure) -> Iterator[tuple[str]]:
    for foe in table.enemies(figure):
        if table.space.allows(within_inches(table.stat(figure, "move")), figure, foe):
            yield (foe.id,)


@pack.verb("charge", "mage.base.movement", ql.ENEMY, step="move", offers=_within_a_move, order=1)
def charge(table: Table, figure: Figure, other: Figure) -> None:
    """Move into contact with an enemy, and fight it."""
    if components.MAGE in figure.tags:
        table.refuse(ONE_ACTION.format(figure), ACTIVATION.rule)
    must_be_free_to_attack(table, figure, other)
    if table.space.forbids(ql.TOUCHING, figure, other):
        table.refuse(f"{figure} is in contact already.", allowed=[f"{figure.id} fight {other.id}"])
    if movement.march(table, figure, Course(contact=other)) and can_fight(table, figure):
        table.advance(ACTIVATION, "attack", figure)
        fight(table, figure, other)


def can_fight(table: Table, figure: Figure) -> bool:
    return table.in_play(figure) and not table.has(figure, "routed")


def engaged(table: Table, figure: Figure) -> list[Figure]:
    """The enemies known to be in contact."""
    return [foe for foe in table.enemies(figure) if table.space.forbids(ql.TOUCHING, figure, foe)]


def _cannot_pounce(table: Table, unit: Figure) -> tuple[str, str] | None:
    if table.has(unit, "confusion"):
        return f"{unit} is confused.", "mage.spirit.confusion"
    if components.UNIT not in unit.tags or table.has(unit, CHARGED) or not can_fight(table, unit):
        return f"{unit} has no opportunity charge to make.", "mage.base.opportunity-charge"
    return None


def _pounce(table: Table, unit: Figure, mover: Figure, way: Way | None = None) -> None:
    table.gain(unit, CHARGED, ql.Until.ROUND_END)
    table.say(unit, f"{unit} makes an opportunity charge.")
    if way:
        movement.go(table, unit, way, provoking=False)
    clash(table, unit, mover)


def _way_to(table: Table, unit: Figure, mover: Figure) -> Way | None:
    # The GM allowed the move, not what answers it.
    waiver, table.action.waiver = table.action.waiver, None
    try:
        return movement.plan(table, unit, lambda finder: way_for(finder, Course(contact=mover)))
    except Refused:
        return None
    finally:
        table.action.waiver = waiver


@pack.on(moments.Moved, "mage.base.opportunity-charge", order=1)
def offer_charges(table: Table, mover: Figure, moved: moments.Moved) -> None:
    if not moved.provoking:
        return
    for unit in table.space.who(within_inches(CHARGE_RANGE), mover, table.enemies(mover)):
        if not table.in_play(mover) or _cannot_pounce(table, unit) or engaged(table, unit):
            continue
        if spots(table, unit, mover) and (way := _way_to(table, unit, mover)):
            text = f"Does {unit} make an opportunity charge at {mover}?"
            if table.confirm(unit, "charge", text, usually=not table.stat(unit, "range")):
                _pounce(table, unit, mover, way)


def _has_just_moved(table: Table, mover: Figure) -> bool:
    phase = table.phase(ACTIVATION, mover)
    return phase == Activation.MOVED or (phase == Activation.ENDED and table.has(mover, "routed"))


def _movers(table: Table, unit: Figure) -> list[tuple[str]]:
    foes = [] if table.mapped else table.enemies(unit)
    return [(foe.id,) for foe in foes if _has_just_moved(table, foe)]


@pack.verb("opportunity-charge", "mage.base.opportunity-charge", ql.ENEMY, offers=_movers, order=9)
def opportunity_charge(table: Table, unit: Figure, mover: Figure) -> None:
    """With no positions, charge an enemy that has just ended its move within 4" and in sight."""
    if not table.in_force(table.rule):
        raise Refused("rule", "Opportunity charges are switched off.", table.rule)
    if table.mapped or not _has_just_moved(table, mover):
        table.refuse("This answers an enemy's move. On a map, Questlog offers it by itself.")
    if bar := _cannot_pounce(table, unit):
        table.refuse(*bar)
    must_be_free_to_attack(table, unit, mover)
    _pounce(table, unit, mover)


def must_have_a_shot(table: Table, figure: Figure, target: Figure) -> None:
    field = battlefield.field_of(table)
    if field.gap(figure, target) > (most := spotting_range(table, figure)) * INCH:
        table.refuse(f'{figure} cannot spot beyond {most}".', "mage.base.spotting")
    if field.gap(figure, target) > (reach := table.stat(figure, "range")) * INCH:
        table.refuse(f'{target} is more than {reach}" away.')
    if not spots(table, figure, target):
        table.refuse(f"{figure} cannot see {target}.", "mage.base.spotting")
    if engaged(table, figure):
        table.refuse(f"{figure} is in close combat.")
    through = (s.shape.cuts(field.at(figure), field.at(target)) for s in storms(table, figure))
    if any(through) or in_storm(table, figure) or in_storm(table, target):
        table.refuse(*_STORMBOUND)


def _ask_about_the_weather(table: Table, figure: Figure, target: Figure) -> None:
    """With no positions, range and sight are taken on trust, but not what a spell does to them."""
    text = ""
    if exposed_to_a_storm(table, figure):
        text = f"Does the shot from {figure} at {target} go into, out of or through a storm?"
    elif exposed_to_a_storm(table, target):
        text = f"Is {target} in a storm?"
    if text and table.confirm(figure, "storm", text, usually=False):
        table.refuse(*_STORMBOUND)
    most = spotting_range(table, figure)
    if most < min(table.stat(figure, "range"), weather.BANDS[-1]):
        text = f'Is {target} more than {most}" from {figure}?'
        if table.confirm(figure, "spotting", text, usually=False):
            table.refuse(f'{figure} cannot spot beyond {most}".', "mage.base.spotting")


def _must_not_be_compelled(table: Table, figure: Figure) -> None:
    """With no positions the player makes a compelled attack, and may do nothing in its place."""
    if table.mapped:
        return
    if table.has(figure, "rogue"):
        table.refuse(f"{figure} must attack the nearest unit.", "mage.element.elemental-expiry")
    elif movement.bloodthirsty(table, figure):
        reason = f"{figure} is in Bloodlust, and must advance and fight."
        table.refuse(reason, "mage.spirit.bloodlust")


@pack.verb("shoot", "mage.base.shooting", ql.ENEMY, step="attack")
def shoot(table: Table, figure: Figure, target: Figure) -> None:
    """Shoot at an enemy. This ends the activation."""
    if table.stat(figure, "range") < 1:
        raise Refused("rule", f"{figure} has nothing to shoot with.", table.rule)
    must_be_free_to_attack(table, figure, target)
    _must_not_be_compelled(table, figure)
    if table.mapped:
        must_have_a_shot(table, figure, target)
    elif not table.permits(lambda: _ask_about_the_weather(table, figure, target)):
        return
    table.record(events.Attacked, figure.id, target.id, "missiles")
    roll = table.total(figure, "shot", components.ONE_DIE)
    if roll >= SHOTS_HIT_ON:  # Only then is it worth asking about cover.
        roll -= _cover(table, figure, target)
    if roll >= SHOTS_HIT_ON:
        harm.hit(table, target, figure, "missiles")
    ql.settle(table, ACTIVATION, figure)


def _cover(table: Table, figure: Figure, target: Figure) -> int:
    if not table.mapped:
        return table.ask_number(figure, "cover", f"What cover has {target} (0, 1 or 2)?", 0, 2)
    if piece := battlefield.field_of(table).cover(figure, target):
        table.say(target, f"The {piece} takes {piece.ground.cover} from the shot.")
    return piece.ground.cover if piece else 0


@pack.verb("work", "mage.element.conjure-elemental", step="work", order=1)
def work(table: Table, elemental: Figure) -> None:
    """An elemental spends its activation lowering a fortification within 1" by one step."""
    if "elemental" not in elemental.tags:
        table.refuse(f"{elemental} is no elemental.")
    _must_not_be_compelled(table, elemental)
    if table.mapped:
        field = battlefield.field_of(table)
        pieces = field.tagged("fortification")
        near = {p.feature.id: p for p in pieces if field.gap_to(elemental, p.shape) <= INCH}
        if not near:
            raise Refused("rule", f"No fortification is next to {elemental}.", table.rule)
        lower(table, near[table.choose(elemental, "works", "Which fortification?", list(near))])
    else:
        table.remind(elemental, f"A fortification next to {elemental} drops one step.")
    ql.settle(table, ACTIVATION, elemental)

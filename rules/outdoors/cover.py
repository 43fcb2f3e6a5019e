"""Who can be seen and reached, and what range, cover and defended obstacles do to a blow."""

from questlog.authoring import Attempt, Change, Figure, Query, RoundEnded, Table, Until, turns
from questlog.authoring.inches import DEEP, INCH, LOW, Terrain, inches
from questlog.rules.outdoors import feats, movement
from questlog.rules.outdoors.components import BOX
from questlog.rules.outdoors.geometry import barrier_between, field_of, parts, touched
from questlog.rules.outdoors.pack import pack
from questlog.rules.outdoors.situation import Span, battle, on_inches
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

PISTOL = "pistol-crossbow"
FORTIFYING, FORTIFIED = "fortifying", "fortified"
STIRRED = "_stirred"  # An effect: the figure has changed its place in this round without walking.
DEFENDED = "_defended"  # Like the other effects that last for one "blow", it is the attacker's.
COVERS = {"none": "", "soft": "_soft-cover", "hard": "_hard-cover"}


def _both_stand(table: Table, figure: Figure, other: Figure) -> bool:
    return on_inches(table) and field_of(table).stands(figure) and field_of(table).stands(other)


def _must_see(table: Table, figure: Figure, target: Figure, rule: str = "") -> None:
    if piece := field_of(table).obstruction(figure, target):
        usual = "outdoors.sight." + ("woods" if piece.ground.sight == DEEP else "low-obstacle")
        table.refuse(f"{target} is hidden from {figure} by the {piece}.", rule or usual)


def _explain_a_spell(table: Table, caster: Figure, name: str, target: Figure) -> None:
    tags, most = table.tags(name), int(table.option("section-spell-range"))
    if "section" in tags and field_of(table).gap(caster, target) > most * INCH:
        table.refuse(f'{target} is more than {most}" from {caster}.', "outdoors.spell.range")
    if "section" in tags or "sight" in tags:
        _must_see(table, caster, target, "outdoors.spell.sight")


@pack.veto(Attempt, "outdoors.base.turn")
def _explain(table: Table, figure: Figure, attempt: Attempt) -> None:
    """The base game would refuse these too, but without the outdoor reason."""
    if attempt.verb not in ("attack", "shoot", "cast") or not on_inches(table):
        return
    first, *more = attempt.arguments
    targets = more[0] if attempt.verb == "cast" else [first]
    if targets is None or isinstance(targets, Figure):
        return  # A spell that is known by name alone takes one target, and the GM rules on it.
    for target in targets:
        if not _both_stand(table, figure, target):
            table.check(moments.Casting(figure, target))
        elif attempt.verb == "cast":
            _explain_a_spell(table, figure, first, target)
        elif attempt.verb == "shoot":
            _must_see(table, figure, target)
            blocked = field_of(table).between(figure, target)
            if blocked and table.option("models-block-missiles") == "yes":
                table.refuse(f"{blocked[0]} is in the line of fire.", "outdoors.sight.models")
        elif not whq.in_reach(table, figure, target):
            spear = "ranks" in figure.tags or whq.tagged(table, figure, "ranks")
            gap = inches(max(field_of(table).gap(figure, target), 0))
            rule = "outdoors.melee.reach" if spear else "outdoors.melee.base-contact"
            table.refuse(f"{figure} cannot strike {target}, {gap} away.", rule)


def weapon_range(table: Table, weapon: str) -> tuple[int, str]:
    """In inches, with the rule that gives it."""
    ranges = BOX(table).ranges
    if weapon in ranges:
        return ranges[weapon], "wfb.range.crossbow-pistol" if weapon == PISTOL else "wfb.range"
    like = "thrown-axe" if "thrown" in table.tags(weapon) else "bow"
    return ranges[like], "outdoors.missile.maximum"


@pack.veto(moments.Attacking, "outdoors.missile.maximum")
def _too_far(table: Table, figure: Figure, attack: moments.Attacking) -> str | None:
    if attack.kind != whq.MISSILE or not _both_stand(table, figure, attack.target):
        return None
    most, gap = weapon_range(table, attack.weapon)[0], field_of(table).gap(figure, attack.target)
    return f'{attack.target} is {inches(gap)} away, beyond {most}".' if gap > most * INCH else None


@pack.veto(moments.Attacking, "outdoors.mount.targeting")
def _not_the_horse(table: Table, figure: Figure, attack: moments.Attacking) -> str | None:
    return "Attack its rider." if battle(table) and attack.target.side == whq.BYSTANDERS else None


@pack.on(moments.Aiming, "outdoors.base.missile")
def _judge_the_shot(table: Table, figure: Figure, aiming: moments.Aiming) -> None:
    blow, target = aiming.blow, aiming.blow.target
    if blow.kind != whq.MISSILE or not battle(table):
        return
    most, rule = weapon_range(table, blow.weapon)
    if not table.mapped:
        text = f'Is {target} more than {inches(most * INCH // 2)} away? The limit is {most}".'
        far = blow.weapon != PISTOL and table.confirm(figure, "long-range", text, usually=False)
        cover = table.choose(figure, "cover", f"What cover has {target}?", list(COVERS))
    elif _both_stand(table, figure, target):
        gap, piece = field_of(table).gap(figure, target), field_of(table).cover(figure, target)
        table.say(figure, f'The range is {inches(gap)}, of {most}".', rule)
        far = 2 * gap > most * INCH
        cover = list(COVERS)[min(max(piece.ground.cover, 0), 2) if piece else 0]
        _remark_on_sight(table, figure, target)
    else:
        return
    if far and blow.weapon == PISTOL:
        table.say(figure, "A pistol has no long range.", "outdoors.missile.crossbow-pistol")
    elif far:
        table.gain(figure, "_long-range")
    if COVERS[cover]:
        table.gain(figure, COVERS[cover])
    if table.option("natural-six-hits") == "no":
        table.say(figure, "A natural 6 is no sure hit.")


def _remark_on_sight(table: Table, figure: Figure, target: Figure) -> None:
    field = field_of(table)
    for piece in field.crossed(field.at(figure), field.at(target)):
        if piece.ground.sight == LOW and any(field.touches(f, piece) for f in (figure, target)):
            table.say(figure, f"It goes over the {piece}.", "outdoors.sight.behind-obstacle")


@pack.modifier("sure-hit", "outdoors.base.missile", when=whq.MISSILE)
def _no_sure_hit(table: Table, figure: Figure, _: Query) -> Change | None:
    strict = battle(table) and table.option("natural-six-hits") == "no"
    return Change("set", 7) if strict and not table.effect(figure, DEFENDED) else None


@pack.modifier("fumble", "outdoors.base.test")
def _an_ordinary_one(table: Table, figure: Figure, _: Query) -> Change | None:
    lenient = battle(table) and table.option("check-natural-one") == "ordinary"
    return Change("set", 0) if lenient else None


@pack.verb("fortify", "outdoors.cover.fortify", step="toil", order=8)
def fortify(table: Table, figure: Figure) -> None:
    """Spend the turn making ready to defend the obstacle that the figure touches."""
    feats.beside(table, figure, "defensible")
    if table.effect(figure, FORTIFIED):
        table.refuse(f"{figure} defends it already.")
    table.gain(figure, FORTIFYING)


@pack.on(movement.Moved, "outdoors.cover.fortify")
def _leave_the_post(table: Table, figure: Figure, _: movement.Moved) -> None:
    if on_inches(table) and not turns.moved(table, figure):
        table.gain(figure, STIRRED, Until.ROUND_END)
    table.lose(figure, FORTIFIED)


def _defenders(table: Table, figure: Figure) -> list[Figure]:
    return [f for f in table.figures(figure.side) if table.effect(f, FORTIFIED)]


def _posts(table: Table, figure: Figure) -> list[Terrain]:
    """The pieces that a figure defends, itself or by standing with one who does."""
    field, defenders = field_of(table), _defenders(table, figure)
    return [
        piece
        for piece in (touched(field, figure, "defensible") if defenders else ())
        for ally in filter(field.stands, defenders)
        if ally.id == figure.id
        or (field.touches(ally, piece) and not parts(field, piece, figure, ally))
    ]


@pack.on(RoundEnded, "outdoors.cover.fortify", where=battle)
def _dig_in(table: Table, _: Figure, __: RoundEnded) -> None:
    for figure in table.figures():
        if table.lose(figure, FORTIFYING):
            table.gain(figure, FORTIFIED)
    if not on_inches(table):
        return
    for figure in field_of(table).standing():
        stirred = turns.moved(table, figure) or table.effect(figure, STIRRED)
        if not stirred and not table.effect(figure, FORTIFIED) and _posts(table, figure):
            table.gain(figure, FORTIFIED)


def _is_defended(table: Table, blow: moments.Blow) -> bool:
    attacker, target = blow.attacker, blow.target
    if blow.kind == whq.MISSILE and table.option("defended-applies-to") == "melee-only":
        return False
    if _both_stand(table, attacker, target):
        return any(parts(field_of(table), p, attacker, target) for p in _posts(table, target))
    if table.mapped or not _defenders(table, target):
        return False
    text = f"Is there a defended obstacle between {attacker} and {target}?"
    return table.confirm(attacker, "defended", text, usually=bool(table.effect(target, FORTIFIED)))


@pack.on(moments.Aiming, "outdoors.cover.defended", order=-5)
def _across_an_obstacle(table: Table, figure: Figure, aiming: moments.Aiming) -> None:
    blow, target = aiming.blow, aiming.blow.target
    if not battle(table) or blow.sure:
        return
    table.lose(target, FORTIFYING)
    near = blow.kind == whq.MELEE and _both_stand(table, figure, target)
    if near and (piece := barrier_between(field_of(table), figure, target)):
        table.say(figure, f"They fight across the {piece}.", "outdoors.melee.over-barrier")
    if _is_defended(table, blow):
        table.gain(figure, DEFENDED)
        if not table.effect(target, FORTIFIED):
            table.say(target, f"{target} shares an ally's defences.", "outdoors.cover.allies")


@pack.on(moments.Attacked, "outdoors.base.turn", order=50)
def _blow_is_over(table: Table, figure: Figure, attacked: moments.Attacked) -> None:
    if attacked.blow.entered:
        table.lose(attacked.blow.target, FORTIFYING)
    table.expire(figure, Span.BLOW)
